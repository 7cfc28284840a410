"""Finding references to rules in a text, and what cites each rule."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from statutebook.record import Record, Rule

_NUMBER = r"\[?(?P<number>[A-Z]{0,2}[0-9][0-9A-Za-z]*(?:[.-][0-9]+){0,5})\]?(?P<clauses>(?: ?\([0-9A-Za-z]{1,4}\))*)"
_FIRST = re.compile(rf"(?P<word>[Rr]ules?|RULES?|§§?)[ \xa0‑-]?(?:#|[Nn]o\. ?)?{_NUMBER}")
_NEXT = re.compile(rf"(?P<joint>,? (?:and/or|and|or|&|to|through) |, ?| ?[-–/] ?){_NUMBER}")
_QUANTITY = re.compile(r"%|[ -](?:point|percent|turn|vote|player|time|day|circuit|round|rule|word)s?\b")
_DIGITS = re.compile(r"[0-9]+")
_CLAUSE = re.compile(r"\w+")


class Citation(NamedTuple):
    start: int
    end: int
    number: str
    clause: tuple[str, ...] = ()
    clause_end: int = 0


def find_citations(text: str, numbers: Container[str]) -> Iterator[Citation]:
    """`numbers` are those that the game's rules ever had. They settle whether "1-2" is one rule or two."""
    if "ule" not in text and "§" not in text and "ULE" not in text:
        return  # Most texts cite nothing, and this is far quicker than the pattern.
    for first in _FIRST.finditer(text):
        if first["word"][0] != "§" and text[first.start() - 1 : first.start()].isalpha():
            continue
        if not _is_number(first["number"], numbers):
            continue
        citation = _citation(first, first.start(), numbers)
        if citation.number not in numbers and _QUANTITY.match(text, citation.end):
            continue
        yield citation
        is_plural, width = first["word"][-1] in "sS" or first["word"] == "§§", len(citation.number)
        while following := _NEXT.match(text, max(citation.end, citation.clause_end)):
            if not _is_number(following["number"], numbers):
                break
            citation = _citation(following, following.end("joint"), numbers)
            if _QUANTITY.match(text, citation.end):
                break
            if is_plural and citation.number not in numbers and len(citation.number) != width:
                break
            # After a lone "rule", as in "amend rule 208 to 101", only a listed rule is another rule.
            if not is_plural and (
                citation.number not in numbers or following["joint"].strip() in ("to", "-", "–")
            ):
                break
            yield citation


def _is_number(written: str, numbers: Container[str]) -> bool:
    return written[0].isdigit() or written in numbers


def _citation(match: re.Match[str], start: int, numbers: Container[str]) -> Citation:
    written = match["number"]
    if written in numbers or written.isdecimal():
        clause = tuple(_CLAUSE.findall(match["clauses"].lower()))
        return Citation(start, match.start("clauses"), written, clause, match.end())
    # "204b", "4.1" and "101-116" begin with a rule's number.
    digits = _DIGITS.findall(written)[0]
    rest = written[len(digits) :]
    clause = () if rest[0] == "-" else tuple(_CLAUSE.findall(rest.lower()))
    end = match.start("number") + len(digits)
    return Citation(start, end, digits, clause, match.end("number") if clause else end)


def rule_numbers(record: Record) -> frozenset[str]:
    return frozenset(entry.state.number for entry in record.entries)


def citing_rules(record: Record) -> dict[Rule, list[Rule]]:
    """For each rule, the other rules whose latest wording cites it."""
    numbers, now = rule_numbers(record), len(record.game.events)
    citing: dict[Rule, list[Rule]] = {}
    for rule in record.rules:
        cited = (
            record.rule_numbered(each.number, now) for each in find_citations(rule.state.text or "", numbers)
        )
        for target in dict.fromkeys(entry.rule for entry in cited if entry and entry.rule is not rule):
            citing.setdefault(target, []).append(rule)
    return citing
