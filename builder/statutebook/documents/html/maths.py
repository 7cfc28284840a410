"""MathML as readable text."""

import re

from statutebook.documents.html.boxes import Box
from statutebook.documents.model import Span, Text
from statutebook.text.inline import LOWERED, RAISED

_SCRIPTS = {
    **dict.fromkeys(("msup", "mover"), RAISED),
    **dict.fromkeys(("msub", "munder"), LOWERED),
    **dict.fromkeys(("msubsup", "munderover"), LOWERED + RAISED),
}
_BETWEEN = {"mtable": "; ", "mtr": ", "}
_INFIX = frozenset("+-−±×÷·⋅=≠<>≤≥≈")
_INVISIBLE = dict.fromkeys(range(0x2061, 0x2065))
_ONE_TERM = re.compile(r"[\d.,]+|[^\W\d]+|.?|\([^()]*\)")


def equation(box: Box) -> list[Span]:
    return list(Text.of(_spans(box)).spans)


def _spans(box: Box) -> list[Span]:
    if box.tag in ("mi", "mn", "mo", "ms", "mtext", "mspace") or not box.inner:
        text = " ".join(box.text.translate(_INVISIBLE).split())
        return [Span(f" {text} " if box.tag in ("mtext", "mspace") else text)]
    parts = [_spans(child) for child in box.inner]
    match box.tag, parts:
        case "mfrac", [above, below]:
            return [*_term(above), Span("/"), *_term(below)]
        case "mroot", [base, degree]:
            return [*_shifted(degree, RAISED), Span("√"), *_term(base)]
        case tag, [base, *scripts] if tag in _SCRIPTS:
            pairs = zip(scripts, _SCRIPTS[tag], strict=False)
            return [*_term(base), *(span for script, letter in pairs for span in _shifted(script, letter))]
        case "semantics" | "maction", [first, *_]:
            return first
        case "msqrt", _:
            return [Span("√"), *_term(_row(box, parts))]
        case "mfenced", _:
            opening, closing = box.element.attr("open"), box.element.attr("close")
            return [Span(opening or "("), *_row(box, parts, ", "), Span(closing or ")")]
    return _row(box, parts, _BETWEEN.get(box.tag, ""))


def _row(box: Box, parts: list[list[Span]], between: str = "") -> list[Span]:
    """A space parts a fraction from a term beside it, or one and a half would be read as 11/2."""
    spans: list[Span] = []
    children = box.inner
    for index, (child, part) in enumerate(zip(children, parts, strict=True)):
        pair = {child.tag, children[index - 1].tag}
        if index:
            spans.append(Span(between or (" " if "mfrac" in pair and "mo" not in pair else "")))
        is_infix = (
            index and child.tag == "mo" and part[0].text in _INFIX and children[index - 1].text not in _INFIX
        )
        spans += [Span(f" {part[0].text} ")] if is_infix else part
    return spans


def _term(spans: list[Span]) -> list[Span]:
    level = "".join(span.text for span in spans if not span.style).strip()
    return spans if _ONE_TERM.fullmatch(level) else [Span("("), *spans, Span(")")]


def _shifted(spans: list[Span], letter: str) -> list[Span]:
    """A line has only one level above it and one below, so a script of a script is spelt out."""
    marks = {"": "{}", RAISED: "^({})", LOWERED: "_({})"}
    return [Span(marks[span.style].format(span.text), letter) for span in Text.of(spans).spans]
