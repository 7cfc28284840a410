"""The contents of one game's files, in the cache.

They are kept in SQLite so that a change to a great game reads and writes only the files that it changes.
Like the rest of the cache, a store that is missing, damaged or cannot be written only makes builds slower.
"""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

_SETUP = """
PRAGMA synchronous = OFF;
PRAGMA page_size = 16384;
CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, key TEXT, checksum INTEGER, content BLOB);
"""


class ContentStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open: sqlite3.Connection | None = None

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """For many reads in a row. No connection may be open when the process forks."""
        with ExitStack() as stack:
            with suppress(sqlite3.Error):
                self._open = stack.enter_context(closing(sqlite3.connect(self.path)))
            try:
                yield
            finally:
                self._open = None

    def keys(self) -> dict[str, str]:
        """By path."""
        return dict(self._rows("SELECT path, key FROM files"))

    def read(self, path: str, key: str) -> bytes | None:
        rows = self._rows("SELECT checksum, content FROM files WHERE path = ? AND key = ?", path, key)
        sound = (each for checksum, each in rows if isinstance(each, bytes) and zlib.crc32(each) == checksum)
        return next(sound, None)

    def update(self, keys: Mapping[str, str], new: Mapping[str, bytes]) -> None:
        """`keys` are those of all the game's files, and `new` has each content that the store may lack."""
        if not (known := self.keys()):
            self.discard()  # It may be no database at all.
        gone = [(path,) for path in known if path not in keys]
        changed = (path for path in new if known.get(path) != keys[path])
        rows = ((path, keys[path], zlib.crc32(new[path]), new[path]) for path in changed)
        with suppress(sqlite3.Error, OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path)) as database, database:
                database.executescript(_SETUP)
                database.executemany("DELETE FROM files WHERE path = ?", gone)
                database.executemany("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", rows)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()

    def _rows(self, query: str, *values: str) -> list[Any]:
        with suppress(sqlite3.Error, UnicodeDecodeError), ExitStack() as stack:
            database = self._open or stack.enter_context(closing(sqlite3.connect(self.path)))
            return database.execute(query, values).fetchall()
        return []
