"""Which fields of a list of entries hold a rule's number, its title and its text."""

import re
from collections.abc import Mapping, Sequence

from statutebook.rulebooks.captions import Caption, heading_caption, with_mark
from statutebook.rulebooks.habits import most
from statutebook.rulebooks.vocabulary import RULE_WORDS, TITLE_FIELD

NUMBER = ("id", "number", "rule", "num", "tag", "slug")
TITLE = ("name", "title", "summary", "heading")
TEXT = ("text", "content", "body", "wording", "description")
_NUMBER_FIELD = re.compile(r"(?:rule[_ ]?)?(?:id|#|n[orº°]?|n[uú]m(?:m?er|éro|ero|ber)?)\.?")

Fields = Mapping[str, Sequence[str]]
"""In their order, each with a value for every entry."""


def usual_names(fields: Fields) -> dict[str, str]:
    """Returns a usual name for each field that stands in for one."""
    names: dict[str, str] = {}
    if fields.keys().isdisjoint(TEXT):
        if not (text := _text(fields)):
            return {}
        names = _standing(fields) | {text: "text"}
    elif fields.keys() & TEXT == {"description"} and (text := _text(fields)) in RULE_WORDS:
        # Of a rule and its description, the shorter is only a title or a remark.
        is_longer = sum(map(len, fields[text])) > sum(map(len, fields["description"]))
        names = {text: "text"} if is_longer else {}
    numbers = (name for name in fields if _NUMBER_FIELD.fullmatch(name) and _are_numbers(fields[name]))
    if (fields.keys() - names.keys()).isdisjoint(NUMBER) and (number := next(numbers, None)):
        names[number] = "id"
    if fields.keys().isdisjoint(TITLE) and (title := next(filter(TITLE_FIELD.fullmatch, fields), None)):
        names[title] = "title"
    return names


def _text(fields: Fields) -> str | None:
    """The only one that holds sentences. Of several, only its name can tell the law from a remark on it."""
    prose = [
        name
        for name, values in fields.items()
        if name not in TITLE and most(each.rstrip().endswith((".", "。")) for each in values)
    ]
    named = [name for name in prose if name in RULE_WORDS or "text" in name] if prose[1:] else prose
    return named[0] if len(named) == 1 else None


def _standing(fields: Fields) -> dict[str, str]:
    """A word such as "Immutable" or "Repealed" says the same in a field of any name."""
    names: dict[str, str] = {}
    for name, values in fields.items():
        marks = list(filter(None, (with_mark(Caption(), each) for each in values)))
        if marks and not TITLE_FIELD.fullmatch(name):
            usual = "mutability" if all(each.in_force for each in marks) else "status"
            names |= {} if usual in (*fields, *names.values()) else {name: usual}
    return names


def _are_numbers(values: Sequence[str]) -> bool:
    return most(each.number and not each.title for each in map(heading_caption, values))
