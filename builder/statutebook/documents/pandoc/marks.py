"""Marks carry through Pandoc what it would lose, such as an item's own label.

They are made of Unicode's noncharacters, which are set aside for such use, and are taken out of every source first.
"""

import re
from typing import Any

_OPEN, _CLOSE, _LABEL, _END_OF_LABEL = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
MARK = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_ANY = re.compile(f"{MARK.pattern}|[\ufdd0-\ufdef]")


def mark(name: str) -> str:
    return f"{_OPEN}{name}{_CLOSE}"


def unmarked(text: str) -> str:
    return _ANY.sub("", text)


def level_mark(level: int) -> str:
    """This goes at the start of a heading's text."""
    return mark(f"level:{level}")


def label_mark(label: str) -> str:
    """This goes at the start of an item's text. `label` is in the source's own markup."""
    return f"{_LABEL} {label} {_END_OF_LABEL} "


def label_and_rest(blocks: list[dict[str, Any]]) -> tuple[list[dict[str, Any]] | None, list[dict[str, Any]]]:
    """Parts an item of Pandoc's into the label that is marked in it, if there is one, and its other blocks."""
    inlines = blocks[0]["c"] if blocks and blocks[0]["t"] in ("Para", "Plain") else []
    end = {"t": "Str", "c": _END_OF_LABEL}
    if inlines[:1] != [{"t": "Str", "c": _LABEL}] or end not in inlines:
        return None, blocks
    at = inlines.index(end)
    return inlines[1:at], [{"t": "Para", "c": inlines[at + 1 :]}, *blocks[1:]]
