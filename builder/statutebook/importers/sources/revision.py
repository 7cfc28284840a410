"""What every source of revisions gives."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from statutebook.events import Event
from statutebook.importers.documents import outline_of
from statutebook.problems import BadInput, Problem
from statutebook.rulebooks.outline import Outline

Files = dict[str, str]
"""Each path with the id of its content."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Revision:
    id: str
    date: datetime.date | None
    time: datetime.datetime | None = None
    clerk: str = ""
    """Who put it on record."""
    author: str = ""
    message: str = ""
    link: str | None = None
    parents: tuple[str, ...] = ()

    @property
    def is_merge(self) -> bool:
        return len(self.parents) > 1


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The game's files as one revision left them. Those that it did not touch are None."""

    revision: Revision
    rules: Files | None
    scores: Files | None = None
    is_one_document: bool = True
    """Otherwise the rules are spread over the files of a folder."""
    base: Files | None = None
    """For a revision made beside the main line, the files that it changed, as it found them."""
    gap: str | None = None
    """Why its rules are not known."""


class Source(ABC):
    has_drafts = True
    """Its revisions are working edits, which may be half done. Otherwise each is a finished edition."""
    is_rulebook = True
    """Its documents were picked for their rules, and cannot be a README about something else."""

    def __init__(self, place: str) -> None:
        self.place = place
        """For messages only."""
        self.revisions: list[Revision] = []
        """Oldest first, whether or not they touch the rules."""
        self.snapshots: list[Snapshot] = []
        self.coverage = ""
        self.credit: str | None = None
        self.notices: dict[str, list[str]] = {}
        self.found: dict[str, str] = {}
        """Settings that it worked out, and that a later import should keep to."""

    @abstractmethod
    def read(self, content_id: str) -> bytes: ...

    def outline(self, path: str, content_id: str, pattern: str | None) -> Outline:
        return outline_of(self.read(content_id), path, pattern)

    def versions(self, path: str) -> list[tuple[Revision, str | None]]:
        """The id of any other file's content, after each revision that touched it."""
        return []

    def latest(self, path: str) -> bytes | None:
        return None

    def faults_to_mend(self, events: Iterable[Event]) -> Iterable[Problem]:
        """The gaps that the user can close. The past of a repository or a wiki cannot be mended."""
        return ()

    def refuse(self, what: str, mend: str) -> BadInput:
        return BadInput(Problem(self.place, None, what, mend))
