"""The sheets of an ODS file (OpenDocument 1.3, part 3, chapter 9). It saves the text that each cell displays."""

import re
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element

from statutebook.documents.model import Span
from statutebook.importers.proposals.workbooks.number_formats import plain_number
from statutebook.importers.proposals.workbooks.parts import WorkbookParts
from statutebook.importers.proposals.workbooks.sheet import (
    MOST_COLUMNS,
    SMALLEST_SHOWN,
    UNSAVED,
    Kind,
    Sheet,
    SheetCell,
    require_room,
)
from statutebook.text.inline import STRUCK

_POINTS = {"cm": 28.35, "mm": 2.835, "in": 72, "pt": 1, "pc": 12, "px": 0.75}
_LENGTH = re.compile(rf"([\d.]+)({'|'.join(_POINTS)})")
_MOST_SPACES = 100
_KINDS: dict[str, Kind] = {
    "float": "number",
    "percentage": "number",
    "currency": "number",
    "date": "date",
    "time": "time",
    "error": "error",
}


def ods_sheets(parts: WorkbookParts) -> Iterator[Sheet]:
    content = parts.xml("content.xml")
    shared = parts.xml("styles.xml").findall("styles/*") if "styles.xml" in parts else []
    styles = _SheetStyles([*shared, *content.iterfind("automatic-styles/*")])
    filled = 0
    for table in content.iterfind("body/spreadsheet/table"):
        is_hidden = styles.get("table", table.get("style-name"), "display") == "false"
        sheet = Sheet(table.get("name", ""), is_hidden)
        _TableReader(sheet, table, styles, filled).fill()
        filled += len(sheet.cells) + len(sheet.merges)
        yield sheet


class _SheetStyles:
    def __init__(self, elements: list[Element]) -> None:
        self._by_name = {
            (each.get("family"), each.get("name")): each for each in elements if each.get("name")
        }

    def get(self, family: str, name: str | None, key: str) -> str | None:
        """Gives a property of a style, or of the nearest ancestor that has it."""
        seen = set()
        while name not in seen and (style := self._by_name.get((family, name))) is not None:
            seen.add(name)
            if values := [each.attrib[key] for each in (style, *style) if key in each.attrib]:
                return values[0]
            name = style.get("parent-style-name")
        return None

    def strike(self, family: str, name: str | None, inherited: str = "") -> str:
        """LibreOffice gives words within a cell only the line's type, and other programs only its style."""
        lines = {self.get(family, name, f"text-line-through-{key}") for key in ("style", "type")} - {None}
        return inherited if not lines else STRUCK if lines != {"none"} else ""

    def shows_nothing(self, cell_style: str | None) -> bool:
        """Tells whether the number format is empty, as ;;; is, in its own section and all that it leads to."""
        own = self._by_name.get((None, self.get("table-cell", cell_style, "data-style-name")))
        if own is None:
            return False
        sections = [own, *(self._by_name.get((None, each.get("apply-style-name")), own) for each in own)]
        parts = (
            part for section in sections for part in section if part.tag not in ("map", "text-properties")
        )
        return all(part.tag == "text" and not (part.text or "").strip() for part in parts)


class _TableReader:
    def __init__(self, sheet: Sheet, table: Element, styles: _SheetStyles, filled: int) -> None:
        self.sheet, self.table, self.styles, self.filled = sheet, table, styles, filled
        self.column_styles: list[str | None] = []

    def fill(self) -> None:
        for column, count, line, is_hidden in self._lines("column", "column-width"):
            self.column_styles += [line.get("default-cell-style-name")] * min(count, MOST_COLUMNS - column)
            if is_hidden:
                self.sheet.hidden_columns.hide(column, count)
        for row, count, line, is_hidden in self._lines("row", "row-height"):
            if is_hidden:
                self.sheet.hidden_rows.hide(row, count)
            column = 0
            for cell in line:
                columns = range(column, column := column + _count(cell, "number-columns-repeated"))
                self._put(cell, range(row, row + count), columns, line.get("default-cell-style-name"))

    def _lines(self, axis: str, size: str) -> Iterator[tuple[int, int, Element, bool]]:
        """Gives each run of like rows or columns: its first index, its length, and whether it is hidden."""
        index = 0
        for line, is_collapsed in _within_groups(self.table, axis):
            length = _LENGTH.fullmatch(self.styles.get(line.tag, line.get("style-name"), size) or "")
            is_thin = length is not None and float(length[1]) * _POINTS[length[2]] < SMALLEST_SHOWN
            count = _count(line, f"number-{axis}s-repeated")
            yield (
                index,
                count,
                line,
                is_collapsed or is_thin or line.get("visibility", "visible") != "visible",
            )
            index += count

    def _put(self, element: Element, rows: range, columns: range, row_style: str | None) -> None:
        for note in element.iterfind("annotation"):
            self.sheet.comments.append(" ".join("".join(each.itertext()) for each in note.iter("p")))
        height, width = _count(element, "number-rows-spanned"), _count(element, "number-columns-spanned")
        content = self._cell(element, None)
        if not (content or content.value or height * width > 1):
            return
        self.filled += len(rows) * len(columns)
        require_room(self.filled)
        for column in columns:
            column_style = self.column_styles[column] if column < len(self.column_styles) else None
            cell = self._cell(element, element.get("style-name") or row_style or column_style)
            for row in rows:
                self.sheet.put(row, column, cell)
        if height * width > 1:
            self.sheet.merges += [
                (range(row, row + height), range(column, column + width))
                for row, column in product(rows, columns)
            ]

    def _cell(self, cell: Element, style: str | None) -> SheetCell:
        strike, paragraphs = self.styles.strike("table-cell", style), cell.findall("p")
        kind, value = _KINDS.get(cell.get("value-type", ""), "text"), _value(cell)
        if "formula" in cell.attrib and not (paragraphs or value or "value-type" in cell.attrib):
            return UNSAVED
        spans = [span for each in paragraphs for span in (*self._spans(each, strike), Span("\n"))]
        # A library may save the value alone. TRUE and FALSE are saved in the author's language.
        if not paragraphs or "boolean-value" in cell.attrib:
            spans = [Span(value, strike)]
        is_locked_away = (
            self.table.get("protected") == "true"
            and self.styles.get("table-cell", style, "cell-protect") == "hidden-and-protected"
        )
        if is_locked_away or self.styles.shows_nothing(style):
            return SheetCell.of([], kind, value or "".join(span.text for span in spans))
        return SheetCell.of(spans, kind, value)

    def _spans(self, element: Element, strike: str) -> Iterator[Span]:
        yield Span(element.text or "", strike)
        for child in element:
            if child.tag == "s":
                yield Span(" " * min(_count(child, "c"), _MOST_SPACES), strike)
            elif child.tag in ("tab", "line-break"):
                yield Span("\t" if child.tag == "tab" else "\n")
            elif child.tag != "annotation":
                yield from self._spans(child, self.styles.strike("text", child.get("style-name"), strike))
            yield Span(child.tail or "", strike)


def _within_groups(parent: Element, axis: str, is_collapsed: bool = False) -> Iterator[tuple[Element, bool]]:
    for child in parent:
        if child.tag == f"table-{axis}":
            yield child, is_collapsed
        elif child.tag in (f"table-{axis}-group", f"table-{axis}s", f"table-header-{axis}s"):
            yield from _within_groups(child, axis, is_collapsed or child.get("display") == "false")


def _value(cell: Element) -> str:
    if "value" in cell.attrib:
        return plain_number(float(cell.attrib["value"]))
    day, truth = cell.get("date-value", "")[:10], cell.get("boolean-value", "").upper()
    return day or truth or cell.get("time-value") or cell.get("string-value", "")


def _count(element: Element, attribute: str) -> int:
    return max(int(element.get(attribute, 1)), 1)
