"""Equations as readable text, from Word's own markup and from MathML."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from xml.etree.ElementTree import Element

from statutebook.documents.model import Span, Text
from statutebook.documents.wordprocessing.flow import joined
from statutebook.documents.wordprocessing.packages import child
from statutebook.text.inline import LOWERED, RAISED

Spans = list[Span]
_OPERATORS = "+-−±×÷=≠≈<>≤≥"
_OPENING, _CLOSING = "([{⌊⌈", ")]}⌋⌉,"
_ONE_TERM = re.compile(r"[\d.,]*|[^\W\d]+|.|\([^()]*\)")
_SPACE = Span(" ")


def word_equation(equation: Element, shown: Callable[[Element], Spans | None]) -> Spans:
    """`shown` reads a run, or anything that is hidden. For other elements it returns None."""

    def read(element: Element) -> Spans:
        if (spans := shown(element)) is not None:
            return spans
        parts = [(each.tag, read(each)) for each in element if not each.tag.endswith("Pr")]
        if not any(spans for _, spans in parts):
            return []
        return _word_structure(element, parts)

    return _spaced(read(equation))


def _word_structure(element: Element, parts: list[tuple[str, Spans]]) -> Spans:
    def setting(name: str, otherwise: str) -> str:
        return child(element, f"{element.tag}Pr/{name}").get("val", otherwise)

    def part(name: str) -> Spans:
        return next((spans for tag, spans in parts if tag == name), [])

    every, base = [spans for _, spans in parts], part("e")
    structures: dict[str, Callable[[], Spans]] = {
        "f": lambda: _fraction(part("num"), part("den"), has_bar=setting("type", "") != "noBar"),
        **dict.fromkeys(("sSub", "sSup", "sSubSup"), lambda: _scripted(base, part("sub"), part("sup"))),
        "sPre": lambda: _scripted([], part("sub"), part("sup")) + base,
        "limLow": lambda: _scripted(base, part("lim"), []),
        "limUpp": lambda: _scripted(base, [], part("lim")),
        "rad": lambda: _root(base, part("deg")),
        "nary": lambda: [*_scripted([Span(setting("chr", "∫"))], part("sub"), part("sup")), _SPACE, *base],
        "d": lambda: _fenced(setting("begChr", "("), every, setting("sepChr", "|"), setting("endChr", ")")),
        "func": lambda: _strung(every, "" if _shown(base).startswith("(") else " "),
        "acc": lambda: [*_grouped(base), Span(setting("chr", "\u0302"))],
        "bar": lambda: [*_grouped(base), Span("\u0305" if setting("pos", "") == "top" else "\u0332")],
        **dict.fromkeys(("m", "eqArr"), lambda: _strung(every, "; ")),
        "mr": lambda: _strung(every, ", "),
    }
    return structures.get(element.tag, lambda: _strung(every, ""))()


def mathml_equation(equation: Element) -> Spans:
    return _spaced(_mathml(equation))


def _mathml(element: Element) -> Spans:
    if element.tag in ("annotation", "annotation-xml", "mphantom"):
        return []
    if element.tag in ("mi", "mn", "mo", "mtext", "ms", "mspace"):
        text = element.text or " "
        return [_SPACE, Span(text), _SPACE] if len(text) > 1 and text[0].isalpha() else [Span(text)]
    every = [_mathml(each) for each in element]
    first, second, third = (every[at] if at < len(every) else [] for at in range(3))
    structures: dict[str, Callable[[], Spans]] = {
        "mfrac": lambda: _fraction(first, second, has_bar=element.get("linethickness") != "0"),
        **dict.fromkeys(("msub", "munder"), lambda: _scripted(first, second, [])),
        **dict.fromkeys(("msup", "mover"), lambda: _scripted(first, [], second)),
        **dict.fromkeys(("msubsup", "munderover"), lambda: _scripted(first, second, third)),
        "msqrt": lambda: _root(_strung(every, ""), []),
        "mroot": lambda: _root(first, second),
        "mfenced": lambda: _fenced(element.get("open", "("), every, ", ", element.get("close", ")")),
        "mtable": lambda: _strung(every, "; "),
        "mtr": lambda: _strung(every, ", "),
    }
    return structures.get(element.tag, lambda: _strung(every, ""))()


def set_after(before: Spans, equation: Spans) -> Spans:
    """A space keeps a typed 1 and the fraction 1/2 from being read as 11/2."""
    last = next((span.text[-1] for span in reversed(before) if span.text), "")
    return [_SPACE, *equation] if last.isdigit() and _shown(equation)[:1].isdigit() else equation


def _shown(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def _strung(parts: Iterable[Spans], separator: str) -> Spans:
    return [span for part in parts if part for span in (Span(separator), *part)][1:]


def _fenced(opening: str, parts: Iterable[Spans], separator: str, closing: str) -> Spans:
    return [Span(opening), *_strung(parts, separator), Span(closing)]


def _grouped(spans: Spans) -> Spans:
    """Adds the brackets that a line of text needs where the drawing needed none."""
    trimmed = list(Text.of(spans).spans)
    on_the_line = _shown(span for span in trimmed if not _is_script(span))
    return trimmed if _ONE_TERM.fullmatch(on_the_line) else _fenced("(", [trimmed], "", ")")


def _is_script(span: Span) -> bool:
    return RAISED in span.style or LOWERED in span.style


def _fraction(above: Spans, below: Spans, has_bar: bool) -> Spans:
    if not has_bar:
        return _strung([above, below], "; ")
    return [_SPACE, *_grouped(above), Span("/"), *_grouped(below), _SPACE]


def _scripted(base: Spans, below: Spans, above: Spans) -> Spans:
    spans = _grouped(base)
    for script, style, sign in ((below, LOWERED, "_"), (above, RAISED, "^")):
        if any(map(_is_script, script)):
            spans += _fenced(f"{sign}(", [script], "", ")")
        else:
            spans += [
                each._replace(style="".join(sorted(each.style + style))) for each in Text.of(script).spans
            ]
    return spans


def _root(base: Spans, degree: Spans) -> Spans:
    return [*_scripted([], [], degree), Span("√"), *_grouped(base), _SPACE]


def _spaced(spans: Spans) -> Spans:
    """Sets a space on each side of an operator that has two operands, as the programs do, and none within brackets."""
    spaced: Spans = []
    last, wants_space = "", False
    for span in spans:
        if span.note or span.unread:
            spaced.append(span)
            continue
        for character in span.text:
            if character.isspace():
                wants_space = True
            elif unicodedata.category(character) != "Cf":
                is_binary = (
                    character in _OPERATORS and last not in _OPERATORS + _OPENING and not _is_script(span)
                )
                if (wants_space or is_binary) and last not in _OPENING and character not in _CLOSING:
                    spaced.append(span._replace(text=" "))
                spaced.append(span._replace(text=character))
                last, wants_space = character, is_binary
    return list(Text.of(joined(spaced)).spans)
