"""The filters that templates may use, besides Jinja's own."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from statutebook.analysis.words import listed, plural, plural_of, sentence
from statutebook.events import Number, format_number
from statutebook.pages.escaping import excerpt, html_text, markdown_url
from statutebook.pages.lawtext import to_markdown
from statutebook.pages.views import Markdown
from statutebook.text.layout import plain_text


def signed(number: Number) -> str:
    return f"{'+' if number > 0 else ''}{format_number(number)}"


def grouped(number: int) -> str:
    """With commas between the thousands."""
    return f"{number:,}"


def percent(share: float | None) -> str:
    if share is None:
        return "–"
    return "under 1%" if 0 < share < 0.005 else f"{share:.0%}"


def short_date(date: datetime.date) -> str:
    """For a narrow column."""
    return f"{date.day} {date:%b %Y}"


def short_commit(source: str) -> str:
    return source[:9] if re.fullmatch(r"[0-9a-f]{40,64}", source) else source


def preformatted(text: str) -> Markdown:
    """A block of HTML that keeps the text's lines and spacing.

    It is written as one line, since Python-Markdown finds fences at the start of a line even inside HTML.
    """
    lines = "\n".join(text.strip("\n").splitlines())
    return Markdown(f"<pre>{html_text(lines)}</pre>")


def url(address: str) -> Markdown:
    """An address from the record, as the target of a link."""
    return Markdown(markdown_url(address))


def heading_marks(level: int) -> Markdown:
    return Markdown("#" * min(level, 6))


def list_indent(depth: int) -> Markdown:
    return Markdown("    " * depth)


def runs(values: Iterable[Any], attribute: str) -> Iterator[tuple[Any, list[Any]]]:
    """Like `groupby`, but in the order given."""
    return ((key, list(run)) for key, run in groupby(values, attrgetter(attribute)))


_OF_NUMBERS = (grouped, percent, plural, signed)
_OF_WORDS = (excerpt, listed, plain_text, plural_of, sentence, short_commit, short_date)
_OF_LAYOUT = (heading_marks, list_indent, preformatted, runs, url)

FILTERS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (*_OF_NUMBERS, *_OF_WORDS, *_OF_LAYOUT)
}
FILTERS["markdown"] = to_markdown
