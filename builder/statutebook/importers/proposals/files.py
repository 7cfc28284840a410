"""The files that `--proposals` and `--judgements` name, in the source or on disk."""

import io
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from statutebook.importers.settings import Settings
from statutebook.importers.sources.patterns import matching
from statutebook.importers.sources.revision import Revision, Source
from statutebook.problems import BadInput, Problem
from statutebook.readers.files import read_bytes, require_plain_file, unreadable

_CHAT_ID = re.compile(r"[ _-]*\[?\d{15,}\]?")
"""A chat's exporter puts the channel's id into the file's name."""


@dataclass(frozen=True)
class KeptFile:
    path: Path
    """From the top of the source, or on disk."""
    name: str
    """What readers may be told of the path. On disk it begins with the folder that the user named."""
    source: Source | None = None
    """The source that holds it, unless it is on disk."""

    def read(self) -> bytes:
        content = self.source.latest(self.path.as_posix()) if self.source else None
        return read_bytes(self.path) if content is None else content

    def open(self) -> BinaryIO:
        """For a file that may be too large to read at once."""
        if self.source:
            return io.BytesIO(self.read())
        require_plain_file(self.path)
        try:
            return self.path.open("rb")
        except OSError as error:
            raise unreadable(self.path, error) from None

    @cached_property
    def opening(self) -> bytes:
        """Enough of it to tell what it is."""
        with self.open() as file:
            return file.read(4096).removeprefix(b"\xef\xbb\xbf")

    @cached_property
    def versions(self) -> list[tuple[Revision, str | None]]:
        """The id of its content after each revision. A bot's file has too many to hold them all."""
        return self.source.versions(self.path.as_posix()) if self.source else []


def kept_files(pattern: str, source: Source | None, settings: Settings) -> list[KeptFile]:
    """Returns the files that a path, a folder or a glob stands for. The source is looked in first."""
    if source and (inside := in_source(pattern, source)):
        return [KeptFile(Path(path), public_name(path), source) for path in inside]
    if not (paths := on_disk(pattern, settings)):
        mend = "give its path from the top of the source, or on disk"
        raise BadInput(Problem(pattern, None, "there is no such file", mend))
    top = settings.locate(pattern).parent
    return [
        KeptFile(path, public_name(path.relative_to(top).as_posix() if top in path.parents else path.name))
        for path in paths
    ]


def in_source(pattern: str, source: Source) -> list[str]:
    if pattern.startswith(("./", "../", "/")):
        return []
    paths = source.paths()
    inside = {path for path in paths if path.startswith(f"{pattern.rstrip('/')}/")}
    return sorted(
        path for path in inside or matching(paths, pattern) if not _is_hidden(path.removeprefix(pattern))
    )


def on_disk(pattern: str, settings: Settings) -> list[Path]:
    place = settings.locate(pattern)
    return files_at(place) or files_at(Path(pattern))


def files_at(place: Path) -> list[Path]:
    """`place` is a file, a folder or a glob."""
    if place.is_file():
        return [place]
    top = next(each for each in (place, *place.parents) if each.is_dir())
    paths = top.glob("**/*" if top == place else place.relative_to(top).as_posix())
    return sorted(
        each for each in paths if each.is_file() and not _is_hidden(each.relative_to(top).as_posix())
    )


def public_name(path: str) -> str:
    return _CHAT_ID.sub("", path)


def _is_hidden(path: str) -> bool:
    return any(part.startswith(".") for part in PurePosixPath(path).parts)
