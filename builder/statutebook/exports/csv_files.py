"""The tables as CSV files."""

import csv
import pickle
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.exports.table import Cell
from statutebook.exports.tables import TABLES

FORMULA_SIGNS = ("=", "+", "-", "@")
"""A spreadsheet runs a cell that begins with one."""
_GUARDED = (*FORMULA_SIGNS, "'")


def write_csv(analyses: Iterable[GameAnalysis], folder: Path) -> None:
    """The last game may still bring a column of its own, so the rows wait in temporary files."""
    with ExitStack() as stack:
        waiting = [stack.enter_context(TemporaryFile(dir=folder)) for _ in TABLES]
        headings = [dict.fromkeys(table.columns) for table in TABLES]
        games = 0
        for analysis in analyses:
            games += 1
            for table, file, columns in zip(TABLES, waiting, headings, strict=True):
                rows = list(table.rows(analysis))
                columns.update(
                    dict.fromkeys(name for row in rows if len(row) > len(table.columns) for name in row)
                )
                pickle.dump(rows, file)
        for table, file, columns in zip(TABLES, waiting, headings, strict=True):
            file.seek(0)
            # Excel needs the byte-order mark to read UTF-8.
            with (folder / f"{table.name}.csv").open("w", encoding="utf-8-sig", newline="") as written:
                writer = csv.writer(written)
                writer.writerow(columns)
                for _ in range(games):
                    writer.writerows([_inert(row.get(name)) for name in columns] for row in pickle.load(file))


def _inert(cell: Cell) -> Cell:
    """Text that a spreadsheet would run gets an apostrophe; so does text with one, so that it can be undone."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_GUARDED) else cell
