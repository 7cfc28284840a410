"""Observations and turning points as pages show them, on a game's own pages and on those across games."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from statutebook.analysis.moments import Moment
from statutebook.analysis.observations import Evidence, Observation
from statutebook.analysis.statuses import last_date
from statutebook.analysis.story import TurningPoint
from statutebook.pages.game.context import GameContext
from statutebook.pages.links import GameLinks
from statutebook.pages.reports.words import Words
from statutebook.pages.views import Href, Link
from statutebook.record import Record


class ObservationView(NamedTuple):
    title: str
    sentence: str
    evidence: tuple[Link, ...]


class StoryLine(NamedTuple):
    at: Moment
    date: datetime.date | None
    """Given in place of a revision's number, which is the archivist's count and tells a reader nothing."""
    href: Href
    sentence: str


def observation_view(
    observation: Observation, words: Words, rule_paths: Sequence[str], proposal_paths: Sequence[str] = ()
) -> ObservationView:
    """For the observations page, so links lead from the game's folder."""

    def name(evidence: Evidence) -> str:
        if evidence.moment:
            return f"turns/{evidence.moment.turn}"
        if evidence.proposal:
            return proposal_paths[evidence.proposal.position]
        return rule_paths[evidence.rule.position] if evidence.rule else str(evidence.page)

    links = tuple(Link(words.say(each), Href(f"{name(each)}.md")) for each in observation.evidence)
    return ObservationView(words.title_of(observation), words.say(observation), links)


def story_lines(game: GameContext, to: GameLinks) -> tuple[StoryLine, ...]:
    record, lines = game.record, []
    for point in game.analysis.story:
        if point.placed:
            href = to.entry(point.placed.entry) if point.placed.entry else to.event(point.placed)
        elif point.at.turn in record.turn_dates:
            href = to.turn(point.at.turn)
        else:
            href = to.in_game("law", "?at=0") if "law" in game.tabs else to.in_game("index")
        date = _date(record, point) if record.period == "revision" else None
        lines.append(StoryLine(point.at, date, href, game.templates.words.say(point)))
    return tuple(lines)


def _date(record: Record, point: TurningPoint) -> datetime.date | None:
    if point.code == "close":
        return last_date(record)
    own = point.placed.event.date if point.placed else None
    return own or record.turn_dates.get(point.at.turn)
