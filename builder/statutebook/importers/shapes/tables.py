"""The cells of Markdown tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from statutebook.importers.shapes.labels import plain
from statutebook.importers.shapes.outline import Line

_DIVIDER = re.compile(r"[\s|:+]*-[\s|:+-]*")


class Table(NamedTuple):
    header: list[str]
    """Without markup. Empty where no divider sets one off."""
    rows: dict[int, list[str]]
    """By the index of the line."""
    span: range


def tables(lines: Sequence[Line]) -> Iterator[Table]:
    for is_table, group in groupby(range(len(lines)), lambda at: _is_row(lines[at])):
        if is_table:
            block = list(group)
            rows = {at: _cells(lines[at].text) for at in block if not _DIVIDER.fullmatch(lines[at].text)}
            header = rows.pop(block[0], []) if block[1:] and block[1] not in rows else []
            if rows and (header or lines[block[0]].text.lstrip().startswith("|")):
                yield Table([plain(cell) for cell in header], rows, range(block[0], block[-1] + 1))


def _is_row(line: Line) -> bool:
    return "|" in line.text and not (line.is_literal or line.is_heading)


def _cells(row: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"))
    return [cell.replace("\\|", "|").strip() for cell in cells]
