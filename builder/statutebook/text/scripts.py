"""What differs between writing systems: spaces between words, and direction."""

import re
from typing import Literal

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""Scripts written without spaces, where each character stands for a word. For the `regex` module."""

Direction = Literal["ltr", "rtl"]

_UNSPACED_OR_ITS_PUNCTUATION = rf"[{UNSPACED}\u3001-\u303f\u30fb\u30fc\uff01-\uff65]"
_NEEDLESS_SPACE = regex.compile(rf"(?<={_UNSPACED_OR_ITS_PUNCTUATION}) (?={_UNSPACED_OR_ITS_PUNCTUATION})")
_NEEDLESS_BREAK = regex.compile(_NEEDLESS_SPACE.pattern.replace(" ", r"\n"))
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]+")
_LEFT_TO_RIGHT = regex.compile(r"\p{Bidi_Class=L}+")
_LATIN = regex.compile(r"\p{Latin}+")
_BEYOND_LATIN = re.compile(r"[\u0370-\u1dff\u1f00-\u1fff\u2c00-\ufdff\ufe70-\uffdc]")
_LETTERS = regex.compile(r"\p{L}+")


def without_needless_spaces(text: str) -> str:
    """A line may break anywhere in a script without spaces, so a space there says nothing."""
    return text if text.isascii() else _NEEDLESS_SPACE.sub("", text)


def join_lines(lines: list[str]) -> str:
    """Undo hard wrapping."""
    text = "\n".join([line.strip() for line in lines])
    return (text if text.isascii() else _NEEDLESS_BREAK.sub("", text)).replace("\n", " ")


def direction_of(text: str) -> Direction | None:
    """That of most of the words, or None if there are no letters."""
    right, left = len(_RIGHT_TO_LEFT.findall(text)), len(_LEFT_TO_RIGHT.findall(text))
    return "rtl" if right and right >= left else "ltr" if left else None


def is_latin(text: str) -> bool:
    """Whether at least half of the letters are."""
    if text.isascii() or not _BEYOND_LATIN.search(text):
        return True
    return 2 * sum(map(len, _LATIN.findall(text))) >= sum(map(len, _LETTERS.findall(text)))
