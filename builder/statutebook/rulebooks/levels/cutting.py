"""From a document's lines to its parts, each with its number, its title and its depth."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from statutebook.documents.lines import Line
from statutebook.documents.markdown.typed import rest_of
from statutebook.rulebooks.captions import (
    Caption,
    line_caption,
    with_opening_remarks,
    with_title,
    without_number,
)
from statutebook.rulebooks.cut import Cut
from statutebook.rulebooks.habits import grouped
from statutebook.rulebooks.levels.counts import Count, counts_of
from statutebook.rulebooks.levels.evident import take_evident_levels
from statutebook.rulebooks.levels.inside_lines import with_lines_parted
from statutebook.rulebooks.levels.layout import Layout
from statutebook.rulebooks.levels.lists import asides_in, take_lists
from statutebook.rulebooks.levels.nesting import give_depths
from statutebook.rulebooks.levels.starts import Start, live_label, starts_in
from statutebook.rulebooks.levels.styles import BOLD, CAPITALS, Style, style_like
from statutebook.rulebooks.levels.titles import give_titles
from statutebook.rulebooks.levels.unmarked import as_headings, join_second_lines, unmarked_lines
from statutebook.rulebooks.outline import Part
from statutebook.rulebooks.outlining.openings import lead_of
from statutebook.text.tokens import words


def layout_of(lines: Sequence[Line], headings: Collection[Line], cut: Cut) -> Layout:
    """`headings` are the marked ones. A cut that names no levels leaves them to be found."""
    planned = list(filter(None, map(style_like, cut.levels)))
    layout, counts = _counted(lines, headings, cut, planned)
    if (parted := with_lines_parted(lines, (each for each in counts if each.usual.style))) is not lines:
        layout, counts = _counted(parted, headings, cut, planned)
    if cut.split == "levels":
        _keep_to(planned, layout, counts)
    elif cut.split == "list":
        take_lists(layout, counts, is_one_list=True)
    else:
        wanted = (each for each in counts if each.style in planned or not planned)
        take_lists(layout, wanted, is_one_list=False, are_planned=bool(planned))
        for aside in asides_in(counts, layout):
            layout.remove(aside.index)
    for start in layout.in_order:
        start.label = start.label if start.style else None
    for level in grouped((each for each in layout.in_order if each.label), lambda each: each.style):
        give_titles(level, layout)
    unmarked = unmarked_lines(layout)
    chosen = [each for each in unmarked if each.style in planned]
    for start in chosen if cut.split == "levels" else as_headings(unmarked, layout):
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


def possible_levels(lines: Sequence[Line]) -> tuple[str, ...]:
    """Every style of line that could be a level, whether or not it would be taken for one."""
    _, counts = _counted(lines, {line for line in lines if line.heading}, Cut("outline"), [])
    styles = (each.style for each in counts if each.steps > 1 and each.is_orderly)
    return tuple(dict.fromkeys(map(str, (*styles, BOLD, CAPITALS))))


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
    numbered = {"titles": [], "headings": layout.in_order}.get(cut.split, starts)
    counts = counts_of(numbered)
    take_evident_levels(layout, counts, planned)
    return layout, counts


def _keep_to(levels: Collection[Style], layout: Layout, counts: list[Count]) -> None:
    """Takes the levels that the user has named, and no others. "##" stands for all such headings."""
    for count in counts:
        if count.style in levels:
            layout.take(count)
    for start in layout.in_order:
        if start.style not in levels and Style("#" * start.level) not in levels:
            layout.remove(start.index)


def _caption(start: Start, head: Sequence[Line]) -> Caption:
    line = start.line
    if not start.label:
        caption = without_number(line_caption(line))
        return with_title(replace(caption, whole=start.title), start.title) if start.title else caption
    anchor = line.heading.anchor if line.heading else None
    # A made-up anchor changes with the title, or only repeats the number, so the number is the better name.
    repeated = words(line.shown), words(start.number)
    is_made_up = line.heading and line.heading.may_be_made_up and words(anchor or "") in repeated
    caption = Caption(
        start.number,
        start.word,
        is_set_off=True,
        whole=" ".join(each.shown for each in head),
        anchor=None if is_made_up else anchor,
        in_force=bool(live_label(line)),
        has_counting_word=bool(start.word),
    )
    return with_title(caption, start.title or "")
