"""What one passage says of its case."""

import re

from statutebook.documents.lines import BLANK, Line
from statutebook.importers.proposals.prose.fields import Field, fields_in
from statutebook.importers.proposals.prose.language import Language
from statutebook.importers.proposals.prose.lines import Statement
from statutebook.importers.proposals.prose.outcomes import sure_part
from statutebook.importers.proposals.prose.passages import Passage
from statutebook.importers.proposals.prose.told import Told

_PLAIN_FACTS = ("number", "judge", "caller", "date", "decided")
_IN_CAPITALS = re.compile(r"\W*([^\W\da-z]{2,}(?: [^\W\da-z]{2,}){0,2})(?=\s*(?:$|[.,;:(—–-]))")
_LAST_IN_CAPITALS = re.compile(r"(?:^|\s*[—–(:-]\s*)(TRUE|FALSE|[A-Z]{5,}(?: [A-Z]{2,})?)\)?$")
_CALLER = re.compile(r"(?i)\(?(?:(?:called |invoked )?by )?([^\s():—–]+)\)?[\s:—–-]*")
_A_FEW_WORDS = 8
_I_JUDGE = re.compile(
    r"\bI (?:hereby )?(?:judge|find|rule)\b[^.\n]{0,60}? \**(?!CFJ)([A-Z]{3,}(?: [A-Z]{3,})?)\**\s*(?:$|[.,;:\n])"
)
_APPEAL = re.compile(r"(?i)\W*(?:on )?appeal\b")
_NOT_YET = re.compile(r"(?i)\W*(?:pending|open|tbd|none|unjudged|undecided(?! \w))?\W*")


def read_case(passage: Passage, language: Language) -> Told:
    """What has no label of its own is kept as a part of the case's file."""
    told, kept = Told(), list[Line]()
    told.notes.append(("", kept))
    for index, statement in enumerate(passage.statements):
        if statement.level and "verdict" in told.facts and _APPEAL.match(statement.words):
            told.appeal = read_case(Passage("case", None, passage.statements[index + 1 :]), language)
            break
        if (
            "verdict" not in told.facts
            and not statement.is_quoted
            and (word := spoken_verdict(statement.words))
        ):
            told.facts["verdict"], kept = word, told.texts.setdefault("text", [])
        opening = passage.openings.get(statement)
        words = opening.rest.lstrip(" :.—–-") if opening else statement.words
        for facts in statement.matches:
            told.facts |= {fact: value for fact, value in facts.items() if fact}
        if (
            statement.is_quoted
            or statement.is_divider
            or (statement.is_set_in and passage.is_whole_file and any(told.texts.values()))
        ):
            kept += statement.lines
        elif words and not statement.matches:
            for field in fields_in(statement, language, "case", words):
                if opening and not field.fact:
                    _head(field.whole, statement, language, told)
                else:
                    kept = _field(field, statement, told, kept)
    return told


def spoken_verdict(text: str) -> str | None:
    """Returns the word in "I judge this TRUE"."""
    spoken = _I_JUDGE.search(sure_part(text))
    return spoken[1] if spoken else None


def _head(words: str, statement: Statement, language: Language, told: Told) -> None:
    """The opening may name the caller, and end in the verdict, as in "Case 3 by Ann — FALSE"."""
    if (caller := _CALLER.match(words)) and language.knows(caller[1]):
        told.facts["caller"], words = caller[1], words[caller.end() :]
    if verdict := _LAST_IN_CAPITALS.search(words):
        told.facts["verdict"], words = verdict[1], words[: verdict.start()]
    if words:
        told.texts["about"] = [statement.part(words)]


def _field(field: Field, statement: Statement, told: Told, kept: list[Line]) -> list[Line]:
    """Returns the text to which the next lines belong."""
    fact, label, value, whole = field
    own = statement.lines if statement.is_a_record else [statement.part(value)] * bool(value)
    if fact == "ignore":
        return []
    if fact in _PLAIN_FACTS and value and fact not in told.facts:
        told.facts[fact] = value
    elif fact == "verdict" and value and "verdict" not in told.facts:
        return _verdict(value, own, told)
    elif fact in ("question", "verdict", "text"):
        kept = told.texts.setdefault("question" if fact == "question" else "text", [])
        kept += [BLANK, *own]
    elif (label and not value) or (statement.level and told.facts):
        told.notes.append((label or whole, kept := []))
    elif statement.cells is None:
        kept = told.notes[-1][1] if statement.is_item and label else kept
        kept += statement.lines if whole == statement.words else [statement.part(whole)]
    return kept


def _verdict(value: str, lines: list[Line], told: Told) -> list[Line]:
    """A verdict is a few words. In a longer answer only one in capitals at its start is taken for it."""
    is_short = len(value.split()) <= _A_FEW_WORDS and not re.search(r"[.—] ", value)
    if _NOT_YET.fullmatch(value):
        return told.notes[-1][1]
    if word := _IN_CAPITALS.match(value):
        told.facts["verdict"] = word[1]
    elif is_short:
        told.facts["verdict"] = value.rstrip(".")
    kept = told.texts.setdefault("text", [])
    if told.facts.get("verdict") != value.strip(" ."):
        kept += lines
    return kept
