"""The sheets of an XLSX or XLSM file (ECMA-376, part 1, chapter 18).

openpyxl makes an object for every cell under a merge or a link, and cannot tell a formula with no saved result
from an empty one. So the few parts that matter are read here.
"""

import datetime
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from statutebook.documents.model import Span
from statutebook.importers.proposals.workbooks.number_formats import built_in_format, number_cell, text_cell
from statutebook.importers.proposals.workbooks.parts import WorkbookParts
from statutebook.importers.proposals.workbooks.sheet import EMPTY, SMALLEST_SHOWN, UNSAVED, Sheet, SheetCell
from statutebook.text.inline import STRUCK

POINTS_IN_A_CHARACTER = 5.25
"""Excel measures a column in characters of its default font."""
_ESCAPES = re.compile(r"(?:_x[\dA-Fa-f]{4}_)+")
_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?([1-9]\d*)")


class _CellFormat(NamedTuple):
    code: str = "General"
    style: str = ""


class _Relation(NamedTuple):
    kind: str
    part: str


def xlsx_sheets(parts: WorkbookParts) -> Iterator[Sheet]:
    main = next(each.part for each in _relations(parts, "").values() if each.kind == "officeDocument")
    book, relations = parts.xml(main), _relations(parts, main)
    reader = _BookReader(
        parts, book, {each.kind: each.part for each in relations.values() if each.part in parts}
    )
    for entry in book.iterfind("sheets/sheet"):
        relation = relations.get(entry.get("id", ""))
        if relation and relation.kind == "worksheet":
            sheet = Sheet(entry.attrib["name"], entry.get("state", "visible") != "visible")
            reader.fill(sheet, relation.part)
            yield sheet


def _relations(parts: WorkbookParts, part: str) -> dict[str, _Relation]:
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        each.attrib["Id"]: _Relation(
            each.attrib["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, unquote(each.attrib["Target"]))).lstrip("/"),
        )
        for each in (parts.xml(listing) if listing in parts else ())
    }


class _BookReader:
    def __init__(self, parts: WorkbookParts, book: Element, by_kind: dict[str, str]) -> None:
        self.parts = parts
        self.is_1904 = _is_on(book.find("workbookPr"), "date1904")
        self.awaits_calculation = _is_on(book.find("calcPr"), "fullCalcOnLoad")
        self.strings = list(parts.xml(by_kind["sharedStrings"])) if "sharedStrings" in by_kind else []
        self.formats = dict(enumerate(_formats(parts.xml(by_kind["styles"])))) if "styles" in by_kind else {}

    def fill(self, sheet: Sheet, part: str) -> None:
        root = self.parts.xml(part)
        for each in root.iterfind("cols/col"):
            if _is_hidden(each, "width", POINTS_IN_A_CHARACTER):
                first, last = int(each.attrib["min"]), int(each.attrib["max"])
                sheet.hidden_columns.hide(first - 1, last - first + 1)
        row = -1
        for line in root.iterfind("sheetData/row"):
            row, column = int(line.get("r", row + 2)) - 1, -1
            if _is_hidden(line, "ht", 1):
                sheet.hidden_rows.hide(row)
            for cell in line.iterfind("c"):
                row, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
                sheet.put(row, column, self._cell(cell))
        for merge in root.iterfind("mergeCells/mergeCell"):
            corners = merge.attrib["ref"].split(":")
            (top, left), (bottom, right) = _place(corners[0]), _place(corners[-1])
            sheet.merges.append((range(top, bottom + 1), range(left, right + 1)))
        for relation in _relations(self.parts, part).values():
            if relation.kind == "comments" and relation.part in self.parts:
                comments = self.parts.xml(relation.part).iter("comment")
                sheet.comments += ["".join(each.itertext()) for each in comments]

    def _cell(self, cell: Element) -> SheetCell:
        code, style = self.formats.get(int(cell.get("s") or 0), _CellFormat())
        kind, value, inline = cell.get("t", "n"), cell.findtext("v"), cell.find("is")
        if inline is not None:
            return text_cell(_spans(inline, style), code)
        if cell.find("f") is not None and self._is_unsaved(kind, value):
            return UNSAVED
        if not value:
            return EMPTY
        match kind:
            case "s":
                return text_cell(_spans(self.strings[int(value)], style), code)
            case "e":
                return SheetCell.of([Span(value)], "error")
            case "b":
                return text_cell([Span("TRUE" if value in ("1", "true") else "FALSE", style)], code)
            case "d":
                return number_cell(_days(value), "yyyy-mm-dd" if code == "General" else code, style, False)
            case "n":
                return number_cell(float(value), code, style, self.is_1904)
        return text_cell([Span(_unescaped(value), style)], code)

    def _is_unsaved(self, kind: str, value: str | None) -> bool:
        """Libraries that cannot calculate leave the result out, or write 0 and ask for a calculation."""
        return value is None or (kind != "str" and not value) or (self.awaits_calculation and value == "0")


def _formats(styles: Element) -> Iterator[_CellFormat]:
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("numFmts/numFmt")}
    fonts = {str(index): _style(font) for index, font in enumerate(styles.iterfind("fonts/*"))}
    for each in styles.iterfind("cellXfs/xf"):
        number = each.get("numFmtId", "0")
        yield _CellFormat(
            codes.get(number) or built_in_format(int(number)), fonts.get(each.get("fontId", ""), "")
        )


def _style(font: Element) -> str:
    return STRUCK if _is_on(font.find("strike"), "val", "1") else ""


def _spans(string: Element, style: str) -> list[Span]:
    """A run with a font of its own takes nothing from the cell's. Phonetic guides are no part of the text."""
    spans = [Span(_unescaped(string.findtext("t", "")), style)]
    for run in string.iterfind("r"):
        font = run.find("rPr")
        spans.append(Span(_unescaped(run.findtext("t", "")), style if font is None else _style(font)))
    return spans


def _unescaped(text: str) -> str:
    def characters(escapes: re.Match[str]) -> str:
        return bytes.fromhex(re.sub("[_x]", "", escapes[0])).decode("utf-16-be", "replace")

    return _ESCAPES.sub(characters, text).replace("\r\n", "\n")


def _days(moment: str) -> float:
    """ISO 8601 gives a date, a time of day, or both."""
    whole = f"1899-12-30T{moment.lstrip('T')}" if ":" in moment[:4] else moment
    since = datetime.datetime.fromisoformat(whole).replace(tzinfo=None) - datetime.datetime(1899, 12, 30)
    return since / datetime.timedelta(days=1)


def _place(address: str) -> tuple[int, int]:
    if not (match := _ADDRESS.fullmatch(address.upper())):
        raise ValueError(address)
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(match[1][::-1]))
    return int(match[2]) - 1, column - 1


def _is_on(element: Element | None, attribute: str, default: str = "0") -> bool:
    return element is not None and element.get(attribute, default) in ("1", "true")


def _is_hidden(line: Element, size: str, points: float) -> bool:
    """Filtering and collapsing mark their rows as hidden too."""
    return _is_on(line, "hidden") or float(line.get(size, "inf")) * points < SMALLEST_SHOWN
