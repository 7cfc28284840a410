"""The filters that templates may use, besides Jinja's own."""

import re
from collections.abc import Callable
from typing import Any

from statutebook.analysis.words import listed, plural, plural_of, sentence
from statutebook.events import Number, format_number
from statutebook.pages.escaping import excerpt


def signed(number: Number) -> str:
    return f"{'+' if number > 0 else ''}{format_number(number)}"


def grouped(number: int) -> str:
    """With commas between the thousands."""
    return f"{number:,}"


def percent(share: float | None) -> str:
    if share is None:
        return "–"
    return "under 1%" if 0 < share < 0.005 else f"{share:.0%}"


def short_commit(source: str) -> str:
    return source[:9] if re.fullmatch(r"[0-9a-f]{40,64}", source) else source


FILTERS: dict[str, Callable[..., Any]] = {
    each.__name__: each
    for each in (excerpt, grouped, listed, percent, plural, plural_of, sentence, short_commit, signed)
}
