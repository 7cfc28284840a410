"""Whether a condition of CSS, such as a media query, holds on a desktop's screen."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator

import tinycss2
from tinycss2.ast import Node

from statutebook.documents.html.values import WINDOW, pixels

_FEATURES = {
    "orientation": "landscape",
    "prefers-color-scheme": "light",
    "prefers-reduced-motion": "no-preference",
    "forced-colors": "none",
    "scripting": "enabled",
    **dict.fromkeys(("hover", "any-hover"), "hover"),
    **dict.fromkeys(("pointer", "any-pointer"), "fine"),
}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}


def fits_the_screen(queries: Iterable[Node]) -> bool:
    return any(_holds(query, _has_feature) for query in between_commas(queries))


def is_supported(condition: Iterable[Node]) -> bool:
    """Pages test for what is new, or for what is peculiar to another browser."""
    return _holds(condition, lambda test: not re.search("-(?:moz|ms|o)-|-webkit-touch", test))


def between_commas(tokens: Iterable[Node]) -> Iterator[list[Node]]:
    part: list[Node] = []
    for token in tokens:
        if token == ",":
            yield part
            part = []
        else:
            part.append(token)
    yield part


def significant(tokens: Iterable[Node]) -> list[Node]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def _holds(tokens: Iterable[Node], test: Callable[[str], bool]) -> bool:
    keywords, results = set(), []
    for token in significant(tokens):
        if token.type == "ident" and token.lower_value in ("not", "and", "or", "only"):
            keywords.add(token.lower_value)
        elif token.type == "ident":
            results.append(token.lower_value in ("all", "screen"))
        elif token.type != "() block":
            results.append(token.type == "function" and test(token.serialize()))
        elif any(inner.type == "() block" for inner in token.content):
            results.append(_holds(token.content, test))
        else:
            results.append(test("".join(tinycss2.serialize(token.content).lower().split())))
    return (any if "or" in keywords else all)(results) != ("not" in keywords)


def _has_feature(test: str) -> bool:
    test = re.sub(r"^max-(?:device-)?(\w+):", r"\1<=", re.sub(r"^min-(?:device-)?(\w+):", r"\1>=", test))
    parts = re.split("([<>]=?|=)", test)
    if len(parts) == 1:
        name, _, value = test.partition(":")
        return _FEATURES.get(name) == value if value else name in ("color", "hover", "pointer", *WINDOW)
    sizes = [WINDOW.get(part) or pixels(part) for part in parts[::2]]
    return all(
        left is not None and right is not None and _COMPARISONS[sign](left, right)
        for left, sign, right in zip(sizes, parts[1::2], sizes[1:], strict=False)
    )
