"""The labelled fields in a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from statutebook.importers.proposals.docket import SIDES
from statutebook.importers.proposals.prose.language import Kind, Language
from statutebook.importers.proposals.prose.lines import LABELLED, Statement
from statutebook.importers.proposals.vocabulary import folded

_DASHED = re.compile(r"(.{1,40}?)\s+[-–—=]{1,2}\s+(.*)|(.{1,20}?)\.{2,}\s*(.*)")
_FURTHER = re.compile(r"\s+(?=([^\W\d][\w ]{1,20}(?:\([^()]*\))?):)")
_BY = re.compile(r"(?i)\W*((?:\w+ )?by) ((?-i:[^a-z]).*?)(?:,.*|\.)?$")
_ON_A_DAY = re.compile(
    r"(?i)^\W*((?:proposed|submitted|moved|called|invoked) by) ([^.:]+?),? on (?=\d|\w+ \d)(.*)"
)
_SENTENCE_OF_BY = re.compile(r"\. ((?:Judged|Seconded) by) ")
_IN_ONE_LINE = (
    "author",
    "seconders",
    "outcome",
    "votes",
    "date",
    "decided",
    "judge",
    "caller",
    "verdict",
    "question",
)


class Field(NamedTuple):
    fact: str | None
    label: str | None
    value: str
    whole: str


def fields_in(
    statement: Statement, language: Language, kind: Kind, words: str | None = None
) -> Iterator[Field]:
    """A line may hold several, as in "Author: Ann | Result: passed". A heading is a label with no value."""
    words = statement.words if words is None else words
    if _BY.match(words):
        words = _SENTENCE_OF_BY.sub(r". \1: ", _ON_A_DAY.sub(r"\1: \2 | date: \3", words))
    cuts = [match for match in _FURTHER.finditer(words) if _is_a_cut(match, language, kind)]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(words)]
    for start, end in zip(starts, ends, strict=True):
        piece = words[start:end]
        yield _field(piece.rstrip(" |·,;—–-") if end < len(words) else piece, statement, language, kind)


def _is_a_cut(match: re.Match[str], language: Language, kind: Kind) -> bool:
    """A bar always parts two fields, and a mere space does before the seconder."""
    before, fact = match.string[: match.start()], language.fact_under(match[1], kind, is_exact=True)
    if not re.search(r"[.;|·,)—–\"”]$|\s-$", before):
        return fact == "seconders" and ":" in before
    is_parted = before.endswith(("|", "·")) and ":" in before and not language.knows(match[1])
    return (
        fact in _IN_ONE_LINE
        or (fact in SIDES and not re.search(r"\w:", before))
        or (is_parted and not fact and _is_of_facts(before, language, kind))
    )


def _is_of_facts(before: str, language: Language, kind: Kind) -> bool:
    return language.fact_under(before.partition(":")[0], kind) not in (None, "votes", *SIDES)


def _field(words: str, statement: Statement, language: Language, kind: Kind) -> Field:
    labelled, dashed = LABELLED.match(words), _DASHED.match(words)
    splits = [[each for each in match.groups() if each is not None] for match in (labelled, dashed) if match]
    if statement.level or (
        len(words.split()) <= 2 and not re.search(r"[.!\d]", words) and not statement.is_item
    ):
        splits += [[words, ""]] * (folded(re.sub(r"\(.*\)|\W", " ", words)) not in language.outcomes)
    if by := _BY.match(words):
        splits.append([by[1], by[2]])
    for label, value in splits:
        if fact := language.fact_under(label, kind):
            return Field("votes" if fact in SIDES else fact, label, words if fact in SIDES else value, words)
    return Field(None, splits[0][0], splits[0][1], words) if labelled else Field(None, None, words, words)
