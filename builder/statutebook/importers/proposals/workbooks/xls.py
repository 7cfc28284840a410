"""The sheets of an XLS file."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from statutebook.documents.model import Span
from statutebook.importers.proposals.workbooks.number_formats import built_in_format, number_cell, text_cell
from statutebook.importers.proposals.workbooks.sheet import SMALLEST_SHOWN, Sheet, SheetCell
from statutebook.importers.proposals.workbooks.xlsx import POINTS_IN_A_CHARACTER
from statutebook.text.inline import STRUCK


def xls_sheets(content: bytes) -> Iterator[Sheet]:
    # xlrd's warnings would go to the terminal, and may name a hidden sheet.
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for source in book.sheets():
        sheet = Sheet(source.name, is_hidden=bool(source.visibility))
        for row, shape in source.rowinfo_map.items():
            if shape.hidden or shape.height / 20 < SMALLEST_SHOWN:
                sheet.hidden_rows.hide(row)
        for column, shape in source.colinfo_map.items():
            if shape.hidden or shape.width / 256 * POINTS_IN_A_CHARACTER < SMALLEST_SHOWN:
                sheet.hidden_columns.hide(column)
        for row in range(source.nrows):
            for column, kind in enumerate(source.row_types(row)):
                if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    sheet.put(row, column, _cell(book, source, row, column))
        sheet.merges = [(range(*each[:2]), range(*each[2:])) for each in source.merged_cells]
        sheet.comments = [note.text for note in source.cell_note_map.values()]
        yield sheet


def _cell(book: Any, source: Any, row: int, column: int) -> SheetCell:
    cell = source.cell(row, column)
    look = book.xf_list[cell.xf_index]
    code = book.format_map[look.format_key].format_str
    if not code or code == xlrd.formatting.std_format_strings.get(look.format_key):
        code = built_in_format(look.format_key)

    def style(font: int) -> str:
        return STRUCK if book.font_list[font].struck_out else ""

    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return SheetCell.of([Span(xlrd.error_text_from_code.get(cell.value, "#N/A"))], "error")
        case xlrd.XL_CELL_BOOLEAN:
            return text_cell([Span("TRUE" if cell.value else "FALSE", style(look.font_index))], code)
        case xlrd.XL_CELL_TEXT:
            # Runs begin at positions that count UTF-16 units.
            units = cell.value.encode("utf-16-le")
            runs = [(0, look.font_index), *source.rich_text_runlist_map.get((row, column), ())]
            ends = [start for start, _ in runs[1:]] + [len(units)]
            spans = [
                Span(units[2 * start : 2 * end].decode("utf-16-le", "replace"), style(font))
                for (start, font), end in zip(runs, ends, strict=True)
            ]
            return text_cell(spans, code)
    return number_cell(cell.value, code, style(look.font_index), is_1904=bool(book.datemode))
