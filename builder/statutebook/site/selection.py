"""Which of an archive's games are published."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from statutebook.problems import folded
from statutebook.readers.archive import GameFolder, find_games
from statutebook.text.order import natural_key

Warn = Callable[[str], object]


class Selection(NamedTuple):
    games: list[GameFolder]
    drafts: list[GameFolder]
    """Those left out."""


def select_games(archive: Path, warn: Warn, *, with_drafts: bool = False) -> Selection:
    """Files that are not read are reported at once, since they may explain a failure to come."""
    selection = Selection([], [])
    found = sorted(find_games(archive), key=lambda folder: (natural_key(folder.id), folder.id))
    for line in folded(warning for folder in found for warning in folder.warnings):
        warn(line)
    for folder in found:
        (selection.games if with_drafts or not folder.is_draft else selection.drafts).append(folder)
    return selection
