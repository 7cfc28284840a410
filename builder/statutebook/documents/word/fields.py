"""Fields, such as cross-references. Each has an instruction, which is not shown, and a saved result, which is."""

import itertools
import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from statutebook.documents.model import Span, Unreadable
from statutebook.documents.word.styles import is_on, value
from statutebook.documents.wordprocessing.flow import Progress
from statutebook.documents.wordprocessing.packages import DEEPEST, NOTHING, child, whole
from statutebook.documents.wordprocessing.symbols import drawn

_ARGUMENT = re.compile(r'"([^"]*)"?|(\S+)')
_NEVER_SAVED = ("LISTNUM", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "EQ", "FORMCHECKBOX", "FORMDROPDOWN")
"""Word draws these afresh each time, so the file has no result for them."""


@dataclass(slots=True)
class _Field:
    place: str
    form: Element
    instruction: list[str] = field(default_factory=list)
    is_in_result: bool = False
    has_result: bool = False
    link: str = ""
    is_contents: bool = False

    def arguments(self) -> list[str]:
        """The first is the kind of field."""
        kind, *others = [quoted or bare for quoted, bare in _ARGUMENT.findall("".join(self.instruction))] or [
            ""
        ]
        return [kind.upper(), *others]


class Fields:
    """The fields that are open. They nest, and one may run over many paragraphs."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._open: list[_Field] = []

    @property
    def is_in_instruction(self) -> bool:
        return any(not each.is_in_result for each in self._open)

    @property
    def is_in_contents(self) -> bool:
        return any(each.is_contents for each in self._open)

    def mark(self, character: Element) -> list[Span]:
        """Follows one of the three characters that begin, divide and end a field."""
        kind = character.get("fldCharType")
        if kind == "begin":
            self.begin(child(character, "ffData"))
        elif kind == "separate":
            self.separate()
        return self.end() if kind == "end" else []

    def begin(self, form: Element = NOTHING) -> None:
        if len(self._open) > DEEPEST:
            raise Unreadable(f"is nested too deeply at {self._progress.place}")
        self._open.append(_Field(self._progress.place, form))

    def instruct(self, text: str) -> None:
        """The result of a field within an instruction is a part of that instruction."""
        if waiting := [each for each in self._open if not each.is_in_result]:
            waiting[-1].instruction.append(text)

    def separate(self) -> None:
        if self._open and not (last := self._open[-1]).is_in_result:
            kind, *arguments = last.arguments()
            last.is_in_result, last.is_contents = True, kind == "TOC"
            last.link = _link(arguments) if kind == "HYPERLINK" else ""

    def shown(self, span: Span) -> Span:
        """Notes that the open fields have a result, and gives it their link."""
        for each in self._open:
            each.has_result = True
            span = span._replace(link=each.link) if each.link else span
        return span

    def end(self) -> list[Span]:
        """Returns what Word draws for a field that has no saved result."""
        if not self._open or (last := self._open.pop()).has_result:
            return []
        kind, *arguments = last.arguments()
        if (box := last.form.find("checkBox")) is not None:
            return [Span("☒" if is_on(child(box, "checked", "default")) else "☐")]
        if (choices := last.form.find("ddList")) is not None:
            chosen = whole(value([choices], "result") or value([choices], "default"))
            return [Span(each.get("val", "")) for each in choices.findall("listEntry")[chosen : chosen + 1]]
        if kind in ("MACROBUTTON", "GOTOBUTTON"):
            return [Span(" ".join(arguments[1:]))]
        if kind == "SYMBOL" and arguments:
            code = arguments[0].lower()
            hexadecimal = code[2:] if code.startswith("0x") else f"{whole(code):x}"
            return symbol(hexadecimal, _switch(arguments, r"\f"), self._progress)
        return [self._progress.unread(f"a field of the kind {kind}", True)] if kind in _NEVER_SAVED else []

    def finish(self) -> None:
        """An instruction that never ends would swallow the rest of the text."""
        for each in self._open:
            if not each.is_in_result:
                raise Unreadable(f"is damaged: the field at {each.place} never ends")


def symbol(hexadecimal: str, font: str, progress: Progress) -> list[Span]:
    code = int(hexadecimal, 16) if re.fullmatch("[0-9A-Fa-f]{1,4}", hexadecimal) else 0
    spans = drawn(Span(chr(code)), font, progress.place)
    return spans if code and spans[0].text.isprintable() else [progress.unread("a symbol")]


def _switch(arguments: list[str], name: str) -> str:
    return next((after for each, after in itertools.pairwise(arguments) if each == name), "")


def _link(arguments: list[str]) -> str:
    """The address is the argument that belongs to no switch."""
    pairs = zip(["", *arguments], arguments, strict=False)
    addresses = (
        each
        for before, each in pairs
        if before not in (r"\l", r"\o", r"\t") and not re.fullmatch(r"\\.", each)
    )
    return linked(next(addresses, "").replace("\\\\", "\\"), _switch(arguments, r"\l"))


def linked(address: str, anchor: str) -> str:
    return f"{address}#{anchor}" if anchor else address
