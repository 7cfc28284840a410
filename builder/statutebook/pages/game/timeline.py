"""The timeline: the controls with which a script shows the law at any turn or date."""

import datetime
from typing import NamedTuple

from statutebook.pages.game.context import GameContext
from statutebook.pages.game.law_data import INDEX, day_ends, turn_ends
from statutebook.pages.views import Href, PageView


class TimelineView(NamedTuple):
    data: Href
    turns: tuple[int, ...]
    """The sliders' stops, so that they work before the data has come."""
    has_dates: bool
    survivors_before: datetime.date | None


def timeline_page(game: GameContext) -> PageView:
    to, record = game.links("law"), game.record
    view = TimelineView(
        data=to.download(INDEX),
        turns=tuple(turn_ends(record)),
        has_dates=len(day_ends(record)) > 1,
        survivors_before=record.start.survivors_before if record.start else None,
    )
    return game.page(to, "game/timeline", view)
