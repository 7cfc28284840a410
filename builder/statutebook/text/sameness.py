"""When two texts are the same wording."""

import unicodedata
from functools import lru_cache


def same_wording(one: str | None, other: str | None) -> bool:
    """Whether two known texts differ at most in line breaks, spacing and how accents are encoded."""
    return one is not None and other is not None and (one == other or plain(one) == plain(other))


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))
