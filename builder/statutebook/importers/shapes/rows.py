"""Rules that are the rows of a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from statutebook.importers.shapes import labels
from statutebook.importers.shapes.openings import Opening
from statutebook.importers.shapes.outline import Line, Parents
from statutebook.importers.shapes.tables import Table, tables

_NUMBER = re.compile(rf"(?i)(?:{labels.RULE_WORD})? ?(?:#|№|n[or]\.?|id|num(?:ber)?)?")
_TEXT = re.compile(rf"(?i)(?:{labels.RULE_WORD})s?|(?:rule )?(?:text|wording)")
_TITLE = re.compile(r"(?i)title|name")
_STANDING = re.compile(r"(?i)mutability|type|kind|status|state")
_MEASURE = re.compile(r"(?i)power|strength")
_FLAG = re.compile(r"(?i)(?:im)?mutable\??")


def row_openings(lines: Sequence[Line], parents: Parents, path: str) -> Iterator[Opening]:
    for table in tables(lines):
        homes = parents[table.span.start]
        is_called_rules = labels.names_rules(lines[homes[-1]].heading if homes else path)
        if (text := _text_column(table, is_called_rules)) is None:
            continue
        for index, cells in table.rows.items():
            label = labels.heading_label(cells[0])
            if label.number and label.is_set_off and "".join(cells[text : text + 1]):
                yield _opening(index, label, cells, table.header, text)


def _text_column(table: Table, is_called_rules: bool) -> int | None:
    """None unless the table's header, or the heading over it, says that its rows are rules."""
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


def _opening(index: int, label: labels.Label, cells: list[str], header: list[str], text: int) -> Opening:
    unread = []
    for column, cell in enumerate(map(labels.plain, cells)):
        if not cell or column in (0, text):
            continue
        name = "".join(header[column : column + 1]) or f"Column {column + 1}"
        if _TITLE.fullmatch(name):
            label = labels.titled(label, cell)
        elif _MEASURE.fullmatch(name):
            label = replace(label, power=labels.amount(cell))
        elif _FLAG.fullmatch(name) and cell.lower() in ("yes", "no"):
            label = replace(label, mutable=(cell.lower() == "yes") == labels.mutability(name))
        elif _STANDING.fullmatch(name):
            label = labels.opening_remarks(label, f"({cell})")[0]
        else:
            unread.append(name)
    return Opening(index, "row", label, re.sub(r"(?i) *<br ?/?> *", "\n", cells[text]), tuple(unread))
