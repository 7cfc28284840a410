"""The page that says what a game's log was made from."""

import datetime
from typing import NamedTuple

from statutebook.events import SourcePart, Sources
from statutebook.pages.game.context import GameContext
from statutebook.pages.views import PageView


class Cautions(NamedTuple):
    """What a reader of the statute must know of its source."""

    late_start: str | None
    rules_as_of: datetime.date | None


class PartView(NamedTuple):
    name: str
    note: str | None
    format: str | None
    days: tuple[datetime.date, ...]
    """The first and the last, or the only one."""
    revisions: int | None


class SourcesView(NamedTuple):
    coverage: str | None
    branch: str | None
    cautions: Cautions
    read: tuple[PartView, ...]
    left_out: tuple[PartView, ...]
    passed_over: tuple[PartView, ...]


def cautions_of(sources: Sources | None) -> Cautions:
    return Cautions(sources.late_start, sources.rules_as_of) if sources else Cautions(None, None)


def sources_page(game: GameContext) -> PageView:
    info = game.record.game.info
    sources = info.sources or Sources()
    lists = (tuple(map(_part, parts)) for parts in (sources.read, sources.left_out, sources.passed_over))
    view = SourcesView(info.coverage, sources.branch, cautions_of(sources), *lists)
    return game.page(game.links("sources"), "reports/sources", view)


def _part(part: SourcePart) -> PartView:
    days = tuple(dict.fromkeys(filter(None, (part.first, part.last))))
    return PartView(part.name, part.note, part.format, days, part.revisions)
