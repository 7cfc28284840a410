"""The lines of an AsciiDoc document, after its conditions and includes."""

import operator
import re
from collections.abc import Iterator
from typing import NamedTuple

from statutebook.documents.pandoc.sources import Sources

_CONDITION = re.compile(r"(ifdef|ifndef|ifeval|endif)::(\S*?)\[(.*)\]")
_INCLUDE = re.compile(r"include::([^\s\[][^\[]*)\[(.*)\]")
_OPTION = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^,]*))""")
_ENTRY = re.compile(r":(!?)(\w[\w-]*)(!?):(?:\s+(.*))?")
_TAG = re.compile(r"\b(tag|end)::(\S+?)\[\](?= |$)")
_LONGEST_VALUE = 1000
"""A longer one is left for Pandoc to fill in, since values that each repeat the last would grow without bound."""
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_COMPARISON = re.compile(f"(.+?)({'|'.join(_COMPARISONS)})(.+)")


class Line(NamedTuple):
    text: str
    place: str


def options_in(text: str) -> dict[str, str]:
    return {name: "".join(values).strip() for name, *values in _OPTION.findall(text)}


class Directives:
    """Lines are given one at a time, since an attribute that one sets may decide about the next."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.attributes = {"backend": "html5", "backend-html5": "", "basebackend-html": "", "asciidoctor": ""}
        self.level_offset = 0
        self.is_in_comment = False
        self._holds: list[bool] = []

    def takes_entry(self, text: str) -> bool:
        """Sets or unsets an attribute, if the line does so."""
        if not (entry := _ENTRY.fullmatch(text)):
            return False
        name, value = entry[2].lower(), self.filled(entry[4] or "")
        if entry[1] or entry[3]:
            self.attributes.pop(name, None)
        else:
            self.attributes[name] = (
                _unwrapped(value)
                if len(value) < _LONGEST_VALUE and not value.endswith("\\")
                else f"{{{name}}}"
            )
        if name == "leveloffset":
            self._offset(value or "0")
        return True

    def filled(self, text: str) -> str:
        return re.sub(
            r"(?<!\\)\{([\w-]+)\}", lambda name: self.attributes.get(name[1].lower(), name[0]), text
        )

    def lines(self, source: str) -> Iterator[Line]:
        return self._lines(list(enumerate(source.removesuffix("\n").split("\n"), 1)))

    def _lines(self, numbered: list[tuple[int, str]]) -> Iterator[Line]:
        for number, typed in numbered:
            text: str | None = typed.rstrip()
            place = self.sources.place(number)
            if self.is_in_comment:
                yield Line(typed.rstrip(), place)
                continue
            if condition := _CONDITION.fullmatch(typed.rstrip()):
                text = self._condition(*condition.groups())
            if text is None:
                continue
            if not all(self._holds):
                self.sources.hide("passages that a condition leaves out", text)
            elif include := _INCLUDE.fullmatch(text):
                yield from self._included(self.filled(include[1]), options_in(self.filled(include[2])), place)
            else:
                yield Line(text, place)

    def _condition(self, kind: str, names: str, text: str) -> str | None:
        """Gives the text of a condition that is all on one line, if it holds."""
        if kind == "endif":
            del self._holds[-1:]
            return None
        if kind == "ifeval":
            self._holds.append(self._compared(text))
            return None
        are_set = [name in self.attributes for name in re.split(r"[,+]", names.lower())]
        holds = (all(are_set) if "+" in names else any(are_set)) == (kind == "ifdef")
        if not text:
            self._holds.append(holds)
        elif not holds:
            self.sources.hide("passages that a condition leaves out", text)
        return text if holds and text else None

    def _compared(self, text: str) -> bool:
        found = _COMPARISON.fullmatch(re.sub(r"\{[\w-]+\}", "", self.filled(text)))
        if not found:
            return False
        left, right, compare = found[1].strip(), found[3].strip(), _COMPARISONS[found[2]]
        try:
            return bool(compare(float(left), float(right)))
        except ValueError:
            return bool(compare(left.strip("\"'"), right.strip("\"'")))

    def _offset(self, value: str) -> None:
        if re.fullmatch(r"[-+]?\d", value):
            self.level_offset = int(value) + (0 if value.isdecimal() else self.level_offset)

    def _included(self, name: str, options: dict[str, str], place: str) -> Iterator[Line]:
        if not (found := self.sources.find([name])):
            if "optional" not in options.get("opts", ""):
                yield from (Line(text, place) for text in (self.sources.missing(place), ""))
            return
        outer = self.level_offset
        self._offset(options.get("leveloffset", ""))
        with self.sources.reading(found[0]):
            yield from self._lines(_chosen(found[1], options))
        if "leveloffset" in options:
            self.level_offset = outer


def _unwrapped(value: str) -> str:
    """`pass:q[_x_]` is styled before it is filled in, so its marks are doubled to hold within a word."""
    passed = re.fullmatch(r"pass:[a-z,]+\[([*_]?)(.*)\1\]", value)
    return passed[1] * 2 + passed[2] + passed[1] * 2 if passed else value


def _chosen(source: str, options: dict[str, str]) -> list[tuple[int, str]]:
    numbered = list(enumerate(source.removesuffix("\n").split("\n"), 1))
    if ranges := re.findall(r"(\d{1,9})(\.\.(?:-1|(\d{0,9})))?", options.get("lines", "")):
        spans = [
            range(int(first), int(last or (len(numbered) if dots else first)) + 1)
            for first, dots, last in ranges
        ]
        return [line for line in numbered if any(line[0] in span for span in spans)]
    if not (tags := options.get("tags") or options.get("tag")):
        return numbered
    wanted = {tag.strip().lstrip("!"): not tag.strip().startswith("!") for tag in re.split(r"[;,]", tags)}
    are_open = [wanted.get("**", not any(wanted.values()))]
    chosen = []
    for line in numbered:
        if not (tag := _TAG.search(line[1])):
            chosen += [line] * are_open[-1]
        elif tag[1] == "tag":
            is_within_unwanted = len(are_open) > 1 and not are_open[-1]
            are_open.append(wanted.get(tag[2], not is_within_unwanted and wanted.get("*", are_open[-1])))
        elif len(are_open) > 1:
            are_open.pop()
    return chosen
