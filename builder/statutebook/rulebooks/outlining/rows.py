"""Tables whose rows are rules."""

import re
from collections.abc import Sequence
from dataclasses import replace

from statutebook.documents.lines import Line, cell_text, shown_text
from statutebook.rulebooks.captions import Caption, amount, line_caption, with_opening_remarks, with_title
from statutebook.rulebooks.outline import Omission, Part
from statutebook.rulebooks.vocabulary import RULE_WORDS, mutability, mutability_by_answer

_RULE = "|".join(sorted(RULE_WORDS))
_NUMBER = re.compile(rf"(?i)(?:{_RULE})? ?(?:#|№|n[or]\.?|id|num(?:ber)?)?")
_TEXT = re.compile(rf"(?i)(?:{_RULE})s?|(?:rule )?(?:text|wording)")
_TITLE = re.compile(r"(?i)title|name")
_STANDING = re.compile(r"(?i)mutability|type|kind|status|state")
_MEASURE = re.compile(r"(?i)power|strength")


def rule_rows(table: Sequence[Line], is_called_rules: bool) -> dict[int, Part]:
    """The parts by their first row. None unless the header, or the heading over it, calls the rows rules."""
    header = list(map(cell_text, table[0].cells)) if table[0].kind == "header row" else []
    rows = table[bool(header) :]
    if not rows or (column := _text_column(header, rows, is_called_rules)) is None:
        return {}
    parts = {}
    for index, row in enumerate(rows, bool(header)):
        if not (row.cells[0] and row.cells[column]):
            continue
        caption = line_caption(row.cells[0][0])
        if caption.number and caption.is_set_off:
            first = 0 if row is rows[0] else index
            caption, omissions = _other_cells(caption, row, header, column)
            head = tuple(table[first : index + 1])
            parts[first] = Part("row", 0, caption, head, row.cells[column], omissions=omissions)
    return parts


def _text_column(header: list[str], rows: Sequence[Line], is_called_rules: bool) -> int | None:
    if header and not _NUMBER.fullmatch(header[0]):
        return None
    if named := [column for column, name in enumerate(header) if column and _TEXT.fullmatch(name)]:
        return named[0]
    if not (is_called_rules or (header and _TEXT.match(header[0]))):
        return None
    lengths = {
        column: sum(len(shown_text(row.cells[column])) for row in rows)
        for column in range(1, len(rows[0].cells))
        if not (header and _TITLE.fullmatch(header[column]))
    }
    return max(lengths, key=lambda column: lengths[column], default=None)


def _other_cells(
    caption: Caption, row: Line, header: list[str], text_column: int
) -> tuple[Caption, tuple[Omission, ...]]:
    omissions = []
    for column, cell in enumerate(map(cell_text, row.cells)):
        if not cell or column in (0, text_column):
            continue
        name = (header and header[column]) or f"Column {column + 1}"
        if _TITLE.fullmatch(name):
            caption = with_title(caption, cell)
        elif _MEASURE.fullmatch(name):
            caption = replace(caption, power=amount(cell))
        elif (mutable := mutability_by_answer(name, cell)) is not None:
            caption = replace(caption, mutable=mutable)
        elif _STANDING.fullmatch(name) and not (read := with_opening_remarks(caption, f"({cell})"))[1]:
            caption = read[0]
        elif " " not in cell and (mutable := mutability(cell)) is not None:
            caption = replace(caption, mutable=mutable)
        else:
            omissions.append(Omission.of(name, row.cells[column], "about the document"))
    return caption, tuple(omissions)
