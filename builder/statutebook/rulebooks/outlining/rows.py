"""Tables whose rows are rules."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from statutebook.documents.lines import Line, cell_text
from statutebook.rulebooks.captions import (
    Caption,
    amount,
    is_rule_number,
    line_caption,
    with_opening_remarks,
    with_title,
)
from statutebook.rulebooks.outline import Omission, Part
from statutebook.rulebooks.vocabulary import (
    ANY_RULE_WORD,
    POWER_FIELDS,
    TITLE_FIELD,
    mutability,
    mutability_by_answer,
)

_NUMBER = re.compile(rf"(?i)(?:{ANY_RULE_WORD})? ?(?:#|№|n[orº°]\.?|id|num(?:ber)?)?")
_TEXT = re.compile(rf"(?i)(?:{ANY_RULE_WORD})s?|(?:rule )?(?:text|wording)")
_STANDING = re.compile(r"(?i)mutability|type|kind|status|state")


class _Layout(NamedTuple):
    """The index of each column."""

    number: int
    title: int | None
    text: int


def rule_rows(table: Sequence[Line], is_called_rules: bool) -> dict[int, Part]:
    """The parts by their first row. None unless the header, or the heading over it, calls the rows rules."""
    header = list(map(cell_text, table[0].cells)) if table[0].kind == "header row" else []
    rows = table[bool(header) :]
    if not rows or not (layout := _layout(header, rows, is_called_rules)):
        return {}
    parts = {}
    for index, row in enumerate(rows, bool(header)):
        if not (row.cells[layout.number] and row.cells[layout.text]):
            continue
        caption = line_caption(row.cells[layout.number][0])
        if caption.number and caption.is_set_off:
            first = 0 if row is rows[0] else index
            caption, omissions = _other_cells(caption, row, header, layout)
            head = tuple(table[first : index + 1])
            parts[first] = Part("row", 0, caption, head, row.cells[layout.text], omissions=omissions)
    return parts


def _layout(header: list[str], rows: Sequence[Line], is_called_rules: bool) -> _Layout | None:
    numbers = (at for at, name in enumerate(header or [""]) if _NUMBER.fullmatch(name) and (name or not at))
    if (number := next(numbers, None)) is None:
        return None
    # A log of amendments has a date before its count, and no lasting numbers.
    if number and not all(is_rule_number(cell_text(row.cells[number])) for row in rows):
        return None
    later = dict(list(enumerate(header or [""] * len(rows[0].cells)))[number + 1 :])
    title = next((at for at, name in later.items() if TITLE_FIELD.fullmatch(name)), None)
    text = next((at for at, name in later.items() if _TEXT.fullmatch(name)), None)
    if text is None and not number and (is_called_rules or (header and _TEXT.match(header[0]))):
        lengths = {at: sum(len(cell_text(row.cells[at])) for row in rows) for at in later if at != title}
        text = max(lengths, key=lengths.__getitem__, default=None)
    return None if text is None else _Layout(number, title, text)


def _other_cells(
    caption: Caption, row: Line, header: list[str], layout: _Layout
) -> tuple[Caption, tuple[Omission, ...]]:
    omissions = []
    for column, cell in enumerate(map(cell_text, row.cells)):
        if not cell or column in (layout.number, layout.text):
            continue
        name = (header and header[column]) or f"Column {column + 1}"
        if column == layout.title:
            caption = with_title(caption, cell)
        elif name.casefold() in POWER_FIELDS:
            caption = replace(caption, power=amount(cell))
        elif (mutable := mutability_by_answer(name, cell)) is not None:
            caption = replace(caption, mutable=mutable)
        elif _STANDING.fullmatch(name) and not (read := with_opening_remarks(caption, f"({cell})"))[1]:
            caption = read[0]
        elif " " not in cell and (mutable := mutability(cell)) is not None:
            caption = replace(caption, mutable=mutable)
        else:
            unread = Omission.of(name, row.cells[column], "about the document")
            omissions.append(replace(unread, is_unread_field=True))
    return caption, tuple(omissions)
