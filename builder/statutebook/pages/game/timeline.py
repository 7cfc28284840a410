"""The timeline: the controls with which a script shows the law at any turn."""

from typing import NamedTuple

from statutebook.pages.game.context import GameContext
from statutebook.pages.views import Href, PageView


class TimelineView(NamedTuple):
    data: Href


def timeline_page(game: GameContext) -> PageView:
    to = game.links("law")
    return game.page(to, "game/timeline", TimelineView(data=to.download("law.json")))
