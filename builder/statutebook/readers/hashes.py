"""Telling a comment from the rest of a sentence that holds a '#'. YAML takes both for comments."""

import re

from statutebook.events.values import keyword

_SENTENCES = {"text", "terms", "rationale", "question", "replace", "through", "with"}
_PHRASES = {"reason", "details", "tie_break", "byline", "coverage"}
"""Fields that often end with no full stop. A single word is whole, and a capital starts a comment."""
_HASH = re.compile(r"(?P<gap>[ \t]+|[ \t]*\n(?P<indent>[ ]*))#(?P<words>.*)")
_NUMBER_OF = re.compile(r" +of (?!course\b|note\b)")
_FINISHED = re.compile(r"""[.!?…。！？؟।][\s"'’”»)\]*_`」』）]*$""")
_LEFT_HANGING = re.compile(
    r"(?i:\b(the|an|its|their|your|each|same|highest|lowest|of|per|by|to|and|or)|[,=+*×]| a| rule| proposal)$"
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
    field, has_several_words = keyword(key), " " in value
    if field[:1].isdigit() and has_several_words:
        field = "text"  # A ruleset in short: each number with its text.
    is_prose = field in _SENTENCES or field in _PHRASES
    goes_on = _NUMBER_OF.match(after["words"]) or _LEFT_HANGING.search(value)
    if goes_on and (is_prose or field == "title" or has_several_words):
        return True
    is_set_apart = len(after["gap"]) > 1 and not is_on_next_line
    if is_set_apart or not is_prose or value in ("~", "null") or _FINISHED.search(value):
        return False
    if not value:
        return _FINISHED.search(after["words"]) is not None
    return field in _SENTENCES or (has_several_words and not after["words"].lstrip()[:1].isupper())
