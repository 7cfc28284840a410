"""A game as the readers hand it on: its description and its events."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field

from statutebook.events.base import Event, Model
from statutebook.events.meta import Meta
from statutebook.events.play import Conventions
from statutebook.events.sources import Sources
from statutebook.events.values import Language, Name, Names, Text
from statutebook.problems import Problem


class GameInfo(Model):
    """The contents of game.yml."""

    title: Text | None = None
    byline: Text | None = None
    credit: Text | None = None
    licence: Text | None = None
    judge: Name | None = None
    era: Name | None = None
    period: Name | None = None
    """The game's own word for a turn, such as "week"."""
    models: dict[Name, Name] = Field(default_factory=dict)
    """The language model behind each player that is one."""
    meta: Meta = Field(default_factory=dict)
    """Fields of your own for the game, such as its condition and seed."""
    seats: dict[Name, Meta] = Field(default_factory=dict)
    """Such fields for each player."""
    sections: dict[Name, Text | None] = Field(default_factory=dict)
    """The statute's sections in order, each with an optional introduction."""
    coverage: Text | None = None
    """What is missing from the record."""
    sources: Sources | None = None
    """What the log was made from, and what was passed over."""
    invented: bool = False
    """The game was made up as an example and never played."""
    language: Language = "en"
    """The language that the game is played in, as a tag such as "de" or "pt-BR"."""
    rule_words: Names = ()
    """The game's own words for "rule", such as "règle". Followed by a number, each is a citation."""
    publish_private: bool = False
    """Publish private speeches and notes, which are otherwise withheld."""
    draft: bool = False
    """Keep the game out of builds and exports. `serve` still shows it."""
    featured: bool = False
    """The home page leads with this game."""
    featured_rules: Names = ()
    """The home page shows an amendment of each of these rules."""
    reader: Name | None = None
    """The reader to use, where several claim the folder."""
    import_: dict[str, Any] = Field(default_factory=dict, alias="import")
    """Settings for `statutebook import`."""


@dataclass(frozen=True, slots=True)
class LogFile:
    """The log as it may be published: its events and nothing else, without what is sealed or private."""

    name: str
    content: bytes
    rewritten: bool = False
    """It was written afresh from the events, so the game's `places` do not point into it."""

    @property
    def sha256(self) -> str:
        """The audit and every citation give this."""
        return hashlib.sha256(self.content).hexdigest()


@dataclass(frozen=True, slots=True)
class Label:
    """A row of labels.csv."""

    event: str
    """The event's anchor."""
    label: str
    by: str | None
    comment: str | None
    path: str
    place: str


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    info: GameInfo
    commentary: str | None = None
    path: str = ""
    """The log's path, for messages only."""
    log: LogFile | None = None
    """None where no log survives."""
    events: tuple[Event, ...] = ()
    places: tuple[str, ...] = ()
    """Where each event stands in the log, such as "line 4"."""
    sequence: tuple[int, ...] = ()
    """The log's own sequence numbers, those of entries that make no event included."""
    withheld: int = 0
    """How many private speeches and notes were left out of `events`."""
    unfinished: bool = False
    """The log's last line is half written, and was left out."""
    conventions: Conventions = field(default_factory=Conventions)
    labels: tuple[Label, ...] = ()
    warnings: tuple[Problem, ...] = ()

    @property
    def title(self) -> str:
        return self.info.title or self.id
