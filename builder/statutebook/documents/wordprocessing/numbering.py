"""The labels of numbered paragraphs, which a word processor works out as it draws the page."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from statutebook.text.counters import ENGLISH_STYLES, STYLES, counter

BULLET = "-"
DEEPEST_LEVEL = 9
_LONGEST_LABEL = 255


class Level(NamedTuple):
    """How one level of a list is labelled. Levels are counted from 0."""

    pattern: tuple[str | int, ...] = ()
    """Each number in it stands for the count of that level."""
    style: str = ""
    """How its count is written, as `counter` takes it. It is empty if the count is not shown."""
    start: int = 1
    restarted_by: int = DEEPEST_LEVEL
    """The deepest of the levels above whose next item makes this one begin again."""
    is_legal: bool = False
    """The counts in its label are all in digits."""
    repeats_letters: bool = True


class Label(NamedTuple):
    text: str = ""
    series: Hashable = None
    """This is the same for the items of one list."""
    depth: int = 0
    is_exact: bool = True
    """If not, digits stand for a kind of numeral that cannot be written here."""


class Series:
    """The counts of one list, which run on through whatever stands between its items."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}

    def next(self, levels: Mapping[int, Level], depth: int, start: int | None, language: str) -> Label:
        """Counts an item, which has the number `start` if that is given."""
        counts, own = self._counts, levels.get(depth, Level())
        for above in range(depth):
            counts.setdefault(above, levels.get(above, Level()).start)
        counts[depth] = counts.get(depth, own.start - 1) + 1 if start is None else start
        for below in [each for each in counts if each > depth]:
            if depth <= levels.get(below, Level()).restarted_by:
                del counts[below]
        text, is_exact = "", True
        for piece in own.pattern[:_LONGEST_LABEL]:
            if isinstance(piece, str):
                text += piece[:_LONGEST_LABEL]
            elif piece <= depth and (level := levels.get(piece, Level())).style:
                style = "1" if own.is_legal and level.style != "01" else level.style
                is_foreign = style in ENGLISH_STYLES and not language.lower().startswith("en")
                if is_foreign or style not in STYLES:
                    style, is_exact = "1", False
                text += counter(counts[piece], style, level.repeats_letters)
        return Label(" ".join(text[:_LONGEST_LABEL].split()), self, depth, is_exact)
