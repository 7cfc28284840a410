"""The words of each whole motion, which a list's filter matches although its lines do not show them."""

import json

from statutebook import events as ev
from statutebook.pages.game.context import GameContext
from statutebook.pages.views import DataFile
from statutebook.record import Motion

MOTION_WORDS = "motion-words.json"


def motion_words(game: GameContext) -> DataFile:
    """A list of strings. A line with `data-motion="3"` has the third."""
    words = json.dumps(
        [_words(motion) for motion in game.record.motions], ensure_ascii=False, separators=(",", ":")
    )
    return DataFile(f"{game.folder}/{MOTION_WORDS}", words.encode())


def _words(motion: Motion) -> str:
    event = motion.event
    texts = [
        motion.id,
        event.pull_request,
        event.title,
        motion.text,
        event.rationale,
        *motion.coauthors,
        *(edit.after for edit in event.edits),
        *(entry.state.number for entry in motion.changes),
        *(each.event.text for each in motion.placed_events if isinstance(each.event, ev.Ruling)),
    ]
    return " ".join(dict.fromkeys(" ".join(filter(None, texts)).split()))
