"""The first reading of a page, which finds its templates, parameters, comments and special tags.

It pairs braces as MediaWiki's preprocessor does. Whatever has no partner is text.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

WIDGETS = ("categorytree", "imagemap", "inputbox", "templatedata")
RAW_TAGS = (
    *("nowiki", "pre", "syntaxhighlight", "source", "math", "chem", "ce", "poem", "gallery"),
    *("ref", "references", "indicator", "templatestyles", *WIDGETS),
)
"""The tags whose content is not read as the text around it is."""

_OPENING = rf"\{{\{{+|<!--|<(?:{'|'.join(RAW_TAGS)}|/?(?:noinclude|includeonly|onlyinclude))(?=\s|/?>)"
_OUTSIDE = re.compile(_OPENING, re.IGNORECASE | re.ASCII)
_INSIDE = re.compile(rf"{_OPENING}|\}}\}}+|\[\[+|\]\]|[|=\n]", re.IGNORECASE | re.ASCII)
_FURTHER_COMMENTS = re.compile(r"(?:[ \t]*<!--(?>.*?(?:-->|\Z)))*+[ \t]*\n", re.DOTALL)
_ONLY_INCLUDED = re.compile(r"<onlyinclude>(.*?)(?:</onlyinclude>|\Z)", re.DOTALL)


class Argument(NamedTuple):
    name: "tuple[Node, ...] | None"
    value: "tuple[Node, ...]"

    @property
    def whole(self) -> "tuple[Node, ...]":
        return self.value if self.name is None else (*self.name, "=", *self.value)


class Braces(NamedTuple):
    """A call in two braces, or a parameter in three."""

    is_parameter: bool
    name: "tuple[Node, ...]"
    arguments: tuple[Argument, ...]
    start: int
    end: int


class RawTag(NamedTuple):
    name: str
    attributes: str
    content: str
    start: int


class Unshown(NamedTuple):
    what: str
    text: str


Node = str | Braces | RawTag | Unshown


@dataclass(slots=True)
class _Part:
    nodes: list[Node] = field(default_factory=list)
    equals: int | None = None
    """Where the sign stands that ends its name."""

    def argument(self) -> Argument:
        if self.equals is None:
            return Argument(None, tuple(self.nodes))
        return Argument(tuple(self.nodes[: self.equals]), tuple(self.nodes[self.equals + 1 :]))


@dataclass(slots=True)
class _Open:
    """Braces that are not closed yet."""

    count: int
    start: int
    parts: list[_Part] = field(default_factory=lambda: [_Part()])
    shields: list[str] = field(default_factory=list)
    """What will close each open link or heading. Within those, bars and braces close nothing."""


def only_included(source: str) -> str:
    """Returns the part of a page that other pages can show."""
    if "<onlyinclude>" in source and "</onlyinclude>" in source:
        return "<includeonly/>".join(_ONLY_INCLUDED.findall(source))
    return source


@lru_cache(maxsize=256)
def included_nodes(source: str) -> tuple[Node, ...]:
    return nodes_of(source, is_included=True)


def nodes_of(source: str, is_included: bool = False) -> tuple[Node, ...]:
    return _Scanner(source, "noinclude" if is_included else "includeonly").nodes()


class _Scanner:
    def __init__(self, source: str, unshown_tag: str) -> None:
        self.source, self.unshown_tag = source, unshown_tag
        self.at = 0
        self.stack = [_Open(0, 0)]
        self.last_bracket = source.rfind(">")
        self.never_closed: set[str] = set()

    @property
    def output(self) -> list[Node]:
        return self.stack[-1].parts[-1].nodes

    def nodes(self) -> tuple[Node, ...]:
        while found := (_INSIDE if len(self.stack) > 1 else _OUTSIDE).search(self.source, self.at):
            self.output.append(self.source[self.at : found.start()])
            mark, self.at = found[0], found.end()
            if mark == "<!--":
                self._comment(found.start())
            elif mark[0] == "<":
                self._tag(mark[1:].lower(), found.start())
            elif mark[0] == "{":
                self.stack.append(_Open(len(mark), found.start()))
            else:
                self._within_braces(mark)
        self.output.append(self.source[self.at :])
        nodes: list[Node] = []
        for unclosed in self.stack:
            for index, part in enumerate(unclosed.parts):
                nodes += ["|" if index else "{" * unclosed.count, *part.nodes]
        return tuple(node for node in nodes if node)

    def _within_braces(self, mark: str) -> None:
        top = self.stack[-1]
        if top.shields[-1:] == [mark]:
            top.shields.pop()
        may_name = len(top.parts) > 1 and top.parts[-1].equals is None and not top.shields
        if mark[0] == "[":
            top.shields += ["]]"] * (len(mark) // 2)
        elif mark == "\n" and self.source.startswith("==" if may_name else "=", self.at):
            top.shields.append("\n")
        elif mark == "=" and may_name:
            top.parts[-1].equals = len(self.output)
        elif mark == "|" and not top.shields:
            top.parts.append(_Part())
            return
        elif mark[0] == "}" and not top.shields:
            self._close(len(mark))
            return
        self.output.append(mark)

    def _close(self, available: int) -> None:
        closed = self.stack.pop()
        count = min(available, closed.count, 3)
        left = closed.count - count
        self.at -= available - count
        arguments = tuple(part.argument() for part in closed.parts[1:])
        if left > 1:
            self.stack.append(_Open(left, closed.start))
        else:
            self.output.append("{" * left)
        self.output.append(
            Braces(count == 3, tuple(closed.parts[0].nodes), arguments, closed.start + left, self.at)
        )

    def _comment(self, start: int) -> None:
        """A line of nothing but comments goes whole, so that it parts no paragraph or list."""
        end = self.source.find("-->", self.at)
        self.at = len(self.source) if end < 0 else end + 3
        before = str(self.output[-1])
        indent = len(before) - len(before.rstrip(" \t"))
        opens_line = self.source.endswith("\n", 0, start - indent)
        if opens_line and (rest := _FURTHER_COMMENTS.match(self.source, self.at)):
            self.output[-1], self.at = before.rstrip(" \t"), rest.end()
        self.output.append(Unshown("comments", self.source[start : self.at]))

    def _tag(self, name: str, start: int) -> None:
        if self.at > self.last_bracket:
            self.output.append(self.source[start : self.at])
            return
        attributes = self.source[self.at : self.source.index(">", self.at)]
        self.at += len(attributes) + 1
        if name != self.unshown_tag and name not in RAW_TAGS:
            return
        content = "" if attributes.endswith("/") else self._content(name)
        if content is None:
            self.output.append(self.source[start : self.at])
        elif name == self.unshown_tag:
            self.output.append(Unshown("passages for other pages", content))
        else:
            self.output.append(RawTag(name, attributes.removesuffix("/"), content, start))

    def _content(self, name: str) -> str | None:
        """Reads up to the closing tag. Without one, only what is not shown runs on to the page's end."""
        start = self.at
        closing = re.compile(rf"(?i)</{name}\s*>" + r"|\Z" * (name == self.unshown_tag))
        if name in self.never_closed or not (found := closing.search(self.source, start)):
            self.never_closed.add(name)
            return None
        self.at = found.end()
        return self.source[start : found.start()]
