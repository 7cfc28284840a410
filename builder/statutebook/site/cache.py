"""A disposable store of named entries. One that is stale, damaged or half-written reads as missing."""

import os
import zlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from statutebook.site.digests import digest


class Cache:
    def __init__(self, folder: Path, kind: str) -> None:
        self.folder = folder
        self.suffix = f".statutebook-{kind}"

    def read(self, name: str, key: str) -> bytes | None:
        try:
            header, _, content = self.path_of(name).read_bytes().partition(b"\n")
        except OSError:
            return None
        return content if header == _header(key, content) else None

    def write(self, name: str, key: str, content: bytes) -> None:
        """A cache that cannot be written only makes builds slower."""
        draft = self.path_of(f"{name} by {os.getpid()}")
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(_header(key, content) + b"\n" + content)
                draft.replace(self.path_of(name))
            finally:
                draft.unlink(missing_ok=True)

    def keep_only(self, names: Collection[str]) -> None:
        kept = set(map(self.path_of, names))
        for path in self.folder.glob(f"*{self.suffix}"):
            if path not in kept:
                with suppress(OSError):
                    path.unlink()

    def path_of(self, name: str) -> Path:
        return self.folder / (digest(name)[:32] + self.suffix)


def user_cache() -> Path:
    return user_cache_path("statutebook")


def default_cache_folder(owner: Path) -> Path:
    """Outside the project, since inputs are never written to."""
    return user_cache() / digest(owner.resolve())[:16]


def _header(key: str, content: bytes) -> bytes:
    return f"{key} {len(content)} {zlib.crc32(content)}".encode()
