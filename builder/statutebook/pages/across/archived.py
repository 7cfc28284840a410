"""What one game brings to the pages across games.

It is cached with the game, so whatever is costly, diffs above all, is done here and not when a game is added.
"""

import datetime
from dataclasses import dataclass, field

from statutebook.analysis.across.summary import GameSummary, summarise
from statutebook.analysis.highlights import Highlight, Merit, Precedence, highlights, specimen
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import GameOutcome, VoteCount, vote_count
from statutebook.pages.across.ballots import ballot_tables
from statutebook.pages.game.context import GameContext
from statutebook.pages.lawtext import PlayersText, Redline
from statutebook.pages.links import GameLinks
from statutebook.pages.naming import RuleHead
from statutebook.pages.reports.remarks import story_lines
from statutebook.text.layout import plain_text

HOME = "index"


@dataclass(frozen=True, slots=True)
class Exhibit:
    """An amendment for the home page."""

    merit: Merit
    precedence: Precedence
    head: RuleHead
    href: str
    at: Moment
    by: str | None
    votes: VoteCount | None
    redline: str


@dataclass(frozen=True, slots=True)
class ArchivedGame:
    """Texts are Markdown, and links lead from the home page."""

    summary: GameSummary
    tabs: list[str] = field(default_factory=lambda: ["index"])
    credit: str | None = None
    licence: str | None = None
    language: str = "en"
    hook: str | None = None
    """Its most telling observation, in plain text."""
    specimen: tuple[RuleHead, str, str] | None = None
    """A law that its players made: its name, link and plain text."""
    story: list[tuple[Moment, datetime.date | None, str, str]] = field(default_factory=list)
    """Each turning point's moment, date, link and sentence."""
    exhibits: list[Exhibit] = field(default_factory=list)
    rewordings: dict[int, dict[int, str]] = field(default_factory=dict)
    """By a starting rule's position and then by entry, each later wording against the starting text."""
    ballots: dict[str, list[str]] = field(default_factory=dict)
    """By player. Their links lead from the player's page."""
    appealed_cases: dict[int, str] = field(default_factory=dict)
    """The page of each, by its index."""


def archived_game(game: GameContext) -> ArchivedGame:
    summary, info = summarise(game.analysis), game.record.game.info
    to = game.links_from(HOME)
    observations = game.analysis.observations
    law = specimen(game.analysis.course)
    return ArchivedGame(
        summary=summary,
        tabs=game.tabs,
        credit=info.credit,
        licence=info.licence,
        language=info.language,
        hook=game.templates.words.say(observations[0]) if observations else None,
        specimen=(game.head(law), str(to.entry(law)), plain_text(law.state.text or "")) if law else None,
        story=[(line.at, line.date, str(line.href), line.sentence) for line in story_lines(game, to)],
        exhibits=[_exhibit(game, to, each) for each in highlights(game.analysis.course)],
        rewordings={
            position: {
                period.entry: _set(game, rule.starting_text, period.text)
                for period in rule.wording_periods
                if period.text != rule.starting_text
            }
            for position, rule in enumerate(summary.rules)
            if rule.wording_periods
        },
        ballots=ballot_tables(game),
        appealed_cases={
            case.index: game.page_names[case] for case in game.record.cases if case.event.appeals
        },
    )


def unreadable_game(game_id: str) -> ArchivedGame:
    return ArchivedGame(GameSummary(game_id, game_id, GameOutcome("unreadable")))


def _exhibit(game: GameContext, to: GameLinks, highlight: Highlight) -> Exhibit:
    entry = highlight.entry
    division = entry.motion.division if entry.motion and not entry.link_inferred else None
    return Exhibit(
        merit=highlight.merit,
        precedence=highlight.precedence,
        head=game.head(entry),
        href=str(to.entry(entry)),
        at=game.moment(entry.turn),
        by=None if entry.link_inferred else entry.by,
        votes=vote_count(division) if division else None,
        redline=_set(game, (entry.previous or entry).state.text, entry.state.text or ""),
    )


def _set(game: GameContext, old: str | None, new: str) -> str:
    language = game.record.game.info.language
    text = PlayersText(new, language=language) if old is None else Redline(old, new, language=language)
    return str(game.templates.markdown(text))
