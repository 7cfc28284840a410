"""The contents of one game's files, in the cache.

They are kept in SQLite so that a build reads only those that it must write, and never holds them all.
Like the rest of the cache, a store that is missing, damaged or cannot be written only makes builds slower.
"""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

_SETUP = """
PRAGMA synchronous = OFF;
PRAGMA journal_mode = OFF;
PRAGMA page_size = 16384;
CREATE TABLE files (path TEXT PRIMARY KEY, key TEXT, checksum INTEGER, content BLOB);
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

    def read(self, path: str, key: str) -> bytes | None:
        with suppress(sqlite3.Error, UnicodeDecodeError), ExitStack() as stack:
            database = self._open or stack.enter_context(closing(sqlite3.connect(self.path)))
            query = "SELECT checksum, content FROM files WHERE path = ? AND key = ?"
            for checksum, content in database.execute(query, (path, key)):
                if isinstance(content, bytes) and zlib.crc32(content) == checksum:
                    return content
        return None

    @contextmanager
    def rewriting(self) -> Iterator[Callable[[Mapping[str, str], Mapping[str, bytes]], None]]:
        """Yields a function that adds files, given their keys and contents. The old store stands until the end."""
        draft = self.path.with_stem(f"{self.path.stem}-{os.getpid()}")
        opened: list[sqlite3.Connection] = []

        def add(keys: Mapping[str, str], contents: Mapping[str, bytes]) -> None:
            rows = ((path, keys[path], zlib.crc32(content), content) for path, content in contents.items())
            with suppress(sqlite3.Error, OSError):
                if not opened:  # By now any workers have been forked.
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    opened.append(sqlite3.connect(draft))
                    opened[0].executescript(_SETUP)
                opened[0].executemany("INSERT INTO files VALUES (?, ?, ?, ?)", rows)

        try:
            yield add
            for database in opened:
                with suppress(sqlite3.Error, OSError):
                    database.commit()
                    database.close()
                    draft.replace(self.path)
        finally:
            for database in opened:
                database.close()
                draft.unlink(missing_ok=True)
