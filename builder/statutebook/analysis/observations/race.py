"""The race for points, read at the end of each turn so that an award undone on appeal leads nobody."""

from dataclasses import dataclass
from itertools import pairwise

from statutebook.events import POINTS, Number, Seat
from statutebook.record import Record


@dataclass(frozen=True, slots=True)
class Standing:
    turn: int
    scores: dict[str, Number]
    """Of the players then in the game."""

    @property
    def leaders(self) -> list[str]:
        best = max(self.scores.values())
        return [name for name, score in self.scores.items() if score == best]


def contenders(record: Record) -> list[str]:
    """The players, without the officials who also move motions or handle money."""
    start = record.start
    officials = {record.game.info.judge, *(start.officials if start else ())}
    officials.difference_update(start.players if start else ())
    return [name for name in record.players if name not in officials]


def standings(record: Record) -> list[Standing]:
    """At the outset, as turn 0, and after each turn that changed them, while two or more played."""
    ledger = record.ledgers.get(POINTS)
    if ledger is None or not ledger.movements:
        return []
    balances = dict(ledger.opening)
    present = {
        name: not record.players[name].joined for name in contenders(record) if name in ledger.balances
    }

    def scores() -> dict[str, Number]:
        return {name: balances.get(name, 0) for name, is_present in present.items() if is_present}

    table = [Standing(0, scores())]
    for turn in record.turns:
        for placed in turn.placed_events:
            balances.update(
                (each.player, each.balance) for each in placed.movements if each.currency == POINTS
            )
            if isinstance(placed.event, Seat) and (name := record.name(placed.event.player)) in present:
                present[name] = placed.event.type == "join"
        if (latest := scores()) != table[-1].scores:
            table.append(Standing(turn.number, latest))
    return [standing for standing in table if len(standing.scores) > 1]


def lead_changes(table: list[Standing]) -> list[Standing]:
    """Where one player's sole lead gave way to another's. A tie between the two is no change."""
    led = [standing for standing in table if len(standing.leaders) == 1]
    return [after for before, after in pairwise(led) if before.leaders != after.leaders]
