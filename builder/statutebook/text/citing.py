"""Finding the citations in a text: "rule 101(a)", "§§ 5–7", "R101", "paragraph (b)"."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from statutebook.text.scripts import is_latin

_CLAUSES = r"(?: ?\([0-9A-Za-z]{1,4}\))"
_NUMBER = (
    r"\[?(?P<number>(?:[A-Z]{0,2}[0-9][0-9A-Za-z]{0,15}|[IVXL]+\b)(?:[.-][0-9]{1,9}){0,5})\]?"
    rf"(?P<clauses>{_CLAUSES}*)"
)
_JOINT = r"(?P<joint>,? (?:and/or|and|or|&|to|through) |, ?| ?[-–/] ?)"
_NEXT = re.compile(_JOINT + _NUMBER)
_SIBLING = re.compile(rf"{_JOINT}(?=\()(?P<clauses>{_CLAUSES}+)")
_PART = r"\b(?i:(?:sub-?)?(?:paragraph|clause|section)s?|items?|parts?)"
_OWN_CLAUSE = re.compile(rf"{_PART} (?P<clauses>(?:[0-9]{{1,2}}\b|(?=\()){_CLAUSES}*)(?<! )")
_CLAUSE_BEFORE = re.compile(rf"{_OWN_CLAUSE.pattern} of $")
_BY_NAME = re.compile(r"[§%](?<![0-9]%)([^\W\d]\w*(?:-\w+)*)")
_SECTION_AFTER = re.compile(r",? (?i:sections?|§§?) ?([0-9]+)")
_QUANTITY = re.compile(r"%|[ -](?:point|percent|turn|vote|player|time|day|circuit|round|rule|word)s?\b")
_PINPOINT = re.compile(r"(?:,? (?:[A-Z]\w+\.?|\w+\.) \(?(?:[0-9]+[a-z]?|[A-Za-z])\b\)?| [IVX]+\b| ff?\b\.?)*")
"""Such as "Abs. 2" or ", Section C", which stands between a citation and the name of its document."""
_SHORT_NAME = re.compile(r" [A-Z][A-Za-z]*[A-Z]\b")
_GENITIVE = re.compile(r"\.? (?:d[aeou]s?|del|dell[ao]|der|van)(?: [\w'’]+){1,3}")
_DOCUMENT_AFTER = re.compile(r" of (?:the )?(?!this\b)([A-Z][\w-]*)(?:['’]s (?=[A-Z])|(?![\w'’]))")
_DOCUMENT_BEFORE = re.compile(r"\b(?:Act|Code|Federal|U\.S\.C\.|C\.?F\.?R\.?)(?: [0-9]{4})?,? $")
_OUR_NAMES = frozenset(("rule", "rules", "ruleset", "initial", "nomic", "game", "statute", "current", "turn"))
_RANGE_JOINTS = ("to", "through", "-", "–")
_CUES = tuple(map(re.compile, (r"ules?(?! [a-mo-z])(?![.,;])", r"R(?:ULE|\.? ?[0-9])", r"r\. ?[0-9]")))
"""Most texts cite nothing, and a search for a fixed beginning tells that far sooner than the whole pattern."""
_DIGITS = re.compile(r"[0-9]+")
_CLAUSE = re.compile(r"\w+")


class CitingStyle(NamedTuple):
    """How one game's players cite."""

    rule_words: tuple[str, ...] = ()
    """Their words for "rule", besides that one."""
    own_names: tuple[str, ...] = ()
    """In lower case, the words of the game's title and its sections' names: "of the Charter" may mean its own."""


class Citation(NamedTuple):
    start: int
    end: int
    """Where the rule's number ends."""
    number: str
    """Empty for a clause of the text itself."""
    clause: tuple[str, ...] = ()
    clause_end: int = 0
    range_from: str | None = None
    """The number at which a range that ends here began."""


def find_citations(text: str, numbers: Container[str], style: CitingStyle) -> Iterator[Citation]:
    """`numbers` are those that the game's rules ever had. They settle whether "1-2" is one rule or two."""
    if "%" in text or "§" in text:
        named = _BY_NAME.finditer(text)
        yield from (
            Citation(*each.span(), each[1], (), each.end())
            for each in named
            if each[1].islower() and each[1] in numbers
        )
    if not (style.rule_words or "§" in text or any(cue.search(text) for cue in _CUES)):
        return
    done = 0
    for first in _opening(style.rule_words).finditer(text):
        if first.start() >= done and (citations := list(_series(text, first, numbers, style))):
            done = max(citations[-1].end, citations[-1].clause_end)
            if not _is_another_document(text, first, done, style):
                yield from citations


def find_own_clauses(text: str) -> Iterator[Citation]:
    """Such as "paragraph (a)", unless it goes on to say of what."""
    for match in _OWN_CLAUSE.finditer(text):
        first = Citation(match.start(), match.start(), "", _path(match["clauses"]), match.end())
        citations = [first, *_siblings(text, first)]
        if not re.match(r" of (?!this )", text[citations[-1].clause_end :][:9]):
            yield from citations


@lru_cache(maxsize=16)
def _opening(rule_words: tuple[str, ...]) -> re.Pattern[str]:
    """It starts with a class of first letters, which lets the search skip other text quickly."""
    words = sorted(rule_words, key=len, reverse=True)
    initials = re.escape("".join(word[0].lower() + word[0].upper() for word in words))
    own = "".join(f"|(?i:(?<={re.escape(word[0])}){re.escape(word[1:])}(?:e?[sn])?)" for word in words)
    return re.compile(
        rf"(?P<word>[Rr§{initials}](?:(?P<plain>(?<=[Rr])ules?|(?<=R)ULES?|(?<=§)§?){own}"
        rf"|(?<=[Rr])r?\.|(?<=R)(?=[0-9])))[ \xa0‑-]?(?:#|[Nn]o\. ?)?{_NUMBER}"
    )


def _is_any_laws_word(first: re.Match[str], style: CitingStyle) -> bool:
    """Bylaws cite the law of the land by the same word or sign as their own articles."""
    return first["word"].casefold().startswith(tuple(map(str.casefold, style.rule_words)))


def _series(
    text: str, first: re.Match[str], numbers: Container[str], style: CitingStyle
) -> Iterator[Citation]:
    """The citation that `first` opens, and those that are listed after it."""
    word, before = first["word"], text[first.start() - 1 : first.start()]
    is_within_word = word[0] != "§" and before.isalnum() and (before.isascii() or is_latin(before))
    if is_within_word or not _is_number(first["number"], numbers):
        return
    citation = _citation(first, first.start(), numbers)
    is_surely_ours = first["plain"] and not _is_any_laws_word(first, style)
    if citation.number not in numbers and (not is_surely_ours or _QUANTITY.match(text, citation.end)):
        return
    if len(word) == 1 and word != "§" and len(citation.number) < 3:
        return  # "R2" is more often a round.
    citation = _with_named_part(text, citation, numbers)
    is_plural = word[-1] in "sS" or word in ("§§", "rr.")
    while True:
        for each in (citation, *_siblings(text, citation)):
            yield each
        following = _NEXT.match(text, max(each.end, each.clause_end))
        if not (following and _is_number(following["number"], numbers)):
            return
        previous, citation = citation.number, _citation(following, following.end("joint"), numbers)
        joint = following["joint"].strip()
        if _QUANTITY.match(text, citation.end) or not _continues(
            previous, citation, joint, is_plural, numbers
        ):
            return
        if joint in _RANGE_JOINTS:
            citation = citation._replace(range_from=previous)


def _continues(
    previous: str, citation: Citation, joint: str, is_plural: bool, numbers: Container[str]
) -> bool:
    if is_plural:
        return citation.number in numbers or len(citation.number) == len(previous)
    # After a lone "rule", as in "amend rule 208 to 101", only a listed rule is another rule.
    return citation.number in numbers and joint not in ("to", "-", "–")


def _is_number(written: str, numbers: Container[str]) -> bool:
    return written[0].isdigit() or written in numbers


def _citation(match: re.Match[str], start: int, numbers: Container[str]) -> Citation:
    written = match["number"]
    if written in numbers or written.isdecimal():
        return Citation(start, match.start("clauses"), written, _path(match["clauses"]), match.end())
    # "204b", "4.1" and "101-116" begin with a rule's number.
    head, dash, _ = written.partition("-")
    number = head if dash and head in numbers else _DIGITS.findall(written)[0]
    clause = () if written[len(number)] == "-" else _path(written[len(number) :])
    end = match.start("number") + len(number)
    return Citation(start, end, number, clause, match.end("number") if clause else end)


def _with_named_part(text: str, citation: Citation, numbers: Container[str]) -> Citation:
    """Takes in the part of "Article IV, Section 2" and of "paragraph (a) of rule 101"."""
    if citation.clause:
        return citation
    if (section := _SECTION_AFTER.match(text, citation.end)) and (
        number := f"{citation.number}.{section[1]}"
    ) in numbers:
        return Citation(citation.start, section.end(), number, (), section.end())
    start = citation.start
    if text.endswith(" of ", 0, start) and (part := _CLAUSE_BEFORE.search(text, max(start - 40, 0), start)):
        return citation._replace(clause=_path(part["clauses"]))
    return citation


def _siblings(text: str, citation: Citation) -> Iterator[Citation]:
    """In "101(1)(a) or (2)", the (2) stands for the last part of its own kind."""
    while citation.clause and (match := _SIBLING.match(text, citation.clause_end)):
        tail, kinds = _path(match["clauses"]), [_kind(part) for part in citation.clause]
        alike = [place for place, kind in enumerate(kinds) if kind == _kind(tail[0])] or [len(kinds) - 1]
        start = match.start("clauses")
        citation = Citation(start, start, citation.number, citation.clause[: alike[-1]] + tail, match.end())
        yield citation


def _kind(part: str) -> str:
    return "number" if part[0].isdigit() else "letter" if part.strip("ivx") else "numeral"


def _path(clauses: str) -> tuple[str, ...]:
    return tuple(_CLAUSE.findall(clauses.lower())) if clauses else ()


def _is_another_document(text: str, first: re.Match[str], end: int, style: CitingStyle) -> bool:
    """In doubt it is, since a link to the wrong rule is worse than none."""
    if _is_any_laws_word(first, style) and (pinpoint := _PINPOINT.match(text, end)):
        end = pinpoint.end()
        if name := _SHORT_NAME.match(text, end) or _GENITIVE.match(text, end):
            # A title has small words too, such as "de", which name nothing.
            return not any(len(word) > 4 and word in style.own_names for word in name[0].lower().split())
    if named := _DOCUMENT_AFTER.match(text, end):
        return named[1].lower() not in _OUR_NAMES and named[1].lower() not in style.own_names
    before = text[max(first.start() - 16, 0) : first.start()]
    return not before.islower() and bool(_DOCUMENT_BEFORE.search(before))
