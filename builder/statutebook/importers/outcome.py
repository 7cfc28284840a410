"""What an import yields."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from statutebook.events import Event

Progress = Callable[[int, int], None]
"""Is told how many commits have been read, and of how many."""


@dataclass(frozen=True, slots=True)
class Imported:
    events: list[Event]
    in_force: int
    info: dict[str, Any]
    """A game.yml to start from."""
    left_out: dict[str, list[str]] = field(default_factory=dict)
    """For each file of the last revision, the headings over text that is in no rule."""
