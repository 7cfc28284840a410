"""A LaTeX document's environments, sections and references."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from statutebook.documents.pandoc.latex.conditions import STYLES, Conditions, Counters
from statutebook.documents.pandoc.latex.files import Files
from statutebook.documents.pandoc.latex.lists import Lists
from statutebook.documents.pandoc.latex.macros import Macro
from statutebook.documents.pandoc.latex.tokens import (
    PARAGRAPH,
    Place,
    Tokens,
    options_in,
    tokens_of,
)
from statutebook.documents.pandoc.marks import level_mark
from statutebook.documents.pandoc.sources import Sources

_FOR_PANDOC = re.compile(
    r"(quote|quotation|verse|table|figure|equation|align|gather|multline|eqnarray|displaymath"
    r"|math|array|cases|split|aligned|[pbv]?matrix)\*?"
)
_TABLE = re.compile(r"(?:tabular[xy]?|longtable|longtabu|tabu|supertabular|xltabular|(?:long)?tblr)\*?")
_SECTIONS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_LENGTH = r"\s*[-+]?(?:[\d.,]*\s*\\[a-zA-Z@]+|[\d.,]+(?: ?(?:pt|em|ex|cm|mm|in|bp|pc|fil+))?)"
_ASSIGNMENT = re.compile(rf"\s*=?{_LENGTH}(?:\s*plus{_LENGTH})?(?:\s*minus{_LENGTH})?")
_COUNT = re.compile(r"\s*=?\s*[-+]?\d*")
_SHOWN_COUNTER = re.compile(rf"({'|'.join(map(re.escape, STYLES))})\{{(\w+)\}}")
_REFERENCE = re.compile("\ufdd4(\\d+)\ufdd5")
_LEVEL = re.compile("\ufdd6(-?[\\d.]+)\ufdd5")
"""These two stand in the text for what is known only at its end."""


class Section(NamedTuple):
    level: float
    number: str
    """In LaTeX. It is empty if the section has none."""


@dataclass
class _Target:
    """What a label would refer to."""

    number: str = ""
    title: str = ""
    kind: str = ""


@cache
def _vocabulary() -> Tokens:
    source = Path(__file__).with_name("vocabulary.tex").read_text(encoding="utf-8")
    return [token for token in tokens_of(source, Sources("", lambda _: None)) if not isinstance(token, Place)]


class Structure(Files):
    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        self.counters = Counters(self)
        self.conditions = Conditions(self, self.counters)
        self.lists = Lists(self, self.counters)
        self.sections: list[Section] = []
        self.levels = {f"\\{name}": float(level) for level, name in enumerate(_SECTIONS, -1)}
        self.stated: dict[str, str] = {}
        self.places: list[str] = []
        """Where each line that is written came from."""
        self.tables: list[tuple[list[str], int, int]] = []
        """For each open table, the text that it is in, its start there, and how many sections came before it."""
        self.target = _Target()
        self.labels: dict[str, _Target] = {}
        self.references: list[tuple[str, str, str]] = []
        self.add(
            {
                "\\begin": self._begin,
                "\\end": self._end,
                "\\@startsection": self._section,
                "\\refstepcounter": lambda: self._step(self.stream.name()),
                "\\label": lambda: self.labels.update({self.text(self.stream.argument()): self.target}),
                "\\xspace": lambda: self.write(
                    " " if self.stream.peek()[:1] not in "{}.,:;!?/')-~ \n" else ""
                ),
                "\\our@refer": self._refer,
                "\\our@assign": lambda: self.stream.matching(_ASSIGNMENT),
                "\\our@count": lambda: self.stream.matching(_COUNT),
                "\\our@state": self._state,
                "\\write": lambda: (self.stream.until(["{"]), self.stream.until(["}"])),
                "\\titleclass": self._title_class,
                "\\our@format": self._title_format,
                "\\our@setting": self._setting,
            }
        )
        self.is_ours = True
        self.run(_vocabulary())
        self.is_ours = False

    def expanded(self, source: str) -> str:
        self.read_main(source)
        levels = sorted({section.level for section in self.sections})
        text = _LEVEL.sub(lambda level: level_mark(levels.index(float(level[1])) + 1), "".join(self.written))
        return _REFERENCE.sub(self._resolved, text)

    def write(self, text: str) -> None:
        super().write(text)
        if self.is_in_body and not self.is_capturing:
            self.places += [self.stream.place] * text.count("\n")

    def _begin(self) -> None:
        name = self.text(self.stream.argument()).strip()
        if name == "document":
            self.begin_document()
            return
        self.environment = name
        self.groups.append({})
        if name in self.lists.kinds:
            self.lists.begin(name)
        elif _TABLE.fullmatch(name):
            self._begin_table(name)
        elif _FOR_PANDOC.fullmatch(name):
            self.write(f"\\begin{{{name}}}")
            if name in ("equation", "table", "figure"):
                self._step(name)
        elif f"\\{name.rstrip('*')}" in self.meanings:
            self.stream.push([f"\\{name.rstrip('*')}"])
        else:
            self.write(PARAGRAPH)
            self.unread(f"the layout of the environment {name}", holds_words=False)

    def _end(self) -> None:
        name = self.text(self.stream.argument()).strip()
        if name == "document":
            self.end_document()
            return
        if name in self.lists.kinds:
            self.lists.end()
        elif _TABLE.fullmatch(name):
            self._end_table()
        elif _FOR_PANDOC.fullmatch(name):
            self.write(f"\\end{{{name}}}")
        elif f"\\end{name.rstrip('*')}" in self.meanings:
            self.stream.push([f"\\end{name.rstrip('*')}", "\\endgroup"])
            return
        else:
            self.write(PARAGRAPH)
        self.close_group()

    def _begin_table(self, name: str) -> None:
        self.stream.optional()
        if name.endswith(("x", "y", "*")) or name.startswith("x"):
            self.stream.argument()
        self.stream.optional()
        self.stream.argument()
        self.tables.append((self.written, len(self.written), len(self.sections)))

    def _end_table(self) -> None:
        """Its columns are counted from its rows, since Pandoc knows few of the ways to declare them."""
        written, start, sections = self.tables.pop() if self.tables else ([], 0, 0)
        if written is not self.written or not (self.is_in_body or self.is_capturing):
            return
        pieces = written[start:]
        if len(self.sections) > sections:
            # A table with a heading in it only sets the page out.
            written[start:] = [
                " " if piece == "&" else "\\par " if piece == "\\\\" else piece for piece in pieces
            ]
            return
        rows = "".join(piece for piece in pieces if piece in ("&", "\\\\")).split("\\\\")
        written[start:] = [
            f"\\begin{{tabular}}{{{'l' * (max(map(len, rows)) + 1)}}}{''.join(pieces)}\\end{{tabular}}"
        ]

    def _step(self, name: str) -> None:
        self.counters.step(name)
        self.target = _Target(self._number(name, "cited", "the"), self.target.title, name)

    def _number(self, counter: str, *forms: str) -> str:
        """In the first of the forms that is defined. A reference may show it otherwise than its heading does."""
        defined = [command for form in forms if (command := f"\\{form}{counter}") in self.meanings]
        return self.text(defined[:1] or ["\\arabic", "{", counter, "}"])

    def _section(self) -> None:
        name, level = self.stream.name(), float(self.counters.number(self.stream.argument()) or 0)
        level = self.levels.get(f"\\{name}", level)
        for _ in ("indent", "space above", "space below", "style"):
            self.stream.argument()
        is_numbered = not self.stream.takes("*") and level <= self.counters.values["secnumdepth"]
        self.stream.optional()
        if is_numbered:
            self._step(name)
        number = self._number(name, "our@shown@", "the") if is_numbered else ""
        self.target = target = replace(self.target)
        target.title = title = " ".join(self.text(self.stream.argument()).split())
        if self.is_in_body and (title or number):
            self.lists.interrupt()
            # A section with no title is known only by its number.
            self.write(f"\n\n\\section{{\ufdd6{level}\ufdd5{title or number}}}\n\n")
            self.sections.append(Section(level, number))
        else:
            self.write(PARAGRAPH)

    def _state(self) -> None:
        """The date of typesetting is no fact of the document, and nor is a table of signatures."""
        name, known = self.stream.name(), len(self.sources.unreads)
        # A last space must stay if a backslash stands before it.
        self.stated[name] = re.sub(r"\s+", " ", self.text(self.stream.argument()))
        if name != "title" and (len(self.sources.unreads) > known or "\\begin" in self.stated[name]):
            del self.stated[name], self.sources.unreads[known:]

    def _title_class(self) -> None:
        """The package titlesec makes a new level of sections, just below another or at a given depth."""
        command, depth = self.stream.name(), self.stream.optional()
        self.stream.argument()
        above = "".join(self.stream.optional() or "").strip()
        if above in self.levels or depth:
            self.levels[command] = (
                self.levels[above] + 0.25 if above in self.levels else self.counters.number(depth or "") or 0
            )
            self.meanings.pop(command, None)
            self.stream.push(["\\our@section", command, "{", command[1:], "}", "{", "0", "}"])

    def _title_format(self) -> None:
        """The package titlesec may show a section's counter in other figures than a reference to it does."""
        name = self.stream.name().removeprefix("\\")
        self.stream.optional()
        written = [token for _ in ("format", "label", "space", "code") for token in self.stream.argument()]
        self.stream.optional()
        shown = _SHOWN_COUNTER.findall("".join(written))
        self.meanings.pop(f"\\our@shown@{name}", None)
        if [counter for _, counter in shown] == [name] and not any(
            each.startswith("\\the") for each in written
        ):
            self.define(f"\\our@shown@{name}", Macro((shown[0][0], "{", name, "}")))

    def _setting(self) -> None:
        name = self.stream.name()
        self.stream.push(options_in(self.stream.argument()).get(name, []))

    def _refer(self) -> None:
        form, names = self.stream.name(), self.text(self.stream.argument())
        for at, name in enumerate(names.split(",") if form == "named" else [names]):
            self.write(", " * bool(at) + f"\ufdd4{len(self.references)}\ufdd5")
            self.references.append((form, name.strip() if at else name, self.stream.place))

    def _resolved(self, match: re.Match[str]) -> str:
        form, name, place = self.references[int(match[1])]
        if name not in self.labels:
            return "??" + self.sources.unread("a reference that leads nowhere", place, holds_words=False)
        target = self.labels[name]
        text = target.title if form == "title" else target.number or target.title
        if form == "named" and (word := f"\\{target.kind}autorefname") in self.meanings:
            text = f"{self.text([word])} {text}"
        return _REFERENCE.sub("", text)
