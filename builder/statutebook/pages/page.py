"""A page of Markdown, and making one from a template."""

import datetime
import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from statutebook.analysis.words import listed, plural, plural_of, sentence
from statutebook.events import Number, format_number
from statutebook.events.values import long_date
from statutebook.pages.addresses import ROOT, Addresses
from statutebook.pages.escaping import excerpt, markdown_text
from statutebook.pages.views import OTHER_GAMES
from statutebook.pages.views import Page as Page

SLOT = OTHER_GAMES
_TEMPLATES = Path(__file__).parent / "templates"
_BLOCK_BREAK = "\x03"
_BLANK_LINES = re.compile(r"\n(?: *\n)+")


def make_page(
    addresses: Addresses, path: str, title: str, description: str, template: str, /, **view: Any
) -> Page:
    markdown = addresses.resolve(render(template, to=addresses, **view), path)
    return Page(path, excerpt(title, 200), excerpt(description, 200), markdown)


def render(template: str, **view: Any) -> str:
    text = _BLANK_LINES.sub("\n", environment().get_template(f"{template}.jinja").render(view))
    return "\n\n".join(filter(None, (block.strip() for block in text.split(_BLOCK_BREAK)))) + "\n"


def _source(name: str) -> str:
    """Templates are indented for reading, and only the blank lines written in them part blocks."""
    lines = (line.strip() for line in (_TEMPLATES / name).read_text(encoding="utf-8").splitlines())
    return "\n".join(line or _BLOCK_BREAK for line in lines)


def _as_text(value: object) -> object:
    """Every value that a template prints passes through here."""
    if type(value) is str:
        escaped = markdown_text(value)
        return value if escaped is value else Markup(escaped)
    if isinstance(value, Fraction):
        return format_number(value)
    if isinstance(value, datetime.date):
        return long_date(value)
    return "" if value is None else value


def signed(number: Number) -> str:
    return f"{'+' if number > 0 else ''}{format_number(number)}"


def percent(share: float | None) -> str:
    if share is None:
        return "–"
    return "under 1%" if 0 < share < 0.005 else f"{share:.0%}"


def short_commit(source: str) -> str:
    return source[:9] if re.fullmatch(r"[0-9a-f]{40,64}", source) else source


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        auto_reload=False,
    )
    jinja.filters.update(
        {
            each.__name__: each
            for each in (excerpt, listed, percent, plural, plural_of, sentence, short_commit, signed)
        }
    )
    # Jinja's own lookup also tries a subscript, which no template needs, two million times a build.
    jinja.getattr = getattr  # type: ignore[method-assign,assignment]
    jinja.globals.update(SLOT=Markup(SLOT), ROOT=Markup(ROOT))
    return jinja
