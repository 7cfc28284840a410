"""The seam between a place where a game keeps its floor and the rest of an import. Our own sources use it too."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import BaseModel

from statutebook import events as ev
from statutebook.importers.memory import Memory
from statutebook.importers.proposals.bots import table_of_records
from statutebook.importers.proposals.chat import ChatNames
from statutebook.importers.proposals.docket import Docket
from statutebook.importers.proposals.files import KeptFile
from statutebook.importers.proposals.listed import ListedRequest
from statutebook.importers.proposals.reading import settled
from statutebook.importers.proposals.rows import read_docket
from statutebook.importers.settings import Settings
from statutebook.importers.sources.revision import Source

Wanted = Literal["proposals", "judgements"]


@dataclass(frozen=True)
class Context:
    """What an import knows by the time that it reads the floor."""

    settings: Settings
    names: ChatNames
    history: Sequence[ev.Event]
    memory: Memory
    source: Source | None = None
    pull_requests: Sequence[ListedRequest] = ()
    """They are listed before the history is read, since they say which commits were only drafts."""


class ProposalSource:
    """Reads proposals, votes and judgements from one kind of place. An instance gives one docket."""

    patterns: ClassVar[tuple[str, ...]] = ()
    """The names of the files that it reads, as glob patterns."""
    Options: ClassVar[type[BaseModel] | None] = None
    """A pydantic model of its keys under `import` in game.yml. Each needs a default."""
    generality: ClassVar[int] = 0
    """Of the sources that claim a file, the least general gets it."""

    def __init__(
        self, context: Context, files: Sequence[KeptFile] = (), wanted: Wanted = "proposals"
    ) -> None:
        self.context, self.files, self.wanted = context, files, wanted
        self.options: Any = self.Options and context.settings.options_of(self.Options)

    @classmethod
    def claims(cls, file: KeptFile) -> bool:
        return any(Path(file.path.name.lower()).match(pattern) for pattern in cls.patterns)

    def is_wanted(self) -> bool:
        """Says whether it has something to read although it was given no file, as a service that an option names."""
        return False

    def docket(self) -> Docket:
        raise NotImplementedError("a source of proposals must define docket()")

    def docket_of(self, rows: Iterable[Mapping[str, Any]]) -> Docket:
        """Each row is a proposal, under the headings and in the words of a spreadsheet."""
        settings = self.context.settings
        name = self.files[0].name if len(self.files) == 1 else type(self).__name__
        table = table_of_records([dict(row) for row in rows], Path(name), settings.options)
        return read_docket(settled(table), name, settings, self.context.names)
