"""The readers that are installed, and which of them takes a folder."""

import hashlib
import inspect
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from traceback import extract_tb

from statutebook.problems import BadInput, Problem, quoted
from statutebook.readers.builtin import NativeReader, NomaicReader
from statutebook.readers.copying import plain_copy
from statutebook.readers.reader import Reader

ENTRY_POINTS = "statutebook.readers"


@dataclass(frozen=True)
class InstalledReader:
    name: str
    kind: type[Reader]

    @contextmanager
    def blamed_for_failure(self, folder: Path, reader: Reader | None = None) -> Iterator[None]:
        """Whatever goes wrong in a reader becomes a problem of the game that it was reading."""
        try:
            yield
        except BadInput:
            raise
        except (Exception, SystemExit) as error:
            file, place = reader.place if reader else (folder, None)
            what = f"the reader {quoted(self.name)} failed ({failure_of(error, inspect.getfile(self.kind))})"
            raise BadInput(Problem(str(file), place, what, "mend the file or the reader")) from error


@dataclass(frozen=True, slots=True)
class Claim:
    reader: InstalledReader
    files: list[Path]
    has_log: bool

    def reading_digest(self, folder: Path) -> bytes:
        """Changes with all that the reader makes of the folder, beyond what the claimed files explain.

        A plugin may depend on anything: its helpers, its data, other files, the environment. So it is run, and
        the digest is of what it gives. Our own readers depend only on the claimed files and on our code.
        """
        digest = hashlib.sha256(f"{self.reader.name} {self.reader.kind.version}".encode())
        if self.reader.kind in (NativeReader, NomaicReader):
            return digest.digest()
        try:
            reader = self.reader.kind(folder, self.files)
            for value in self._all_given_by(reader):
                digest.update(ascii(plain_copy(value)).encode())
        except (Exception, SystemExit):
            # Nothing cached matches this, so the game is read and the failure reported.
            return os.urandom(32)
        return digest.digest()

    def _all_given_by(self, reader: Reader) -> Iterator[object]:
        yield self.has_log, reader.describe()
        for event in reader.events() if self.has_log else ():
            yield reader.place[0].name, reader.place[1], event
        yield reader.half_written and (reader.half_written[0].name, reader.half_written[1])


@cache
def installed_readers() -> list[InstalledReader]:
    """Raises BadInput if one cannot be loaded, since nothing else can tell which games are its own."""
    readers, problems = [], []
    for entry_point in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
        try:
            readers.append(_load(entry_point))
        except (Exception, SystemExit) as error:
            what = f"the reader {quoted(entry_point.name)} cannot be loaded ({failure_of(error)})"
            package = quoted(entry_point.dist.name) if entry_point.dist else "its package"
            problems.append(Problem(entry_point.value, None, what, f"mend it or uninstall {package}"))
    if problems:
        raise BadInput(*problems)
    return readers


def claims_on(folder: Path) -> list[Claim]:
    """A mere description of a game gives way to a log. Raises BadInput if a reader fails."""
    claims = []
    for reader in installed_readers():
        with reader.blamed_for_failure(folder):
            if files := list(reader.kind.claim(folder) or ()):
                if outside := [path for path in files if not _is_within(path, folder)]:
                    raise ValueError(f"it claims {outside[0]}, which is outside the game's folder")
                claims.append(Claim(reader, files, reader.kind(folder, files).has_log))
    return [claim for claim in claims if claim.has_log] or claims


def _is_within(path: Path, folder: Path) -> bool:
    return path.parent == folder or path.parent.resolve().is_relative_to(folder.resolve())


def _load(entry_point: EntryPoint) -> InstalledReader:
    kind = entry_point.load()
    if not (isinstance(kind, type) and issubclass(kind, Reader)):
        raise TypeError("it is not a subclass of statutebook.Reader")
    if isinstance(kind.patterns, str):
        raise TypeError(f"its patterns are not a tuple, such as {(kind.patterns,)}")
    return InstalledReader(entry_point.name, kind)


def failure_of(error: BaseException, source: str | None = None) -> str:
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == source]
    where = f", at line {lines[-1]} of {Path(source).name}" if source and lines else ""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + where
