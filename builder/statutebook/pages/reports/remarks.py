"""Observations and turning points as pages show them, on a game's own pages and on those across games."""

from collections.abc import Sequence
from typing import NamedTuple

from statutebook.analysis.moments import Moment
from statutebook.analysis.observations import Evidence, Observation
from statutebook.pages.game.context import GameContext
from statutebook.pages.links import GameLinks
from statutebook.pages.reports.words import Words
from statutebook.pages.views import Href, Link


class ObservationView(NamedTuple):
    title: str
    sentence: str
    evidence: tuple[Link, ...]


class StoryLine(NamedTuple):
    at: Moment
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
    lines = []
    for point in game.analysis.story:
        if point.placed:
            href = to.entry(point.placed.entry) if point.placed.entry else to.event(point.placed)
        elif point.at.turn in game.record.turn_dates:
            href = to.turn(point.at.turn)
        else:
            href = to.in_game("law", "?at=0") if "law" in game.tabs else to.in_game("index")
        lines.append(StoryLine(point.at, href, game.templates.words.say(point)))
    return tuple(lines)
