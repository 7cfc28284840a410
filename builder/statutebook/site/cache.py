"""A disposable store of named entries. One that is stale, damaged or half-written reads as missing."""

import hashlib
import json
import os
import sys
import zlib
from collections.abc import Callable, Collection
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent.parent
# An editable install has no copy inside the package, and uses the checkout's folder.
OVERRIDES = PACKAGE / "overrides" if (PACKAGE / "overrides").is_dir() else PACKAGE.parent.parent / "overrides"
_LIBRARIES = (
    "diff-match-patch",
    "jinja2",
    "markdown-it-py",
    "mkdocs",
    "mkdocs-material",
    "pydantic",
    "regex",
)


class Cache:
    def __init__(self, folder: Path, kind: str) -> None:
        self.folder = folder
        self.suffix = f".statutebook-{kind}"

    def read(self, name: str, key: str) -> bytes | None:
        try:
            header, _, content = self._path(name).read_bytes().partition(b"\n")
        except OSError:
            return None
        return content if header == _header(key, content) else None

    def write(self, name: str, key: str, content: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self._path(f"{name} by {os.getpid()}")
        draft.write_bytes(_header(key, content) + b"\n" + content)
        draft.replace(self._path(name))

    def keep_only(self, names: Collection[str]) -> None:
        kept = set(map(self._path, names))
        for path in self.folder.glob(f"*{self.suffix}"):
            if path not in kept:
                path.unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return self.folder / (digest(name)[:32] + self.suffix)


class Memo:
    """Remembers, from one build to the next, a function from texts to text."""

    def __init__(self, folder: Path, function: Callable[..., str]) -> None:
        self.cache, self.function = Cache(folder, "memo"), function
        self.earlier = json.loads(self.cache.read(function.__name__, code_digest()) or "{}")
        self.used: dict[str, str] = {}

    def __call__(self, *texts: str) -> str:
        key = digest(*map(len, texts), *texts)[:32]
        self.used[key] = self.earlier.get(key) or self.function(*texts)
        return self.used[key]

    def save(self) -> None:
        self.cache.write(self.function.__name__, code_digest(), json.dumps(self.used).encode())


def user_cache() -> Path:
    return user_cache_path("statutebook")


def default_cache_folder(owner: Path) -> Path:
    """Outside the project, since inputs are never written to."""
    return user_cache() / digest(owner.resolve())[:16]


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="surrogateescape")).hexdigest()


def tree_digest(*roots: Path) -> str:
    """Of the names and contents of all files at or below `roots`."""
    whole = hashlib.sha256()
    for root in roots:
        for path in _files(root):
            whole.update(os.fsencode(path.relative_to(root)) + hashlib.sha256(path.read_bytes()).digest())
    return whole.hexdigest()


@cache
def code_digest() -> str:
    """Changes with our version, code and templates, and with the libraries that shape the output."""
    return digest(tree_digest(PACKAGE, OVERRIDES), sys.version_info[:2], *map(version, _LIBRARIES))


def _files(root: Path) -> list[Path]:
    found = [root] if root.is_file() else []
    for folder, subfolders, names in os.walk(root, followlinks=True):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        found += filter(Path.is_file, (Path(folder, name) for name in names))
    return sorted(found)


def _header(key: str, content: bytes) -> bytes:
    return f"{key} {len(content)} {zlib.crc32(content)}".encode()
