"""Splitting text into the words that a diff compares."""

import unicodedata
from typing import NamedTuple

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""Scripts written without spaces, where each character stands for a word."""

_LETTERS = rf"[\w--[{UNSPACED}]]"
_TOKEN = regex.compile(
    rf"""(\s*(
        (?:(?<![\w)])[-−+])? [0-9]+ (?:[.,][0-9]+)* (?![\w--[{UNSPACED}]])
      | {_LETTERS}+ (?:['’]{_LETTERS}+)*
      | (?=\S)\X
    )\s*)""",
    regex.VERBOSE | regex.V1,
)


class Word(NamedTuple):
    key: str
    """What is compared: no spacing, and accents in one encoding."""
    text: str
    """As written, with the space that follows."""
    style: str = ""


def tokenize(text: str, style: str = "") -> list[Word]:
    """Joining the words' texts gives `text` back."""
    if text.isspace():
        return [Word("", text, style)]
    pairs = _TOKEN.findall(text)
    if not unicodedata.is_normalized("NFC", text):
        return [Word(unicodedata.normalize("NFC", key), written, style) for written, key in pairs]
    return [Word(key, written, style) for written, key in pairs]
