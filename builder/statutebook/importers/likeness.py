"""How alike two texts are."""

import unicodedata
from collections.abc import Set
from difflib import SequenceMatcher
from typing import TypeVar

import regex

T = TypeVar("T")

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_QUOTE_MARKS = regex.compile(r"^[ \t]*(?:>[ \t]*)+", regex.MULTILINE)
# A line may break after a hyphen, and anywhere in a script without spaces.
_NEEDLESS_SPACE = regex.compile(rf" (?:(?<=\w- )|(?<=[{_UNSPACED}、。] )(?=[{_UNSPACED}]))")
_MOST_WORDS = 1500
"""Bounds the work of a comparison, which is quadratic."""


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def unwrapped(text: str) -> str:
    """The same for any two texts that differ only in how their lines are broken and spaced."""
    spaced = " ".join(_QUOTE_MARKS.sub("", text).split())
    return _NEEDLESS_SPACE.sub("", unicodedata.normalize("NFC", spaced))


def same_wording(one: str, other: str) -> bool:
    return one == other or one.split() == other.split() or unwrapped(one) == unwrapped(other)


def likeness(one: str, other: str) -> float:
    """The share of their words that two texts have in the same order, from 0 to 1."""
    ours, theirs = words(one)[:_MOST_WORDS], words(other)[:_MOST_WORDS]
    return SequenceMatcher(None, ours, theirs, autojunk=False).ratio() if ours else float(one == other)


def share(part: Set[T], whole: Set[T]) -> float:
    """How much of `part` is found in `whole`, from 0 to 1."""
    return len(part & whole) / len(part) if part else 0
