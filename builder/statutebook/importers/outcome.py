"""What an import yields."""

from dataclasses import dataclass, field
from typing import Any

from statutebook.events import Event, Sources
from statutebook.importers.plan import Period
from statutebook.importers.sources.revision import Revision, Source
from statutebook.problems import BadInput
from statutebook.rulebooks.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Imported:
    events: list[Event]
    in_force: int
    info: dict[str, Any]
    """What holds for the game wherever game.yml is silent."""
    account: Sources
    notices: dict[str, list[str]] = field(default_factory=dict)
    """Lists for the user to check, by their titles."""
    source: Source | None = None
    rulebook: Rulebook | None = None
    """As the last revision was read."""
    plan: tuple[Period, ...] = ()
    objection: BadInput | None = None
    """Why this is not to be published."""
    doubtful: tuple[tuple[str, str], ...] = ()
    """The changes for the user to check, each after its revision's id."""

    @property
    def revisions(self) -> list[Revision]:
        return self.source.revisions if self.source else []
