"""The pages that stand in for a game with no log, and for one that could not be read."""

from typing import NamedTuple

from statutebook.pages.addresses import Addresses
from statutebook.pages.game.context import GameContext
from statutebook.pages.links import Links
from statutebook.pages.views import Href, PageView


class NoLogView(NamedTuple):
    era: str | None
    byline: str | None
    coverage: str | None
    all_games: Href


class UnreadableView(NamedTuple):
    title: str
    all_games: Href


def no_log_page(game: GameContext) -> PageView:
    to, info = game.links("index"), game.record.game.info
    view = NoLogView(info.era, info.byline, info.coverage, all_games=to.page("games/index"))
    return game.page(to, "game/no_log", view)


def unreadable_page(game_id: str, slug: str, addresses: Addresses) -> PageView:
    """It gives no particulars: they could quote sealed terms, or the publisher's own paths."""
    to = Links(f"games/{slug}/index", addresses)
    return PageView(to.path, "game/not_published", UnreadableView(game_id, to.page("games/index")))
