"""Whoever reaches the winning score wins."""

from statutebook.analysis.audit.findings import Finding, Results, Unchecked
from statutebook.analysis.course import Course


def check(course: Course) -> Results:
    for arrival in course.unclaimed_wins:
        yield Finding.at(arrival.placed, "unclaimed-win", arrival=arrival)
    if not any(course.record.scores.values()):
        return
    if course.may_lack_wins:
        yield Unchecked("wins")
    elif not any(course.targets.values()):
        yield Unchecked("no-winning-score")
