"""The rows and cells of a table."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from statutebook.documents.html.boxes import Box
from statutebook.documents.html.values import integer
from statutebook.documents.model import Block, Cell, Hidden, Table, Unreadable

_WIDEST_SPAN = 1000
_MOST_GAPS = 200_000
"""A table's grid may have this many places, and ten more for each cell that the page writes out."""


class _Placed(NamedTuple):
    box: Box
    rows: int
    start: int
    end: int


def row_groups(table: Box) -> list[Box]:
    """A browser draws the first head at the top and the first foot at the bottom, wherever they are written."""
    groups = [box for box in table.inner if box.tag in ("thead", "tbody", "tfoot")]
    head, foot = (next((box for box in groups if box.tag == tag), None) for tag in ("thead", "tfoot"))
    return sorted(groups, key=lambda group: (group is foot) - (group is head))


def cells_in(row: Box) -> list[Box]:
    return [box for box in row.inner if box.tag in ("td", "th")]


def table_of(table: Box, read: Callable[[Box], list[Block]]) -> Table:
    """Columns in which no cell begins have no width, so they are left out."""
    rows = [row for group in row_groups(table) for row in _placed(group)]
    starts = sorted({cell.start for row in rows for cell in row})
    if len(rows) * len(starts) > _MOST_GAPS + 10 * sum(map(len, rows)):
        raise Unreadable(f"has a table at {table.place} that is too large for the little that it holds")
    first = [cell.box for cell in rows[0]] if rows else []
    is_in_head = any(box.tag == "thead" for cell in first[:1] for box in list(cell.ancestors())[:2])
    headers = [box.tag == "th" for box in first if box.text.strip()]
    return Table(
        tuple(
            tuple(
                Cell(tuple(read(box)), height, bisect_left(starts, end) - bisect_left(starts, start))
                for box, height, start, end in row
            )
            for row in rows
        ),
        has_header=is_in_head or (bool(headers) and all(headers)),
    )


def take_collapsed_columns(top: Box) -> list[Hidden]:
    """A column hides its cells although they are not within it."""
    hidden = []
    for table in [box for box in top.boxes() if box.tag == "table"]:
        columns = [each for box in table.inner if box.tag == "colgroup" for each in box.inner or [box]]
        if any(column.style.visibility == "collapse" for column in columns):
            is_shown = [
                each.style.visibility != "collapse" for each in columns for _ in range(_span(each, "span"))
            ]
            for cell in (cell for group in row_groups(table) for row in _placed(group) for cell in row):
                if cell.end <= len(is_shown) and not any(is_shown[cell.start : cell.end]):
                    hidden.append(Hidden.of("hidden columns", cell.box.text))
                    cell.box.children = []
    return hidden


def _span(box: Box, attribute: str) -> int:
    return min(max(integer(box.element.attr(attribute)) or 1, 1), _WIDEST_SPAN)


def _placed(group: Box) -> list[list[_Placed]]:
    """No cell reaches beyond its group of rows."""
    rows = [box for box in group.inner if box.tag == "tr"]
    placed: list[list[_Placed]] = []
    taken: dict[int, tuple[int, int]] = {}
    """By its first column, the column and the row at which each tall cell ends."""
    for index, row in enumerate(rows):
        placed.append([])
        column, left = 0, len(rows) - index
        for box in cells_in(row):
            while column in taken and taken[column][1] > index:
                column = taken[column][0]
            stated = integer(box.element.attr("rowspan"))
            height = left if stated == 0 else min(max(stated or 1, 1), left)
            end = column + _span(box, "colspan")
            placed[-1].append(_Placed(box, height, column, end))
            taken[column], column = (end, index + height), end
    return placed
