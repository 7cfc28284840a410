"""The list of every appeal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from statutebook.analysis.across.summary import GameSummary
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import ChangeStatus
from statutebook.analysis.verdicts import CaseStage
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.across.facets import Choice, Facets, choices, facets, people, weight
from statutebook.pages.links import Links
from statutebook.pages.naming import CaseLink
from statutebook.pages.parts import ListPart, counted_parts, split
from statutebook.pages.views import Href, PageView


class AppealRow(NamedTuple):
    game: str
    at: Moment
    href: Href
    facets: Facets
    motion: str | None
    mover: str | None
    """Or the judge."""
    challengers: tuple[str, ...]
    outcome: str
    reversals: tuple[tuple[str, ChangeStatus], ...] = ()
    case: tuple[CaseLink, str | None, CaseStage] | None = None
    """For an appeal against a judgement: the case, the verdict that was challenged, and the appeal."""


class AppealsView(NamedTuple):
    statistics: Href
    rows: tuple[AppealRow, ...]
    parts: tuple[ListPart, ...]
    choices: tuple[Choice, ...]


def appeals_pages(archive: ArchiveContext) -> Iterator[PageView]:
    to = archive.links("appeals")
    rows = [
        row
        for game in archive.games
        for row in (*_on_motions(archive, to, game), *_on_cases(archive, to, game))
    ]
    offered = choices(archive, (row.facets for row in rows))
    for path, shown, parts in counted_parts(to, split(rows, lambda row: weight(row.facets))):
        yield PageView(path, "across/appeals", AppealsView(to.page("stats"), shown, parts, offered))


def _on_motions(archive: ArchiveContext, to: Links, game: GameSummary) -> Iterator[AppealRow]:
    for appeal in game.appeals:
        yield AppealRow(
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


def _on_cases(archive: ArchiveContext, to: Links, game: GameSummary) -> Iterator[AppealRow]:
    for each in game.case_appeals:
        page = archive.game_path(game, archive.archived[game.id].appealed_cases[each.case])
        outcome = each.appeal.outcome or "unknown"
        yield AppealRow(
            game=game.title,
            at=each.at,
            href=to.page(page, f"#appeal-{each.appeal.appeal}"),
            facets=facets(game=[archive.slugs[game.id]], verdict=[outcome])
            + people(game, [each.judgement.by, *each.appellants]),
            motion=None,
            mover=each.judgement.by,
            challengers=each.appellants,
            outcome=outcome,
            case=(CaseLink(each.id, to.page(page)), each.judgement.verdict, each.appeal),
        )
