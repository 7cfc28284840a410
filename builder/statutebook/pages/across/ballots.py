"""Each player's ballots in one game, worded for the player's own page. They are cached with the game."""

from functools import cache
from typing import NamedTuple

from statutebook.analysis.standings import ballots_cast
from statutebook.analysis.statuses import motion_purpose, motion_status
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import opening_words
from statutebook.pages.naming import MotionLink
from statutebook.pages.views import Markdown
from statutebook.record import Motion

_IN_A_TABLE = 300
_TITLE_LENGTH = 70


class BallotLine(NamedTuple):
    motion: Markdown
    outcome: Markdown
    choice: str


def ballot_tables(game: GameContext) -> dict[str, list[str]]:
    """Returns tables in Markdown, by player. A long list takes several, so that it can be split over pages."""
    to, words = game.links_from("players/index"), game.templates.macros("across/ballots")

    @cache
    def cells(motion: Motion) -> tuple[Markdown, Markdown]:
        link = MotionLink(
            motion.id, motion.id is not None and motion.id == motion.event.pull_request, to.motion(motion)
        )
        title = opening_words(motion.event.title, _TITLE_LENGTH)
        name = words.name(
            link, game.moment(motion.turn), motion.by, title, motion_purpose(motion), motion.targets
        )
        return name, words.outcome(motion_status(motion))

    lines: dict[str, list[BallotLine]] = {}
    for motion, vote, _ in ballots_cast(game.record):
        lines.setdefault(vote.by, []).append(BallotLine(*cells(motion), vote.choice))
    return {
        name: [
            str(words.table(own[start : start + _IN_A_TABLE])) for start in range(0, len(own), _IN_A_TABLE)
        ]
        for name, own in lines.items()
    }
