"""Picking, of all that is true of a game, the few things that set it apart."""

from statutebook.analysis.course import Course
from statutebook.analysis.observations import (
    appeals,
    blocs,
    confidences,
    pace,
    players,
    politics,
    rules,
    scores,
    victory,
    votes,
)
from statutebook.analysis.observations.model import Candidate, Observation

_TOPICS = (victory, scores, appeals, politics, pace, rules, votes, blocs, players, confidences)
_FEWEST, _MOST = 4, 6
_TELLING = 0.4
_SECOND_THOUGHT = 0.8
"""Each further observation on one topic counts for less, so that no topic takes the page."""


def observe(course: Course) -> list[Observation]:
    """The most telling first. A short or quiet game may have fewer than four, or none."""
    ranked: list[Candidate] = []
    for topic in _TOPICS:
        by_code: dict[str, Candidate] = {}
        for each in _strongest_first(list(topic.notice(course))):
            salience = each.salience * _SECOND_THOUGHT ** len(by_code)
            by_code.setdefault(each.observation.code, Candidate(salience, each.observation))
        ranked.extend(by_code.values())
    return [
        each.observation
        for rank, each in enumerate(_strongest_first(ranked)[:_MOST])
        if rank < _FEWEST or each.salience >= _TELLING
    ]


def _strongest_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each.salience)
