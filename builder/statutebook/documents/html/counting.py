"""The counters of CSS, which number a list's items and anything else that a sheet asks for."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import tinycss2
from tinycss2.ast import Node
from turbohtml import Element

from statutebook.documents.html.conditions import significant
from statutebook.documents.html.numerals import Numerals

_CHANGE = re.compile(r"([^\s\d+-]\S*)(?:\s+([-+]?\d{1,9})\b)?")
_QUOTES = {"open-quote": "“‘", "close-quote": "”’"}
_ICONS = re.compile("[\ue000-\uf8ff]")


@dataclass(slots=True)
class _Counter:
    value: int
    depth: int
    """That of the element which made it."""
    step: int = 1


class Counters:
    """Elements must be given to it in the order of the page, each with its depth."""

    def __init__(self, numerals: Numerals) -> None:
        self._numerals = numerals
        self._open: dict[str, list[_Counter]] = defaultdict(list)
        self._ending: dict[int, list[str]] = defaultdict(list)
        """By depth, the counters that end with the element that is open there."""
        self._quotations = 0

    def change(self, declared: Mapping[str, str], depth: int, is_item: bool, value: int | None) -> None:
        """`value` is the number that an item states for itself."""
        for name, count in _changes(declared.get("counter-reset"), 0).items():
            self.reset(name, count, depth)
        increments = _changes(declared.get("counter-increment"), 1)
        if is_item:
            increments.setdefault("list-item", self._innermost("list-item", depth).step)
        for name, count in increments.items():
            self._innermost(name, depth).value += count
        stated = {} if value is None else {"list-item": value}
        for name, count in (stated | _changes(declared.get("counter-set"), 0)).items():
            self._innermost(name, depth).value = count

    def reset(self, name: str, value: int, depth: int, step: int = 1) -> None:
        """A counter reaches the later siblings of its element, unless their parent has one of that name."""
        counters = self._open[name]
        if counters and counters[-1].depth == depth:
            counters[-1] = _Counter(value, depth, step)
        else:
            self._ending[depth if counters else depth - 1].append(name)
            counters.append(_Counter(value, depth, step))

    def leave(self, depth: int) -> None:
        for name in self._ending.pop(depth, ()):
            self._open[name].pop()

    def marker(self, list_style: str) -> str:
        if list_style.startswith(('"', "'")):
            return "".join(token.value for token in _tokens(list_style) if token.type == "string")
        return self._numerals.marker(self._values("list-item")[-1], list_style.lower())

    def content(self, value: str, element: Element) -> str:
        """What follows a slash is only spoken, and a private character is an icon of the site's own font."""
        tokens = _tokens(value)
        shown = tokens[: tokens.index("/")] if "/" in tokens else tokens
        return _ICONS.sub("", "".join(self._text(token, element) for token in shown))

    def _text(self, token: Node, element: Element) -> str:
        if token.type == "string":
            return str(token.value)
        if token.type == "ident" and token.lower_value in _QUOTES:
            opens = token.lower_value == "open-quote"
            self._quotations += 1 if opens else -1
            return _QUOTES[token.lower_value][self._quotations - opens > 0]
        given = [each.value for each in getattr(token, "arguments", ()) if each.type in ("ident", "string")]
        match token.type == "function" and token.lower_name, given:
            case "attr", [name, *_]:
                return element.attr(name.lower()) or ""
            case "counter", [name, *style]:
                return self._numerals.numeral(self._values(name)[-1], "".join(style).lower())
            case "counters", [name, between, *style]:
                numerals = (
                    self._numerals.numeral(each, "".join(style).lower()) for each in self._values(name)
                )
                return str(between).join(numerals)
        return ""

    def _values(self, name: str) -> list[int]:
        return [each.value for each in self._open[name]] or [0]

    def _innermost(self, name: str, depth: int) -> _Counter:
        if not self._open[name]:
            self.reset(name, 0, depth)
        return self._open[name][-1]


def _tokens(value: str) -> list[Node]:
    return significant(tinycss2.parse_component_value_list(value))


def _changes(value: str | None, usual: int) -> dict[str, int]:
    return {name: int(count or usual) for name, count in _CHANGE.findall(value or "") if name != "none"}
