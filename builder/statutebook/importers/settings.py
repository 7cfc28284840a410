"""The settings of an import: what the last one remembered, overlaid by game.yml, and that by the command line."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, Field, create_model

from statutebook.events.base import Model
from statutebook.events.values import Date, Name, Names, Text, Texts, one_of
from statutebook.importers.people import People
from statutebook.importers.plan import Period, checked_levels
from statutebook.importers.proposals.settings import ProposalOptions
from statutebook.problems import Problem
from statutebook.readers.files import SETTINGS, named, read_text
from statutebook.readers.settings import read_settings
from statutebook.readers.staging import imported_settings
from statutebook.readers.yaml_source import line_of, yaml_document
from statutebook.rulebooks.cut import Wish

Given = str | tuple[str, ...] | bool | None
"""The value of an option, as a command line has it."""
Kind = Literal["git", "files", "mediawiki", "agora"]
Own = TypeVar("Own", bound=BaseModel)


def _heading_pattern(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groups
    except re.error as error:
        raise ValueError(f"this is not a regular expression ({error.msg}), correct it") from None
    if not groups:
        raise ValueError("the pattern has no group, put (?P<number>…) around the rule's number")
    return pattern


def _link_pattern(pattern: str) -> str:
    if not re.fullmatch(r"https?://[^\s/\\@]+/\S*\{id\}\S*", pattern):
        raise ValueError("this is no pattern for links, write it like https://example.org/game/commit/{id}")
    return pattern


class Renumberings(Model):
    confirm: dict[Name, Name] = Field(default_factory=dict)
    forbid: dict[Name, Names] = Field(default_factory=dict)


class Options(ProposalOptions):
    kind: Kind | None = None
    source: Text | None = None
    """An address, or a path from the game's folder."""
    origin: Text | None = None
    """Where a clone came from, for `update` on a machine that lacks the clone."""
    branch: Text | None = None
    rules: Texts = ()
    earlier: Texts = ()
    """Documents that were the law before, although their words do not show it."""
    scores: Text | None = None
    tags: Text | None = None
    page: Text | None = None
    copies: dict[Name, Date] = Field(default_factory=dict)
    """The date of each copy whose name and title give none."""
    start: Name | None = None
    """The revision, or the day, that holds the starting rules."""
    split: Annotated[Wish, one_of(*get_args(Wish))] | None = None
    levels: Annotated[Texts, AfterValidator(checked_levels)] = ()
    """An example of how the parts of each level open. Nothing else then opens a rule."""
    leave_out: Names = ()
    """Headings, or names of copies, that are no part of the law."""
    heading: Annotated[Text, AfterValidator(_heading_pattern)] | None = None
    renumberings: Renumberings = Field(default_factory=Renumberings)
    successors: dict[Name, dict[Name, Name | None]] = Field(default_factory=dict)
    """By revision, the number that a rule has after it, or None if it was repealed."""
    players: dict[Name, Names] = Field(default_factory=dict)
    """Each name to publish, with the other names of that person."""
    accept: Names = ()
    """Revisions that really do remove most of the rules."""
    partial: bool = False
    """Publish a document although some of its words cannot be read, with each such place marked."""
    contact: Name | None = None
    """An address at which a wiki's operators can reach whoever imports it."""
    link: Annotated[Text, AfterValidator(_link_pattern)] | None = None
    plan: tuple[Period, ...] = ()

    @property
    def says_how_to_cut(self) -> bool:
        return bool(self.split or self.levels or self.heading)


@dataclass
class Settings:
    path: Path
    """That of game.yml, whether or not there is one."""
    options: Options = field(default_factory=Options)
    remembered: dict[str, Any] = field(default_factory=dict)
    """What command lines have said, for the next import."""
    has_own_plan: bool = False
    """The plan is the user's, from game.yml, and not the one that the last import saved."""
    others: dict[str, Any] = field(default_factory=dict)
    """What game.yml says to sources of proposals that are not ours."""

    @property
    def folder(self) -> Path:
        return self.path.parent

    @cached_property
    def people(self) -> People:
        return People(self.options.players)

    def name(self, written: str) -> str | None:
        """The name under which a clerk, author or player is published."""
        return self.people.name(written)

    def options_of(self, model: type[Own]) -> Own:
        values = vars(self.options) | self.others
        return model.model_construct(**{name: values[name] for name in model.model_fields if name in values})

    def give(self, **values: object) -> None:
        given = {name: value for name, value in values.items() if value not in (None, (), False)}
        self.options = self.options.model_copy(update=given)
        self.remembered |= given

    def locate(self, value: str) -> Path:
        """A path in the settings is from the game's folder."""
        path = Path(os.path.normpath(self.folder.resolve() / value))
        return path if path.exists() or not Path(value).exists() else Path(value)

    def from_folder(self, path: Path) -> str:
        """The path as settings hold it, so that it says no more of this machine than it must."""
        relative = Path(os.path.relpath(path.resolve(), self.folder.resolve())).as_posix()
        return relative if relative.startswith(".") else f"./{relative}"

    def advice(self, mend: str) -> str:
        return f"{mend} (under 'import' in {self.path})"

    @property
    def heading_advice(self) -> str:
        return self.advice(r"say how a rule opens with a 'heading' pattern, such as 'Law (?P<number>\d+)'")

    def problem(self, keys: tuple[str, ...], what: str, mend: str) -> Problem:
        if not self.path.is_file():
            return Problem(str(self.folder), None, what, mend)
        line = line_of(yaml_document(read_text(self.path), self.path), ("import", *keys), 1)
        return Problem(str(self.path), f"line {line}", what, mend)


def load_settings(folder: Path, kind: Kind | None = None, models: Iterable[type[BaseModel]] = ()) -> Settings:
    """What was remembered of another `kind` of import is dropped. `models` are the options of sources of proposals."""
    present = sorted(folder.iterdir()) if folder.is_dir() else []
    settings = Settings(next(iter(named(present, *SETTINGS)), folder / SETTINGS[0]))
    for path in imported_settings(folder, present).values():
        earlier = read_settings(path, Options, "import")
        if kind in (None, earlier.kind):
            settings.give(**earlier.model_dump(exclude_unset=True, exclude={"plan"}))
            settings.options = settings.options.model_copy(update={"plan": earlier.plan})
    if settings.path.is_file():
        others = dict.fromkeys(each for each in models if not issubclass(Options, each))
        model: Any = create_model("Options", __base__=(*others, Options)) if others else Options
        own = read_settings(settings.path, model, "import")
        given = {name: getattr(own, name) for name in own.model_fields_set}
        settings.others = {name: given.pop(name) for name in given.keys() - Options.model_fields.keys()}
        settings.options = settings.options.model_copy(update=given)
        settings.has_own_plan = bool(own.plan)
    return settings
