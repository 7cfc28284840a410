"""An output folder that is replaced whole or not at all, and only if it is ours."""

import glob
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple, Self

from filelock import FileLock, Timeout

from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import OUTPUT_MARKER
from statutebook.site.cache import Cache
from statutebook.site.digests import content_key, digest
from statutebook.site.stamps import stamp_of, walk

_LEFT_BY_FILE_MANAGERS = (".DS_Store", "Thumbs.db", "desktop.ini")

_REMOVERS = 4

Receipts = dict[str, list[str | int]]
"""For each path written, the key of its content, then its size and time."""


class OutputFile(NamedTuple):
    path: str
    key: str
    """Changes whenever the content does."""
    content: Callable[[], bytes]

    @classmethod
    def of(cls, path: str, content: bytes) -> "OutputFile":
        return cls(path, content_key(content), lambda: content)


def draft_beside(target: Path) -> Path:
    target = target.resolve()
    return target.with_name(f".{target.name}.statutebook-draft-{os.getpid()}")


class Output:
    """Files go to a hidden draft beside the target, which `commit` swaps in. `close` must follow."""

    def __init__(
        self, target: Path, kind: str, inputs: Iterable[Path], cache_folder: Path | None = None
    ) -> None:
        self.shown, self.kind = str(target), kind
        self.target, self.draft = target.resolve(), draft_beside(target)
        self.previous = self.target.with_name(f".{self.target.name}.statutebook-previous")
        self._refuse_holding([*inputs, Path.cwd(), *filter(None, [cache_folder])])
        self.cache = Cache(cache_folder, "receipts") if cache_folder else None
        self.receipts: Receipts = {}
        self._folders: set[str] = set()
        self._lock = self._wait_for_other_builds()
        try:
            self._tidy_after_killed_builds()
            self._refuse_foreign_files()
            self.draft.mkdir(parents=True)
            (self.draft / OUTPUT_MARKER).touch()
        except BaseException:
            self.close()
            raise
        self._earlier: Receipts = json.loads((self.cache and self.cache.read(str(self.target), "")) or "{}")

    def write(self, files: Iterable[OutputFile], *, reuse: bool = False) -> Receipts:
        """Put files in the draft. Worker processes may do so, and hand back their receipts.

        With `reuse`, a file that the last build wrote under the same key, and that nobody has touched,
        is linked from the live site and never made. Nothing may then edit the draft's files in place.
        """
        receipts: Receipts = {}
        for file in files:
            place = self._place(file.path)
            receipts[file.path] = (reuse and self._link(file, place)) or self._write(file, place)
        return receipts

    @contextmanager
    def replacing(self) -> Iterator[Self]:
        try:
            yield self
            self.commit([path for path, _ in walk(self.draft)])
        except OSError as error:
            error.filename = error.filename or self.shown  # A failed write names no file.
            raise
        finally:
            self.close()

    def commit(self, paths: Iterable[str]) -> None:
        """`paths` are all the draft's files, which a later build may replace."""
        with (self.draft / OUTPUT_MARKER).open("r+", encoding="utf-8") as marker:
            marker.write(json.dumps({self.kind: sorted(paths)}, indent=0))
        self._refuse_foreign_files()
        try:
            if self.target.exists():
                shutil.copymode(self.target, self.draft)
                self.target.rename(self.previous)
            self.draft.rename(self.target)
        finally:
            self._settle_previous()
        if self.cache:
            self.cache.write(str(self.target), "", json.dumps(self.receipts).encode())

    def close(self) -> None:
        shutil.rmtree(self.draft, ignore_errors=True)
        self._lock.release()

    def _link(self, file: OutputFile, place: str) -> list[str | int] | None:
        receipt, live = self._earlier.get(file.path), f"{self.target}/{file.path}"
        with suppress(OSError):
            if receipt and receipt[0] == file.key and receipt[1:] == [*stamp_of(os.lstat(live))]:
                os.link(live, place)
                return receipt
        return None

    def _write(self, file: OutputFile, place: str) -> list[str | int]:
        content = file.content()
        try:
            # Never over another file, which may be the site's own, or a link into the live site.
            with Path(place).open("xb") as stream:
                stream.write(content)
        except FileExistsError:
            what = f"the archive also makes {file.path}"
            raise BadInput(Problem(file.path, None, what, "move it, or give the plugin a 'prefix'")) from None
        except OSError as error:
            raise OSError(error.errno, error.strerror, self.shown) from None
        return [file.key, *stamp_of(os.lstat(place))]

    def _place(self, path: str) -> str:
        folder = path.rpartition("/")[0]
        if folder not in self._folders:
            (self.draft / folder).mkdir(parents=True, exist_ok=True)
            self._folders.add(folder)
        return f"{self.draft}/{path}"

    def _wait_for_other_builds(self) -> FileLock:
        # A lock's file outlives it, so it is kept out of the user's project.
        path = Path(gettempdir(), f"statutebook-{digest(self.target)[:32]}.lock")
        lock = FileLock(path, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            print(f"{self.shown}: waiting for another build into this folder to end", file=sys.stderr)
            lock.acquire()
        return lock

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
            _remove(self.previous)
        elif self.previous.exists():
            self.previous.rename(self.target)


def _remove(folder: Path) -> None:
    """Thousands of files are removed sooner side by side. A link is never followed out of the folder."""
    remove = partial(shutil.rmtree, ignore_errors=True)
    inner = [] if folder.is_symlink() else folder.glob("*/")
    with ThreadPoolExecutor(_REMOVERS) as threads:
        threads.map(remove, [path for each in inner if not each.is_symlink() for path in each.glob("*/")])
    remove(folder)
