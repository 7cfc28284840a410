"""An AsciiDoc document as our tree."""

import re
from dataclasses import replace
from typing import Any

from statutebook.documents.model import Aside, Document, Span
from statutebook.documents.pandoc.asciidoc.rewriting import Rewriting
from statutebook.documents.pandoc.running import Node, run
from statutebook.documents.pandoc.sources import Sources
from statutebook.documents.pandoc.tree import Tree, words_of

_DATE = re.compile(r"(?:[^,]*,)?\s*([^:]*\d{4}[^:]*)(?::.*)?")


def prepare(source: str, sources: Sources) -> None:
    Rewriting(source, sources)


def read(source: str, sources: Sources) -> Document:
    rewritten = Rewriting(source, sources)
    places = ["line 1", *(line.place for line in rewritten.lines)]
    document = _AsciiDoc(sources.unreads).document(
        run(rewritten.text().encode(errors="replace"), "asciidoc", places)
    )
    attributes = rewritten.directives.attributes
    date = _DATE.fullmatch("".join(rewritten.header[1:]))
    stated = {
        "title": rewritten.title,
        "date": date[1] if date else attributes.get("revdate"),
    }
    return replace(
        document,
        fields={name: value for name, value in stated.items() if value},
        asides=tuple(Aside("the author and the revision", text) for text in rewritten.header),
        shows_positions="sectnums" in attributes or "numbered" in attributes,
    )


class _AsciiDoc(Tree):
    def link(self, attributes: Any, nodes: list[Node], target: str) -> list[Span]:
        """Pandoc takes the scheme off an e-mail address, and may link only a part of a bare one."""
        if re.fullmatch(r"[^/:#]+@[^/]+", target):
            target = "" if words_of(nodes) == target else f"mailto:{target}"
        return super().link(attributes, nodes, target)
