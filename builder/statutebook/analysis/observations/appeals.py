"""Verdicts that did not go unchallenged."""

from collections import Counter

from statutebook.analysis.course import Course
from statutebook.analysis.moments import moment
from statutebook.analysis.observations.model import Candidates, candidate, rule_page, scaled, sole_most, turns
from statutebook.record import Record


def notice(course: Course) -> Candidates:
    yield from _reversals(course.record)
    yield from _stray_reversal(course.record)


def _reversals(record: Record) -> Candidates:
    appeals = [appeal for appeal in record.appeals if appeal.division]
    won = [appeal for appeal in appeals if appeal.overturned]
    top = sole_most(Counter(name for appeal in appeals for name in appeal.challengers))
    challenger = top if top and len(appeals) > 2 and 2 * top[1] > len(appeals) else None
    evidence = turns(record, (appeal.turn for appeal in won or appeals))
    if won:
        yield candidate(
            0.3 + 0.35 * scaled(len(won), 1, 12) + 0.3 * scaled(len(won) / len(record.turns), 0.03, 0.3),
            "overturned",
            *evidence,
            won=len(won),
            appeals=len(appeals),
            undone=sum(len(appeal.reversals) for appeal in won),
            challenger=challenger,
        )
    elif len(appeals) >= 3:
        salience = 0.2 + 0.4 * scaled(len(appeals), 3, 25)
        yield candidate(salience, "vain-appeals", *evidence, appeals=len(appeals), challenger=challenger)


def _stray_reversal(record: Record) -> Candidates:
    for appeal in record.appeals:
        for entry in appeal.reversals:
            if appeal.motion and (undone := entry.undoes[0]).motion is not appeal.motion:
                yield candidate(
                    0.8,
                    "stray-reversal",
                    rule_page(record, entry.rule),
                    *turns(record, [undone.turn, entry.turn]),
                    motion=appeal.motion,
                    rule=entry.state.number,
                    made=moment(record, undone.turn),
                    undone=moment(record, entry.turn),
                )
                return
