"""The list of games."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from statutebook.analysis.across.summary import GameSummary
from statutebook.analysis.statuses import GameOutcome
from statutebook.events import Number
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.across.facets import Choice, Facets, choices, facets, own_facets, weight
from statutebook.pages.charts.scores import sparklines
from statutebook.pages.links import Links
from statutebook.pages.parts import ROW_WEIGHT, ListPart, counted_parts, split
from statutebook.pages.views import Href, Link, PageView

_SPARKLINE_WEIGHT = 200


class GameRow(NamedTuple):
    game: Link
    facets: Facets
    unlisted_words: str
    """What else a reader may filter by, such as the era."""
    byline: str | None
    outcome: GameOutcome
    is_invented: bool
    fails_audit: bool
    date: datetime.date | None
    turns: int | None
    changes: int | None
    top_score: Number | None
    leader: str | None
    """None where the top score is tied."""
    sparklines: tuple[str, ...]
    standings: Href


class GamesView(NamedTuple):
    games: int
    rows: tuple[GameRow, ...]
    parts: tuple[ListPart, ...]
    choices: tuple[Choice, ...]
    has_scores: bool


def games_pages(archive: ArchiveContext) -> Iterator[PageView]:
    to = archive.links("games/index")
    without_log = [game for game in reversed(archive.games) if not game.has_log]
    rows = [_row(archive, to, game) for game in (*archive.newest_first, *without_log)]
    offered = choices(archive, (row.facets for row in rows))
    has_scores = any(row.top_score is not None for row in rows)
    for path, shown, parts in counted_parts(to, split(rows, _weight)):
        yield PageView(path, "across/games", GamesView(len(rows), shown, parts, offered, has_scores))


def _weight(row: GameRow) -> int:
    return ROW_WEIGHT + weight(row.facets) + _SPARKLINE_WEIGHT * len(row.sparklines)


def _row(archive: ArchiveContext, to: Links, game: GameSummary) -> GameRow:
    leaders = game.leaders
    return GameRow(
        game=archive.game_link(to, game),
        facets=facets(player=(each.name for each in game.standings), model=game.models, judge=[game.judge])
        + own_facets(archive, (game.meta, *(seat.meta for seat in game.seats))),
        unlisted_words=" ".join(filter(None, [game.id, game.era])),
        byline=game.byline,
        outcome=game.outcome,
        is_invented=game.invented,
        fails_audit=bool(game.contradictions),
        date=game.date,
        turns=game.turns if game.has_log else None,
        changes=game.adoptions if game.has_log else None,
        top_score=leaders[0].score if leaders else None,
        leader=leaders[0].name if len(leaders) == 1 else None,
        sparklines=sparklines(game.scores),
        standings=to.page(archive.game_path(game, "standings")),
    )
