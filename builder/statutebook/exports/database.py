"""The tables as one SQLite file, with full-text search."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.exports.tables import TABLES
from statutebook.problems import BadInput, Problem

APPLICATION_ID = b"Stbk"
"""Stands at byte 68 of the file, and tells our own export from a file that must not be replaced."""
_SEARCHED = {"rule_history": "title, text", "motions": "title, text, rationale", "speeches": "text"}


def write_database(analyses: Iterable[GameAnalysis], path: Path) -> None:
    if path.exists() and not _is_ours(path):
        raise BadInput(
            Problem(str(path), None, "this is not an earlier export", "remove it or choose another name")
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".statutebook-") as scratch:
        draft = Path(scratch, "export.sqlite")
        with closing(sqlite3.connect(draft)) as database, database:
            _fill(database, analyses)
        draft.replace(path)


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(72)
    return not header or header[68:] == APPLICATION_ID


def _fill(database: sqlite3.Connection, analyses: Iterable[GameAnalysis]) -> None:
    database.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
    for table in TABLES:
        columns = ", ".join(f'"{name}" {kind}' for name, kind in table.columns.items())
        database.execute(f"CREATE TABLE {table.name} ({columns}, PRIMARY KEY ({', '.join(table.key)}))")
    for analysis in analyses:
        for table in TABLES:
            slots = ", ".join("?" * len(table.columns))
            database.executemany(f"INSERT INTO {table.name} VALUES ({slots})", table.rows(analysis))
    for name, columns in _SEARCHED.items():
        database.execute(f"CREATE VIRTUAL TABLE {name}_fts USING fts5({columns}, content='{name}')")
        database.execute(f"INSERT INTO {name}_fts({name}_fts) VALUES ('rebuild')")
