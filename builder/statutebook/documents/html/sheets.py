"""The rules of a page's style sheets that apply on a screen."""

import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

import tinycss2
import turbohtml
from tinycss2.ast import Node

from statutebook.documents.html.conditions import between_commas, fits_the_screen, is_supported, significant
from statutebook.documents.model import Fetch, Unread

_ELSEWHERE = re.compile(r"(?i)[a-z][a-z0-9+.-]*:|//")
_REACHES_OUT = re.compile(rb"(?i)@(?:import|layer|\w*\\)|\0")
"""What such a sheet means depends on the others. An escape or UTF-16 could hide either word."""
_MISSING = "a style sheet that is not in the source, so any words that it hides are read"
_LONGEST_SELECTOR = 20_000
"""A nested rule repeats the selectors around it, which could otherwise double at each level."""


class Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool = False


class Rule(NamedTuple):
    selector: str
    declarations: tuple[Declaration, ...]
    layer: tuple[int, ...]
    """The position of each cascade layer that it is in, from the outermost."""


class _Scope(NamedTuple):
    path: str
    """That of the file which holds the rules."""
    place: str
    """Where the page asks for them."""
    layer: tuple[int, ...] = ()
    selectors: tuple[str, ...] = ()


class Sheets:
    def __init__(self, page: turbohtml.Document, fetch: Fetch | None, path: str) -> None:
        self.rules: list[Rule] = []
        self.counter_styles: dict[str, dict[str, str]] = {}
        self.missing: list[Unread] = []
        """The sheets that the page asks for, and that are not in the source."""
        self._fetch = fetch
        self._layers: dict[tuple[tuple[int, ...], str], int] = {}
        self._imports_left = 100
        for element in page.select(
            "style, link[rel~=stylesheet i][href]:not([rel~=alternate i], [disabled])"
        ):
            is_css = (element.attr("type") or "text/css").lower() == "text/css"
            media = tinycss2.parse_component_value_list(element.attr("media") or "")
            if not is_css or not fits_the_screen(media) or element.closest("template"):
                continue
            scope = _Scope(path, f"line {element.source_line or 1}")
            if element.tag == "style":
                # The mark outweighs any encoding that the sheet names.
                self._take(element.text.encode("utf-8-sig", "replace"), scope)
            else:
                self._load(element.attr("href") or "", scope)

    def _load(self, address: str, scope: _Scope) -> None:
        name = unquote(re.split("[?#]", address.strip())[0])
        path = posixpath.normpath(posixpath.join(posixpath.dirname(scope.path), name)).lstrip("/")
        if self._fetch and self._imports_left and not _ELSEWHERE.match(name) and not path.startswith("../"):
            self._imports_left -= 1
            if (content := self._fetch(path)) is not None:
                self._take(content, scope._replace(path=path))
                return
        self.missing.append(Unread(_MISSING, scope.place))

    def _take(self, content: bytes, scope: _Scope) -> None:
        if scope.layer or _REACHES_OUT.search(content):
            self.read_file(content, scope)
        else:
            sheet = _by_itself(content)
            self.rules += sheet.rules
            self.counter_styles |= sheet.counter_styles

    def read_file(self, content: bytes, scope: _Scope) -> None:
        self._read(tinycss2.parse_stylesheet_bytes(content, skip_comments=True)[0], scope)

    def _read(self, nodes: list[Node], scope: _Scope) -> None:
        if declarations := _declarations(nodes):
            self.rules += [Rule(selector, declarations, scope.layer) for selector in scope.selectors]
        for node in nodes:
            if node.type == "qualified-rule":
                selectors = tuple(_selector(part, scope.selectors) for part in between_commas(node.prelude))
                self._read(_contents(node), scope._replace(selectors=selectors))
            elif node.type == "at-rule":
                self._read_at_rule(node, scope)

    def _read_at_rule(self, rule: Node, scope: _Scope) -> None:
        prelude = significant(rule.prelude)
        match rule.lower_at_keyword:
            case "media" if fits_the_screen(prelude):
                self._read(_contents(rule), scope)
            case "supports" if is_supported(prelude):
                self._read(_contents(rule), scope)
            case "container" if fits_the_screen(each for each in prelude if each.type == "() block"):
                self._read(_contents(rule), scope)
            case "scope" if len(prelude) == 1 and prelude[0].type == "() block":
                self._read(_contents(rule), scope._replace(selectors=(_selector(prelude[0].content, ()),)))
            case "layer":
                for name in between_commas(prelude):
                    self._read(_contents(rule), self._in_layer(name, scope))
            case "import" if prelude:
                self._import(prelude[0], prelude[1:], scope)
            case "counter-style" if prelude:
                descriptors = {each.name: each.value for each in _declarations(_contents(rule))}
                self.counter_styles[prelude[0].serialize().lower()] = descriptors

    def _import(self, target: Node, conditions: list[Node], scope: _Scope) -> None:
        if conditions and conditions[0].serialize().lower().startswith("layer"):
            scope = self._in_layer(getattr(conditions.pop(0), "arguments", []), scope)
        target = next(iter(significant(getattr(target, "arguments", []))), target)
        if target.type in ("url", "string") and fits_the_screen(conditions):
            self._load(target.value, scope)

    def _in_layer(self, name: list[Node], scope: _Scope) -> _Scope:
        """Layers rank by their first mention. One without a name is always new."""
        layer = scope.layer
        for part in tinycss2.serialize(significant(name)).split("."):
            layer += (self._layers.setdefault((layer, part or str(len(self._layers))), len(self._layers)),)
        return scope._replace(layer=layer)


class AskedSheets(Sheets):
    """Only fetches the sheets that a page uses. A website's thousands of pages then need not be laid out."""

    def _take(self, content: bytes, scope: _Scope) -> None:
        for address in _imported_by(content) if _REACHES_OUT.search(content) else ():
            self._load(address, scope)


class _Imports(Sheets):
    """Notes the addresses that one sheet imports."""

    def __init__(self, content: bytes) -> None:
        super().__init__(turbohtml.parse(""), None, "")
        self.addresses: list[str] = []
        self.read_file(content, _Scope("", ""))

    def _load(self, address: str, scope: _Scope) -> None:
        self.addresses.append(address)


@lru_cache(maxsize=64)
def _imported_by(content: bytes) -> tuple[str, ...]:
    return tuple(_Imports(content).addresses)


@lru_cache(maxsize=1024)
def declarations_in(style: str) -> tuple[Declaration, ...]:
    return _declarations(tinycss2.parse_blocks_contents(style, skip_comments=True))


@lru_cache(maxsize=64)
def _by_itself(content: bytes) -> Sheets:
    """Every page of a site loads the same large sheets, at every revision."""
    sheets = Sheets(turbohtml.parse(""), None, "")
    sheets.read_file(content, _Scope("", ""))
    return sheets


def _contents(rule: Node) -> list[Node]:
    return list(tinycss2.parse_blocks_contents(rule.content or []))


def _declarations(nodes: Iterable[Node]) -> tuple[Declaration, ...]:
    return tuple(
        Declaration(
            node.name if node.name.startswith("--") else node.lower_name,
            " ".join(token.serialize() for token in significant(node.value)),
            node.important,
        )
        for node in nodes
        if node.type == "declaration"
    )


def _selector(tokens: list[Node], outer: tuple[str, ...]) -> str:
    own = str(tinycss2.serialize(tokens)).strip()
    if not outer:
        return own
    nested = (own if "&" in own else f"& {own}").replace("&", f":is({','.join(outer)})")
    return nested if len(nested) < _LONGEST_SELECTOR else ""
