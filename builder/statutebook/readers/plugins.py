"""The readers that are installed, and which of them takes a folder."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from traceback import extract_tb

from statutebook.problems import BadInput, Problem, quoted
from statutebook.readers.reader import Reader

ENTRY_POINTS = "statutebook.readers"


@dataclass(frozen=True)
class InstalledReader:
    name: str
    kind: type[Reader]
    package_version: str

    @cached_property
    def identity(self) -> bytes:
        """With the reader's own source, so that whoever is writing one never sees a stale page."""
        source = Path(inspect.getfile(self.kind))
        versions = f"{self.name} {self.kind.version} {self.package_version}".encode()
        return versions + (source.read_bytes() if source.is_file() else b"")

    @contextmanager
    def blamed_for_failure(self, folder: Path, reader: Reader | None = None) -> Iterator[None]:
        """Whatever goes wrong in a reader becomes a problem of the game that it was reading."""
        try:
            yield
        except BadInput:
            raise
        except (Exception, SystemExit) as error:
            file, place = reader.place if reader else (folder, None)
            what = f"the reader {quoted(self.name)} failed ({_failure(error, inspect.getfile(self.kind))})"
            raise BadInput(Problem(str(file), place, what, "mend the file or the reader")) from error


@dataclass(frozen=True, slots=True)
class Claim:
    reader: InstalledReader
    files: list[Path]
    has_log: bool


@cache
def installed_readers() -> tuple[list[InstalledReader], list[Problem]]:
    """Those that load, and a warning for each that does not."""
    readers, warnings = [], []
    for entry_point in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
        try:
            readers.append(_load(entry_point))
        except Exception as error:
            what = f"the reader {quoted(entry_point.name)} cannot be loaded ({_failure(error)})"
            warnings.append(Problem(entry_point.value, None, what, "so its games are not found"))
    return readers, warnings


def claims_on(folder: Path) -> list[Claim]:
    """A mere description of a game gives way to a log. Raises BadInput if a reader fails."""
    claims = []
    for reader in installed_readers()[0]:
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
    return InstalledReader(entry_point.name, kind, entry_point.dist.version if entry_point.dist else "")


def _failure(error: BaseException, source: str | None = None) -> str:
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == source]
    where = f", at line {lines[-1]} of {Path(source).name}" if source and lines else ""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + where
