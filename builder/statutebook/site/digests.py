"""Digests of values and files."""

import hashlib
import os
from pathlib import Path


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="surrogateescape")).hexdigest()


def content_key(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def view_key(view: object, salt: str) -> str:
    """The same for equal views, which are plain values whose repr says all."""
    return digest(salt, repr(view))[:24]


def tree_digest(*roots: Path) -> str:
    """Of the names and contents of all files at or below `roots`."""
    whole = hashlib.sha256()
    for root in roots:
        whole.update(b"\0")  # A file that moves from one root to the next is a change.
        for path in _files(root):
            whole.update(os.fsencode(path.relative_to(root)) + hashlib.sha256(path.read_bytes()).digest())
    return whole.hexdigest()


def _files(root: Path) -> list[Path]:
    found = [root] if root.is_file() else []
    for folder, subfolders, names in os.walk(root, followlinks=True):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        found += filter(Path.is_file, (Path(folder, name) for name in names))
    return sorted(found)
