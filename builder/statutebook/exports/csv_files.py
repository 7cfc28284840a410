"""The tables as CSV files."""

import csv
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.exports.tables import TABLES, Cell

_GUARDED = ("=", "+", "-", "@", "'")


def write_csv(analyses: Iterable[GameAnalysis], folder: Path) -> None:
    with ExitStack() as stack:
        writers = []
        for table in TABLES:
            # Excel needs the byte-order mark to read UTF-8.
            file = stack.enter_context(
                (folder / f"{table.name}.csv").open("w", encoding="utf-8-sig", newline="")
            )
            writers.append(csv.writer(file))
            writers[-1].writerow(table.columns)
        for analysis in analyses:
            for table, writer in zip(TABLES, writers, strict=True):
                writer.writerows(map(_inert, row) for row in table.rows(analysis))


def _inert(cell: Cell) -> Cell:
    """Text that a spreadsheet would run gets an apostrophe; so does text with one, so that it can be undone."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_GUARDED) else cell
