"""What the index takes for a word.

search/terms.js does the same in the browser, and tests/fixtures/search/terms.json holds the two together.
"""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache

import regex

from statutebook.text.folding import fold
from statutebook.text.scripts import UNSPACED

BUCKETS = 256

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_NOT_A_LETTER = regex.compile(r"[^\p{L}\p{N}\p{M}\x00-\x7f]")
_STANDS_ALONE = regex.compile(f"[{UNSPACED}]")
_SIGNS = str.maketrans({"−": "-", "‐": "-", "‑": "-", "，": " ", "\u202f": ",", "\u2009": ","})
_THOUSANDS = re.compile(r",(?<=[0-9],)(?<![0-9]{4},)(?=[0-9]{3}(?![0-9]))")
_MINUS = re.compile(r"-(?<![\w)-]-)(?=[0-9])")
_HYPHENATED_END = re.compile(r"-(?<=[^\W\d_]-)[^\W\d_]+(?:-[^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]+")
_SPELLING = regex.compile(r"[\p{L}\p{M}]+")
_SEPARATE = bytes(
    ord("-") if code == 1 else code if code > 127 or chr(code).isalnum() else ord(" ") for code in range(256)
)
"""Turns all but letters and digits into spaces, and \\x01, which stands for a minus sign, into "-"."""


def normalise(text: str) -> str:
    """Folded, with spaces around each character of a script that has none, and no commas within numbers."""
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda run: _normalise_run(run[0]), text)
    return _THOUSANDS.sub("", text.lower())


def terms(normalised: str) -> list[str]:
    """Splitting bytes is ten times as fast as a pattern."""
    signed = _MINUS.sub(" \x01", normalised) if "-" in normalised else normalised
    return signed.encode().translate(_SEPARATE).decode().split()


@lru_cache(maxsize=4096)
def _normalise_run(run: str) -> str:
    return _STANDS_ALONE.sub(r" \g<0> ", _NOT_A_LETTER.sub(" ", fold(run.translate(_SIGNS))))


def compounds(normalised: str) -> Iterator[str]:
    """Words with hyphens in them, such as "re-enact"."""
    for end in _HYPHENATED_END.finditer(normalised):
        # Hyphens are quick to find, and the word's beginning is then read backwards.
        if beginning := _LETTERS.match(normalised[max(end.start() - 30, 0) : end.start()][::-1]):
            yield beginning[0][::-1] + end[0]


def spellings(text: str) -> list[str]:
    """Words with their accents, which a stemmer needs."""
    return _SPELLING.findall(text.lower())


def is_word(term: str) -> bool:
    """Whether it can have forms, or be misspelt."""
    return 1 < len(term) < 40 and (term.isalpha() or (not term.isascii() and bool(_SPELLING.fullmatch(term))))


@lru_cache(maxsize=65536)
def bucket(term: str) -> int:
    """Forms of a word mostly begin alike, and so are fetched together. So are "208", "§208" and "rule:208"."""
    return zlib.crc32(term.rpartition(":")[2].lstrip("-§")[:4].encode()) % BUCKETS
