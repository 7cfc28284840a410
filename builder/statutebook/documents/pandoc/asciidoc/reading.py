"""An AsciiDoc document as our tree."""

import re
from dataclasses import replace
from typing import Any

from statutebook.documents.model import Aside, Document, Span
from statutebook.documents.pandoc.asciidoc.rewriting import Rewriting
from statutebook.documents.pandoc.building import with_numbers
from statutebook.documents.pandoc.marks import mark
from statutebook.documents.pandoc.running import Node, run
from statutebook.documents.pandoc.sources import Sources
from statutebook.documents.pandoc.tree import Tree, words_of

_HTML = re.compile(mark(r"html:(\d+)"))
_DATE = re.compile(r"(?:[^,]*,)?\s*([^:]*\d{4}[^:]*)(?::.*)?")


def prepare(source: str, sources: Sources) -> None:
    Rewriting(source, sources)


def read(source: str, sources: Sources) -> Document:
    rewritten = Rewriting(source, sources)
    places = ["line 1", *(line.place for line in rewritten.lines)]
    output = run(rewritten.text().encode(errors="replace"), "asciidoc", places)
    document = _AsciiDoc(sources.unreads).document(
        output._replace(blocks=_with_html(output.blocks, rewritten.html))
    )
    attributes = rewritten.directives.attributes
    date = _DATE.fullmatch("".join(rewritten.header[1:]))
    stated = {
        "title": rewritten.title,
        "date": date[1] if date else attributes.get("revdate"),
    }
    return replace(
        with_numbers(document, rewritten.numbering.headings),
        fields={name: value for name, value in stated.items() if value},
        asides=tuple(Aside("the author and the revision", text) for text in rewritten.header),
    )


def _with_html(part: Any, html: list[str]) -> Any:
    """Gives a part of Pandoc's tree with each passage of HTML back in the place of its mark."""
    match part:
        case {"t": "Para", "c": [{"t": "Str", "c": text}]} if kept := _HTML.fullmatch(text):
            return {"t": "RawBlock", "c": ["html", html[int(kept[1])]]}
        case {"t": kind, "c": list(content)}:
            return {"t": kind, "c": _with_html(content, html)}
        case list():
            return [piece for each in part for piece in _pieces(_with_html(each, html), html)]
    return part


def _pieces(part: Any, html: list[str]) -> list[Any]:
    if not (isinstance(part, dict) and part["t"] == "Str"):
        return [part]
    return [
        {"t": "RawInline", "c": ["html", html[int(piece)]]} if at % 2 else {"t": "Str", "c": piece}
        for at, piece in enumerate(_HTML.split(part["c"]))
    ]


class _AsciiDoc(Tree):
    def link(self, attributes: Any, nodes: list[Node], target: str) -> list[Span]:
        """Pandoc takes the scheme off an e-mail address, and may link only a part of a bare one."""
        if re.fullmatch(r"[^/:#]+@[^/]+", target):
            target = "" if words_of(nodes) == target else f"mailto:{target}"
        return super().link(attributes, nodes, target)
