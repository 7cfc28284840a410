"""The ways in which a document keeps a rule's place, or its old words, and shows that it is repealed."""

from collections.abc import Sequence

from statutebook.documents.lines import Line
from statutebook.rulebooks.vocabulary import is_out_of_force, says_it_was_repealed
from statutebook.text.inline import STRUCK

_LONGEST_NOTE = 60


def is_tombstone(title: str | None, lines: Sequence[Line]) -> bool:
    """It says only "Repealed", or is struck out but for an aside. Any other words replace the struck ones."""
    if not lines:
        return is_out_of_force(title or "")
    note, is_struck = "", False
    for span in (span for line in lines for span in line.text.spans):
        is_struck |= STRUCK in span.style and not note.strip()
        note += "" if STRUCK in span.style else span.text
        if len(note) >= _LONGEST_NOTE:
            return False
    return is_out_of_force(note) or (is_struck and _is_an_aside(note.strip()))


def has_notice_of_repeal(lines: Sequence[Line]) -> bool:
    """Its first line says so of all that follows."""
    return says_it_was_repealed(next((line.shown for line in lines if not line.is_filler), ""))


def _is_an_aside(note: str) -> bool:
    """It is in brackets or follows a dash, and opens with neither a capital nor a figure."""
    is_bracketed = note.startswith(("(", "[")) and note.rstrip(".").endswith((")", "]"))
    is_set_off = is_bracketed or note.startswith(("- ", "–", "—"))
    return not note.strip(".") or (is_set_off and note[1:].lstrip()[:1].islower())
