"""Which declaration wins for each property of an element."""

import math
import re
from collections import ChainMap, defaultdict
from functools import lru_cache

import tinycss2
import turbohtml
from turbohtml.convert import css_specificity

from statutebook.documents.html.conditions import significant
from statutebook.documents.html.defaults import default_declarations
from statutebook.documents.html.sheets import Declaration, Rule, declarations_in
from statutebook.documents.html.values import colour, pixels

Variables = ChainMap[str, str]
_Rank = tuple[bool, bool, tuple[float, ...], tuple[int, ...]]

_PSEUDO_ELEMENT = re.compile(r"(?i)::?(before|after|marker)$")
_VARIABLE = re.compile(r"var\(\s*(--[^\s,()]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_LONGEST_VALUE = 2000
_CASE_MATTERS = ("content", "quotes", "list-style", "counter-")
_WIDE_KEYWORDS = ("inherit", "initial", "unset", "revert", "revert-layer")
_DISPLAY = re.compile(
    r"(?:(?:-webkit-)?(?:none|contents|block|inline|flow|root|flex|grid|box|list-item|table|row|column|cell|group"
    r"|header|footer|caption|ruby|text|math)[ -]?)+"
)
_FONT_SIZE = re.compile(r"[\d.]+[a-z%]+|0|(?:x+-)?(?:small|large)|medium|smaller|larger")
_ALIASES = {
    "text-decoration-line": "text-decoration",
    "-webkit-background-clip": "background-clip",
    "-webkit-text-fill-color": "color",
    "animation-name": "animation",
}


class Cascade:
    def __init__(self, page: turbohtml.Document, rules: list[Rule]) -> None:
        self._matched: dict[tuple[turbohtml.Element, str], list[tuple[_Rank, Declaration]]] = defaultdict(
            list
        )
        for rule in rules:
            selector, part = rule.selector, ""
            if found := _PSEUDO_ELEMENT.search(selector):
                selector, part = selector[: found.start()], f"::{found[1].lower()}"
                selector += "*" if selector[-1:] in " \t\n>+~" else ""
            try:
                (specificity,), elements = css_specificity(selector), page.select(selector)
            except ValueError:
                continue  # A browser also passes over a selector that it does not know.
            ranked = [(_rank(each, rule.layer, specificity), each) for each in rule.declarations]
            for element in elements:
                self._matched[element, part] += ranked

    def declared(
        self, element: turbohtml.Element, part: str, inherited: Variables
    ) -> tuple[dict[str, str], Variables]:
        """The winning values of an element or its pseudo-element, and the variables that it hands down."""
        ranked = self._matched.get((element, part), [])
        if not part and (style := element.attr("style")):
            ranked = ranked + [((each.is_important, True, (), ()), each) for each in declarations_in(style)]
        defaults = default_declarations(element, part)
        own = [each for _, each in sorted(ranked, key=lambda pair: pair[0])]
        variables = {name: value for name, value, _ in own if name.startswith("--")}
        scope = inherited.new_child(variables) if variables else inherited
        declared: dict[str, str] = {}
        for name, value, _ in defaults + own:
            if value == "revert" and name != "all":
                value = next((each.value for each in defaults if each.name == name), "unset")
            if name == "all":
                declared = {each.name: each.value for each in defaults if value.startswith("revert")}
            elif not name.startswith("--"):
                declared |= _longhands(name, _substituted(value, scope) if "var(" in value else value)
        return declared, scope


def _rank(declaration: Declaration, layer: tuple[int, ...], specificity: tuple[int, ...]) -> _Rank:
    """What is in no layer outranks every layer, and importance reverses that order."""
    sign = -1 if declaration.is_important else 1
    return declaration.is_important, False, tuple(sign * each for each in (*layer, math.inf)), specificity


def _substituted(value: str, variables: Variables) -> str:
    """Variables may name one another, even in a circle, so the work is bounded."""
    for _ in range(10):
        value, count = _VARIABLE.subn(lambda found: variables.get(found[1], found[2] or ""), value)
        if not count or len(value) > _LONGEST_VALUE:
            break
    return "unset" if count else value.strip() or "unset"


@lru_cache(maxsize=4096)
def _longhands(name: str, value: str) -> dict[str, str]:
    """A value that is not valid gives nothing, so that an earlier one stands."""
    name = _ALIASES.get(name, name)
    value = value if name.startswith(_CASE_MATTERS) else value.lower()
    parts = [token.serialize() for token in significant(tinycss2.parse_component_value_list(value))]
    if not parts or not (value in _WIDE_KEYWORDS or _is_valid(name, value)):
        return {}
    match name:
        case "margin" | "padding" | "inset":
            top, right, bottom = (parts * 3)[:3]
            sides = {"top": top, "right": right, "bottom": bottom, "left": (parts[3:] or [right])[0]}
            return {f"{name}-{side}".removeprefix("inset-"): size for side, size in sides.items()}
        case "overflow":
            return {"overflow-x": parts[0], "overflow-y": parts[-1]}
        case "font":
            return _font(parts)
        case "background":
            has_image = "url(" in value or "gradient(" in value
            paint = next((part for part in parts if colour(part)), "transparent")
            return {"background-color": paint, "background-image": value if has_image else "none"}
        case "list-style":
            kinds = [
                part for part in parts if part not in ("inside", "outside", "none") and part[:4] != "url("
            ]
            return {"list-style-type": kinds[0] if kinds else "none" if "none" in parts else "disc"}
    return {name: value}


def _is_valid(name: str, value: str) -> bool:
    if name == "display":
        return bool(_DISPLAY.fullmatch(value))
    if name == "visibility":
        return value in ("visible", "hidden", "collapse")
    return name != "opacity" or pixels(value) is not None


def _font(parts: list[str]) -> dict[str, str]:
    if parts[0] in _WIDE_KEYWORDS:
        return dict.fromkeys(("font-size", "font-weight", "font-style", "font-family"), parts[0])
    at = next((index for index, part in enumerate(parts) if _FONT_SIZE.fullmatch(part)), None)
    if at is None:
        return {}
    return {
        "font-style": next((part for part in parts[:at] if part in ("italic", "oblique")), "normal"),
        "font-weight": next((part for part in parts[:at] if part.isdigit() or "bold" in part), "normal"),
        "font-size": parts[at],
        "font-family": " ".join(parts[at + 1 :]),
    }
