"""Markdown tables, and those whose rows are rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from statutebook.rulebooks.captions import (
    Caption,
    amount,
    heading_caption,
    with_opening_remarks,
    with_title,
    without_markup,
)
from statutebook.rulebooks.formats.lines import SourceLine
from statutebook.rulebooks.outline import Omission, Part
from statutebook.rulebooks.vocabulary import RULE_WORDS, mutability

_DIVIDER = re.compile(r"[\s|:+]*-[\s|:+-]*")
_RULE = "|".join(sorted(RULE_WORDS))
_NUMBER = re.compile(rf"(?i)(?:{_RULE})? ?(?:#|№|n[or]\.?|id|num(?:ber)?)?")
_TEXT = re.compile(rf"(?i)(?:{_RULE})s?|(?:rule )?(?:text|wording)")
_TITLE = re.compile(r"(?i)title|name")
_STANDING = re.compile(r"(?i)mutability|type|kind|status|state")
_MEASURE = re.compile(r"(?i)power|strength")
_FLAG = re.compile(r"(?i)(?:im)?mutable\??")


class PipeTable(NamedTuple):
    header: list[str]
    """Without markup. Empty where no divider sets one off."""
    rows: dict[int, list[str]]
    """By the index of the line."""
    start: int


def pipe_tables(lines: Sequence[SourceLine]) -> Iterator[PipeTable]:
    rows = [at for at, line in enumerate(lines) if "|" in line.text and not (line.is_literal or line.level)]
    for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        block = [at for _, at in run]
        cells = {at: _cells(lines[at].text) for at in block if not _DIVIDER.fullmatch(lines[at].text)}
        header = cells.pop(block[0], []) if block[1:] and block[1] not in cells else []
        if cells and (header or lines[block[0]].text.lstrip().startswith("|")):
            yield PipeTable([without_markup(cell) for cell in header], cells, block[0])


def rule_rows(table: PipeTable, lines: Sequence[SourceLine], is_called_rules: bool) -> dict[int, Part]:
    """The parts by their first line. None unless the header, or the heading over it, calls the rows rules."""
    if (column := _text_column(table, is_called_rules)) is None:
        return {}
    parts = {}
    for index, cells in table.rows.items():
        caption = heading_caption(cells[0])
        if caption.number and caption.is_set_off and "".join(cells[column : column + 1]):
            first = table.start if index == min(table.rows) else index
            caption, omissions = _other_cells(caption, cells, table.header, column)
            head = "\n".join(line.text for line in lines[first : index + 1])
            lead = re.sub(r"(?i) *<br ?/?> *", "\n", cells[column])
            parts[first] = Part("row", 0, caption, head, lead, omissions=omissions)
    return parts


def _cells(row: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"))
    return [cell.replace("\\|", "|").strip() for cell in cells]


def _text_column(table: PipeTable, is_called_rules: bool) -> int | None:
    header = table.header
    if header and not _NUMBER.fullmatch(header[0]):
        return None
    if named := [column for column, name in enumerate(header) if column and _TEXT.fullmatch(name)]:
        return named[0]
    if not (is_called_rules or (header and _TEXT.match(header[0]))):
        return None
    lengths = {
        column: sum(len("".join(cells[column : column + 1])) for cells in table.rows.values())
        for column in range(1, max(map(len, table.rows.values())))
        if not _TITLE.fullmatch("".join(header[column : column + 1]))
    }
    return max(lengths, key=lambda column: lengths[column], default=None)


def _other_cells(
    caption: Caption, cells: list[str], header: list[str], text_column: int
) -> tuple[Caption, tuple[Omission, ...]]:
    omissions = []
    for column, cell in enumerate(map(without_markup, cells)):
        if not cell or column in (0, text_column):
            continue
        name = "".join(header[column : column + 1]) or f"Column {column + 1}"
        if _TITLE.fullmatch(name):
            caption = with_title(caption, cell)
        elif _MEASURE.fullmatch(name):
            caption = replace(caption, power=amount(cell))
        elif _FLAG.fullmatch(name) and cell.lower() in ("yes", "no"):
            caption = replace(caption, mutable=(cell.lower() == "yes") == mutability(name))
        elif _STANDING.fullmatch(name) and not (read := with_opening_remarks(caption, f"({cell})"))[1]:
            caption = read[0]
        else:
            omissions.append(Omission(name, cell, "about the document"))
    return caption, tuple(omissions)
