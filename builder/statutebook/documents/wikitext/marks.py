"""Private characters that carry things unharmed through the steps from wikitext to the tree.

They are taken from Unicode's last two planes, which are cleared from every page as it is read.
"""

import re
from typing import NamedTuple

from statutebook.documents.model import Unread, Unreadable

_FIRST_SEALED, _FIRST_MARK = 0xF0000, 0x100000
_MOST_MARKS = 65_000
_SEALING = {code: _FIRST_SEALED + code for code in range(128)}
_SEALED = re.compile("[\U000f0000-\U000f007f]+")
_UNSEALING = {sealed: code or None for code, sealed in _SEALING.items()}
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\U000f0000-\U0010ffff]")

WRAP = "\U000f0100"
"""Stands where the author went on to a new line within a paragraph."""
MARK = re.compile("[\U00100000-\U0010ffff]")
"""Stands for a footnote, or for something that could not be read."""


def cleared(source: str) -> str:
    return _FORBIDDEN.sub(lambda found: "" if found[0] < " " else "\ufffd", source)


def sealed(html: str) -> str:
    """Shields finished HTML from being read as wikitext. Even an empty seal parts what stands around it."""
    return f"\0{html}".translate(_SEALING)


def unsealed(text: str) -> str:
    return _SEALED.sub(lambda found: found[0].translate(_UNSEALING), text)


def without_marks(text: str) -> str:
    """Whatever is sealed goes too."""
    return _SEALED.sub("", MARK.sub("", text))


def mark_number(number: int) -> str:
    return chr(_FIRST_MARK + number)


class Citation(NamedTuple):
    note: tuple[str, str]
    """The note's group and name."""
    place: str


class Marks:
    """What each mark on one page stands for."""

    def __init__(self) -> None:
        self.meanings: dict[str, Unread | Citation] = {}
        self.notes: dict[tuple[str, str], str] = {}
        """The expanded wikitext of each footnote."""

    def add(self, meaning: Unread | Citation) -> str:
        if len(self.meanings) == _MOST_MARKS:
            raise Unreadable(f"has more than {_MOST_MARKS:,} notes, pictures and missing templates")
        mark = mark_number(len(self.meanings))
        self.meanings[mark] = meaning
        return mark

    def unread_in(self, text: str) -> str:
        return "".join(mark for mark in MARK.findall(text) if isinstance(self.meanings[mark], Unread))
