"""Our own two readers. The code that parses is slow to import, so it waits until a game is read."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from statutebook.problems import Problem
from statutebook.readers.files import LOGS, named, only_one, opening_of
from statutebook.readers.reader import Reader

if TYPE_CHECKING:
    from statutebook.events import Game

_NOMAIC_TYPE = re.compile(
    rb'(?i)"type"\s*:\s*" *(game.started|turn.started|proposal.made|debate.message|vote.cast|rule.changed)'
)


class NativeReader(Reader):
    """A log in our own format."""

    @classmethod
    def claim(cls, folder: Path) -> list[Path]:
        paths = sorted(folder.iterdir())
        logs = named(paths, *LOGS)
        if len(logs) == 1 and is_nomaic_log(logs[0]):
            return []
        # The lost log of a NomAIc game may have been written anew by hand.
        return logs and logs + _nomaic_description(paths, b'"game"', b'"coverage"')

    @property
    def _description(self) -> list[Path]:
        return named(self.files[1:], "manifest.json", "readme.md")

    def describe(self) -> Mapping[str, Any]:
        return NomaicReader(self.folder, self._description).describe() if self._description else {}

    def read(self, game: "Game", problems: list[Problem]) -> "Game":
        from statutebook.readers.native import read_native_log

        only_one(named(self.files, *LOGS))
        return read_native_log(self.files[0], game, problems)


class NomaicReader(Reader):
    """A game folder as NomAIc publishes it."""

    @classmethod
    def claim(cls, folder: Path) -> list[Path]:
        paths = sorted(folder.iterdir())
        logs = named(paths, *LOGS)
        if not logs:
            return _nomaic_description(paths, b'"game"')
        is_nomaics = len(logs) == 1 and is_nomaic_log(logs[0])
        return logs + named(paths, "manifest.json", "readme.md") if is_nomaics else []

    @property
    def has_log(self) -> bool:
        return self.files[0].name.lower() != "manifest.json"

    def describe(self) -> Mapping[str, Any]:
        from statutebook.readers.nomaic import read_nomaic_info

        return read_nomaic_info(self.files)

    def read(self, game: "Game", problems: list[Problem]) -> "Game":
        from statutebook.readers.nomaic import read_nomaic_log

        return read_nomaic_log(self.files[0], game, problems)


def is_nomaic_log(path: Path) -> bool:
    return path.suffix.lower() == ".json" and has_nomaic_events(opening_of(path))


def has_nomaic_events(opening: bytes) -> bool:
    return _NOMAIC_TYPE.search(opening) is not None


def _nomaic_description(paths: list[Path], *keys: bytes) -> list[Path]:
    """The manifest and README, if the manifest has the keys. Many other programs write a manifest.json."""
    manifests = named(paths, "manifest.json")
    if manifests and all(key in opening_of(manifests[0]) for key in keys):
        return manifests + named(paths, "readme.md")
    return []
