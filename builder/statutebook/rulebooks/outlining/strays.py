"""Lines that open with a number in some unusual way, and what they become if a count has a place for them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from statutebook.documents.lines import Line
from statutebook.documents.markdown.typed import rest_of, start_of
from statutebook.rulebooks.captions import Caption, title_of, with_title
from statutebook.rulebooks.numerals import in_latin
from statutebook.rulebooks.outline import UNMARKED, Part
from statutebook.rulebooks.outlining.headings import reads_as_title, stands_out
from statutebook.rulebooks.outlining.openings import lead_of

_LABEL = (
    r"(?P<word>[^\W\d_]+|§)??[ .:–—-]{0,3}(?P<number>\d{1,6}(?:\.\d{1,6})*|\b[IVXL][IVXLl]*\b)(?![\d,%/])"
    r"(?P<mark> ?[.:)–—-]+)?[\s.:)–—-]*"
)
_LOOSE_OPENING = re.compile(rf"(?:[^\w\s(\[§]+ ?)?{_LABEL}")
_AFTER_A_SENTENCE = re.compile(rf"(?<=[.:] ){_LABEL}")


class Stray(NamedTuple):
    line: Line
    word: str
    number: str
    rest: str = ""
    """What follows the number, if that was not recognised."""
    part: Part | None = None
    """The part that the line would open by itself, which may be a heading with no number."""

    @property
    def numbered(self) -> Part | None:
        return self.part if self.part and self.part.caption.number else None


def stray_in(line: Line, part: Part | None) -> Stray | None:
    """A small letter after a plain number shows a sentence, and so does the lack of a stop, as in "3 March"."""
    if part and (caption := part.caption).number:
        is_set_off = caption.word or caption.is_set_off or caption.is_compound or part.is_heading
        return Stray(line, caption.word, caption.number, part=part) if is_set_off else None
    may_open = line.kind in ("text", "heading") and not line.is_quoted
    if not (may_open and (found := _LOOSE_OPENING.match(line.shown))):
        return None
    word, rest = (found["word"] or "").casefold(), line.shown[found.end() :]
    is_figure = found["number"].isdecimal() or len(found["number"]) == 1
    is_set_off = word or ((found["mark"] or not is_figure) and rest[:1].isalpha())
    if not is_set_off or (rest[:1].islower() and (word or "." not in found["number"])):
        return None
    return Stray(line, word, in_latin(found["number"]), rest, part)


def typed_like(neighbour: Part, stray: Stray) -> Part:
    """The part that the stray would open if it had been typed as its neighbour in the count was."""
    line, part = stray.line, stray.numbered
    is_paragraph = neighbour.form == "plain" or (neighbour.form == "bold" and not neighbour.caption.title)
    if not part:
        part = _paragraph(line, Caption(stray.number, is_set_off=True, whole=line.shown), stray.rest)
    elif part.level == UNMARKED and is_paragraph and part.caption.title and not stands_out(line):
        # Among parts that are paragraphs, a short one only looks like a title.
        rest = line.shown[line.shown.rfind(part.caption.title) :]
        part = _paragraph(line, replace(part.caption, title=None), rest)
    caption = replace(
        part.caption, word=neighbour.caption.word, has_counting_word=neighbour.caption.has_counting_word
    )
    if not neighbour.is_heading:
        return replace(part, form=neighbour.form, level=neighbour.level, caption=caption, above="")
    lead = part.lead
    stop = "." * (neighbour.caption.title or "").endswith(".")
    if lead and not caption.title and (line.heading or reads_as_title(lead[0].shown.removesuffix(stop))):
        caption, lead = with_title(caption, title_of(lead[0].text)), ()
    if lead and not neighbour.is_marked:
        return replace(part, caption=caption, above="")
    return Part("heading", neighbour.level, replace(caption, is_set_off=True), part.head, body=list(lead))


def _paragraph(line: Line, caption: Caption, rest: str) -> Part:
    return Part("plain", 0, caption, (line,), lead_of(line, rest_of(line.text, len(line.shown) - len(rest))))


def numbers_inside(line: Line, word: str) -> Iterator[tuple[int, str]]:
    """Each number that opens a later sentence of the line with this word, after the place where that begins."""
    for found in _AFTER_A_SENTENCE.finditer(line.shown) if line.kind == "text" else ():
        if found["mark"] and (found["word"] or "").casefold() == word:
            yield found.start(), found["number"]


def pieces_of(line: Line, cuts: list[int]) -> Iterator[Line]:
    for start, stop in pairwise([0, *cuts, len(line.shown)]):
        yield line._replace(text=start_of(rest_of(line.text, start), stop - start)) if cuts else line
