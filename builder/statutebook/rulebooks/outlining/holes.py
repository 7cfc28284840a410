"""Where a count skips one number, a line between that opens with it is the missing part, however it was typed."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from statutebook.documents.markdown.typed import rest_of
from statutebook.rulebooks.captions import Caption, ordinal, title_of, with_title
from statutebook.rulebooks.outline import UNMARKED, Part
from statutebook.rulebooks.outlining.headings import reads_as_title
from statutebook.rulebooks.outlining.openings import lead_of

_LOOSE_OPENING = re.compile(
    r"(?:[^\w\s(\[§]{2,} ?)?(?P<word>[^\W\d_]+|§)??[ .]{0,2}"
    r"(?P<number>\d{1,6}(?:\.\d{1,6})+|(?:\d{1,6}|\b[IVXL]+)(?=[.:)]))(?![\d,%/])[\s.:)–—-]*"
)
"""A simple number needs a stop after it, since "3 March" and "3 Gold" open lines too."""


class _Hole(NamedTuple):
    start: int
    """The index of the part after which the number should come."""
    stop: int
    """That of the part with the next number."""


class _Numbered(NamedTuple):
    """A line that opens with a number."""

    part: int
    line: int
    """Among the part's lines, of which its head comes first."""
    word: str
    number: str
    rest: str


def with_holes_filled(parts: list[Part]) -> list[Part]:
    """The new part takes the form of the one that follows it in the count."""
    filled = list(parts)
    fillings = {found.part: (found, hole) for hole in _holes(parts) if (found := _filling(parts, hole))}
    for index, (found, hole) in sorted(fillings.items(), reverse=True):
        part, following = parts[index], parts[hole.stop]
        if hole.stop in fillings and not fillings[hole.stop][0].line:
            continue  # That part only seemed to follow a hole, since it was in the wrong count.
        if found.line or not part.caption.number:
            filled[index : index + 1] = _cut(part, found, following)
        elif following.is_heading:
            filled[index] = _as_heading(part, following.level)
    return filled


def _holes(parts: Sequence[Part]) -> Iterator[_Hole]:
    """A count that begins at 2 has its hole under the nearest heading over it. Named rules leave holes by right."""
    last: dict[Hashable, int] = {}
    for index, part in enumerate(parts):
        if (
            (place := ordinal(part.caption.number))
            and part.form not in ("row", "entry")
            and not part.caption.names_a_rule
        ):
            style = _style(part), place[:-1]
            before = ordinal(parts[last[style]].caption.number)[-1] if style in last else None
            if before == place[-1] - 2:
                yield _Hole(last[style], index)
            elif place[-1] == 2 and before != 1:
                over = (at for at in reversed(range(index)) if _is_over(parts[at], part))
                yield _Hole(next(over, 0), index)
            last[style] = index


def _is_over(heading: Part, part: Part) -> bool:
    return heading.is_heading and (heading.level <= part.level or not part.is_heading)


def _style(part: Part) -> Hashable:
    """Marked headings of one level are one count, even if only some of them have its word."""
    is_marked = part.is_heading and part.level < UNMARKED
    return part.form, part.level, is_marked or part.caption.word


def _filling(parts: Sequence[Part], hole: _Hole) -> _Numbered | None:
    """There must be just one such line, and it must be neither in a list of its own nor the start of a sentence."""
    following = parts[hole.stop].caption
    *stem, place = ordinal(following.number)
    words = {following.word, parts[hole.start].caption.word if place > 2 else None}
    before, missing, after = ((*stem, place - step) for step in (2, 1, 0))
    found = [
        each
        for each in _numbered_lines(parts, hole)
        if each.word in words
        and each.number.isalpha() == following.number.isalpha()
        and ordinal(each.number) in (before, missing, after)
    ]
    if len(found) != 1 or ordinal(found[0].number) != missing:
        return None
    first = found[0].rest[:1]
    return found[0] if (first.isalpha() or found[0].word) and not first.islower() else None


def _numbered_lines(parts: Sequence[Part], hole: _Hole) -> Iterator[_Numbered]:
    for index in range(hole.start, hole.stop):
        part, caption = parts[index], parts[index].caption
        if caption.number and index > hole.start:
            rest = "".join(line.shown for line in part.lead) or caption.title or ""
            yield _Numbered(index, 0, caption.word, caption.number, rest)
        skipped = len(part.head) if caption.number or index == hole.start else 0
        for at, line in enumerate(part.lines[skipped:], skipped):
            if (
                line.kind in ("text", "heading")
                and not line.is_quoted
                and (found := _LOOSE_OPENING.match(line.shown))
            ):
                yield _Numbered(
                    index, at, (found["word"] or "").casefold(), found["number"], line.shown[found.end() :]
                )


def _as_heading(part: Part, level: int) -> Part:
    caption, lead = replace(part.caption, is_set_off=True), part.lead
    if lead and not caption.title and reads_as_title(lead[0].shown):
        caption, lead = with_title(caption, title_of(lead[0].text)), ()
    return Part("heading", level, caption, part.head, body=[*lead, *part.body])


def _cut(part: Part, found: _Numbered, following: Part) -> list[Part]:
    """Gives what is left of the part, and then the new one."""
    line, *body = part.lines[found.line :]
    is_counted = bool(found.word) and following.caption.has_counting_word
    caption = Caption(
        found.number, found.word, is_set_off=True, whole=line.shown, has_counting_word=is_counted
    )
    rest = rest_of(line.text, len(line.shown) - len(found.rest))
    lead = lead_of(line, rest)
    if following.is_heading and reads_as_title(found.rest):
        caption, lead = with_title(caption, title_of(rest)), ()
    new = Part(following.form, following.level, caption, (line,), lead, body)
    return [replace(part, body=part.body[: found.line - len(part.head)]), new] if found.line else [new]
