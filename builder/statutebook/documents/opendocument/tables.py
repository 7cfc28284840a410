"""The rows and cells of OpenDocument's tables."""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from statutebook.documents.model import Block
from statutebook.documents.wordprocessing.flow import Passage, Progress
from statutebook.documents.wordprocessing.packages import size_of, whole
from statutebook.documents.wordprocessing.tables import Slot, table_of

ReadCell = Callable[[Element, bool], list[Passage | Block]]
"""Takes a cell and whether it is hidden."""


def open_table(table: Element, read: ReadCell, progress: Progress) -> list[Passage | Block]:
    rows: list[list[Slot]] = []
    merges: dict[int, tuple[int, int]] = {}
    """By its first column, the last row and the width of each merged cell."""
    for index, (row, is_hidden) in enumerate(_rows(table, progress)):
        slots: list[Slot] = []
        reached = 0
        for column, cell in enumerate(_cells(row, progress)):
            is_covered = cell.tag == "covered-table-cell"
            flow = read(cell, is_hidden or is_covered)
            last_row, width = merges.get(column, (-1, 1))
            if not is_covered:
                width = max(whole(cell.get("number-columns-spanned")), 1)
                merges[column] = (index + whole(cell.get("number-rows-spanned"), 1) - 1, width)
                slots.append(Slot(flow, width))
                reached = column + width
            elif column >= reached:
                slots.append(Slot((), width, continues_above=True) if index <= last_row else Slot())
                reached = column + slots[-1].columns
        if not is_hidden:
            rows.append(slots)
    return table_of(rows, table.find("table-header-rows") is not None, progress.place)


def _rows(holder: Element, progress: Progress) -> Iterator[tuple[Element, bool]]:
    """Yields each row, and whether it is hidden."""
    for element in holder:
        if element.tag == "table-row":
            copies = _copies(element, "number-rows-repeated", progress)
            yield from [(element, element.get("visibility", "visible") != "visible")] * copies
        elif element.tag in ("table-header-rows", "table-rows", "table-row-group"):
            yield from _rows(element, progress)


def _cells(row: Element, progress: Progress) -> Iterator[Element]:
    for cell in row:
        if cell.tag in ("table-cell", "covered-table-cell"):
            yield from [cell] * _copies(cell, "number-columns-repeated", progress)


def _copies(element: Element, attribute: str, progress: Progress) -> int:
    copies = max(whole(element.get(attribute)), 1)
    if copies > 1:
        progress.repeat((copies - 1) * size_of(element))
    return copies
