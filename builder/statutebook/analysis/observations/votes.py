"""Votes that could have gone the other way."""

from collections import Counter

from statutebook.analysis.audit.phrases import decided, figures, named, when
from statutebook.analysis.observations.model import Candidates, candidate, scaled, turns
from statutebook.analysis.observations.phrases import sole_most
from statutebook.analysis.words import plural
from statutebook.events import Number, Threshold
from statutebook.events.threshold import HALF
from statutebook.record import Division, Motion, Record, Tally

Poll = tuple[Motion, Division, Tally]
_MAJORITY = Threshold(share=HALF)


def notice(record: Record) -> Candidates:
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
    motion, division, tally = close[0]
    example = f"{named(motion)}, {decided(motion, division.carried)} {figures(tally)} "
    example += when(record, division.placed.turn)
    if len(close) == 1:
        title, sentence = "A close division", f"One changed vote would have reversed {example}."
    else:
        title = "Close divisions"
        sentence = f"On {plural(len(close), 'motion')} the table split so evenly that one changed vote "
        sentence += f"would have reversed the result, as with {example}."
    # Among three players, any disagreement is close.
    rarity = 0.5 if len(division.seats) == 3 else 1
    salience = 0.25 + 0.5 * rarity * scaled(len(close) / len(polls), 0.15, 0.7) * scaled(len(close), 0, 8)
    yield candidate(salience, title, sentence, *turns(record, (each.placed.turn for _, each, _ in close[:3])))


def _sole_blocker(division: Division, tally: Tally) -> str | None:
    votes = {vote.by: vote for vote in division.votes}.values()
    against = [vote for vote in votes if vote.choice != "aye"]
    if division.carried or len(against) != 1 or len(votes) < max(3, division.quorum or 0):
        return None
    (vote,) = against
    return vote.by if vote.choice == "nay" and _carries(division, tally, vote.weight) else None


def _lone_dissent(record: Record, polls: list[Poll]) -> Candidates:
    blocked = [(name, each.placed.turn) for _, each, tally in polls if (name := _sole_blocker(each, tally))]
    if (top := sole_most(Counter(name for name, _ in blocked))) and top[1] >= 2:
        name, count = top
        yield candidate(
            0.3 + 0.55 * scaled(count, 2, 12),
            "A lone holdout",
            f"{name} defeated {plural(count, 'motion')} single-handed, when every other voter said aye.",
            *turns(record, (turn for blocker, turn in blocked if blocker == name)),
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
                upsets.append((motion, division, f"{plural(ayes, 'player')} for and {nays} against"))
    if upsets:
        motion, division, split = upsets[0]
        yield candidate(
            0.55 + 0.35 * scaled(len(upsets), 1, 8),
            "Weight over numbers",
            f"On {plural(len(upsets), 'motion')}, the weights gave a result that a count of heads would not: "
            f"{named(motion)} was {decided(motion, division.carried)} with {split}.",
            *turns(record, (each.placed.turn for _, each, _ in upsets)),
        )
