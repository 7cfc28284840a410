"""The Atom feed of games."""

import uuid
from typing import NamedTuple
from urllib.parse import quote

from statutebook.analysis.statuses import GameOutcome
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.templating import Templates
from statutebook.pages.views import DataFile

ENTRIES = 50
UNDATED = "1970-01-01"
"""Atom requires a date, and the day of the build would make the feed differ from build to build."""


class GameEntry(NamedTuple):
    id: str
    title: str
    url: str
    updated: str
    byline: str | None
    outcome: GameOutcome
    turns: int
    period: str


class GamesFeed(NamedTuple):
    id: str
    name: str
    home: str
    url: str
    updated: str
    entries: tuple[GameEntry, ...]


def atom_feed(archive: ArchiveContext, templates: Templates) -> DataFile:
    """Ids do not depend on the site's address, which may change. Without one, links are relative to the feed."""
    feed_id, base = uuid.uuid5(uuid.NAMESPACE_URL, quote(archive.name)), archive.base_url
    entries = tuple(
        GameEntry(
            id=uuid.uuid5(feed_id, game.id).urn,
            title=game.title,
            url=base + archive.addresses.url(archive.game_path(game)),
            updated=str(game.date or UNDATED),
            byline=game.byline,
            outcome=game.outcome,
            turns=game.turns,
            period=game.period,
        )
        for game in archive.newest_first[:ENTRIES]
    )
    home, updated = base + archive.addresses.url("index") or "./", entries[0].updated if entries else UNDATED
    feed = GamesFeed(feed_id.urn, archive.name, home, f"{base}feed.xml", updated, entries)
    return DataFile("feed.xml", templates.text("across/feed", page=feed).encode())
