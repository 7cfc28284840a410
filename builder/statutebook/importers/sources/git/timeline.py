"""What each path held at each commit. A commit is known by its index, oldest first."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from statutebook.documents.formats import UNREADABLE, suffix_of
from statutebook.importers.documents import READABLE
from statutebook.importers.sources.git.repository import Commit, Repository
from statutebook.importers.sources.revision import Files
from statutebook.text.tokens import words

_GLOB_TOKEN = re.compile(r"\*\*/?|\[!?[^]\[\\]+\]|\{[^{}]*\}|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


class Timeline:
    def __init__(self, repository: Repository, commits: list[Commit]) -> None:
        self.repository = repository
        self.commits = commits
        self.last = len(self.commits) - 1
        self.paths: dict[str, list[tuple[int, str | None]]] = {}
        self.holders: dict[str, set[str]] = {}
        """The paths that ever held each content."""
        self._phrases: dict[str, frozenset[tuple[str, str]]] = {}
        for index, commit in enumerate(self.commits):
            for path, blob in commit.changes.items():
                self.paths.setdefault(path, []).append((index, blob))
                if blob:
                    self.holders.setdefault(blob, set()).add(path)

    def at(self, paths: Iterable[str], index: int) -> Files:
        return {path: blob for path in sorted(paths) if (blob := self.blob(index, path))}

    def blob(self, index: int, path: str) -> str | None:
        count = bisect_right(self.paths.get(path, ()), index, key=lambda change: change[0])
        return self.paths[path][count - 1][1] if count else None

    def revisions(self, paths: Collection[str]) -> Iterator[tuple[int, Files]]:
        """The files among `paths` after each commit that touches one."""
        files: Files = {}
        for index in sorted({index for path in paths for index, _ in self.paths[path]}):
            changes = {path: blob for path, blob in self.commits[index].changes.items() if path in paths}
            files = files | {path: blob for path, blob in changes.items() if blob}
            for path in (path for path, blob in changes.items() if not blob):
                files.pop(path, None)
            yield index, files

    def phrases(self, files: Files) -> set[tuple[str, str]]:
        """The pairs of neighbouring words, by which content is recognised however it is split or wrapped."""
        for blob in files.values():
            if blob not in self._phrases:
                self._phrases[blob] = frozenset(pairwise(["", *words(self.repository.text(blob) or "")]))
        return set().union(*(self._phrases[blob] for blob in files.values()))


def matching(paths: Collection[str], pattern: str) -> set[str]:
    """The paths that a file name, a folder or a glob stands for."""
    pattern = pattern.removeprefix("./").rstrip("/")
    if pattern in paths:
        return {pattern}
    if inside := {path for path in paths if path.startswith(f"{pattern}/") and is_text(path)}:
        return inside
    try:
        return set(filter(re.compile(_glob(pattern), re.DOTALL).fullmatch, paths))
    except re.error:
        return set()


def is_text(path: str) -> bool:
    return suffix_of(path) in READABLE


def is_document(path: str) -> bool:
    return suffix_of(path) in READABLE or suffix_of(path) in UNREADABLE


def _glob(pattern: str) -> str:
    def translate(match: re.Match[str]) -> str:
        token = match[0]
        if token in _WILDCARDS or len(token) == 1:
            return _WILDCARDS.get(token) or re.escape(token)
        if token[0] == "{":
            return f"(?:{'|'.join(map(_glob, token[1:-1].split(',')))})"
        return token.replace("[!", "[^", 1)

    return _GLOB_TOKEN.sub(translate, pattern)
