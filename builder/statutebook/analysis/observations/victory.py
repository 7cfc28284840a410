"""The winning score: reached in vain, or moved."""

from statutebook.analysis.course import Course
from statutebook.analysis.moments import moment
from statutebook.analysis.observations.model import Candidates, candidate, rule_page, scaled, turns
from statutebook.analysis.winning import Arrival, Target
from statutebook.record import Record


def notice(course: Course) -> Candidates:
    if course.unclaimed_wins:
        yield from _unclaimed(course.record, course.unclaimed_wins)
    if course.moved_targets:
        yield from _moved(course.record, course.moved_targets)


def _unclaimed(record: Record, arrivals: list[Arrival]) -> Candidates:
    first = min(arrivals, key=lambda arrival: (arrival.placed.turn, -arrival.score))
    others = [arrival.player for arrival in arrivals if arrival is not first]
    yield candidate(
        0.95,
        "unclaimed-wins" if others else "unclaimed-win",
        *turns(record, (arrival.placed.turn for arrival in arrivals)),
        rule_page(record, first.target.entry.rule),
        arrival=first,
        at=moment(record, first.placed.turn),
        remaining=sum(turn.number > first.placed.turn for turn in record.turns),
        others=others,
    )


def _moved(record: Record, moves: list[tuple[Target, Target]]) -> Candidates:
    scores = [moves[0][0].score, *(after.score for _, after in moves)]
    yield candidate(
        0.25 + 0.55 * scaled(len(moves), 1, 6) + 0.2 * (2 * min(scores) < scores[0]),
        "goalposts",
        rule_page(record, moves[-1][1].entry.rule),
        *turns(record, (after.entry.turn for _, after in moves)),
        scores=scores,
    )
