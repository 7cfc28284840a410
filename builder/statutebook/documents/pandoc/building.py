"""The parts of our tree, built from the spans that a parser's own tree gives."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from statutebook.documents.html import html_document
from statutebook.documents.lines import lines_of, spans_in
from statutebook.documents.model import (
    Block,
    Document,
    Heading,
    Item,
    Joined,
    List,
    Paragraph,
    Quote,
    Span,
    Table,
    Text,
)
from statutebook.documents.pandoc.marks import MARK, mark, unmarked
from statutebook.text.inline import STRUCK

BREAK, WRAP = Span("\n"), Span("\r")
"""These stand among spans for a line break that is shown, and for one that is only typed."""

STRIKING_CLASSES = {"line-through", "del", "strike", "strikeout", "strikethrough"}
"""The names by which style sheets strike text, in formats that have no markup of their own for it."""

_PLAIN = str.maketrans(
    dict.fromkeys("\t\n\r\xa0\u2002\u2003\u2006\u2007\u2009\u200a\u202f", " ") | {"\xad": "", "\u200b": ""}
)


def plain(text: str) -> Span:
    return Span(re.sub(" +", " ", unmarked(text).translate(_PLAIN)))


def styled(spans: Iterable[Span], style: str) -> list[Span]:
    return [
        span._replace(style="".join(sorted({*span.style, *style}))) if _has_words(span) else span
        for span in spans
    ]


def linked(spans: Iterable[Span], target: str) -> list[Span]:
    """Headings get no anchors, since those would be rules' addresses, so a link within the document has no target."""
    target = "" if target.startswith("#") else unmarked(target)
    return [span._replace(link=target) if _has_words(span) else span for span in spans]


def _has_words(span: Span) -> bool:
    return bool(span.text) and span not in (BREAK, WRAP)


def one_line(spans: Iterable[Span]) -> Text:
    """Spaces run together, as they do where a command that shows nothing stands between two."""
    kept: list[Span] = []
    is_after_space = False
    for span in spans:
        text = " " if span in (BREAK, WRAP) else span.text
        kept.append(span._replace(text=text.lstrip(" ") if is_after_space else text))
        is_after_space = text.endswith(" ") if text else is_after_space and not span.note
    return Text.of(kept)


def paragraph(spans: Sequence[Span]) -> list[Block]:
    """The author's wrapping is kept unless a break is shown too, since a paragraph has only one kind."""
    parting = BREAK if BREAK in spans else WRAP
    rows: list[list[Span]] = [[]]
    for span in spans:
        if span == parting:
            rows.append([])
        else:
            rows[-1].append(span)
    lines = tuple(line for line in map(one_line, rows) if line.spans or parting == BREAK)
    return [Paragraph(lines, parting == WRAP)] if any(line.spans for line in lines) else []


def item(label: str, blocks: Sequence[Block]) -> Item:
    """Whether a list is tight is a matter of spacing, so all are, but the paragraphs of an item stay apart."""
    joined: list[Block] = []
    for block in blocks:
        joined += [Joined(), block] if joined and isinstance(block, List) else [block]
    return Item(label, (*joined, Joined()))


def spans_of(blocks: Iterable[Block]) -> list[Span]:
    """The blocks run together, for a place that can hold only a line."""
    return [span for line in lines_of(blocks) for span in (Span(" "), *line.text.spans)][1:]


def struck(blocks: Iterable[Block]) -> list[Block]:
    return [_struck(block) for block in blocks]


def _struck(block: Block) -> Block:
    match block:
        case Heading():
            return replace(block, text=Text.of(styled(block.text.spans, STRUCK)))
        case Paragraph():
            return replace(block, lines=tuple(Text.of(styled(line.spans, STRUCK)) for line in block.lines))
        case Quote():
            return Quote(tuple(struck(block.blocks)))
        case List():
            return List(tuple(Item(each.label, tuple(struck(each.blocks))) for each in block.items))
        case Table():
            rows = (
                tuple(replace(cell, blocks=tuple(struck(cell.blocks))) for cell in row) for row in block.rows
            )
            return replace(block, rows=tuple(rows))
    return block


def term(name: Sequence[Span], meaning: Sequence[Block]) -> list[Block]:
    """A term that is only a number is the label of an item."""
    label = "".join(span.text for span in name).strip()
    if label.rstrip(".)").isdecimal() and not label.isdecimal() and not any(span.note for span in name):
        return [List((item(label, list(meaning)),))]
    return [*paragraph(name), Joined(), List((Item("", tuple(meaning)),))]


def styles_among_html(sources: Sequence[str | None]) -> dict[int, str]:
    """One passage of HTML may hide or style all that comes before the next.

    `sources` has the HTML of each of some siblings, or None. This gives the style of each that is still shown.
    """
    if not any(sources):
        return dict.fromkeys(range(len(sources)), "")
    page = html_document("".join(mark(str(index)) + (source or "") for index, source in enumerate(sources)))
    shown = {name: span.style for span in spans_in(lines_of(page.blocks)) for name in MARK.findall(span.text)}
    return {index: shown[str(index)] for index in range(len(sources)) if str(index) in shown}


def with_numbers(document: Document, headings: Sequence[tuple[float, str]]) -> Document:
    """`headings` are the level and the number of each heading but the title."""
    blocks = list(document.blocks)
    places = [at for at, block in enumerate(blocks) if isinstance(block, Heading)]
    if len(places) - len(headings) in (0, 1):
        for at, (_, number) in zip(reversed(places), reversed(headings), strict=False):
            if isinstance(heading := blocks[at], Heading):
                blocks[at] = replace(heading, label=number)
    return replace(document, blocks=tuple(blocks), shows_positions=are_positions(headings))


def are_positions(headings: Sequence[tuple[float, str]]) -> bool:
    """Says whether the numbers of these headings, given with their levels, are their positions, such as 3.1."""
    path: list[tuple[float, int]] = []
    top = min((level for level, number in headings if number), default=0)
    for level, number in headings:
        if level < top:
            continue
        count = 0
        while path and path[-1][0] >= level:
            count = path.pop()[1]
        path.append((level, count + 1))
        if number and re.findall(r"\d+", number) != [str(count) for _, count in path]:
            return False
    return any(number for _, number in headings)
