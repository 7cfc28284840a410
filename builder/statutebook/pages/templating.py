"""Wording views as Markdown, with the built-in templates or a site's own.

Templates are Jinja, with three rules about layout so that they can be indented and kept short:
indentation is dropped, a line that holds only a tag or a comment prints nothing, and a backslash
at the end of a line joins it to the next.
"""

import datetime
import html
import re
from collections.abc import Iterable, MutableMapping
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.runtime import Context

from statutebook.events import format_number
from statutebook.events.values import long_date
from statutebook.pages.escaping import excerpt, markdown_text
from statutebook.pages.filters import FILTERS
from statutebook.pages.lawtext import SetText, to_markdown
from statutebook.pages.reports.words import Words
from statutebook.pages.views import OTHER_GAMES, GameFrame, Markdown, Page, PageView
from statutebook.text.scripts import direction_of

BUILT_IN = Path(__file__).parent / "templates"
OVERRIDES = "statutebook/templates"
"""Where a site keeps its own templates, within its theme's `custom_dir`."""
INTERFACE_LANGUAGE = "en"
LONGEST_SUMMARY = 200
"""In characters, for a page's title and its description."""

_INDENTATION = re.compile(r"^[ \t]+", re.MULTILINE)
_LONE_TAG = re.compile(
    r"^(\{%(?! endcall)(?:(?!%\}).)*?|\{#(?:(?!#\}).)*?)(-?[%#]\}) *\n", re.MULTILINE | re.DOTALL
)
_TAG = re.compile(r"<[^>]*>")
_BLANK_LINES = re.compile(r"\n\n\n+")


class Templates:
    def __init__(self, overrides: Path | None = None, bytecode_cache: BytecodeCache | None = None) -> None:
        """A template in `overrides` replaces the built-in one of its name, which it may extend as "built-in/NAME"."""
        built_in = FileSystemLoader(BUILT_IN)
        own = [FileSystemLoader(overrides)] if overrides else []
        loader = ChoiceLoader([*own, built_in, PrefixLoader({"built-in": built_in})])
        self.jinja = _MarkdownEnvironment(
            loader=loader,
            extensions=[TemplateLayout],
            finalize=_as_markdown,
            undefined=StrictUndefined,
            auto_reload=False,
            cache_size=-1,
            bytecode_cache=bytecode_cache,
        )
        self.words = Words(loader, bytecode_cache)
        self.jinja.filters.update(
            FILTERS, say=self.words.say, title_of=self.words.title_of, own=self._own_words
        )
        self._language = INTERFACE_LANGUAGE
        self.jinja.globals.update(OTHER_GAMES=Markdown(OTHER_GAMES), zip=zip)

    def page(self, page: PageView) -> Page:
        """The layout of every page prints its title, its description and its body, with `---` between them."""
        title, description, body = self.text(page.template, page=page.view, game=page.game).split(
            "\n---\n", 2
        )
        return Page(page.path, _plain(title), _plain(description), body.lstrip("\n"))

    def text(self, template: str, /, **views: object) -> str:
        """For what is not a whole page, such as a feed."""
        game = views.get("game")
        self._language = game.language if isinstance(game, GameFrame) else INTERFACE_LANGUAGE
        text = self.jinja.get_template(f"{template}.jinja").render(views)
        return _BLANK_LINES.sub("\n\n", text) + "\n"

    def markdown(self, text: SetText) -> str:
        """What the filter `markdown` gives."""
        return to_markdown(self.jinja, text)

    def macros(self, template: str) -> Any:
        return self.jinja.get_template(f"{template}.jinja").module

    def _own_words(self, text: str | None) -> str | None:
        """The filter `own`: players' words within a line of ours keep their own language and direction."""
        if text and self._language != INTERFACE_LANGUAGE:
            return Markdown(f'<bdi lang="{self._language}">{_escaped(text)}</bdi>')
        if text and not text.isascii() and direction_of(text) == "rtl":
            return Markdown(f"<bdi>{_escaped(text)}</bdi>")
        return text


class TemplateLayout(Extension):
    """Each line break that is dropped moves inside a tag, so that a mistake is reported at its true line."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = _INDENTATION.sub("", source.replace("\r\n", "\n"))
        return _LONE_TAG.sub(r"\1\n\2", source).replace("\\\n", "{#\n#}")


def _joined(pieces: Iterable[str]) -> Markdown:
    return Markdown("".join(pieces).rstrip("\n"))


class _PlainCalls(Context):
    """Jinja asks of every callee whether it wants the context, which none of ours does."""

    def call(
        self, callee: Any, /, *args: Any, _loop_vars: Any = None, _block_vars: Any = None, **kwargs: Any
    ) -> Any:
        return callee(*args, **kwargs)


class _MarkdownEnvironment(Environment):
    context_class = _PlainCalls
    # What a macro returns is Markdown, and ends with no line break, so that it can stand within a line.
    concat = staticmethod(_joined)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's chain of mappings is slow to copy, which every page does."""
        return {**self.globals, **(d or {})}


@lru_cache(maxsize=8192)
def _escaped(text: str) -> str:
    """Most of what is printed is names and labels, over and over. One leading space is harmless, and often meant."""
    return f" {markdown_text(text[1:])}" if text.startswith(" ") else markdown_text(text)


def _as_markdown(value: object) -> object:
    """Every value that a template prints passes through here, so users' text stays text."""
    if type(value) is str:
        return _escaped(value)
    if isinstance(value, (Markdown, int)):
        return value
    if value is None:
        return ""
    if isinstance(value, Fraction):
        return format_number(value)
    return long_date(value) if isinstance(value, datetime.date) else markdown_text(str(value))


def _plain(markdown: str) -> str:
    return excerpt(html.unescape(_TAG.sub("", markdown)), LONGEST_SUMMARY)
