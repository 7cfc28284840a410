"""Splitting text into words."""

import unicodedata
from typing import NamedTuple

import regex

from statutebook.text.scripts import UNSPACED

_LETTERS = rf"[\w--[{UNSPACED}]]"
_TOKEN = regex.compile(
    rf"""(\s*(
        (?:(?<!{_LETTERS}|\))[-−+])? [0-9]+ (?:[.,][0-9]+)* (?!{_LETTERS})
      | {_LETTERS}+ (?:['’]{_LETTERS}+)*
      | (?=\S)\X
    )\s*)""",
    regex.VERBOSE | regex.V1,
)
_WORD = regex.compile(rf"[{UNSPACED}]|[{_LETTERS}--_]+", regex.V1)


class Word(NamedTuple):
    key: str
    """What is compared: no spacing, and accents in one encoding."""
    text: str
    """As written, with the space that follows."""
    style: str = ""
    target: str = ""


def tokenize(text: str) -> list[Word]:
    """The words, numbers and marks that a diff compares. Joining their texts gives `text` back."""
    if text.isspace():
        return [Word("", text)]
    pairs = _TOKEN.findall(text)
    if not unicodedata.is_normalized("NFC", text):
        return [Word(unicodedata.normalize("NFC", key), written) for written, key in pairs]
    return [Word(key, written) for written, key in pairs]


def rough_word_count(text: str) -> int:
    return text.count(" ") + 1 if text.isascii() else len(_WORD.findall(text))


def words(text: str) -> list[str]:
    """The runs of letters and digits, in lower case, for counting and for measuring likeness."""
    return _WORD.findall(unicodedata.normalize("NFC", text).casefold())
