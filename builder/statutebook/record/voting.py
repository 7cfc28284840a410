"""Closing a vote: the count, and the outcome where the log leaves it to be derived."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from statutebook.events import Number, Result, Threshold
from statutebook.record.mistakes import Impossible
from statutebook.record.model import Division, PlacedEvent, Round, Tally, Vote

_SIDES = {"aye": 0, "overturn": 0, "nay": 1, "uphold": 1, "abstain": 2}


@dataclass(frozen=True, slots=True)
class Terms:
    threshold: Threshold | None
    seats: dict[str, Number]
    quorum: int | None = None
    weights: dict[str, Number] | None = None
    weighted: bool = True
    adoption_index: Number | None = None


def threshold_of(adoption_index: Number) -> Threshold:
    ratio = max(adoption_index, 1)
    return Threshold(share=Fraction(ratio, ratio + 1))


def close_vote(
    placed: PlacedEvent,
    votes: list[Vote],
    terms: Terms,
    stated: Sequence[Number | None],
    carried: bool | None,
) -> Division:
    """`stated` is the log's own ayes, nays and abstentions, and `carried` its own outcome."""
    for vote in votes:
        own = (terms.weights or {}).get(vote.by, 1) if vote.stated_weight is None else vote.stated_weight
        vote.weight = own if terms.weighted else 1
    last = {vote.by: vote for vote in votes if vote.choice in _SIDES}
    sums: list[Number] = [0, 0, 0]
    for vote in last.values():
        sums[_SIDES[vote.choice]] += vote.weight
    counted = Tally(*sums) if votes else None
    tally = counted
    if any(figure is not None for figure in stated):
        tally = Tally(*(own if figure is None else figure for figure, own in zip(stated, sums, strict=True)))
    follows = _follows(tally, terms, len(last) if votes else None)
    inquorate = isinstance(placed.event, Result) and placed.event.inquorate
    if inquorate and carried is None:
        carried = False
    if carried is None and (carried := follows) is None:
        raise Impossible(
            "the outcome cannot be derived", "add 'outcome', or give the votes and a 'threshold'"
        )
    return Division(
        placed,
        carried,
        tally,
        counted,
        votes,
        terms.threshold,
        terms.quorum,
        terms.seats,
        terms.weights,
        False if inquorate else follows,
        terms.adoption_index,
        inquorate or (bool(votes) and not carried and len(last) < (terms.quorum or 0)),
    )


def _follows(tally: Tally | None, terms: Terms, voters: int | None) -> bool | None:
    threshold = terms.threshold
    if tally is None or threshold is None or (threshold.of == "seats" and not terms.seats):
        return None
    carries = threshold.carries(tally.ayes, tally.nays, tally.abstentions, sum(terms.seats.values()))
    if carries and terms.quorum:
        if voters is None and terms.weights:
            return None
        return (tally.ayes + tally.nays + tally.abstentions if voters is None else voters) >= terms.quorum
    return carries


def winner_of(rounds: Sequence[Round], stated: str | None) -> str | None:
    if stated or not rounds:
        return stated
    if len(leaders := rounds[-1].leaders) == 1:
        return leaders[0]
    if rounds[-1].event.tie_break:
        raise Impossible("the tie-break does not say who won", "add 'winner'")
    return None


def count_election(votes: dict[str, str], weights: dict[str, Number] | None) -> dict[str, Number]:
    totals: dict[str, Number] = {}
    for voter, candidate in votes.items():
        totals[candidate] = totals.get(candidate, 0) + (weights or {}).get(voter, 1)
    return totals
