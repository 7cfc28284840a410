"""The words by which a document counts its parts, such as "Article" or "Článek". They are known by their counts."""

from collections.abc import Sequence
from itertools import pairwise

from statutebook.documents.lines import BLANK, Line
from statutebook.rulebooks.captions import spelt_out, word_and_number
from statutebook.rulebooks.numerals import ordinal
from statutebook.rulebooks.outlining.headings import stands_out, without_bullet

_MANY = 8


def counting_words(lines: Sequence[Line]) -> tuple[str, ...]:
    written = [line for line in lines if not line.is_filler]
    begins = (above.is_filler for above, line in pairwise([BLANK, *lines]) if not line.is_filler)
    first = {index for index, is_first in enumerate(begins) if is_first}
    uses: dict[str, dict[int, str]] = {}
    for index, line in enumerate(written):
        may_open = line.kind in ("heading", "text") and not line.is_quoted
        # A small letter shows that a line goes on from the one before, unless it begins a paragraph.
        shown = line.shown[:1].upper() + line.shown[1:] if line.heading or index in first else line.shown
        shown = without_bullet(shown)
        if may_open and (found := word_and_number(shown) or spelt_out(shown)):
            uses.setdefault(found[0], {})[index] = found[1]
    return tuple(
        word
        for word, numbers in uses.items()
        if _is_a_count(word, list(numbers.values())) and _divides(list(numbers), written)
    )


def _is_a_count(word: str, numbers: list[str]) -> bool:
    """The numbers mostly rise or begin again, and somewhere one follows another."""
    if word.endswith(" …"):
        # Their values are not known, so there must be many, and hardly any may come twice.
        return len(set(numbers)) >= max(_MANY, len(numbers) * 0.9)
    if word.startswith("1 ") and ordinal(numbers[0]) != (1,):
        return False  # Two parts in a row may well have the title "Reserved".
    steps = list(pairwise(map(ordinal, numbers)))
    in_order = sum(one < other or other[-1] == 1 for one, other in steps)
    return in_order * 3 > len(steps) * 2 and any((*one[:-1], one[-1] + 1) == other for one, other in steps)


def _divides(places: list[int], written: Sequence[Line]) -> bool:
    """Articles run through a document or head most of its parts. Sections begin right under its headings, or stand
    out right above other parts. Figures and steps do none of these.
    """
    if all(
        stands_out(written[index]) and any(map(_opens_a_part, written[index + 1 : index + 2]))
        for index in places
    ):
        return True
    are_paragraphs = sum(written[index].kind == "text" for index in places) * 2 > len(places)
    if are_paragraphs and sum(line.kind == "heading" for line in written) > 1:
        return sum(index > 0 and written[index - 1].kind == "heading" for index in places) > 1
    levels = [line.heading.level if line.heading else 0 for line in written]
    if not are_paragraphs and len(places) * 2 > levels.count(levels[places[0]]):
        return True
    reach = (places[-1] - places[0]) * len(places) / (len(places) - 1)
    return reach * 2 > len(written)


def _opens_a_part(line: Line) -> bool:
    return bool(line.heading or word_and_number(line.shown))
