"""A LaTeX document as our tree."""

import re

from statutebook.documents.model import Document, Span
from statutebook.documents.pandoc.building import plain, with_numbers
from statutebook.documents.pandoc.latex.groups import well_nested
from statutebook.documents.pandoc.latex.structure import Structure
from statutebook.documents.pandoc.latex.tokens import AT
from statutebook.documents.pandoc.running import run
from statutebook.documents.pandoc.sources import Sources
from statutebook.documents.pandoc.tree import Tree
from statutebook.text.inline import CODE

_READER = "latex+raw_tex-latex_macros-auto_identifiers"
_COMMAND = re.compile(r"\\(?:[a-zA-Z@]+|.)")
_NO_WORDS = re.compile(rf"{_COMMAND.pattern}|[\d.]+(?:pt|em|ex|cm|mm|in)\b")
_GERMAN = dict(zip("aouAOUsz`'<>=~", "äöüÄÖÜßß„“«»--", strict=True)) | dict.fromkeys('-|"', "")
"""What a quotation mark makes of the next character, in a German document."""
_SHORTHAND = re.compile(rf'(?<!\\)"([{re.escape("".join(_GERMAN))}])')


def prepare(source: str, sources: Sources) -> None:
    Structure(sources).expanded(source)


def read(source: str, sources: Sources) -> Document:
    structure = Structure(sources)
    body = well_nested(structure.expanded(source))
    stated = "".join(f"\\{name}{{{text}}}" for name, text in structure.stated.items())
    whole = f"{body}\n\n{stated}"
    if any("german" in name for name in structure.options | structure.loaded):
        whole = _SHORTHAND.sub(lambda typed: _GERMAN[typed[1]], whole)
    output = run(whole.encode(errors="replace"), _READER, [*structure.places, "the end"])
    document = _Latex(sources.unreads).document(output)
    return with_numbers(document, [(level, _bare(number)) for level, number in structure.sections])


def _bare(number: str) -> str:
    """The "IV" of a number such as `Article~{IV}.`."""
    return "".join(re.findall(r"\w+(?:\.\w+)*", re.sub(r"[{}]", "", _COMMAND.sub(" ", number)))[-1:])


class _Latex(Tree):
    def raw_spans(self, language: str, source: str) -> list[Span]:
        """Nothing says whether an unknown command shows its arguments or hides them, so an import stops at it.

        It is kept as it was typed, for a user who asks for that.
        """
        source = source.replace(AT, "@")
        command = _COMMAND.match(source)
        if language != "latex" or not command:
            return super().raw_spans(language, source)
        is_a_sign = command[0].startswith("\\text")
        holds_words = is_a_sign or any(map(str.isalnum, _NO_WORDS.sub("", source)))
        span = self.unread(f"the command {command[0]}", holds_words)
        return [span._replace(text=plain(source).text, style=CODE) if holds_words else span]
