"""Votes that could have gone the other way."""

from collections import Counter

from statutebook.analysis.course import Course
from statutebook.analysis.moments import moment
from statutebook.analysis.observations.model import Candidates, candidate, motions_of, scaled, sole_most
from statutebook.events import Number, Threshold
from statutebook.events.threshold import HALF
from statutebook.record import Division, Motion, Record, Tally

Poll = tuple[Motion, Division, Tally]
_MAJORITY = Threshold(share=HALF)


def notice(course: Course) -> Candidates:
    record = course.record
    polls = [
        (each, each.division, each.division.tally)
        for each in record.motions
        if each.division and each.division.tally
    ]
    yield from _close(record, polls)
    yield from _lone_dissent(record, polls)
    yield from _outweighed(record, polls)


def _carries(division: Division, tally: Tally, to_ayes: Number = 0) -> bool | None:
    """With that much weight moved from the nays. A threshold that is not stated is at least a majority."""
    threshold, seats = division.threshold or _MAJORITY, sum(division.seats.values())
    return threshold.carries(tally.ayes + to_ayes, tally.nays - to_ayes, tally.abstentions, seats)


def _hung_on_one_vote(division: Division, tally: Tally) -> bool:
    """Under unanimity every vote is decisive, which is a story of its own."""
    if not (tally.ayes and tally.nays) or (division.weights and not division.votes):
        return False
    if division.threshold.share == 1 if division.threshold else not division.carried:
        return False
    side = "aye" if division.carried else "nay"
    lightest = min((vote.weight for vote in division.votes if vote.choice == side), default=1)
    swung = _carries(division, tally, -lightest if division.carried else lightest)
    return _carries(division, tally) is division.carried and swung is not division.carried


def _margin(poll: Poll) -> tuple[float, bool]:
    _, division, tally = poll
    return abs(float(tally.ayes - tally.nays)) / float(tally.ayes + tally.nays), not division.carried


def _close(record: Record, polls: list[Poll]) -> Candidates:
    close = sorted((poll for poll in polls if _hung_on_one_vote(*poll[1:])), key=_margin)
    if not close:
        return
    motion, division, _ = close[0]
    # Among three players, any disagreement is close.
    rarity = 0.5 if len(division.seats) == 3 else 1
    salience = 0.25 + 0.5 * rarity * scaled(len(close) / len(polls), 0.15, 0.7) * scaled(len(close), 0, 8)
    yield candidate(
        salience,
        "close-divisions" if close[1:] else "close-division",
        *motions_of(record, (each.placed for _, each, _ in close[:3])),
        count=len(close),
        motion=motion,
        at=moment(record, division.placed.turn),
    )


def _sole_blocker(division: Division, tally: Tally) -> str | None:
    votes = {vote.by: vote for vote in division.votes}.values()
    against = [vote for vote in votes if vote.choice != "aye"]
    if division.carried or len(against) != 1 or len(votes) < max(3, division.quorum or 0):
        return None
    (vote,) = against
    return vote.by if vote.choice == "nay" and _carries(division, tally, vote.weight) else None


def _lone_dissent(record: Record, polls: list[Poll]) -> Candidates:
    blocked = [(name, each.placed) for _, each, tally in polls if (name := _sole_blocker(each, tally))]
    if (top := sole_most(Counter(name for name, _ in blocked))) and top[1] >= 2:
        name, count = top
        yield candidate(
            0.3 + 0.55 * scaled(count, 2, 12),
            "holdout",
            *motions_of(record, (placed for blocker, placed in blocked if blocker == name)),
            player=name,
            count=count,
        )


def _outweighed(record: Record, polls: list[Poll]) -> Candidates:
    upsets = []
    for motion, division, tally in polls:
        if division.threshold and division.is_weighted and _carries(division, tally) is division.carried:
            heads = Counter({vote.by: vote.choice for vote in division.votes}.values())
            ayes, nays = heads["aye"], heads["nay"]
            if (
                division.threshold.carries(ayes, nays, heads["abstain"], len(division.seats))
                != division.carried
            ):
                upsets.append((motion, division, ayes, nays))
    if upsets:
        motion, _, ayes, nays = upsets[0]
        yield candidate(
            0.55 + 0.35 * scaled(len(upsets), 1, 8),
            "outweighed",
            *motions_of(record, (division.placed for _, division, *_ in upsets)),
            count=len(upsets),
            motion=motion,
            ayes=ayes,
            nays=nays,
        )
