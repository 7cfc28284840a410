"""The words of each whole motion, which a list's filter matches although its lines do not show them."""

from statutebook import events as ev
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.volumes import FOLDER
from statutebook.pages.packing import packed
from statutebook.pages.views import DataFile
from statutebook.record import Motion

MOTION_WORDS = f"{FOLDER}/motions.bin"


def motion_words(game: GameContext) -> DataFile:
    """A list of strings. A line with `data-motion="3"` has the third."""
    return DataFile(f"{game.folder}/{MOTION_WORDS}", packed(list(map(_words, game.record.motions))))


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
    return " ¶ ".join(filter(None, texts))
