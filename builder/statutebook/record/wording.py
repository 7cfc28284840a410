"""Applying "replace this with that" to a rule's text."""

import re
import unicodedata

from statutebook.events import Wording
from statutebook.problems import quoted
from statutebook.record.mistakes import Impossible


def reworded(wording: Wording, current: str | None) -> str | None:
    if wording.replace is None:
        return wording.text
    if current is None:
        raise Impossible("there is no known wording in which to replace", "give the whole 'text'")
    current = unicodedata.normalize("NFC", current)
    start, end = _only_place(wording.replace, current, 0)
    if wording.through:
        _, end = _only_place(wording.through, current, end)
    before, after = current[:start], current[end:]
    if wording.with_:
        return before + wording.with_ + after
    return _close_gap(before, after)


def _only_place(words: str, text: str, offset: int) -> tuple[int, int]:
    pattern = r"\s+".join(map(re.escape, unicodedata.normalize("NFC", words).split()))
    # "10" does not match in "100", but scripts without spaces match anywhere.
    edge = "[0-9A-Za-zÀ-ɏͰ-ԯ]"
    whole = rf"(?:(?<!{edge})|(?!{edge}))(?=({pattern})(?:(?<!{edge})|(?!{edge})))"
    places = [match.span(1) for match in re.compile(whole).finditer(text, offset)]
    if not places:
        raise Impossible(
            f"{quoted(words)} is nowhere in the rule", "quote whole words, as they stand at this point"
        )
    if len(places) > 1:
        raise Impossible(f"{quoted(words)} is in {len(places)} places in the rule", "quote more words")
    return places[0]


def _close_gap(before: str, after: str) -> str:
    """Join what is left on either side of struck words, keeping the wider of the two gaps."""
    head, tail = before.rstrip(), after.lstrip()
    gaps = (before[len(head) :], after[: len(after) - len(tail)])
    if not head or not tail or tail[0] in ".,;:!?)":
        return head + tail
    return head + max(gaps, key=lambda gap: (gap.count("\n"), len(gap))) + tail
