"""A game's latest changes, as a page and as an Atom feed."""

import datetime
import re
import uuid
from typing import NamedTuple
from urllib.parse import urljoin

from statutebook.pages.game.changes import ChangeView, change_view
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Describer
from statutebook.pages.rendering import page_html
from statutebook.pages.views import DataFile, Href, PageView
from statutebook.record import Entry, Record

RECENT = 20
UNDATED = datetime.date(1970, 1, 1)
"""Atom requires a date, and the day of the build would make the feed differ from build to build."""

_LINK = re.compile(r'<a href="([^"]*)"')


class RecentView(NamedTuple):
    changes: tuple[ChangeView, ...]
    """Newest first."""
    has_earlier: bool
    feed: Href
    timeline: Href


class FeedEntry(NamedTuple):
    id: str
    change: ChangeView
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
    changes = tuple(change_view(page, entry, brief=True) for entry in _recent(game.record))
    has_earlier = sum(entry.cause is not None for entry in game.record.entries) > RECENT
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
        entries=tuple(_feed_entry(page, entry, feed_id) for entry in _recent(record)),
    )
    return DataFile(f"{game.folder}/feed.xml", game.templates.text("game/feed", feed=feed).encode())


def _feed_entry(page: Describer, entry: Entry, feed_id: uuid.UUID) -> FeedEntry:
    game, change = page.game, change_view(page, entry, brief=True)
    here = game.addresses.url(page.to.path)
    html = page_html(game.templates.text("game/feed_entry", change=change), page.to.path, game.addresses)
    rule_page = game.addresses.url(f"{game.folder}/{game.rule_paths[entry.rule]}")
    return FeedEntry(
        id=uuid.uuid5(feed_id, _lasting_name(game.record, entry)).urn,
        change=change,
        address=_address(game, f"{rule_page}#v{entry.index}"),
        updated=_date(game.record, entry).isoformat(),
        html=_LINK.sub(lambda link: f'<a href="{_address(game, urljoin(here, link[1]))}"', html),
    )


def _lasting_name(record: Record, entry: Entry) -> str:
    """The rule's first number, how many rules began with that number before it, and the entry's place."""
    first = entry.rule.history[0]
    firsts = (rule.history[0] for rule in record.rules)
    earlier = sum(
        each.state.number == first.state.number and each.placed.order < first.placed.order for each in firsts
    )
    return f"{first.state.number}:{earlier}:{entry.index}"


def _recent(record: Record) -> list[Entry]:
    return [entry for entry in reversed(record.entries) if entry.cause][:RECENT]


def _date(record: Record, entry: Entry) -> datetime.date:
    """The last that the log had given by then."""
    earlier = (record.game.events[order].date for order in range(entry.placed.order, -1, -1))
    return next(filter(None, earlier), UNDATED)


def _address(game: GameContext, url: str) -> str:
    """`url` is from the archive's root. Without the archive's address, the result is relative to the feed."""
    return url if ":" in url else (game.base_url or "../../") + url
