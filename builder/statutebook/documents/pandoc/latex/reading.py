"""A LaTeX document as our tree."""

import re
from collections.abc import Sequence
from dataclasses import replace

from statutebook.documents.model import Document, Span, Unread, Unreadable
from statutebook.documents.pandoc.building import are_positions
from statutebook.documents.pandoc.latex.structure import Structure
from statutebook.documents.pandoc.running import run
from statutebook.documents.pandoc.sources import Sources
from statutebook.documents.pandoc.tree import Tree

_READER = "latex+raw_tex-latex_macros-auto_identifiers"
_COMMAND = re.compile(r"\\(?:[a-zA-Z@]+|.)")
_NO_WORDS = re.compile(rf"{_COMMAND.pattern}|[\d.]+(?:pt|em|ex|cm|mm|in)\b")


def prepare(source: str, sources: Sources) -> None:
    Structure(sources).expanded(source)


def read(source: str, sources: Sources) -> Document:
    structure = Structure(sources)
    body = structure.expanded(source)
    stated = "".join(f"\\{name}{{{text}}}" for name, text in structure.stated.items())
    output = run(f"{body}\n\n{stated}".encode(errors="replace"), _READER, [*structure.places, "the end"])
    tree = _Latex(sources.unreads)
    document = tree.document(output)
    if tree.lost and not structure.sections:
        raise Unreadable(
            f"has no sections that can be read, and uses {tree.lost[0]}, which no file of the source defines"
        )
    return replace(document, shows_positions=are_positions(structure.sections))


class _Latex(Tree):
    def __init__(self, unreads: Sequence[Unread]) -> None:
        super().__init__(unreads)
        self.lost: list[str] = []

    def raw_spans(self, language: str, source: str) -> list[Span]:
        """Nothing says whether an unknown command shows its arguments or hides them, so they are not published."""
        command = _COMMAND.match(source)
        if language != "latex" or not command:
            return super().raw_spans(language, source)
        holds_words = any(map(str.isalnum, _NO_WORDS.sub("", source)))
        self.lost += [command[0]] * holds_words
        return [self.unread(f"the command {command[0]}", holds_words)]
