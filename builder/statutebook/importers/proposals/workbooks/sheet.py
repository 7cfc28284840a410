"""A sheet as every format's reader gives it, and the part of it that is displayed."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, Self

from statutebook.documents.model import Hidden, Span, Unreadable

MOST_ROWS, MOST_COLUMNS = 2**20, 2**14
MOST_CELLS = 4_000_000
"""Repeats, merges and scattered cells let a small file stand for a vast table."""
SMALLEST_SHOWN = 1
"""In points. A row or a column that is thinner shows nothing."""

Kind = Literal["text", "number", "date", "time", "error", "unsaved"]


class SheetCell(str):
    """The text that a cell displays, which also knows where it stands and what lies behind it."""

    kind: Kind = "text"
    value = ""
    """What the cell holds: a number in plain digits, a date as YYYY-MM-DD, or a text."""
    spans: tuple[Span, ...] = ()
    """Its text in pieces, if any of them is struck through."""
    address = ""

    @classmethod
    def of(cls, spans: Iterable[Span], kind: Kind = "text", value: str = "") -> Self:
        spans = tuple(spans)
        cell = cls("".join(span.text for span in spans).strip())
        cell.kind, cell.value = kind, value
        if any(span.style and span.text.strip() for span in spans):
            cell.spans = spans
        return cell

    def at(self, row: int, column: int) -> Self:
        return self.reworded(self, f"{column_letters(column)}{row + 1}")

    def reworded(self, text: str, address: str = "") -> Self:
        cell = type(self)(text)
        vars(cell).update(vars(self), address=address or self.address)
        return cell


EMPTY = SheetCell()
UNSAVED = SheetCell.of([Span("=…")], "unsaved")
"""A formula whose result is not in the file. The formula is not kept, since it may name a hidden sheet."""

Grid = dict[int, list[SheetCell]]
"""Rows of equal length by their indexes. Rows and columns that display nothing are left out."""


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def require_room(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Unreadable(f"has a sheet that fills over {MOST_CELLS:,} cells")


class HiddenLines:
    """Which rows, or which columns, are hidden. One entry of a file may hide a million."""

    def __init__(self) -> None:
        self._flags = bytearray()

    def hide(self, first: int, count: int = 1) -> None:
        end = min(first + count, MOST_ROWS)
        if 0 <= first < end:
            self._flags += bytes(max(end - len(self._flags), 0))
            self._flags[first:end] = b"\1" * (end - first)

    def first_shown(self, start: int) -> int:
        found = self._flags.find(0, start)
        return found if found >= 0 else max(start, len(self._flags))

    def __contains__(self, index: int) -> bool:
        return index < len(self._flags) and bool(self._flags[index])


@dataclass(slots=True)
class Sheet:
    name: str
    is_hidden: bool
    cells: dict[tuple[int, int], SheetCell] = field(default_factory=dict)
    """By row and column, counted from 0."""
    merges: list[tuple[range, range]] = field(default_factory=list)
    hidden_rows: HiddenLines = field(default_factory=HiddenLines)
    hidden_columns: HiddenLines = field(default_factory=HiddenLines)
    comments: list[str] = field(default_factory=list)

    def put(self, row: int, column: int, cell: SheetCell) -> None:
        if cell or cell.value.strip():
            self.cells[row, column] = cell


def displayed(sheet: Sheet) -> tuple[Grid, list[Hidden]]:
    """Gives the cells that a reader sees, and the size of the rest. A merged cell stands in all its places."""
    if sheet.is_hidden:
        texts = [*(cell or cell.value for cell in sheet.cells.values()), *sheet.comments]
        return {}, [Hidden.of("sheets", " ".join(texts))] if texts else []
    cells, unseen = dict(sheet.cells), _Unseen()
    for rows, columns in sheet.merges:
        # A merged cell is seen as long as any part of it is.
        corner = sheet.hidden_rows.first_shown(rows.start), sheet.hidden_columns.first_shown(columns.start)
        if corner[0] in rows and corner[1] in columns:
            cell = cells.pop((rows.start, columns.start), EMPTY)
            unseen.add("cells", corner, cells.get(corner, EMPTY))
            cells[corner] = cell
    shown = {}
    for (row, column), cell in cells.items():
        if row in sheet.hidden_rows:
            unseen.add("rows", row, cell)
        elif column in sheet.hidden_columns:
            unseen.add("columns", column, cell)
        elif cell:
            shown[row, column] = cell.at(row, column)
        else:
            unseen.add("cells", (row, column), cell)
    grid = _grid(shown, sheet, unseen)
    return grid, [*unseen.sizes(), *(Hidden.of("comments", text) for text in sheet.comments)]


class _Unseen:
    def __init__(self) -> None:
        self._texts: dict[tuple[str, object], list[str]] = {}

    def add(self, what: str, which: object, cell: SheetCell) -> None:
        if text := cell or cell.value:
            self._texts.setdefault((what, which), []).append(text)

    def sizes(self) -> Iterator[Hidden]:
        return (Hidden.of(what, " ".join(texts)) for (what, _), texts in self._texts.items())


def _grid(shown: dict[tuple[int, int], SheetCell], sheet: Sheet, unseen: _Unseen) -> Grid:
    all_rows, all_columns = (sorted({place[axis] for place in shown}) for axis in (0, 1))
    require_room(len(all_rows) * len(all_columns))
    spread = {}
    work = 0
    for rows, columns in sheet.merges:
        corner = sheet.hidden_rows.first_shown(rows.start), sheet.hidden_columns.first_shown(columns.start)
        places = [(row, column) for row in _among(all_rows, rows) for column in _among(all_columns, columns)]
        require_room(work := work + len(places))
        for place in places:
            if place != corner:
                unseen.add("cells", place, shown.pop(place, EMPTY))
                spread[place] = shown.get(corner, EMPTY)
    all_rows, all_columns = (sorted({place[axis] for place in shown}) for axis in (0, 1))
    shown |= spread
    return {row: [shown.get((row, column), EMPTY) for column in all_columns] for row in all_rows}


def _among(indexes: list[int], span: range) -> list[int]:
    return indexes[bisect_left(indexes, span.start) : bisect_left(indexes, span.stop)]
