"""When two texts are the same wording."""

import re
import unicodedata
from functools import lru_cache

from statutebook.text.scripts import without_needless_spaces

_QUOTED_LINES = re.compile(r"^ *>.*(?:\n *>.*)+", re.MULTILINE)
_REPEATED_QUOTE_MARKS = re.compile(r"\n(?: *>)+")
_LAYOUT = bytes(range(33)) + b">"
_SPACE_AFTER_HYPHEN = re.compile(r"-(?<=\w-) ")


def same_wording(one: str | None, other: str | None) -> bool:
    """Whether two known texts differ at most in how lines are broken and spaced, and accents encoded.

    Emphasis and punctuation belong to the wording: "may" is not "**may**".
    """
    if one is None or other is None:
        return False
    return one == other or (not _surely_differ(one, other) and wording_key(one) == wording_key(other))


def _surely_differ(one: str, other: str) -> bool:
    """Far quicker than making the keys, and it settles nearly every amendment."""
    if not (one.isascii() and other.isascii()):
        return False
    return one.encode().translate(None, _LAYOUT) != other.encode().translate(None, _LAYOUT)


@lru_cache(maxsize=128)
def wording_key(text: str) -> str:
    """Equal for two texts exactly when they are the same wording."""
    if ">" in text:
        text = _QUOTED_LINES.sub(lambda quote: _REPEATED_QUOTE_MARKS.sub("\n", quote[0]), text)
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    return without_needless_spaces(_SPACE_AFTER_HYPHEN.sub("-", spaced))
