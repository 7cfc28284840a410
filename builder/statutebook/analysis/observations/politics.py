"""Offices, vetoes and deals."""

from statutebook.analysis.course import Course
from statutebook.analysis.moments import moment
from statutebook.analysis.observations.model import Candidates, candidate, scaled, turns
from statutebook.analysis.statuses import deal_status
from statutebook.record import Record


def notice(course: Course) -> Candidates:
    for find in (_impeachments, _elections, _vetoes, _secrets):
        yield from find(course.record)


def _impeachments(record: Record) -> Candidates:
    falls = [(term, term.ended.turn) for term in record.terms if term.ended and term.ending == "impeached"]
    if falls:
        term, turn = falls[0]
        evidence = turns(record, [term.began.turn, *(turn for _, turn in falls)])
        yield candidate(0.8, "impeachment", *evidence, term=term, at=moment(record, turn), count=len(falls))


def _elections(record: Record) -> Candidates:
    for election in record.elections:
        if not (election.winner and election.rounds):
            continue
        first, at = election.rounds[0].tally, moment(record, election.placed.turn)
        evidence = turns(record, [at.turn])
        ahead = [name for name, votes in first.items() if votes > first.get(election.winner, 0)]
        if ahead and len(election.rounds) > 1:
            yield candidate(0.7, "upset", *evidence, election=election, at=at, ahead=ahead)
        elif election.rounds[-1].event.tie_break:
            yield candidate(0.6, "tie-break", *evidence, election=election, at=at)


def _vetoes(record: Record) -> Candidates:
    vetoed = [motion for motion in record.motions if motion.outcome == "vetoed"]
    if not vetoed:
        return
    carried = [motion for motion in vetoed if motion.division and motion.division.carried]
    motion = (carried or vetoed)[0]
    moments = (
        placed.turn for each in vetoed for placed in each.placed_events if placed.event is each.dismissal
    )
    yield candidate(
        0.35 + 0.25 * bool(carried) + 0.25 * scaled(len(vetoed), 1, 5),
        "veto",
        *turns(record, moments),
        motion=motion,
        by=record.name(motion.dismissal.by) if motion.dismissal and motion.dismissal.by else None,
        had_carried=bool(carried),
        count=len(vetoed),
    )


def _secrets(record: Record) -> Candidates:
    if secret := [deal for deal in record.deals if deal_status(deal).code == "sealed"]:
        yield candidate(
            0.45 + 0.3 * scaled(len(secret), 1, 6),
            "under-seal",
            *turns(record, (deal.placed.turn for deal in secret)),
            count=len(secret),
            parties=[record.name(name) for name in secret[0].event.parties],
            at=moment(record, secret[0].placed.turn),
        )
