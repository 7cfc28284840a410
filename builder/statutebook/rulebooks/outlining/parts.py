"""Cutting a document's lines wherever a rule or a section could begin."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from statutebook.documents.lines import BLANK, Line, lines_of, spans_in, tables_in
from statutebook.documents.markdown.typed import rest_of
from statutebook.documents.model import Document
from statutebook.rulebooks.captions import Caption, Words, line_caption
from statutebook.rulebooks.levels.cutting import worded_levels
from statutebook.rulebooks.levels.styles import counting_words
from statutebook.rulebooks.numerals import follows
from statutebook.rulebooks.outline import UNMARKED, Form, Omission, Outline, Part
from statutebook.rulebooks.outlining.contents import without_contents
from statutebook.rulebooks.outlining.frames import unframed
from statutebook.rulebooks.outlining.headings import heading_levels, reads_as_title
from statutebook.rulebooks.outlining.openings import Opening, lead_of, numbered_opening, patterned_opening
from statutebook.rulebooks.outlining.rows import rule_rows
from statutebook.rulebooks.vocabulary import DATELINE, names_rules

Openings = dict[int, Part]
"""By the index of the line that opens each. They have no bodies yet."""

_NUMBER_WITHOUT_STOP = re.compile(r"(\d{1,3})[ \t]+(?=(\(|[^\W\d]))")
_QUOTE_MARGIN = 8
"""A quotation is set in further than any list."""


def outline_of(
    document: Document, name: str, pattern: str | None = None, levels: tuple[str, ...] | None = None
) -> Outline:
    """`pattern` is the user's own regular expression for a line that opens a rule.

    `levels` have the words by which the document counts its parts. If they are not given, its counts show them.
    """
    document = unframed(document)
    lines, omissions = without_contents(lines_of(document.blocks))
    omissions += [Omission(aside.name, aside.text, "about the document") for aside in document.asides]
    if len(lines) > 2 and lines[-2].is_filler and DATELINE.fullmatch(lines[-1].shown):
        omissions.append(Omission.of("(closing date)", [lines.pop()], "about the document"))
    levels = worded_levels(lines) if levels is None else levels
    untyped = (line for line in lines if line.text.typed is None and line.text.spans)
    return Outline(
        _parts(lines, name, pattern, counting_words(levels)),
        name,
        document.fields,
        tuple(omissions),
        document.shows_positions,
        document.hidden,
        (*document.unread, *dict.fromkeys(span.unread for span in spans_in(untyped) if span.unread)),
        levels,
    )


def _parts(lines: list[Line], name: str, pattern: str | None, counting: Words) -> list[Part]:
    openings = _openings(lines, name, pattern, counting)
    starts = sorted(openings)
    parts = [Part("text", body=lines[: min(starts, default=len(lines))])]
    for start, stop in pairwise([*starts, len(lines)]):
        parts.append(part := openings[start])
        part.body += lines[start + len(part.head) : stop]
    return [part for part in parts if part.form != "text" or part.has_text]


def _openings(lines: list[Line], name: str, pattern: str | None, counting: Words) -> Openings:
    levels = heading_levels(lines, counting)
    found = _rows(lines, levels, name) | ({} if pattern else _without_stops(lines, levels))
    openings, above, width, is_wrapped = {}, BLANK, 0, False
    for index, line in enumerate(lines):
        level = levels.get(index, 0)
        width = max(0 if above.is_filler else width, len(line.shown))
        if part := found.get(index) or (
            (level or line.kind in ("text", "label")) and _part(line, level, above, width, pattern, counting)
        ):
            openings[index] = part
        elif not (above.is_filler or level) and line.kind == "text":
            is_wrapped |= line.shown[:1].islower() and line.shown.partition(" ")[0][-1] not in ".)"
        above = BLANK if level else line
    for part in () if is_wrapped else openings.values():
        # Where no other sentence runs on into a second line, only a comma shows that this one does.
        is_plain = part.caption.is_set_off and (part.caption.has_counting_word or part.caption.is_compound)
        if part.is_wrapped and is_plain and not part.above.endswith(","):
            part.above += "."
    return openings


def _rows(lines: Sequence[Line], levels: dict[int, int], name: str) -> dict[int, Part]:
    found: dict[int, Part] = {}
    for start, table in tables_in(lines):
        heading = next((lines[at].shown for at in reversed(range(start)) if at in levels), name)
        found |= {start + at: part for at, part in rule_rows(table, names_rules(heading)).items()}
    return found


def _without_stops(lines: Sequence[Line], levels: dict[int, int]) -> Openings:
    """ "7 All members…" opens a part if the last or the next such line counts with it. Alone it may be a sum."""
    found = {}
    for index, (above, line) in enumerate(pairwise([BLANK, *lines])):
        first = line.text.spans[0] if line.kind == "text" and not line.margin and line.text.spans else None
        match = first and not first.style and index not in levels and _NUMBER_WITHOUT_STOP.match(first.text)
        if (
            match
            and not match[2].islower()
            and (index - 1 in levels or above.is_filler or above.shown.endswith("."))
        ):
            lead = lead_of(line, rest_of(line.text, match.end()))
            found[index] = Part("plain", 0, Caption(match[1], is_set_off=True), (line,), lead)
    steps = [
        pair for pair in pairwise(found) if follows(*(found[at].caption.number for at in reversed(pair)))
    ]
    counting = {index for step in steps for index in step}
    return {
        index: part
        for index, part in found.items()
        if index in counting or (steps and part.caption.names_a_rule)
    }


def _part(
    line: Line, level: int, above: Line, width: int, pattern: str | None, counting: Words
) -> Part | None:
    """`width` is that of the paragraph so far."""
    if not (found := _opened_by(line, level, pattern, counting)) or (line.is_quoted and not above.is_filler):
        return None
    # The item of a list that a program numbers is never the rest of the line before.
    may_run_on = not above.is_filler and (line.text.typed is not None or above.is_broken)
    return Part(*found, above=_ending(above, width) if may_run_on else "")


@lru_cache(maxsize=32768)
def _opened_by(
    line: Line, level: int, pattern: str | None, counting: Words
) -> tuple[Form, int, Caption, tuple[Line, ...], tuple[Line, ...]] | None:
    """The first fields of the part that this line opens, wherever it stands."""
    opening = patterned_opening(line, pattern) if pattern else None
    if level:
        opening = (opening or Opening("heading", _caption(line, level, counting)))._replace(form="heading")
    elif not opening:
        opening = numbered_opening(line, counting)
        if opening and line.is_quoted and not opening.caption.names_a_rule:
            return None
    if not opening:
        return None
    level = level or (_QUOTE_MARGIN if line.is_quoted else line.indent)
    return opening.form, level, opening.caption, (line,), lead_of(line, opening.lead)


def _ending(line: Line, width: int) -> str:
    """Its words, and a full stop if it is as good as finished: it is code, ends in emphasis, or stops far short."""
    is_open = line.kind == "text" and line.text.spans and not line.text.spans[-1].style
    is_short = len(line.shown) * 2 < width and reads_as_title(line.shown)
    return line.shown if is_open and not is_short else f"{line.shown}."


def _caption(line: Line, level: int, counting: Words) -> Caption:
    caption = line_caption(line, counting)
    return replace(caption, whole=caption.whole.removesuffix(":")) if level == UNMARKED else caption
