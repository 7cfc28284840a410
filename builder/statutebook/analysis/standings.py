"""How each player fared: rank, motions, votes and words."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from statutebook import events as ev
from statutebook.analysis.authorship import Provenance, words_by_origin
from statutebook.analysis.verdicts import Verdict
from statutebook.events import Number
from statutebook.events.values import Amount
from statutebook.record import Case, Ledger, Motion, Record, Vote


@dataclass(slots=True)
class Standing:
    """Its fields are those of a player in game.json."""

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

    @property
    def ballots(self) -> int:
        return self.aye + self.nay + self.abstain


def words_in_force(provenances: Iterable[Provenance]) -> Counter[str | None]:
    """By author. The starting rules and unknown hands count under None."""
    words: Counter[str | None] = Counter()
    for provenance in provenances:
        for origin, count in words_by_origin(provenance).items():
            words[origin.by if origin else None] += count
    return words


def standings(record: Record, words: Counter[str | None]) -> list[Standing]:
    """Best first. Equal scores share a rank."""
    scores = record.scores
    ascending = sorted(scores.values())
    table = {}
    for name, player in record.players.items():
        score = scores.get(name)
        rank = None if score is None else 1 + len(ascending) - bisect_right(ascending, score)
        table[name] = Standing(name, player.model, score, rank, name in record.winners, words=words[name])
    for motion in record.motions:
        if motion.by in table:
            table[motion.by].proposals += 1
            table[motion.by].carried += motion.outcome == "carried"
    for ballot in ballots_cast(record):
        standing, choice = table[ballot.vote.by], ballot.vote.choice
        setattr(standing, choice, getattr(standing, choice) + 1)
        standing.dissents += bool(ballot.is_dissent)
    for event in record.game.events:
        if isinstance(event, ev.Absence) and (absent := table.get(record.name(event.player))):
            absent.absences += 1
    return sorted(table.values(), key=lambda each: (each.rank is None, each.rank or 0, not each.won))


class CastBallot(NamedTuple):
    motion: Motion
    vote: Vote
    is_dissent: bool | None
    """None where nothing was decided, or it took no side."""


def ballots_cast(record: Record) -> Iterator[CastBallot]:
    """Each player's last ballot in each division, and in each round of a choice, in the order of the motions."""
    in_choices: dict[Motion, list[CastBallot]] = {}
    for choice in record.choices:
        for ballots in choice.votes:
            for vote, motion in {vote.by: (vote, motion) for vote, motion in ballots}.values():
                is_sided = choice.winner and ballots is choice.votes[-1] and vote.choice == "aye"
                is_dissent = motion.id != choice.winner if is_sided else None
                in_choices.setdefault(motion, []).append(CastBallot(motion, vote, is_dissent))
    for motion in record.motions:
        yield from (each for each in in_choices.get(motion, ()) if each.vote.by in record.players)
        for votes, carried in _polls(motion):
            for vote in {vote.by: vote for vote in votes if vote.by in record.players}.values():
                is_sided = carried is not None and vote.choice != "abstain"
                yield CastBallot(motion, vote, (vote.choice == "aye") != carried if is_sided else None)


def _polls(motion: Motion) -> list[tuple[list[Vote], bool | None]]:
    """Each division's ballots and result, then any ballots cast since."""
    return [
        *((division.votes, division.carried) for division in motion.divisions),
        (motion.uncounted_votes, None),
    ]


def cases_judged(verdicts: Mapping[Case, Verdict]) -> Counter[str]:
    """A case that was only assigned to a judge is not counted."""
    return Counter(
        case.judge
        for case, verdict in verdicts.items()
        if case.judge and verdict.code not in ("unjudged", "unread")
    )


def leading_holders(record: Record, ledger: Ledger) -> list[str]:
    """The players who have a balance, the richest first. Officials are not in the race."""
    holders = (name for name in ledger.balances if name in record.players)
    return sorted(holders, key=lambda name: -ledger.balances[name])


def balances_by_turn(ledger: Ledger, names: Iterable[str]) -> dict[int, dict[str, Number]]:
    """These players' balances at the start, and after each turn in which one of them moved."""
    balances: dict[str, Number] = {name: ledger.opening.get(name, 0) for name in names}
    history = {0: balances}
    for movement in ledger.movements:
        if movement.player in balances:
            if movement.placed.turn not in history:
                balances = history[movement.placed.turn] = dict(balances)
            balances[movement.player] = movement.balance
    return history
