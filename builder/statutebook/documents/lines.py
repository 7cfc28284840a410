"""A document's tree set out line by line, as a reader sees it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from statutebook.documents.model import (
    Block,
    Cell,
    Code,
    Divider,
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

Kind = Literal["blank", "divider", "text", "label", "heading", "code", "header row", "row"]
"""A label is a line of its own where its item begins with something else than words, such as a table."""


class _Line(NamedTuple):
    kind: Kind
    text: Text = Text()
    """A list's label is at its start, and a row's cells are side by side in it."""
    margin: str = ""
    """The spaces and quotation marks that set it in."""
    heading: Heading | None = None
    cells: tuple[tuple["Line", ...], ...] = ()
    is_broken: bool = False
    """A reader sees a line break after it."""


class Line(_Line):
    """Successive revisions share most of their lines, so each works out its traits once."""

    @cached_property
    def shown(self) -> str:
        return self.text.shown

    @cached_property
    def notes(self) -> tuple[Span, ...]:
        """Its spans that cite a footnote."""
        return tuple(span for span in self.text.spans if span.note)

    @cached_property
    def indent(self) -> int:
        """The number of spaces before it, or before its first quotation mark."""
        return len(self.margin) - len(self.margin.lstrip())

    @cached_property
    def is_quoted(self) -> bool:
        return ">" in self.margin

    @cached_property
    def is_filler(self) -> bool:
        return self.kind in ("blank", "divider")


BLANK = Line("blank")

_MOST_REMEMBERED = 32768
_SET_OUT: dict[int, tuple[Block, list[Line]]] = {}
"""Each block is held with its lines, so that its id cannot pass to another."""


def lines_of(blocks: Iterable[Block], margin: str = "") -> list[Line]:
    lines: list[Line] = []
    is_joined = True
    for block in blocks:
        if isinstance(block, Joined):
            is_joined = True
        elif own := _remembered(block, margin):
            lines += own if is_joined else [Line("blank", margin=margin) if margin else BLANK, *own]
            is_joined = False
    return lines


def trimmed(lines: Sequence[Line], lead: Sequence[Line] = ()) -> list[Line]:
    """The `lead` and then the lines, without the blank lines and dividers at their ends, and without their margin."""
    if not lines:
        return list(lead)
    start, end = 0, len(lines)
    while end and lines[end - 1].is_filler:
        end -= 1
    while not lead and start < end and lines[start].is_filler:
        start += 1
    rest = lines[start:end]
    width = min((line.indent for line in rest if line.kind != "blank"), default=0)
    return [*lead, *(line._replace(margin=line.margin[width:]) for line in rest)] if width else [*lead, *rest]


def spans_in(lines: Iterable[Line]) -> Iterator[Span]:
    """Those of their footnotes too."""
    for line in lines:
        for span in line.text.spans:
            yield span
            if span.note:
                yield from spans_in(lines_of(span.note))


def tables_in(lines: Sequence[Line]) -> Iterator[tuple[int, list[Line]]]:
    """The rows of each table, with the index of the first."""
    rows = [index for index, line in enumerate(lines) if line.cells]
    for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        table = [index for _, index in run]
        yield table[0], [lines[index] for index in table]


def cell_text(cell: Iterable[Line]) -> str:
    return " ".join(word for line in cell for word in line.shown.split())


def shown_text(lines: Iterable[Line]) -> str:
    """The words, with each footnote after the line that cites it."""
    found = []
    for line in lines:
        found.append(line.shown)
        if line.notes:
            found += [shown_text(lines_of(span.note)) for span in line.notes]
    return "\n".join(found)


def _remembered(block: Block, margin: str) -> list[Line]:
    """Successive revisions share most of their blocks. These are known by identity, which costs no hashing."""
    if margin:
        return _lines(block, margin)
    if id(block) not in _SET_OUT:
        if len(_SET_OUT) >= _MOST_REMEMBERED:
            _SET_OUT.clear()
        _SET_OUT[id(block)] = block, _lines(block, margin)
    return _SET_OUT[id(block)][1]


def _lines(block: Block, margin: str) -> list[Line]:
    match block:
        case Paragraph():
            return _paragraph(block, margin)
        case Heading():
            return [Line("heading", block.text, margin, block)] if block.text.spans else []
        case List():
            return _list(block, margin)
        case Quote():
            return lines_of(block.blocks, f"{margin}> ")
        case Code():
            return _code(block, margin)
        case Table():
            return _table(block, margin)
        case Divider():
            return [Line("divider", Text(typed=block.typed), margin)]
    return []


def _paragraph(paragraph: Paragraph, margin: str) -> list[Line]:
    """Two line breaks in a row look like the end of a paragraph, and are taken for one."""
    lines: list[Line] = []
    for text, following in zip(paragraph.lines, [*paragraph.lines[1:], Text()], strict=False):
        if text.spans and not (text.shown or text.typed or any(map(_leaves_a_mark, text.spans))):
            lines.append(Line("blank", text, margin))  # It holds only something that could not be read.
        elif text.spans or text.typed:
            is_broken = bool(following.spans) and not paragraph.is_wrapped
            own = margin[: text.indent] if text.indent < 0 else margin + " " * text.indent
            lines.append(Line("text", text, own, is_broken=is_broken))
        elif lines and lines[-1].kind == "text":
            lines.append(Line("blank", margin=margin))
    return lines[:-1] if lines and not lines[-1].text.spans and lines[-1].kind == "blank" else lines


def _leaves_a_mark(span: Span) -> bool:
    return bool(span.note or (span.unread and span.unread.holds_words))


def _list(block: List, margin: str) -> list[Line]:
    lines: list[Line] = []
    for item, before in zip(block.items, [None, *block.items], strict=False):
        if before and before.blocks[-1:] != (Joined(),):
            lines.append(Line("blank", margin=margin))
        lines += _item(item, margin)
    return lines


def _item(item: Item, margin: str) -> list[Line]:
    if not item.label:
        return lines_of(item.blocks, f"{margin}  ")
    inner, label = margin + " " * (len(item.label) + 1), Span(f"{item.label} ")
    lines = lines_of(item.blocks, inner)
    if not lines or lines[0].kind not in ("text", "heading") or lines[0].margin != inner:
        return [Line("label", Text((Span(item.label),), item.label), margin), *lines]
    text = lines[0].text
    labelled = Text(Text.of((label, *text.spans)).spans, text.typed and label.text + text.typed)
    return [lines[0]._replace(text=labelled, margin=margin), *lines[1:]]


def _code(code: Code, margin: str) -> list[Line]:
    rows = code.text.removesuffix("\n").split("\n") if code.text else []
    fence = code.fence
    while any(row.lstrip().startswith(fence) for row in rows):
        fence += fence[0]
    texts = [Text(typed=fence + code.language), *(Text((Span(row),), row) for row in rows), Text(typed=fence)]
    return [Line("code", text, margin) for text in texts]


def _table(table: Table, margin: str) -> list[Line]:
    typed: Sequence[str | None] = table.typed or [None] * len(table.rows)
    lines = []
    for index, (cells, own) in enumerate(zip(_grid(table.rows), typed, strict=True)):
        spans = (span for cell in cells for line in cell for span in (*line.text.spans, Span(" ")))
        text = Text.of(spans)._replace(typed=own)
        if text.spans or own:
            lines.append(
                Line("header row" if table.has_header and not index else "row", text, margin, cells=cells)
            )
    return lines


def _grid(rows: Sequence[Sequence[Cell]]) -> list[tuple[tuple[Line, ...], ...]]:
    """A cell counts for each row that it spans, and stands in the first of its columns."""
    grid: list[dict[int, tuple[Line, ...]]] = [{} for _ in rows]
    for index, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[index]:
                column += 1
            lines = tuple(lines_of(cell.blocks))
            for spanned in grid[index : index + cell.rows]:
                spanned |= dict.fromkeys(range(column + 1, column + cell.columns), ()) | {column: lines}
    width = max((max(row, default=-1) + 1 for row in grid), default=0)
    return [tuple(row.get(column, ()) for column in range(width)) for row in grid]
