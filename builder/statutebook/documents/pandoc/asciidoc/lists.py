"""The nesting and the labels of AsciiDoc's lists."""

import re
from dataclasses import dataclass

from statutebook.documents.pandoc.asciidoc.directives import options_in
from statutebook.documents.pandoc.marks import label_mark
from statutebook.text.counters import counter

_ITEM = re.compile(
    r"\s*(?P<marker>\.{1,5}|\*{1,5}|-|\d{1,9}\.|[a-zA-Z]\.|[ivx]+\)|[IVX]+\))\s+(?P<text>\S.*)"
)
_STYLES = {"arabic": "1", "loweralpha": "a", "lowerroman": "i", "upperalpha": "A", "upperroman": "I"}
_MOST_TYPED = 40


@dataclass
class _Level:
    kind: str
    """A marker that no open list has begins a list within them."""
    style: str
    count: int


class Lists:
    def __init__(self) -> None:
        self.open: list[_Level] = []
        self.is_under_a_term = False

    def rewritten(self, line: str, attributes: str) -> str | None:
        """Gives an item with a marker for its depth and its label marked, or None if the line is no item."""
        if not (item := _ITEM.fullmatch(line)):
            return None
        kind, style, typed = _marker(item["marker"])
        kinds = [level.kind for level in self.open]
        if kind in kinds:
            del self.open[kinds.index(kind) + 1 :]
        else:
            start = options_in(attributes).get("start", "")
            style = style and _STYLES.get(re.split(r"[,%.#]", attributes)[0], style)
            self.open.append(_Level(kind, style, int(start) - 1 if re.fullmatch(r"\d{1,9}", start) else 0))
        level = self.open[-1]
        if not level.style:
            return f"{'*' * len(self.open)} {item['text']}"
        # A number that the author typed is what others cite, so it is kept unless it fails to rise.
        level.count = max(level.count + 1, typed)
        label = counter(level.count, level.style) + "."
        return f"{'.' * len(self.open)} {label_mark(label)}{item['text']}"


def _marker(marker: str) -> tuple[str, str, int]:
    """Gives its kind, the style of its numbers if it has any, and the number that was typed."""
    if marker[0] in "*-":
        return marker, "", 0
    if marker[0] == ".":
        return marker, list(_STYLES.values())[len(marker) - 1], 0
    if marker[0].isdecimal():
        return "1", "1", int(marker[:-1])
    style = "i" if marker.endswith(")") else "a"
    style = style.upper() if marker.isupper() else style
    return (
        style,
        style,
        next((count for count in range(_MOST_TYPED) if counter(count, style) == marker[:-1]), 0),
    )
