"""An output folder that is replaced whole or not at all, and only if it is ours."""

import glob
import json
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import OUTPUT_MARKER
from statutebook.site.cache import Cache

Files = Iterable[tuple[str, bytes]]
_LEFT_BY_FILE_MANAGERS = (".DS_Store", "Thumbs.db", "desktop.ini")


def walk(folder: Path | str, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Every file and link below `folder`, by its path within it."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from walk(entry.path, f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name, entry


def stamp_of(status: os.stat_result) -> list[int]:
    return [status.st_size, status.st_mtime_ns]


class Output:
    """Files go to a hidden draft beside the target, which `commit` swaps in."""

    def __init__(
        self, target: Path, kind: str, inputs: Iterable[Path], cache_folder: Path | None = None
    ) -> None:
        self.shown, self.kind = str(target), kind
        self.target = target.resolve()
        self._refuse_holding([*inputs, Path.cwd(), *filter(None, [cache_folder])])
        self.previous = self.target.with_name(f".{self.target.name}.statutebook-previous")
        self._tidy_after_killed_builds()
        self._refuse_foreign_files()
        self.draft = self.target.with_name(f".{self.target.name}.statutebook-draft-{secrets.token_hex(4)}")
        self.draft.mkdir(parents=True)
        (self.draft / OUTPUT_MARKER).touch()
        self.receipts = Cache(cache_folder, "receipt") if cache_folder else None
        stored = self.receipts and self.receipts.read(str(self.target), "")
        self.earlier: dict[str, Any] = json.loads(stored or "{}")
        self.groups: dict[str, dict[str, list[int]]] = {}
        """By the key of a group of files, each one's size and time."""
        self.folders: set[str] = set()

    def add(self, key: str, files: Files) -> list[str]:
        """Add a group of files, and return their paths.

        Where the last build wrote a group with this key and nobody has touched its files, they are
        linked into the draft, and a generator given as `files` never runs. Nothing is linked to the
        cache, so editing the output cannot spoil it.
        """
        stamps = self.earlier.get(key)
        if stamps is None or not self._link(stamps):
            stamps = self.write(files)
        self.groups[key] = stamps
        return list(stamps)

    def write(self, files: Files) -> dict[str, list[int]]:
        return {path: self._write(path, content) for path, content in files}

    @contextmanager
    def replacing(self) -> Iterator[Self]:
        try:
            yield self
            self.commit()
        finally:
            self.discard()

    def commit(self) -> None:
        marker = self.draft / OUTPUT_MARKER
        if not marker.exists():
            raise BadInput(
                Problem(self.shown, None, "another build is writing to this folder", "run one at a time")
            )
        marker.write_text(
            json.dumps({self.kind: sorted(path for path, _ in walk(self.draft))}, indent=0), encoding="utf-8"
        )
        self._refuse_foreign_files()
        try:
            if self.target.exists():
                shutil.copymode(self.target, self.draft)
                self.target.rename(self.previous)
            self.draft.rename(self.target)
        finally:
            self._settle_previous()
        if self.receipts:
            self.receipts.write(str(self.target), "", json.dumps(self.groups).encode())

    def discard(self) -> None:
        shutil.rmtree(self.draft, ignore_errors=True)

    def _link(self, stamps: dict[str, list[int]]) -> bool:
        with suppress(OSError):
            if all(stamp_of(os.lstat(f"{self.target}/{path}")) == stamp for path, stamp in stamps.items()):
                for path in stamps:
                    os.link(f"{self.target}/{path}", self._place(path))
                return True
        return False

    def _write(self, path: str, content: bytes) -> list[int]:
        place = Path(self._place(path))
        try:
            file = place.open("xb")
        except FileExistsError:
            place.unlink()  # It may be a link into the site that is still live.
            file = place.open("xb")
        with file:
            file.write(content)
        return stamp_of(place.lstat())

    def _place(self, path: str) -> str:
        folder = path.rpartition("/")[0]
        if folder not in self.folders:
            (self.draft / folder).mkdir(parents=True, exist_ok=True)
            self.folders.add(folder)
        return f"{self.draft}/{path}"

    def _refuse_holding(self, inputs: Iterable[Path]) -> None:
        for path in inputs:
            if path.resolve().is_relative_to(self.target):
                what = f"the output folder is replaced on each build, and it holds {path}"
                raise BadInput(Problem(self.shown, None, what, "choose another"))

    def _refuse_foreign_files(self) -> None:
        if not self.target.exists():
            return
        if not self.target.is_dir():
            raise BadInput(Problem(self.shown, None, "this is a file", "name a folder for the output"))
        ours: set[str] = set()
        with suppress(OSError, ValueError, TypeError, AttributeError):
            ((kind, paths),) = json.loads((self.target / OUTPUT_MARKER).read_bytes()).items()
            if kind != self.kind:
                raise BadInput(
                    Problem(self.shown, None, f"this output folder holds a {kind}", "choose another")
                )
            ours = set(paths)
        for path, entry in walk(self.target):
            if path not in ours and entry.name not in _LEFT_BY_FILE_MANAGERS:
                what = f"the output folder is replaced on each build, and Statutebook did not make {path}"
                raise BadInput(Problem(self.shown, None, what, "move that away or choose another folder"))

    def _tidy_after_killed_builds(self) -> None:
        self._settle_previous()
        for draft in self.target.parent.glob(f".{glob.escape(self.target.name)}.statutebook-draft-*"):
            shutil.rmtree(draft, ignore_errors=True)

    def _settle_previous(self) -> None:
        """The previous site goes once a new one stands, and comes back if none does."""
        if self.target.exists():
            shutil.rmtree(self.previous, ignore_errors=True)
        elif self.previous.exists():
            self.previous.rename(self.target)
