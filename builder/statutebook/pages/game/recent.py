"""A game's latest changes, as a page and as an Atom feed."""

import datetime
import re
import uuid
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urljoin

from statutebook.analysis.latest_changes import News, Replacement, Tidying, latest
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import ChangeStatus, change_status
from statutebook.pages.game.changes import IntroductionView, introduction_view
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Dated, Describer, dated
from statutebook.pages.game.news import GroupView, NewsView, group_view, news_view, placed_of
from statutebook.pages.naming import RuleLink
from statutebook.pages.parts import ROW_WEIGHT, ListPart, PartSpan, list_parts, split
from statutebook.pages.rendering import page_html
from statutebook.pages.views import DataFile, Href, PageView
from statutebook.record import Entry, IntroductionChange, PlacedEvent, Record

RECENT = 20
UNDATED = datetime.date(1970, 1, 1)
"""Atom requires a date, and the day of the build would make the feed differ from build to build."""

_LINK = re.compile(r'<a href="([^"]*)"')


class RecentView(NamedTuple):
    changes: tuple[NewsView, ...]
    """Newest first."""
    earlier: Href | None
    feed: Href
    timeline: Href


class ChangeLine(NamedTuple):
    rule: RuleLink
    status: ChangeStatus
    when: Moment
    date: Dated
    kind: str = "rule"


class AllChangesView(NamedTuple):
    parts: tuple[ListPart, ...]
    lines: tuple[ChangeLine | IntroductionView | GroupView, ...]
    """Newest first."""


class FeedEntry(NamedTuple):
    id: str
    change: NewsView
    address: str
    updated: str
    html: str


class GameFeed(NamedTuple):
    id: str
    title: str
    address: str
    page: str
    entries: tuple[FeedEntry, ...]


def recent_pages(game: GameContext) -> Iterator[PageView]:
    """If the latest changes are not all, further pages list every one in a line. The oldest fill the first."""
    page = Describer(game, "changes")
    news, has_earlier = latest(game.analysis.news, RECENT)
    parts = split(game.analysis.news, lambda turn: ROW_WEIGHT * len(turn) // 2) if has_earlier else []
    moments = [[game.moment(placed_of(turn[0]).turn) for turn in part] for part in parts]
    spans = [PartSpan(f"changes-{number}", each[0], each[-1]) for number, each in enumerate(moments, 1)]
    view = RecentView(
        changes=tuple(news_view(page, each) for each in news),
        earlier=page.to.in_game(spans[-1].name) if spans else None,
        feed=page.to.download("feed.xml"),
        timeline=page.to.in_game("law"),
    )
    yield page.page("game/recent", view)
    for span, part in zip(spans, parts, strict=True):
        page = Describer(game, span.name)
        lines = tuple(_line(page, each) for turn in reversed(part) for each in turn)
        yield page.page("game/all_changes", AllChangesView(list_parts(page.to, spans), lines))


def _line(page: Describer, news: News) -> ChangeLine | IntroductionView | GroupView:
    if isinstance(news, Entry):
        when = page.game.moment(news.turn)
        return ChangeLine(page.entry(news), change_status(news), when, dated(news.placed.event))
    return (
        introduction_view(page, news, brief=True)
        if isinstance(news, IntroductionChange)
        else group_view(page, news)
    )


def recent_feed(game: GameContext) -> DataFile:
    """Ids come from the game and the history alone, so they survive a move to another address."""
    record, page, addresses = game.record, Describer(game, "changes"), game.addresses
    began = next((event.date for event in record.game.events if event.date), None)
    feed_id = uuid.uuid5(uuid.NAMESPACE_URL, f"statutebook:{record.game.id}:{began}")
    feed = GameFeed(
        id=feed_id.urn,
        title=record.game.title,
        address=_address(game, f"{addresses.folder_url(game.folder)}feed.xml"),
        page=_address(game, addresses.url(page.to.path)),
        entries=tuple(_feed_entry(page, news, feed_id) for news in latest(game.analysis.news, RECENT)[0]),
    )
    return DataFile(f"{game.folder}/feed.xml", game.templates.text("game/feed", feed=feed).encode())


def _feed_entry(page: Describer, news: News, feed_id: uuid.UUID) -> FeedEntry:
    game, change, placed = page.game, news_view(page, news), placed_of(news)
    here = game.addresses.url(page.to.path)
    html = page_html(game.templates.text("game/feed_entry", change=change), page.to.path, game.addresses)
    if isinstance(news, Entry):
        name, anchor = game.rule_paths[news.rule], f"#v{news.index}"
    else:
        name, anchor = f"turns/{placed.turn}", f"#{placed.anchor}" if placed.anchor else ""
    return FeedEntry(
        id=uuid.uuid5(feed_id, _lasting_name(game.record, news)).urn,
        change=change,
        address=_address(game, game.addresses.url(f"{game.folder}/{name}") + anchor),
        updated=_date(game.record, placed).isoformat(),
        html=_LINK.sub(lambda link: f'<a href="{_address(game, urljoin(here, link[1]))}"', html),
    )


def _lasting_name(record: Record, news: News) -> str:
    """For a rule, its first number, how many rules began with that number before it, and the entry's place."""
    if isinstance(news, IntroductionChange):
        in_section = [
            each for each in record.arrangement.introduction_changes if each.section == news.section
        ]
        return f"introduction:{news.section or ''}:{in_section.index(news)}"
    entry = news.entries[0] if isinstance(news, Tidying | Replacement) else news
    first = entry.rule.history[0]
    firsts = (rule.history[0] for rule in record.rules)
    earlier = sum(
        each.state.number == first.state.number and each.placed.order < first.placed.order for each in firsts
    )
    return f"{first.state.number}:{earlier}:{entry.index}"


def _date(record: Record, placed: PlacedEvent) -> datetime.date:
    """The last that the log had given by then."""
    earlier = (record.game.events[order].date for order in range(placed.order, -1, -1))
    return next(filter(None, earlier), UNDATED)


def _address(game: GameContext, url: str) -> str:
    """`url` is from the archive's root. Without the archive's address, the result is relative to the feed."""
    return url if ":" in url else (game.base_url or "../../") + url
