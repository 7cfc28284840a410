"""How each player fared: rank, motions, votes, agreement and words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from statutebook import events as ev
from statutebook.analysis.authorship import Provenance, words_by_origin
from statutebook.events import Number
from statutebook.events.values import Amount
from statutebook.record import Ledger, Motion, Record, Vote


@dataclass(slots=True)
class Seat:
    name: str
    model: str | None
    score: Amount | None
    rank: int | None
    won: bool
    proposals: int = 0
    """Those ruled out of order included."""
    carried: int = 0
    """Not counting those overturned on appeal."""
    aye: int = 0
    nay: int = 0
    abstain: int = 0
    dissents: int = 0
    """Ayes and nays on the losing side."""
    absences: int = 0
    words: int = 0
    """Of the law now in force."""


def words_in_force(provenances: Iterable[Provenance]) -> Counter[str | None]:
    """By author. The starting rules and unknown hands count under None."""
    words: Counter[str | None] = Counter()
    for provenance in provenances:
        for origin, count in words_by_origin(provenance).items():
            words[origin.by if origin else None] += count
    return words


def seats(record: Record, words: Counter[str | None]) -> list[Seat]:
    """Best first. Equal scores share a rank."""
    scores = record.scores
    table = {}
    for name, player in record.players.items():
        score = scores.get(name)
        rank = None if score is None else 1 + sum(other > score for other in scores.values())
        table[name] = Seat(name, player.model, score, rank, name in record.winners, words=words[name])
    for motion in record.motions:
        if motion.by in table:
            table[motion.by].proposals += 1
            table[motion.by].carried += motion.outcome == "carried"
        for votes, carried in _polls(motion):
            for vote in {vote.by: vote for vote in votes if vote.by in table}.values():
                seat = table[vote.by]
                setattr(seat, vote.choice, getattr(seat, vote.choice) + 1)
                seat.dissents += carried is not None and vote.choice == ("nay" if carried else "aye")
    for placed in record.placed_events:
        if isinstance(placed.event, ev.Absence) and (absent := table.get(record.name(placed.event.player))):
            absent.absences += 1
    return sorted(table.values(), key=lambda seat: (seat.rank is None, seat.rank or 0, not seat.won))


def _polls(motion: Motion) -> list[tuple[list[Vote], bool | None]]:
    """Each division's ballots and result, then any ballots cast since."""
    return [
        *((division.votes, division.carried) for division in motion.divisions),
        (motion.uncounted_votes, None),
    ]


def agreement(record: Record) -> dict[tuple[str, str], tuple[int, int]]:
    """For each pair of players: how often they chose the same side, of the divisions where both chose one."""
    together: Counter[tuple[str, str]] = Counter()
    both: Counter[tuple[str, str]] = Counter()
    for division in (division for motion in record.motions for division in motion.divisions):
        sides = {vote.by: vote.choice for vote in division.votes if vote.choice != "abstain"}
        for pair in combinations(sorted(sides), 2):
            both[pair] += 1
            together[pair] += sides[pair[0]] == sides[pair[1]]
    return {
        key: (together[pair], count) for pair, count in both.items() for key in (pair, (pair[1], pair[0]))
    }


def balances_by_turn(ledger: Ledger) -> dict[int, dict[str, Number]]:
    """Everyone's balance at the start, and after each turn in which one moved."""
    balances: dict[str, Number] = dict.fromkeys(ledger.balances, 0) | ledger.opening
    history = {0: balances}
    for movement in ledger.movements:
        if movement.placed.turn not in history:
            balances = history[movement.placed.turn] = dict(balances)
        balances[movement.player] = movement.balance
    return history
