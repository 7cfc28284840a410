"""The lists of players and of models, and the page of each."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from statutebook.analysis.across.careers import Career, careers
from statutebook.analysis.across.summary import GameSummary
from statutebook.events import Number
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.across.facets import Choice, Facets, choices, facets, weight
from statutebook.pages.addresses import model_path, player_path
from statutebook.pages.links import Links
from statutebook.pages.parts import ROW_WEIGHT, ListPart, counted_parts, split
from statutebook.pages.views import Href, Link, PageView

Kind = Literal["player", "model"]
_PATHS: dict[Kind, Callable[[str], str]] = {"player": player_path, "model": model_path}


class CareerTotals(NamedTuple):
    name: Link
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


class CareerView(NamedTuple):
    kind: Kind
    everyone: Href
    totals: CareerTotals
    has_scores: bool
    has_others: bool
    lacks_defeats: bool
    rows: tuple[SeatRow, ...]
    parts: tuple[ListPart, ...]
    search: Href


def career_pages(archive: ArchiveContext) -> Iterator[PageView]:
    yield from _pages(archive, "player", careers(archive.games, lambda standing: standing.name))
    if archive.has_models:
        yield from _pages(archive, "model", careers(archive.games, lambda standing: standing.model))


def _pages(archive: ArchiveContext, kind: Kind, found: list[Career]) -> Iterator[PageView]:
    to = archive.links(f"{kind}s/index")
    rows = [(_totals(to, kind, career), _facets(archive, kind, career)) for career in found]
    other_kind = (
        to.page("models/index" if kind == "player" else "players/index") if archive.has_models else None
    )
    offered = choices(archive, (each for _, each in rows))
    has_results = any(totals.wins or totals.firsts for totals, _ in rows)
    has_judged = any(totals.judged for totals, _ in rows)
    for path, shown, parts in counted_parts(to, split(rows, lambda row: weight(row[1]))):
        view = CareersView(kind, other_kind, shown, parts, offered, has_results, has_judged)
        yield PageView(path, "across/careers", view)
    for career, (totals, _) in zip(found, rows, strict=True):
        yield from _career_pages(archive, kind, career, totals)


def _totals(to: Links, kind: Kind, career: Career) -> CareerTotals:
    return CareerTotals(
        name=Link(career.name, to.page(_PATHS[kind](career.name))),
        games=career.games,
        wins=career.total("won"),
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
    if kind == "player":
        return games + facets(model=(standing.model for _, standing in career.seats))
    return games + facets(player=(standing.name for _, standing in career.seats))


def _career_pages(
    archive: ArchiveContext, kind: Kind, career: Career, totals: CareerTotals
) -> Iterator[PageView]:
    to = archive.links(_PATHS[kind](career.name))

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
        for game, standing in career.seats
    ]
    for path, shown, parts in counted_parts(to, split(rows, lambda _: ROW_WEIGHT)):
        view = CareerView(
            kind=kind,
            everyone=to.page(f"{kind}s/index"),
            totals=totals,
            has_scores=any(row.score is not None for row in rows),
            has_others=any(row.other for row in rows),
            lacks_defeats=any(game.lacks_defeats for game, _ in career.seats),
            rows=shown,
            parts=parts,
            search=to.page("search", "?" + urlencode([(kind, career.name)])),
        )
        yield PageView(path, "across/career", view)


def _model(to: Links, model: str | None) -> Link | None:
    return Link(model, to.model(model)) if model else None
