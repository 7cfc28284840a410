"""The lists of players and of models, and the page of each."""

from collections.abc import Callable, Iterator
from itertools import chain, groupby
from operator import attrgetter
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from statutebook.analysis.across.careers import Career, models, players
from statutebook.analysis.across.summary import GameSummary
from statutebook.events import Number
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.across.facets import Choice, Facets, choices, facets, own_facets, weight
from statutebook.pages.addresses import model_path, player_path
from statutebook.pages.links import Links
from statutebook.pages.parts import ROW_WEIGHT, ListPart, counted_parts, split
from statutebook.pages.views import Href, Link, Markdown, PageView

Kind = Literal["player", "model"]
_PATHS: dict[Kind, Callable[[str], str]] = {"player": player_path, "model": model_path}


class CareerTotals(NamedTuple):
    name: Link
    distinction: str | None
    """The model or the first game, where other players have the same name."""
    games: int
    wins: int
    firsts: int
    proposals: int
    carried: int
    ballots: int
    dissent: float | None
    judged: int
    words: int


class CareersView(NamedTuple):
    kind: Kind
    other_kind: Href | None
    comparison: Href | None
    rows: tuple[tuple[CareerTotals, Facets], ...]
    parts: tuple[ListPart, ...]
    choices: tuple[Choice, ...]
    has_results: bool
    has_judged: bool


class SeatRow(NamedTuple):
    game: Link
    won: bool
    other: Link | None
    """On a player's page their model, and on a model's page its player."""
    rank: int | None
    score: Number | None
    proposals: int
    carried: int
    dissents: int
    words: int
    own_proposals: Href | None
    own_cases: Href | None


class BallotTable(NamedTuple):
    game: Link
    model: str | None
    table: Markdown


class CareerView(NamedTuple):
    kind: Kind
    everyone: Href
    careers: tuple[CareerTotals, ...]
    """Of all who have this name."""
    has_scores: bool
    has_others: bool
    lacks_defeats: bool
    rows: tuple[SeatRow, ...]
    ballots: tuple[BallotTable, ...]
    parts: tuple[ListPart, ...]
    search: Href


def career_pages(archive: ArchiveContext) -> Iterator[PageView]:
    yield from _pages(archive, "player", players(archive.games))
    if archive.has_models:
        yield from _pages(archive, "model", models(archive.games))


def _pages(archive: ArchiveContext, kind: Kind, found: list[Career]) -> Iterator[PageView]:
    to = archive.links(f"{kind}s/index")
    named = [list(each) for _, each in groupby(found, attrgetter("name"))]
    totals = [tuple(_totals(to, kind, career, namesakes) for career in namesakes) for namesakes in named]
    rows = list(zip(chain(*totals), (_facets(archive, kind, career) for career in found), strict=True))
    other_kind = (
        to.page("models/index" if kind == "player" else "players/index") if archive.has_models else None
    )
    comparison = to.page("compare/index") if archive.groupings else None
    offered = choices(archive, (each for _, each in rows))
    has_results = any(row.wins or row.firsts for row, _ in rows)
    has_judged = any(row.judged for row, _ in rows)
    for path, shown, parts in counted_parts(to, split(rows, lambda row: weight(row[1]))):
        view = CareersView(kind, other_kind, comparison, shown, parts, offered, has_results, has_judged)
        yield PageView(path, "across/careers", view)
    for namesakes, their_totals in zip(named, totals, strict=True):
        yield from _career_pages(archive, kind, namesakes, their_totals)


def _totals(to: Links, kind: Kind, career: Career, namesakes: list[Career]) -> CareerTotals:
    game, seat = career.seats[0]
    shares_model = sum(each.seats[0][1].model == seat.model for each in namesakes) > 1
    distinction = ", ".join(
        filter(None, [seat.model, game.title if shares_model or not seat.model else None])
    )
    return CareerTotals(
        name=Link(career.name, to.page(_PATHS[kind](career.name))),
        distinction=distinction if namesakes[1:] else None,
        games=career.games,
        wins=career.wins,
        firsts=career.firsts,
        proposals=career.total("proposals"),
        carried=career.total("carried"),
        ballots=career.total("ballots"),
        dissent=career.dissent,
        judged=career.cases_judged,
        words=career.total("words"),
    )


def _facets(archive: ArchiveContext, kind: Kind, career: Career) -> Facets:
    games = facets(game=(archive.slugs[game.id] for game, _ in career.seats))
    games += own_facets(archive, (seat.meta for seat in career.counted_seats)) if archive.filters else ()
    if kind == "player":
        return games + facets(model=(standing.model for _, standing in career.seats))
    return games + facets(player=(standing.name for _, standing in career.seats))


def _career_pages(
    archive: ArchiveContext, kind: Kind, namesakes: list[Career], totals: tuple[CareerTotals, ...]
) -> Iterator[PageView]:
    name, seats = namesakes[0].name, [seat for career in namesakes for seat in career.seats]
    to = archive.links(_PATHS[kind](name))

    def own(game: GameSummary, page: str, name: str) -> Href | None:
        """The game's list, filtered for the player, if it has that list."""
        query = "?" + urlencode([("player", name)])
        return (
            to.page(archive.game_path(game, page), query) if page in archive.archived[game.id].tabs else None
        )

    rows = [
        SeatRow(
            game=archive.game_link(to, game, "standings"),
            won=standing.won,
            other=Link(standing.name, to.player(standing.name))
            if kind == "model"
            else _model(to, standing.model),
            rank=standing.rank,
            score=standing.score,
            proposals=standing.proposals,
            carried=standing.carried,
            dissents=standing.dissents,
            words=standing.words,
            own_proposals=own(game, "proposals/index", standing.name) if standing.proposals else None,
            own_cases=own(game, "cases/index", standing.name)
            if game.cases_judged.get(standing.name)
            else None,
        )
        for game, standing in seats
    ]
    ballots = [
        BallotTable(archive.game_link(to, game), standing.model, Markdown(table))
        for game, standing in (seats if kind == "player" else ())
        for table in archive.archived[game.id].ballots.get(name, ())
    ]
    items: list[SeatRow | BallotTable] = [*rows, *ballots]
    for path, shown, parts in counted_parts(to, split(items, _weight)):
        view = CareerView(
            kind=kind,
            everyone=to.page(f"{kind}s/index"),
            careers=totals,
            has_scores=any(row.score is not None for row in rows),
            has_others=any(row.other for row in rows),
            lacks_defeats=any(game.lacks_defeats for game, _ in seats),
            rows=tuple(each for each in shown if isinstance(each, SeatRow)),
            ballots=tuple(each for each in shown if isinstance(each, BallotTable)),
            parts=tuple(
                part._replace(first=f"part {number}", last=f"part {number}")
                for number, part in enumerate(parts, 1)
            ),
            search=to.page("search", "?" + urlencode([(kind, name)])),
        )
        yield PageView(path, "across/career", view)


def _weight(item: SeatRow | BallotTable) -> int:
    """A table's cells take more bytes as HTML than as Markdown."""
    return ROW_WEIGHT + (2 * len(item.table) if isinstance(item, BallotTable) else 0)


def _model(to: Links, model: str | None) -> Link | None:
    return Link(model, to.model(model)) if model else None
