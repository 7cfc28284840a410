"""What the index takes for a word. search/terms.js must agree."""

import re
import unicodedata
import zlib
from collections.abc import Container, Iterator

import regex

from statutebook.analysis.citations import find_citations
from statutebook.text.tokens import UNSPACED

BUCKETS = 256

_WORD = regex.compile(rf"[{UNSPACED}]|[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+", regex.V1)
_ASCII_WORDS = bytes(
    ord(chr(code).lower()) if chr(code).isalnum() and code < 128 else 32 for code in range(256)
)
_NEGATIVE = re.compile(r"-(?<![\w)]-)([0-9]+)\b")


def words(text: str) -> list[str]:
    # Nearly all text is ASCII but for quotes and dashes, and splitting bytes is ten times as fast.
    plain = text.replace("’", " ").replace("—", " ").replace("§", " ")
    if plain.isascii():
        return plain.encode().translate(_ASCII_WORDS).decode().split()
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower().replace("ς", "σ"))


def citations(text: str, numbers: Container[str]) -> Iterator[str]:
    return (f"§{citation.number.lower()}" for citation in find_citations(text, numbers))


def signed_numbers(text: str) -> Iterator[tuple[int, str]]:
    """Negative numbers, each with its position among the words, where it stands without its sign."""
    position = counted = 0
    for match in _NEGATIVE.finditer(text.replace("−", "-")):
        position += len(words(text[counted : match.start()]))
        counted = match.start()
        yield position, f"-{match[1]}"


def bucket(term: str) -> int:
    return zlib.crc32(term.encode()) % BUCKETS
