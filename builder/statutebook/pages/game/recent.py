"""A game's latest changes, as a page and as an Atom feed."""

import datetime
import re
import uuid
from typing import NamedTuple
from urllib.parse import urljoin

from statutebook import events as ev
from statutebook.analysis.latest_changes import News, Renumbering, latest_changes
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import ChangeStatus
from statutebook.pages.game.changes import ChangeView, IntroductionView, change_view, introduction_view
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Dated, Describer, EventSource, dated
from statutebook.pages.naming import RuleLink
from statutebook.pages.rendering import page_html
from statutebook.pages.views import DataFile, Href, PageView
from statutebook.record import Entry, IntroductionChange, PlacedEvent, Record

RECENT = 20
RENUMBERINGS_NAMED = 5
UNDATED = datetime.date(1970, 1, 1)
"""Atom requires a date, and the day of the build would make the feed differ from build to build."""

_LINK = re.compile(r'<a href="([^"]*)"')


class RenumberingView(NamedTuple):
    first: tuple[tuple[str, RuleLink], ...]
    """The first few rules, each after its former number."""
    more: int
    is_inferred: bool
    status: ChangeStatus
    when: Moment
    href: Href
    date: Dated
    source: EventSource | None
    kind: str = "renumbering"


NewsView = ChangeView | IntroductionView | RenumberingView


class RecentView(NamedTuple):
    changes: tuple[NewsView, ...]
    """Newest first."""
    has_earlier: bool
    feed: Href
    timeline: Href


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


def recent_page(game: GameContext) -> PageView:
    page = Describer(game, "changes")
    news, has_earlier = latest_changes(game.record, RECENT)
    changes = tuple(_view(page, each) for each in news)
    return page.page(
        "game/recent", RecentView(changes, has_earlier, page.to.download("feed.xml"), page.to.in_game("law"))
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
        entries=tuple(_feed_entry(page, news, feed_id) for news in latest_changes(record, RECENT)[0]),
    )
    return DataFile(f"{game.folder}/feed.xml", game.templates.text("game/feed", feed=feed).encode())


def _view(page: Describer, news: News) -> NewsView:
    if isinstance(news, Entry):
        return change_view(page, news, brief=True)
    if isinstance(news, IntroductionChange):
        return introduction_view(page, news, brief=True)
    entries, placed = news.entries, _placed(news)
    events = (each.placed.event for each in entries)
    return RenumberingView(
        first=tuple(
            (each.previous.state.number, page.entry(each))
            for each in entries[:RENUMBERINGS_NAMED]
            if each.previous
        ),
        more=len(entries[RENUMBERINGS_NAMED:]),
        is_inferred=any(isinstance(event, ev.Renumber) and event.inferred for event in events),
        status=ChangeStatus("renumbered", False, False, all(each.is_editorial for each in entries)),
        when=page.game.moment(placed.turn),
        href=page.to.event(placed),
        date=dated(placed.event),
        source=page.source(placed.event),
    )


def _placed(news: News) -> PlacedEvent:
    return news.entries[0].placed if isinstance(news, Renumbering) else news.placed


def _feed_entry(page: Describer, news: News, feed_id: uuid.UUID) -> FeedEntry:
    game, change, placed = page.game, _view(page, news), _placed(news)
    here = game.addresses.url(page.to.path)
    html = page_html(game.templates.text("game/feed_entry", change=change), page.to.path, game.addresses)
    if isinstance(news, Entry):
        name, anchor = game.rule_paths[news.rule], f"#v{news.index}"
    else:
        name, anchor = f"turns/{placed.turn}", "" if placed.implied else f"#e{placed.order}"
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
    entry = news.entries[0] if isinstance(news, Renumbering) else news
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
