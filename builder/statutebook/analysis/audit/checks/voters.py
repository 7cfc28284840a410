"""Each vote comes from someone seated, and from nobody twice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from statutebook import events as ev
from statutebook.analysis.audit.findings import Checked, Code, Finding, Results, Unchecked
from statutebook.record import Appeal, ElectionCount, Motion, PlacedEvent, Record, Vote

Poll = tuple[Motion | Appeal | ElectionCount, list[Vote]]


def check(record: Record) -> Results:
    polls = [
        (subject, [vote for vote in votes if vote.choice != "absent"]) for subject, votes in _polls(record)
    ]
    seating = _Seating(record)
    ballots: Counter[str] = Counter()
    for subject, votes in polls:
        earlier: dict[str, Vote] = {}
        for vote in votes:
            if _restates(vote, earlier.get(vote.by)):
                continue
            ballots["appeal-ballots" if isinstance(subject, Appeal) else "ballots"] += 1
            if vote.by in earlier:
                code: Code = "changed-vote" if _changes_mind(vote, earlier[vote.by]) else "double-vote"
                yield Finding.at(vote.placed, code, voter=vote.by, subject=subject)
            elif not seating.admits(vote.by, vote.placed):
                yield Finding.at(vote.placed, "unseated-voter", voter=vote.by, subject=subject)
            earlier[vote.by] = vote
    yield from _late_ballots(record)
    yield from (Checked(count, kind) for kind, count in ballots.items())
    if ballots and not seating.has_roster:
        yield Unchecked("no-roster")


class _Seating:
    """Who was seated when a ballot was cast, which need not be who was seated when the vote closed."""

    def __init__(self, record: Record) -> None:
        self.starters = set(map(record.name, record.start.players if record.start else ()))
        self.moves: dict[str, list[tuple[int, bool]]] = {}
        # Without a roster, comings and goings are only those of a scoreboard.
        for placed in () if "roster" in record.unrecorded else record.placed_events:
            if isinstance(event := placed.event, ev.Seat):
                self.moves.setdefault(record.name(event.player), []).append(
                    (placed.order, event.type == "join")
                )
        lists_players = self.starters or any(joins for moves in self.moves.values() for _, joins in moves)
        self.has_roster = bool(lists_players) and "roster" not in record.unrecorded

    def admits(self, player: str, placed: PlacedEvent) -> bool:
        earlier = [joins for order, joins in self.moves.get(player, ()) if order < placed.order]
        return earlier[-1] if earlier else player in self.starters or not self.has_roster


def _polls(record: Record) -> Iterator[Poll]:
    for motion in record.motions:
        yield from ((motion, division.votes) for division in motion.divisions)
        yield motion, motion.uncounted_votes
    yield from ((appeal, appeal.votes) for appeal in record.appeals)
    for count in record.choices:
        for ballots in count.votes:
            yield count, [replace(vote, choice=f"{vote.choice} {motion.id}") for vote, motion in ballots]
    for election in record.elections:
        for each in election.rounds:
            votes = (each.event.votes or {}).items()
            yield election, [Vote(record.name(by), choice, election.placed) for by, choice in votes]


def _restates(vote: Vote, earlier: Vote | None) -> bool:
    """A result that lists every vote may repeat one that already has a ballot of its own."""
    return (
        earlier is not None
        and earlier.choice == vote.choice
        and earlier.placed is not vote.placed
        and isinstance(vote.placed.event, ev.Result | ev.AppealResult)
    )


def _changes_mind(vote: Vote, earlier: Vote) -> bool:
    """A reason or a later date tells a change of mind from a ballot entered under the wrong name."""
    then, now = earlier.placed.event.date, vote.placed.event.date
    return vote.choice != earlier.choice and bool(vote.reason or (then and now and then < now))


def _late_ballots(record: Record) -> Iterator[Finding]:
    for motion in record.motions:
        for vote in motion.uncounted_votes if motion.decision else ():
            yield Finding.at(vote.placed, "late-ballot", voter=vote.by, motion=motion)
