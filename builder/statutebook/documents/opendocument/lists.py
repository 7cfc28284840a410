"""OpenDocument's lists and numbered headings, and the labels that they give."""

import re
from dataclasses import dataclass
from functools import cache
from xml.etree.ElementTree import Element

from statutebook.documents.opendocument.styles import ParagraphStyle, Styles
from statutebook.documents.wordprocessing.numbering import BULLET, DEEPEST_LEVEL, Label, Level, Series
from statutebook.documents.wordprocessing.packages import NOTHING, child, twips, whole


@dataclass(slots=True)
class Position:
    """The place of an item in a list. Only its first paragraph has a label."""

    series: Series
    style: str | None
    depth: int = 0
    start: str | None = None
    is_labelled: bool = False


class Lists:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._outline = Series()
        self._by_id: dict[str | None, Series] = {}
        self._last_by_style: dict[str | None, Series] = {}
        self._levels = cache(_levels)

    def entered(self, element: Element, outer: Position | None) -> Position:
        """Takes a list or a numbered paragraph, and returns the position of its items."""
        style = element.get("style-name")
        if outer:
            outer.is_labelled = False
            return Position(outer.series, style or outer.style, min(outer.depth + 1, DEEPEST_LEVEL))
        series = self._by_id.get(element.get("continue-list") or element.get("list-id") or "")
        if not series and element.get("continue-numbering") == "true":
            series = self._last_by_style.get(style)
        series = series or Series()
        self._by_id[element.get("id") or element.get("list-id")] = self._last_by_style[style] = series
        return Position(series, style, _depth(element.get("level")))

    def next(
        self, paragraph: Element, style: ParagraphStyle, position: Position | None
    ) -> tuple[Label, int, int]:
        """Counts a paragraph. Returns its label, its indent and the indent of its first line."""
        own = style.properties
        left, first = twips(own.get("margin-left")), twips(own.get("text-indent"))
        definition = self._styles.lists.get(
            (position and position.style) or own.get("list-style-name"), NOTHING
        )
        if not position and paragraph.tag == "h" and self._is_outlined(own):
            start = paragraph.get("start-value") if paragraph.get("restart-numbering") == "true" else None
            is_labelled = paragraph.get("is-list-header") != "true"
            position = Position(
                self._outline, None, _depth(paragraph.get("outline-level")), start, is_labelled
            )
            definition = self._styles.outline
        if not position:
            return Label(), left, left + first
        level = next((each for each in definition if _depth(each.get("level")) == position.depth), NOTHING)
        if style.list_indents_win:
            left, first = _indents(level, position.depth)
        if not position.is_labelled:
            return Label(), left, left
        position.is_labelled = False
        # Writer saves a restart that has no number of its own as -1.
        count = None if position.start is None else whole(position.start)
        if count is not None and count < 0:
            count = whole(level.get("start-value"), 1)
        label = position.series.next(
            self._levels(definition), position.depth, count, own.get("language", "en")
        )
        return (
            label._replace(text=BULLET) if level is NOTHING and paragraph.tag == "p" else label,
            left,
            left + first,
        )

    def _is_outlined(self, properties: dict[str, str]) -> bool:
        """A heading has its number from the outline, unless its style names another list or none."""
        return properties.get("list-style-name") in (None, self._styles.outline.get("name"))


def _depth(level: str | None) -> int:
    return max(0, min(whole(level) - 1, DEEPEST_LEVEL))


def _levels(definition: Element) -> dict[int, Level]:
    return {_depth(each.get("level")): _level(each) for each in definition}


def _level(level: Element) -> Level:
    if level.tag in ("list-level-style-bullet", "list-level-style-image"):
        return Level((BULLET,) if level.get("bullet-char", BULLET).strip() else ())
    depth = _depth(level.get("level"))
    pattern: list[str | int]
    if text := level.get("num-list-format"):
        pattern = [
            int(each) - 1 if at % 2 else each for at, each in enumerate(re.split("%(10|[1-9])%", text))
        ]
    else:
        shown = range(max(depth + 1 - whole(level.get("display-levels"), 1), 0), depth + 1)
        counts: list[str | int] = [piece for each in shown for piece in (".", each)]
        pattern = [level.get("num-prefix", ""), *counts[1:], level.get("num-suffix", "")]
    return Level(
        tuple(pattern),
        # A format is given by its first number, or by its first few, as in "01, 02, 03, ...".
        # Cyrillic ones end with their language, and only the Russian alphabet is known here.
        re.sub(r",[^(]*(\(ru\))?$", "", level.get("num-format", "")),
        whole(level.get("start-value"), 1),
        is_legal=level.get("is-legal") == "true",
        repeats_letters=level.get("num-letter-sync") == "true",
    )


def _indents(level: Element, depth: int) -> tuple[int, int]:
    """There is an older and a newer way to state them. A level that has neither is set in by a quarter inch."""
    older = child(level, "list-level-properties")
    if (newer := older.find("list-level-label-alignment")) is not None:
        return twips(newer.get("margin-left")), twips(newer.get("text-indent"))
    width = twips(older.get("min-label-width", "0.25in"))
    return twips(older.get("space-before", f"{depth / 4}in")) + width, -width
