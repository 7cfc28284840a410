"""The list of every appeal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import ChangeStatus
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.across.facets import Choice, Facets, choices, facets, people, weight
from statutebook.pages.parts import ListPart, counted_parts, split
from statutebook.pages.views import Href, PageView


class AppealRow(NamedTuple):
    game: str
    at: Moment
    href: Href
    facets: Facets
    motion: str | None
    mover: str | None
    challengers: tuple[str, ...]
    outcome: str
    reversals: tuple[tuple[str, ChangeStatus], ...]


class AppealsView(NamedTuple):
    statistics: Href
    rows: tuple[AppealRow, ...]
    parts: tuple[ListPart, ...]
    choices: tuple[Choice, ...]


def appeals_pages(archive: ArchiveContext) -> Iterator[PageView]:
    to = archive.links("appeals")
    rows = [
        AppealRow(
            game=game.title,
            at=appeal.at,
            href=to.page(archive.game_path(game, f"turns/{appeal.at.turn}"), f"#a{appeal.index}"),
            facets=facets(game=[archive.slugs[game.id]], verdict=[appeal.outcome])
            + people(game, [appeal.mover, *appeal.challengers]),
            motion=appeal.motion,
            mover=appeal.mover,
            challengers=tuple(appeal.challengers),
            outcome=appeal.outcome,
            reversals=tuple(
                (number, replace(status, on_appeal=False)) for number, status in appeal.reversals
            ),
        )
        for game in archive.games
        for appeal in game.appeals
    ]
    offered = choices(archive, (row.facets for row in rows))
    for path, shown, parts in counted_parts(to, split(rows, lambda row: weight(row.facets))):
        yield PageView(path, "across/appeals", AppealsView(to.page("stats"), shown, parts, offered))
