"""The formats that are written as text with markup, other than Markdown, HTML and wikitext."""

import re
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import Protocol, cast

from statutebook.documents.model import Document, Fetch, Unreadable
from statutebook.documents.pandoc.sources import Sources, cleaned

_FORMATS = {
    "reStructuredText": ("rst.reading", ".rst", ".rest"),
    "Org": ("org", ".org"),
    "AsciiDoc": ("asciidoc.reading", ".adoc", ".asciidoc"),
    "LaTeX": ("latex.reading", ".tex", ".latex", ".ltx"),
    "Typst": ("typst.reading", ".typ"),
    "DocBook": ("docbook", ".dbk", ".docbook"),
}
"""Each has its module, which is imported only when it is needed, and its files' endings."""

MARKUPS = {suffix: name for name, (_, *suffixes) in _FORMATS.items() for suffix in suffixes}

_PROOFS = {
    ".tex": re.compile(r"(?:\s|%[^\n]*+|\\(?!documentclass)[a-zA-Z]+[^\n]*+)*+\\documentclass\s*[\[{]"),
    ".dbk": re.compile(
        r"(?:\s|<\?.*?\?>|<!--.*?-->)*+"
        r"(?:<!DOCTYPE\s[^>\[]*(?i:docbook)|(?><!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>\s*)?<[\w:]+\s[^>]*http://docbook\.org/ns/docbook)",
        re.DOTALL,
    ),
}


class _Format(Protocol):
    def prepare(self, source: str, sources: Sources) -> object:
        """Asks for every file that the document includes, and runs no program."""

    def read(self, source: str, sources: Sources) -> Document: ...


def markup_document(source: str, suffix: str, path: str, fetch: Fetch) -> Document:
    """`path` is from the source's top. Raises Unreadable or ToolMissing."""
    sources = Sources(path, fetch)
    try:
        document = _format(suffix).read(cleaned(source), sources)
    except RecursionError:
        raise Unreadable("is nested too deeply") from None
    return replace(
        document, hidden=tuple(each for each in (*sources.hidden, *document.hidden) if each.word_count)
    )


def included(source: str, suffix: str, path: str, fetch: Fetch) -> set[str]:
    """Gives the paths that the document asks for, at any depth, whether they exist or not."""
    sources = Sources(path, fetch)
    with suppress(Unreadable, RecursionError):
        _format(suffix).prepare(cleaned(source), sources)
    return sources.asked


def markup_suffix(source: str) -> str | None:
    """Gives the ending of the format that the content itself proves."""
    return next((suffix for suffix, proof in _PROOFS.items() if proof.match(source)), None)


def _format(suffix: str) -> _Format:
    return cast(_Format, import_module(f"{__package__}.{_FORMATS[MARKUPS[suffix]][0]}"))
