"""The `import` section of game.yml."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from statutebook.events.base import Model
from statutebook.events.values import Name, Names, Text
from statutebook.importers.people import People
from statutebook.importers.proposals.settings import ProposalOptions
from statutebook.problems import Problem
from statutebook.readers.archive import SETTINGS, read_text
from statutebook.readers.settings import read_settings
from statutebook.readers.yaml_source import line_of, yaml_document


def _heading_pattern(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groups
    except re.error as error:
        raise ValueError(f"this is not a regular expression ({error.msg}), correct it") from None
    if not groups:
        raise ValueError("the pattern has no group, put (?P<number>…) around the rule's number")
    return pattern


def _commit(id_: str) -> str:
    if not re.fullmatch("[0-9a-f]{7,}", id_):
        raise ValueError("this is not a commit, give at least its first seven digits")
    return id_


class Renumberings(Model):
    confirm: dict[Name, Name] = Field(default_factory=dict)
    forbid: dict[Name, Names] = Field(default_factory=dict)


class Options(ProposalOptions):
    rules: Text | None = None
    scores: Text | None = None
    heading: Annotated[Text, AfterValidator(_heading_pattern)] | None = None
    renumberings: Renumberings = Field(default_factory=Renumberings)
    players: dict[Name, Names] = Field(default_factory=dict)
    """Each name to publish, with the other names of that person."""
    accept: tuple[Annotated[Name, AfterValidator(_commit)], ...] = ()
    """Commits that really do remove most of the rules."""


@dataclass
class Settings:
    path: Path
    options: Options = field(default_factory=Options)

    @cached_property
    def people(self) -> People:
        return People(self.options.players)

    def name(self, written: str) -> str | None:
        """The name under which a clerk, author or player is published."""
        return self.people.name(written)

    @property
    def heading_advice(self) -> str:
        example = r"'Law (?P<number>\d+)'"
        return (
            f"say how a rule opens with a 'heading' pattern, such as {example}, under 'import' in {self.path}"
        )

    def problem(self, keys: tuple[str, ...], what: str, mend: str) -> Problem:
        line = line_of(yaml_document(read_text(self.path), self.path), ("import", *keys), 1)
        return Problem(str(self.path), f"line {line}", what, mend)


def load_settings(folder: Path) -> Settings:
    present = sorted(folder.iterdir()) if folder.is_dir() else []
    path = next((path for path in present if path.name.lower() in SETTINGS), None)
    return Settings(path, read_settings(path, Options, "import")) if path else Settings(folder / SETTINGS[0])
