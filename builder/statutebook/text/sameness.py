"""When two texts are the same wording."""

import re
import unicodedata
from functools import lru_cache

from statutebook.text.scripts import without_needless_spaces

_QUOTED_LINES = re.compile(r"^ *>.*(?:\n *>.*)+", re.MULTILINE)
_REPEATED_QUOTE_MARKS = re.compile(r"\n(?: *>)+")
_SPACE_AFTER_HYPHEN = re.compile(r"-(?<=\w-) ")


def same_wording(one: str | None, other: str | None) -> bool:
    """Whether two known texts differ at most in how lines are broken and spaced, and accents encoded.

    Emphasis and punctuation belong to the wording: "may" is not "**may**".
    """
    return one is not None and other is not None and (one == other or wording_key(one) == wording_key(other))


@lru_cache(maxsize=512)
def wording_key(text: str) -> str:
    """Equal for two texts exactly when they are the same wording."""
    if ">" in text:
        text = _QUOTED_LINES.sub(lambda quote: _REPEATED_QUOTE_MARKS.sub("\n", quote[0]), text)
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    return without_needless_spaces(_SPACE_AFTER_HYPHEN.sub("-", spaced))


def plain(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))
