"""A LaTeX document's files, environments, sections and references."""

import re
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from statutebook.documents.pandoc.latex.conditions import Conditions, Counters
from statutebook.documents.pandoc.latex.lists import Lists
from statutebook.documents.pandoc.latex.macros import Macros
from statutebook.documents.pandoc.latex.tokens import (
    PARAGRAPH,
    Place,
    Tokens,
    is_command,
    options_in,
    tokens_of,
    words_in,
)
from statutebook.documents.pandoc.marks import level_mark
from statutebook.documents.pandoc.sources import Sources

_FOR_PANDOC = re.compile(
    r"(quote|quotation|verse|tabular[xy]?|longtable|table|figure|equation|align|gather|multline|eqnarray|displaymath"
    r"|math|array|cases|split|aligned|[pbv]?matrix)\*?"
)
_SECTIONS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_LENGTH = r"\s*[-+]?(?:[\d.,]*\s*\\[a-zA-Z@]+|[\d.,]+(?: ?(?:pt|em|ex|cm|mm|in|bp|pc|fil+))?)"
_ASSIGNMENT = re.compile(rf"\s*=?{_LENGTH}(?:\s*plus{_LENGTH})?(?:\s*minus{_LENGTH})?")
_REFERENCE = re.compile("\ufdd4(\\d+)\ufdd5")
_LEVEL = re.compile("\ufdd6(-?[\\d.]+)\ufdd5")
"""These two stand in the text for what is known only at its end."""
_HAS_BODY = re.compile(r"(?m)^[^%\n]*\\(?:documentclass|begin\s*\{document\})")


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


class Structure(Macros):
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
        self.target = _Target()
        self.labels: dict[str, _Target] = {}
        self.references: list[tuple[str, str, str]] = []
        self.loaded: set[str] = set()
        self.add(
            {
                "\\begin": self._begin,
                "\\end": self._end,
                "\\input": self._input,
                "\\endinput": lambda: self._hide(self.stream.rest()),
                "\\usepackage": partial(self._load, ".sty"),
                "\\documentclass": partial(self._load, ".cls"),
                "\\@startsection": self._section,
                "\\refstepcounter": lambda: self._step(self.stream.name()),
                "\\label": lambda: self.labels.update({self.text(self.stream.argument()): self.target}),
                "\\xspace": lambda: self.write(
                    " " if self.stream.peek()[:1] not in "{}.,:;!?/')-~ \n" else ""
                ),
                "\\our@refer": self._refer,
                "\\our@hide": lambda: self._hide(self.stream.argument()),
                "\\our@assign": lambda: self.stream.matching(_ASSIGNMENT),
                "\\our@state": self._state,
                "\\write": lambda: (self.stream.until(["{"]), self.stream.until(["}"])),
                "\\titleclass": self._title_class,
                "\\our@unread": lambda: self._unread(self.stream.name(), self.stream.name() == "words"),
                "\\our@skip": lambda: self._hide(self._environment(self.stream.name())),
                "\\our@drop": lambda: self._environment(self.stream.name()),
                "\\our@option": self._option,
                "\\our@setting": self._setting,
            }
        )
        self.is_ours = True
        self.run(_vocabulary())
        self.is_ours = False

    def expanded(self, source: str) -> str:
        """A file with no preamble is read as a body, since it is a part of some other document."""
        self.is_in_body = not _HAS_BODY.search(source)
        self._read(source)
        levels = sorted({section.level for section in self.sections})
        text = _LEVEL.sub(lambda level: level_mark(levels.index(float(level[1])) + 1), "".join(self.written))
        return _REFERENCE.sub(self._resolved, text)

    def write(self, text: str) -> None:
        super().write(text)
        if self.is_in_body and not self.is_capturing:
            self.places += [self.stream.place] * text.count("\n")

    def _read(self, source: str) -> None:
        tokens = list(tokens_of(source, self.sources))
        self.allow_for(tokens)
        for token in set(tokens) - set(self.meanings):
            # A package's own condition must be known for one, or its \fi would end another.
            if (
                token.startswith("\\if")
                and is_command(token)
                and not re.search(rf"{re.escape(token)}\s*\{{", source)
            ):
                self.meanings[token] = self.meanings["\\ifunknown"]
        self.run(tokens)

    def _hide(self, tokens: Tokens) -> None:
        if self.is_in_body:
            self.sources.hide("hidden passages", words_in(tokens))

    def _unread(self, what: str, holds_words: bool) -> None:
        if self.is_in_body:
            self.write(self.sources.unread(what, self.stream.place, holds_words))

    def _input(self) -> None:
        """LaTeX finds every file from the main one's folder."""
        given = (
            self.stream.until(["}"])
            if self.stream.takes("{")
            else [self.stream.matching(re.compile(r"[^\s\\]+"))]
        )
        name = self.text([token for token in given if token]).strip('" \n')
        if found := self.sources.find(
            [name] if name.endswith(".tex") else [f"{name}.tex", name], self.sources.path
        ):
            with self.sources.reading(found[0]):
                self._read(found[1])
        else:
            self.write(self.sources.missing(self.stream.place))

    def _load(self, suffix: str) -> None:
        """One that is not in the source is taken for a standard one, whose commands are named where they are used."""
        options, names = options_in(self.stream.optional() or []), options_in(self.stream.argument())
        if self.is_in_body:
            self.stream.until(["\\begin", "{", *"document", "}"])
            self.stream.push(["\\begin", "{", *"document", "}"])
            return
        self.loaded |= {f"option {option}" for option in options}
        for name in names:
            if f"\\our@load@{name}" in self.meanings:
                self.run([f"\\our@load@{name}"])
            elif name + suffix not in self.loaded and (
                found := self.sources.find([name + suffix], self.sources.path)
            ):
                hidden = len(self.sources.hidden)
                self.loaded.add(name + suffix)
                with self.sources.reading(found[0]):
                    self._read(found[1])
                del self.sources.hidden[hidden:]

    def _option(self) -> None:
        name, code = self.stream.name(), self.stream.argument()
        self.stream.push(code if f"option {name}" in self.loaded else [])

    def _environment(self, name: str) -> Tokens:
        """Takes the rest of an environment, whose braces need not match."""
        found: list[str] = []
        while (token := self.stream.pop()) and not (token == "\\end" and self.stream.name() == name):
            found.append(token)
        self.close_group()
        return found

    def _begin(self) -> None:
        name = self.text(self.stream.argument()).strip()
        if name == "document":
            self.groups.append({"\\our@included": None} if self.is_in_body else {})
            self.is_in_body = True
            return
        self.groups.append({})
        if name in self.lists.kinds:
            self.lists.begin(name)
        elif _FOR_PANDOC.fullmatch(name):
            self.write(f"\\begin{{{name}}}")
            if name in ("equation", "table", "figure"):
                self._step(name)
        elif f"\\{name.rstrip('*')}" in self.meanings:
            self.stream.push([f"\\{name.rstrip('*')}"])
        else:
            self.write(PARAGRAPH)
            self._unread(f"the layout of the environment {name}", holds_words=False)

    def _end(self) -> None:
        name = self.text(self.stream.argument()).strip()
        if name == "document":
            self._hide(self.stream.rest())
            self.is_in_body = any("\\our@included" in group for group in self.groups[-1:])
        elif name in self.lists.kinds:
            self.lists.end()
        elif _FOR_PANDOC.fullmatch(name):
            self.write(f"\\end{{{name}}}")
        elif f"\\end{name.rstrip('*')}" in self.meanings:
            self.stream.push([f"\\end{name.rstrip('*')}", "\\endgroup"])
            return
        else:
            self.write(PARAGRAPH)
        self.close_group()

    def _step(self, name: str) -> None:
        self.counters.step(name)
        cited = next((each for each in (f"\\cited{name}", f"\\the{name}") if each in self.meanings), None)
        number = self.text([cited] if cited else ["\\arabic", "{", name, "}"])
        self.target = _Target(number, self.target.title, name)

    def _section(self) -> None:
        name, level = self.stream.name(), float(self.counters.number(self.stream.argument()) or 0)
        level = self.levels.get(f"\\{name}", level)
        for _ in ("indent", "space above", "space below", "style"):
            self.stream.argument()
        is_numbered = not self.stream.takes("*") and level <= self.counters.values["secnumdepth"]
        self.stream.optional()
        if is_numbered:
            self._step(name)
        number = self.target.number if is_numbered else ""
        self.target = target = replace(self.target)
        target.title = title = " ".join(self.text(self.stream.argument()).split())
        if self.is_in_body and (title or number):
            # A section with no title is known only by its number.
            self.write(f"\n\n\\section{{\ufdd6{level}\ufdd5{title or number}}}\n\n")
            self.sections.append(Section(level, number))
        else:
            self.write(PARAGRAPH)

    def _state(self) -> None:
        """A date that is made as the document is typeset is no fact of the document."""
        name, known = self.stream.name(), len(self.sources.unreads)
        self.stated[name] = " ".join(self.text(self.stream.argument()).split())
        if name != "title" and len(self.sources.unreads) > known:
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
            self.stream.push(["\\our@section", command, "{", command[1:], "}", "{", "0", "}"])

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
