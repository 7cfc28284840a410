"""A piece of news about the law, as the list of changes and the feed show it."""

from typing import NamedTuple

from statutebook.analysis.latest_changes import News, Replacement, Tidying
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import ChangeStatus, change_status
from statutebook.pages.game.changes import (
    ChangeCause,
    ChangeView,
    IntroductionView,
    change_cause,
    change_view,
    introduction_view,
)
from statutebook.pages.game.describing import Dated, Describer, EventSource, dated
from statutebook.pages.naming import RuleLink
from statutebook.pages.views import Href
from statutebook.record import Entry, IntroductionChange, PlacedEvent

TIDIED_NAMED = 5
REPLACED_NAMED = 40


class NamedRules(NamedTuple):
    """Rules to which one kind of thing was done."""

    status: ChangeStatus
    first: tuple[tuple[str | None, RuleLink], ...]
    """The first few, each after its former number if it was renumbered."""
    more: int


class GroupView(NamedTuple):
    """A turn's tidying, or one replacement in many rules."""

    rules: int
    groups: tuple[NamedRules, ...]
    replaced: tuple[str, str] | None
    is_inferred: bool
    """Some renumberings are."""
    status: ChangeStatus
    cause: ChangeCause | None
    when: Moment
    href: Href
    date: Dated
    source: EventSource | None
    kind: str = "group"


NewsView = ChangeView | IntroductionView | GroupView


def news_view(page: Describer, news: News) -> NewsView:
    if isinstance(news, Entry):
        return change_view(page, news, brief=True)
    if isinstance(news, IntroductionChange):
        return introduction_view(page, news, brief=True)
    return group_view(page, news)


def group_view(page: Describer, news: Tidying | Replacement) -> GroupView:
    entries, placed, is_replacement = news.entries, placed_of(news), isinstance(news, Replacement)
    by_status: dict[ChangeStatus, list[Entry]] = {}
    for entry in entries:
        by_status.setdefault(ChangeStatus(change_status(entry).code), []).append(entry)
    most = REPLACED_NAMED if is_replacement else TIDIED_NAMED
    code = "tidied" if len(by_status) > 1 else next(iter(by_status)).code
    return GroupView(
        rules=len({entry.rule for entry in entries}),
        groups=tuple(
            NamedRules(
                status, tuple((_former(each), page.entry(each)) for each in some[:most]), len(some[most:])
            )
            for status, some in by_status.items()
        ),
        replaced=(news.struck, news.added) if isinstance(news, Replacement) else None,
        is_inferred=any(each.succession_inferred for each in entries),
        status=ChangeStatus(code, editorial=code != "tidied" and all(each.is_editorial for each in entries)),
        cause=change_cause(page, entries[0]) if is_replacement else None,
        when=page.game.moment(placed.turn),
        href=page.to.event(placed),
        date=dated(placed.event),
        source=page.source(placed.event),
    )


def placed_of(news: News) -> PlacedEvent:
    return news.entries[0].placed if isinstance(news, Tidying | Replacement) else news.placed


def _former(entry: Entry) -> str | None:
    return entry.previous.state.number if entry.previous and entry.change == "renumbered" else None
