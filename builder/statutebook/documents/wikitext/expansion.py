"""Puts templates, other pages and parser functions in the places that call for them."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from statutebook.documents.model import Hidden, Unread, Unreadable
from statutebook.documents.wikitext.functions import Call, Undecided, function_named, variable
from statutebook.documents.wikitext.marks import Marks, cleared
from statutebook.documents.wikitext.missing import stand_in
from statutebook.documents.wikitext.sanitising import OWN_CLASS, attributes_of
from statutebook.documents.wikitext.syntax import (
    Argument,
    Braces,
    Node,
    RawTag,
    Unshown,
    included_nodes,
    nodes_of,
    only_included,
)
from statutebook.documents.wikitext.tags import tag_text
from statutebook.documents.wikitext.titles import full_title, redirect_target, split_title, subpage

PageText = Callable[[str], str | None]

# MediaWiki allows a page 2 MB of transcluded text. This is ten times that, and each step counts as some characters.
_MOST_WORK, _STEP = 20_000_000, 20
_MOST_REDIRECTS = 2
_MODIFIERS = re.compile(r"(?i)(?:safesubst:)?(?:msg:)?(?:raw:)?")
_SPACE = " \t\n"


@dataclass(slots=True)
class _Frame:
    """A text that is being expanded, with the arguments that it was given."""

    source: str
    titles: tuple[str, ...] = ()
    """The transclusions that led here."""
    place: str = ""
    """Where the page itself asked for it. This is empty for the page's own text."""
    arguments: "dict[str, tuple[Argument, _Frame]]" = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)


class Expansion:
    def __init__(self, source: str, title: str, page_text: PageText) -> None:
        self.source, self.title, self._page_text = cleared(source), title, page_text
        self.marks = Marks()
        self.pages: dict[str, str | None] = {}
        """Each page that was asked for."""
        self.unshown: dict[Unshown, Hidden] = {}
        self.sheets: dict[str, str] = {}
        """The style sheets that may hide or number something, by their titles."""
        self._work = 0

    def text(self) -> str:
        text = self._expand(nodes_of(self.source), _Frame(self.source))
        if any(map(OWN_CLASS.search, (text, *self.marks.notes.values()))):
            self._add_sheet("MediaWiki:Common.css")
        return text

    def place(self, offset: int) -> str:
        return f"line {bisect(self._line_starts, offset) + 1}"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [found.end() for found in re.finditer("\n", self.source)]

    def page(self, title: str) -> str | None:
        """Returns the page's text, or that of the page to which it redirects."""
        for _ in range(_MOST_REDIRECTS + 1):
            if title not in self.pages:
                text = self._page_text(title)
                self.pages[title] = text and cleared(text).rstrip()
            if not (text := self.pages[title]) or not (target := redirect_target(text)):
                return text
            title = target
        return None

    def _add_sheet(self, title: str | None) -> None:
        if title:
            self.sheets[title] = self.page(title) or ""

    def _expand(self, nodes: Iterable[Node], frame: _Frame) -> str:
        pieces = []
        for node in nodes:
            pieces.append(piece := node if isinstance(node, str) else self._node(node, frame))
            self._work += len(piece) + _STEP
            if self._work > _MOST_WORK:
                raise Unreadable("grows too large when its templates are expanded")
        return "".join(pieces)

    def _node(self, node: Braces | RawTag | Unshown, frame: _Frame) -> str:
        if isinstance(node, Unshown):
            # What a template says of its own use is machinery, and so is what a page keeps from its other uses.
            if not frame.titles or (node.what == "comments" and not _is_template(frame.titles[-1])):
                self.unshown[node] = Hidden.of(*node)
            return ""
        place = frame.place or self.place(node.start)
        if isinstance(node, RawTag):
            if node.name == "templatestyles":
                self._add_sheet(full_title(attributes_of(node.attributes).get("src", ""), "Template"))

            def expand(content: str) -> str:
                inner = _Frame(content, frame.titles, place, frame.arguments, frame.values)
                return self._expand(nodes_of(content, bool(frame.titles)), inner)

            return tag_text(node, expand, self.marks, place)
        name = self._expand(node.name, frame)
        if node.is_parameter:
            return self._parameter(node, name, frame)
        text = self._call(node, name.strip(_SPACE), frame, place)
        if text is None:
            return self._as_typed(node, name, frame)
        opens_block = text.startswith(("{|", ":", ";", "#", "*"))
        return f"\n{text}" if opens_block and not frame.source.endswith("\n", 0, node.start) else text

    def _parameter(self, node: Braces, name: str, frame: _Frame) -> str:
        key = name.strip(_SPACE)
        if key not in frame.arguments:
            return self._expand(node.arguments[0].whole, frame) if node.arguments else f"{{{{{{{name}}}}}}}"
        if key not in frame.values:
            argument, caller = frame.arguments[key]
            value = self._expand(argument.value, caller)
            frame.values[key] = value if argument.name is None else value.strip(_SPACE)
        return frame.values[key]

    def _as_typed(self, node: Braces, name: str, frame: _Frame) -> str:
        return "{{" + "|".join([name, *(self._expand(each.whole, frame) for each in node.arguments)]) + "}}"

    def _call(self, node: Braces, name: str, frame: _Frame, place: str) -> str | None:
        """Returns None if the wiki shows the call as it was typed."""
        if name.lower().startswith("subst:"):
            return None
        name = _MODIFIERS.sub("", name, count=1)
        if not node.arguments and (value := variable(name, self.title)) is not None:
            return value
        prefix, colon, first = name.partition(":")
        if colon and (function := function_named(prefix)):
            call = Call(
                first.strip(_SPACE), node.arguments, lambda nodes: self._expand(nodes, frame), self, place
            )
            try:
                return function(call)
            except Undecided:
                kind = "a Lua module" if prefix.lower() == "#invoke" else f"the parser function {prefix[:40]}"
                return self._lost(kind, place)
        if self.marks.unread_in(name):
            return self._lost("a template whose name cannot be worked out", place)
        relative = subpage(name, self.title)
        title = full_title(relative) if relative else full_title(name, "Template")
        return title and self._transclusion(node, name, title, frame, place)

    def _transclusion(self, node: Braces, name: str, title: str, frame: _Frame, place: str) -> str:
        text = self.page(title)
        prefix, colon, rest = name.partition(":")
        # An unknown prefix may be a namespace of this wiki's own. One in capitals is a magic word in its language.
        if text is None and colon and _is_template(title) and not (split_title(name)[0] or prefix.isupper()):
            title = full_title(rest, full_title(prefix) or "") or title
            text = self.page(title)
        if text is None and not _is_template(title):
            return self._lost(f"the missing page {title}", place)
        if title in frame.titles:
            return self._lost(f"a loop through {title}", place)
        arguments = self._arguments(node, frame)
        if text is None:
            values = [
                (key, each.name is not None, self._expand(each.value, frame).strip())
                for key, (each, _) in arguments.items()
            ]
            unread = Unread(f"the template {split_title(title)[1]}", place)
            return stand_in(name, values, node, frame.source) + self.marks.add(unread)
        text = only_included(text)
        return self._expand(included_nodes(text), _Frame(text, (*frame.titles, title), place, arguments))

    def _arguments(self, node: Braces, frame: _Frame) -> dict[str, tuple[Argument, _Frame]]:
        arguments, position = {}, 0
        for argument in node.arguments:
            position += argument.name is None
            key = str(position) if argument.name is None else self._expand(argument.name, frame).strip(_SPACE)
            arguments[key] = (argument, frame)
        return arguments

    def _lost(self, what: str, place: str) -> str:
        return self.marks.add(Unread(what, place, holds_words=True))


def _is_template(title: str) -> bool:
    return title.startswith("Template:")
