"""The race for points, read at the end of each turn so that an award undone on appeal leads nobody."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from statutebook import events as ev
from statutebook.events import POINTS, Number
from statutebook.record import Record


@dataclass(frozen=True, slots=True)
class Lead:
    """The top of the table after a turn."""

    turn: int
    leaders: tuple[str, ...]
    score: Number
    moved: dict[str, Number | None]
    """The scores that differ from those of the lead before. None for a player who left."""


@dataclass(frozen=True, slots=True)
class Race:
    leads: list[Lead] = field(default_factory=list)
    """At the outset, as turn 0, and after each turn that changed a score, while two or more played."""
    final: dict[str, Number] = field(default_factory=dict)
    """The scores of those in the game at the last of the leads."""

    @property
    def lead_changes(self) -> list[Lead]:
        """Where one player's sole lead gave way to another's. A tie between the two is no change."""
        sole = [lead for lead in self.leads if len(lead.leaders) == 1]
        return [after for before, after in pairwise(sole) if before.leaders != after.leaders]

    def scores_of(self, player: str) -> Iterator[tuple[Lead, Number]]:
        score = None
        for lead in self.leads:
            if (score := lead.moved.get(player, score)) is not None:
                yield lead, score


def run_race(record: Record) -> Race:
    ledger = record.ledgers.get(POINTS)
    if ledger is None or not ledger.movements:
        return Race()
    race = Race()
    for turn, scores in _scores_by_turn(record):
        if len(scores) > 1 and scores != race.final:
            best = max(scores.values())
            moved: dict[str, Number | None] = dict(scores.items() - race.final.items())
            moved |= dict.fromkeys(race.final.keys() - scores.keys())
            race.leads.append(Lead(turn, tuple(name for name in scores if scores[name] == best), best, moved))
            race.final.clear()
            race.final.update(scores)
    return race


def _scores_by_turn(record: Record) -> Iterator[tuple[int, dict[str, Number]]]:
    """Of the players then in the game."""
    balances = dict(record.ledgers[POINTS].opening)
    present = {name: not player.joined for name, player in record.players.items()}

    def scores() -> dict[str, Number]:
        return {name: balances.get(name, 0) for name, is_present in present.items() if is_present}

    yield 0, scores()
    for turn in record.turns:
        events = [each for each in turn.placed_events if each.movements or isinstance(each.event, ev.Seat)]
        for placed in events:
            balances.update(
                (each.player, each.balance) for each in placed.movements if each.currency == POINTS
            )
            if isinstance(placed.event, ev.Seat) and (name := record.name(placed.event.player)) in present:
                present[name] = placed.event.type == "join"
        if events:
            yield turn.number, scores()
