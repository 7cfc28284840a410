"""Telling by its size and time that nobody has touched a file."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Stamp(NamedTuple):
    size: int
    modified: int


def stamp_of(status: os.stat_result) -> Stamp:
    return Stamp(status.st_size, status.st_mtime_ns)


def walk(folder: Path | str, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Every file and link below `folder`, by its path within it."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from walk(entry.path, f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name, entry


def stamps_below(folder: Path) -> dict[str, Stamp]:
    return {path: stamp_of(entry.stat(follow_symlinks=False)) for path, entry in walk(folder)}


def stamps_at(*roots: Path) -> dict[str, Stamp]:
    """Of the files at or below `roots`, any of which may go while they are looked at. Hidden ones do not count."""
    paths = [str(root.absolute()) for root in roots if root.is_file()]
    for folder, subfolders, names in (found for root in roots for found in os.walk(root.absolute())):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        paths += (folder + os.sep + name for name in names if not name.startswith("."))
    stamps = {}
    for path in paths:
        with suppress(OSError):
            stamps[path] = stamp_of(os.lstat(path))
    return stamps
