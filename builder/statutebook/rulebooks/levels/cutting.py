"""From a document's lines to its parts, each with its number, its title and its depth."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from statutebook.documents.lines import Line
from statutebook.documents.markdown.typed import rest_of, start_of
from statutebook.rulebooks.captions import (
    Caption,
    line_caption,
    with_opening_remarks,
    with_title,
    without_number,
)
from statutebook.rulebooks.cut import Cut
from statutebook.rulebooks.levels.choosing import take, take_evident_levels, take_lists
from statutebook.rulebooks.levels.counts import Count, counts_of, goes_on, grouped
from statutebook.rulebooks.levels.labels import Label, label_of, stem_of
from statutebook.rulebooks.levels.layout import Layout
from statutebook.rulebooks.levels.nesting import give_depths
from statutebook.rulebooks.levels.starts import Start, first_span, starts_in
from statutebook.rulebooks.levels.styles import Style, style_like
from statutebook.rulebooks.levels.titles import IN_BRACKETS, give_titles
from statutebook.rulebooks.levels.unmarked import as_headings, join_second_lines, unmarked_lines
from statutebook.rulebooks.numerals import follows, ordinal
from statutebook.rulebooks.outline import Part
from statutebook.rulebooks.outlining.openings import lead_of
from statutebook.text.inline import BOLD, STRUCK
from statutebook.text.tokens import words


def layout_of(lines: Sequence[Line], headings: Collection[Line], cut: Cut) -> Layout:
    """`headings` are the marked ones. A cut that names no levels leaves them to be found."""
    planned = list(filter(None, map(style_like, cut.levels)))
    layout, counts = _counted(lines, headings, cut, planned)
    if cut.split == "levels":
        _keep_to(planned, layout, counts)
    elif cut.split in ("outline", "list"):
        is_free = cut.split == "list" or not planned
        take_lists(layout, [each for each in counts if is_free or each.style in planned], cut.split == "list")
    for start in layout.in_order:
        start.label = start.label if start.style else None
    for level in grouped((each for each in layout.in_order if each.label), lambda each: each.style):
        give_titles(level, layout)
    unmarked = unmarked_lines(layout)
    for start in (
        (each for each in unmarked if each.style in planned)
        if cut.split == "levels"
        else as_headings(unmarked, layout)
    ):
        layout.add(start)
    for start in layout.starts.values():
        start.style = start.style or Style(start.look)
    join_second_lines(layout)
    give_depths(layout)
    return layout


def worded_levels(lines: Sequence[Line]) -> tuple[str, ...]:
    """Those that count by a word, such as "Article 1" or "Článek I"."""
    layout, _ = _counted(lines, {line for line in lines if line.heading}, Cut("outline"), [])
    return tuple(dict.fromkeys(str(each.style) for each in layout.in_order if each.style and each.style.word))


def levels_in(layout: Layout) -> tuple[str, ...]:
    """Outermost first."""
    return tuple(
        dict.fromkeys(str(each.style) for each in sorted(layout.in_order, key=lambda each: each.depth))
    )


def parts_of(layout: Layout) -> list[Part]:
    """The first is the text before any other. A part's level is its depth, from 1."""
    starts, lines = layout.in_order, layout.lines
    heads = [*(sorted([start.index, *start.others]) for start in starts), [len(lines)]]
    parts = [Part("text", body=list(lines[: heads[0][0]]))]
    for start, (head, following) in zip(starts, pairwise(heads), strict=True):
        own = (start.line, *(lines[index] for index in start.others))
        caption, rest = with_opening_remarks(_caption(start, own), start.lead.shown)
        lead = lead_of(start.line, rest_of(start.lead, len(start.lead.shown) - len(rest)))
        body = list(lines[head[-1] + 1 : following[0]])
        parts.append(Part("item" if start.is_item else "heading", start.depth + 1, caption, own, lead, body))
    return parts


def _counted(
    lines: Sequence[Line], headings: Collection[Line], cut: Cut, planned: Collection[Style]
) -> tuple[Layout, list[Count]]:
    """With the levels that are evident, and all the counts."""
    marked = {index for index, line in enumerate(lines) if line.heading and line in headings}
    starts = starts_in(lines, marked)
    layout = Layout(lines, (each for each in starts if each.level))
    counts = counts_of(
        [each for each in starts if cut.split != "titles" and (each.level or cut.split != "headings")]
    )
    take_evident_levels(layout, counts, planned)
    cuts = {
        index: place for count in counts if count.usual.style for index, place in _inside_lines(count, layout)
    }
    if not cuts:
        return layout, counts
    pieces = [piece for index, line in enumerate(lines) for piece in _pieces(line, cuts.get(index))]
    return _counted(pieces, headings, cut, planned)


def _keep_to(levels: Collection[Style], layout: Layout, counts: list[Count]) -> None:
    """Takes the levels that the user has named, and no others. "##" stands for all such headings."""
    for count in counts:
        if count.style in levels:
            take(count, layout)
    for start in layout.in_order:
        if start.style not in levels and Style("#" * start.level) not in levels:
            layout.remove(start.index)


def _inside_lines(count: Count, layout: Layout) -> Iterator[tuple[int, int]]:
    """The places where a sentence opens with the very word and number that the count skips."""
    for one, other in pairwise(count.starts) if count.style.word else ():
        for index in () if goes_on(other, one) else range(one.index, other.index):
            for place, label in _later_labels(layout.lines[index]):
                is_missing = follows(label.number, one.number) and ordinal(label.number) < ordinal(
                    other.number
                )
                if is_missing and stem_of(label.word) == count.style.stem:
                    yield index, place


def _later_labels(line: Line) -> Iterator[tuple[int, Label]]:
    """Those that are set off by stops on both sides, or are bold."""
    spans = line.text.spans if line.kind == "text" else ()
    ends = accumulate(len(span.text) for span in spans)
    bold = {end for end, span in zip(ends, spans[1:], strict=False) if BOLD in span.style}
    stops = {stop.end() for stop in re.finditer(r"[.:] (?=\S)", line.shown)} if spans else set()
    for place in sorted(bold | stops):
        if (label := label_of(line.shown[place:])) and (label.mark or place in bold):
            yield place, label


def _pieces(line: Line, place: int | None) -> list[Line]:
    if place is None:
        return [line]
    return [line._replace(text=start_of(line.text, place)), line._replace(text=rest_of(line.text, place))]


def _caption(start: Start, head: Sequence[Line]) -> Caption:
    line = start.line
    if not start.label:
        caption = without_number(line_caption(line))
        return with_title(replace(caption, whole=start.title), start.title) if start.title else caption
    anchor = line.heading.anchor if line.heading else None
    # A made-up anchor changes with the title, so the number is the better name.
    is_made_up = line.heading and line.heading.may_be_made_up and words(anchor or "") == words(line.shown)
    caption = Caption(
        start.number,
        start.word,
        is_set_off=True,
        whole=" ".join(each.shown for each in head),
        anchor=None if is_made_up else anchor,
        in_force=STRUCK not in first_span(line).style,
        has_counting_word=bool(start.word),
    )
    caption = with_title(caption, start.title or "")
    bracketed = IN_BRACKETS.fullmatch(caption.title or "")
    return replace(caption, title=bracketed[1]) if bracketed else caption
