"""The tables as one SQLite file, with full-text search."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

import regex

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.exports.table import META, Cell, ExportTable
from statutebook.exports.tables import TABLES
from statutebook.problems import BadInput, Problem, quoted
from statutebook.text.scripts import UNSPACED

APPLICATION_ID = b"Stbk"
"""Stands at byte 68 of the file, and tells our own export from a file that must not be touched."""
LONGEST_UNSPACED_WORD = 8
_SEARCHED = {
    "rule_history": ("title", "text"),
    "motions": ("title", "text", "rationale"),
    "speeches": ("text",),
    "judgements": ("question", "text", "arguments"),
    "private_messages": ("text",),
}
_UNSPACED_RUN = regex.compile(rf"[{UNSPACED}ー]+")


def write_database(analyses: Iterable[GameAnalysis], path: Path) -> None:
    """Our tables are replaced in one transaction. Whatever else the file holds stays."""
    is_new = not path.exists()
    if not is_new and not _is_ours(path):
        raise BadInput(
            Problem(str(path), None, "this is not an earlier export", "remove it or choose another name")
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database, database:
            # What is no longer published must not linger in the file's free pages.
            database.execute("PRAGMA secure_delete = ON")
            database.execute("BEGIN IMMEDIATE")
            _replace_tables(database, analyses, path)
    except sqlite3.Error as error:
        mend = "check that there is room for it and that no program is writing to it"
        raise BadInput(Problem(str(path), None, f"it cannot be written ({error})", mend)) from None
    finally:
        if is_new and path.is_file() and not path.stat().st_size:
            path.unlink()


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(72)
    return not header or header[68:] == APPLICATION_ID


def _replace_tables(database: sqlite3.Connection, analyses: Iterable[GameAnalysis], path: Path) -> None:
    database.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
    indexes_and_triggers: list[tuple[str]] = []
    tables = [_named_for(database, table) for table in TABLES]
    for table in tables:
        _require_ours(database, table, path)
        indexes_and_triggers += database.execute(
            "SELECT sql FROM sqlite_master WHERE lower(tbl_name) = ? AND type != 'table' AND sql NOT NULL",
            [table.name],
        )
        database.execute(f"DROP TABLE IF EXISTS {table.name}")
        columns = ", ".join(f'"{name}" {kind}' for name, kind in table.columns.items())
        database.execute(f"CREATE TABLE {table.name} ({columns}, PRIMARY KEY ({', '.join(table.key)}))")
    columns_so_far = {table.name: {name: name for name in table.columns} for table in tables}
    for analysis in analyses:
        for table in tables:
            _insert(database, table.name, list(table.rows(analysis)), columns_so_far[table.name])
    _index_words(database)
    for (statement,) in indexes_and_triggers:
        database.execute(statement)


def _named_for(database: sqlite3.Connection, table: ExportTable) -> ExportTable:
    """The user may have a table of their own with one of our names, such as `labels`. Ours then makes way."""
    present = [name for (name,) in database.execute("SELECT name FROM pragma_table_xinfo(?)", [table.name])]
    telling = len(table.key) + 2
    is_theirs = present and present[:telling] != list(table.columns)[:telling] and table.name not in _SEARCHED
    return replace(table, name=f"statutebook_{table.name}") if is_theirs else table


def _insert(
    database: sqlite3.Connection, table: str, rows: list[dict[str, Cell]], columns: dict[str, str]
) -> None:
    """`columns` gives each name its spelling in the database, and gains those that the rows bring."""
    for name in dict.fromkeys(name for row in rows for name in row if name not in columns):
        # SQLite does not tell `seed` from `Seed`.
        taken = set(map(str.lower, columns.values()))
        spellings = chain([name], (f"{name}_{number}" for number in count(2)))
        columns[name] = next(each for each in spellings if each.lower() not in taken)
        # With no type, a column keeps 007 as text and 7 as a number.
        escaped = columns[name].replace('"', '""').replace("\0", "")
        database.execute(f'ALTER TABLE {table} ADD COLUMN "{escaped}"')
    slots = ", ".join("?" * len(columns))
    database.executemany(
        f"INSERT INTO {table} VALUES ({slots})", (list(map(row.get, columns)) for row in rows)
    )


def _require_ours(database: sqlite3.Connection, table: ExportTable, path: Path) -> None:
    found = database.execute("SELECT name, type FROM pragma_table_xinfo(?)", [table.name])
    present = [name for name, kind in found if kind or not name.startswith(META)]
    # A table may have gained columns since the file was written.
    if present != list(table.columns)[: len(present)]:
        what = f"the table {quoted(table.name)} does not have the export's columns, and would be lost"
        raise BadInput(Problem(str(path), None, what, "rename it, and keep your own data in other tables"))


def _index_words(database: sqlite3.Connection) -> None:
    database.create_function("with_unspaced_words", 1, _with_unspaced_words)
    for name, columns in _SEARCHED.items():
        listed = ", ".join(columns)
        indexed = ", ".join(f"with_unspaced_words({column})" for column in columns)
        database.execute(f"DROP TABLE IF EXISTS {name}_fts")
        database.execute(f"CREATE VIRTUAL TABLE {name}_fts USING fts5({listed}, content='{name}')")
        database.execute(f"INSERT INTO {name}_fts(rowid, {listed}) SELECT rowid, {indexed} FROM {name}")


def _with_unspaced_words(text: str | None) -> str | None:
    """SQLite takes a whole Chinese clause for one word, in the text and in a query alike.

    So every stretch that could be a word is indexed too. The trigram tokenizer would miss the many words of two
    characters, and a tokenizer of our own would be missing wherever the file is opened.
    """
    if text is None or text.isascii() or not (runs := _UNSPACED_RUN.findall(text)):
        return text
    stretches = dict.fromkeys(
        run[start : start + length]
        for run in runs
        for start in range(len(run))
        for length in range(1, LONGEST_UNSPACED_WORD + 1)
    )
    return " ".join([text, _UNSPACED_RUN.sub(" ", text), *stretches])
