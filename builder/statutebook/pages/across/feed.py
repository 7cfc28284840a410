"""The Atom feed of games."""

import uuid
from urllib.parse import quote

from statutebook.pages.across.view import ArchiveView
from statutebook.pages.page import render

ENTRIES = 50
UNDATED = "1970-01-01"
"""Atom requires a date, and the day of the build would make the feed differ from build to build."""


def atom_feed(a: ArchiveView, name: str, base_url: str) -> str:
    """Without a `base_url` the links are relative to the feed."""
    feed_id = uuid.uuid5(uuid.NAMESPACE_URL, base_url or quote(name))
    entries = [
        (
            game,
            uuid.uuid5(feed_id, game.id).urn,
            base_url + a.to.url(a.game_path(game)),
            str(game.date or UNDATED),
        )
        for game in a.newest_first[:ENTRIES]
    ]
    updated = entries[0][3] if entries else UNDATED
    view = {"name": name, "base_url": base_url, "id": feed_id.urn, "updated": updated, "entries": entries}
    return render("across/feed", home=base_url + a.to.url("index") or "./", **view)
