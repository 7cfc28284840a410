"""Telling a comment from the rest of a sentence that holds a '#'. YAML takes both for comments."""

import re

from statutebook.events.values import keyword

_SENTENCES = {"text", "terms", "rationale", "question", "replace", "through", "with"}
_PHRASES = {"reason", "details", "tie_break", "byline", "coverage", "title", "section"}
"""Fields that seldom end with a full stop, so that the lack of one says nothing."""
_HASH = re.compile(r"(?P<gap>[ \t]+|[ \t]*\n(?P<indent>[ ]*))#(?P<words>.*)")
_NUMBER_OF = re.compile(r"of (?!course\b|note\b)")
_FINISHED = re.compile(r"""[.!?…。！？؟।][\s"'’”»)\]*_`」』）]*$""")
_LEFT_HANGING = re.compile(
    r"(?i:\b(the|an|its|their|your|each|any|same|highest|lowest|largest|smallest|winning|average"
    r"|of|per|by|to|and|or|e\.g\.|i\.e\.)|[,=+*×])$| a$"
)
_AWAITS_A_NUMBER = re.compile(r"(?i)\b(rules?|proposals?|motions?|part|article|section|turn|round)$")
_OPENS_A_REMARK = re.compile(
    r"(?i)[#?!<]|--|\(?(see|cf|check|ask|todo|fixme|note|nb|sic|from|was|added|copied|typo|not sure|maybe)\b"
)


def is_cut_short(key: str, key_column: int, value: str, source: str, end: int) -> bool:
    """Whether the unquoted `value`, which ends at `end` in `source`, goes on after a '#'."""
    after = _HASH.match(source, end)
    if after is None:
        return False
    is_on_next_line = after["indent"] is not None
    if is_on_next_line and (not value or len(after["indent"]) <= key_column):
        return False
    if not is_on_next_line and after["words"][:1].isalnum():
        return True
    field, rest, has_several_words = keyword(key), after["words"].strip(), " " in value
    if field[:1].isdigit() and has_several_words:
        field = "text"  # A ruleset in short: each number with its text.
    is_prose = field in _SENTENCES or field in _PHRASES
    if (is_prose or has_several_words) and _reads_on(value, rest):
        return True
    is_set_apart = len(after["gap"]) > 1 and not is_on_next_line
    if is_set_apart or not is_prose or value in ("~", "null") or _FINISHED.search(value):
        return False
    has_the_full_stop, has_a_capital = _FINISHED.search(rest, 1) is not None, rest[:1].isupper()
    if not value:
        return has_the_full_stop
    if _OPENS_A_REMARK.match(rest) and (has_a_capital or not has_the_full_stop):
        return False
    if field in _SENTENCES:
        return has_the_full_stop or not has_a_capital
    return has_the_full_stop and has_several_words and not has_a_capital


def _reads_on(value: str, rest: str) -> bool:
    """The words on one side of the '#' make no sense without those on the other."""
    is_numbered = rest[:1].isdigit() and _AWAITS_A_NUMBER.search(value)
    return bool(is_numbered or _NUMBER_OF.match(rest) or _LEFT_HANGING.search(value))
