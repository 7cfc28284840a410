"""Tables, from the rows of cells that a word processor keeps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.model import Block, Cell, Heading, Table, Unreadable
from statutebook.documents.wordprocessing.flow import Passage, blocks_of, without_common
from statutebook.text.inline import BOLD

WIDEST = 256
"""Word allows 63 columns."""


class Slot(NamedTuple):
    """A cell, or the part of a merged cell that lies in one row."""

    flow: Sequence[Passage | Block] = ()
    columns: int = 1
    continues_above: bool = False


def table_of(rows: Sequence[Sequence[Slot]], is_header_marked: bool, place: str) -> list[Passage | Block]:
    """Returns the table, or its contents if it only sets the page out."""
    if any(sum(slot.columns for slot in row) > WIDEST for row in rows):
        raise Unreadable(f"has a table of more than {WIDEST} columns at {place}")
    if _is_layout(rows):
        return [piece for row in rows for slot in row for piece in slot.flow]
    top = [piece for slot in rows[0] for piece in slot.flow if isinstance(piece, Passage)]
    words = [span for passage in top for span in passage.spans if span.text.strip()]
    is_bold = bool(words) and all(BOLD in span.style for span in words)
    has_header = is_header_marked or is_bold or any(passage.outline_level for passage in top)
    for passage in top:
        passage.outline_level = 0
        passage.spans = without_common(BOLD, passage.spans) if has_header else passage.spans
    return [Table(_merged(rows), has_header)]


def without_frame(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """A table that has most of the document in the paragraphs of one cell only sets the page out."""
    if not any(isinstance(block, Table) for block in blocks):
        return blocks
    half = len(shown_text(lines_of(blocks))) / 2
    unframed: list[Block] = []
    for block in blocks:
        cells = [cell.blocks for row in block.rows for cell in row] if isinstance(block, Table) else []
        is_frame = any(len(lines) > 2 and len(shown_text(lines)) > half for lines in map(lines_of, cells))
        unframed += [each for cell in cells for each in cell] if is_frame else [block]
    return tuple(unframed)


def _is_layout(rows: Sequence[Sequence[Slot]]) -> bool:
    """Such a table is one box, or has headings that are more than the names of its columns."""
    slots = [(index, slot) for index, row in enumerate(rows) for slot in row]
    return len(slots) <= 1 or any(
        isinstance(piece, Heading)
        or (isinstance(piece, Passage) and (piece.outline_level or piece.role == "title"))
        for index, slot in slots
        if index or len(slot.flow) > 1 or len(rows[0]) == 1
        for piece in slot.flow
    )


def _merged(rows: Sequence[Sequence[Slot]]) -> tuple[tuple[Cell, ...], ...]:
    cells: list[list[Cell]] = []
    above: dict[int, tuple[int, int]] = {}
    """By column, the row and the place in it of the cell that a slot there would continue."""
    for index, row in enumerate(rows):
        cells.append([])
        column, reached = 0, {}
        for slot in row:
            if slot.continues_above and column in above:
                top, at = reached[column] = above[column]
                cells[top][at] = replace(cells[top][at], rows=index - top + 1)
            else:
                blocks = blocks_of(slot.flow)
                # A cell is repeated for each of its rows, which would multiply at every level of nested tables.
                if not any(isinstance(block, Table) for block in blocks):
                    reached[column] = (index, len(cells[index]))
                cells[index].append(Cell(blocks, columns=slot.columns))
            column += slot.columns
        above = reached
    return tuple(map(tuple, cells))
