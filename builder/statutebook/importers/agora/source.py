"""Everything that the repository ever said about each rule."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from statutebook.documents.model import Unreadable
from statutebook.events import Number
from statutebook.events.values import MAX_NAME
from statutebook.importers.agora.entries import (
    RecordedEntry,
    mapping,
    numbers_in,
    phrase,
    read_entries,
    sequence,
)
from statutebook.importers.data_files import parse_data
from statutebook.importers.sources.git.repository import Commit, Repository
from statutebook.importers.sources.revision import Files
from statutebook.progress import with_progress
from statutebook.rulebooks.captions import amount

INDEX = "rules_data/config/index"
_GIVEN_UP = "name_replacement_data"
_INDEXES = ("rules/index", "index", "config/index", INDEX)
_RULE_FILE = re.compile(r"(?:rules_data/)?rules/(?:.*/)?([^/]+)", re.DOTALL)
_PROPOSAL_FILE = re.compile(r"(?:rules_data/)?proposals/([^/]+)")
_NUMBER = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True, slots=True)
class RuleVersion:
    commit: Commit
    text: str
    title: str | None
    power: Number | None
    entries: list[RecordedEntry]
    annotations: list[Any]
    is_picture: bool
    is_struck_out: bool
    """Every line of its file is commented out."""


@dataclass(slots=True)
class Dossier:
    number: str
    versions: list[RuleVersion] = field(default_factory=list)
    category: str | None = None
    """The last under which it was listed."""
    dropped: Commit | None = None
    """The commit that took it off the index."""
    in_force: bool = False


@dataclass(slots=True)
class _RuleFile:
    """A file from its creation to its removal. Files were named by title at first, and ids were mistyped."""

    name: str
    number: str | None = None
    versions: list[tuple[int, RuleVersion]] = field(default_factory=list)


class RulesetFiles:
    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.categories: dict[str, str | None] = {}
        """Each with its note, in the order of the index."""
        self.faults: list[tuple[Commit, str]] = []
        self._files: dict[str, _RuleFile] = {}
        self._all_files: list[_RuleFile] = []
        self._listings: list[tuple[Commit, list[tuple[_RuleFile | str, str]]]] = []
        self._proposals: Files = {}
        self._parsed: dict[str, Any] = {}
        self._commented_out: set[str] = set()
        self._check_index()
        for order, commit in enumerate(
            with_progress(repository.commits, "Reading commits", len(repository.commits))
        ):
            self._read(order, commit)
        self.dossiers = self._dossiers()
        self._rule_numbers = {dossier.number for dossier in self.dossiers}

    def proposal(self, number: str) -> dict[str, Any]:
        with suppress(KeyError, Unreadable):
            return mapping(self._parse(self._proposals[number]))
        return {}

    @property
    def begins(self) -> datetime.date | None:
        return self._listings[0][0].date

    def replacements(self) -> dict[str, str]:
        """The names that players have given up, each with the one that they use now."""
        blobs = [
            commit.changes[_GIVEN_UP] for commit in self.repository.commits if _GIVEN_UP in commit.changes
        ]
        text = self.repository.text(blobs[-1]) if blobs and blobs[-1] else ""
        pairs = [
            [name.strip() for name in line.split(":")] for line in (text or "").split("\n") if line.strip()
        ]
        # To go on would publish the names.
        if text is None or not all(len(pair) == 2 and all(pair) for pair in pairs):
            raise self.repository.refuse(
                f"{_GIVEN_UP} cannot be read", "write each line as old:new, in UTF-8"
            )
        # A handle is also written without the digits at its end.
        stems = {stem: new for old, new in pairs if len(stem := old.rstrip("0123456789")) > 5}
        return {pair[0]: pair[1] for pair in pairs} | stems

    def proposals_in(self, commit: Commit) -> set[str]:
        """The proposals that a commit says it applies. A number that is also a rule's may mean the rule."""
        return (numbers_in(commit) & self._proposals.keys()) - self._rule_numbers

    def _check_index(self) -> None:
        blobs = [commit.changes[INDEX] for commit in self.repository.commits if INDEX in commit.changes]
        if not blobs or not blobs[-1]:
            mend = "name a clone of AgoraNomic/ruleset, or use 'statutebook import git'"
            raise self.repository.refuse(f"there is no {INDEX} here", mend)

    def _read(self, order: int, commit: Commit) -> None:
        # Removals come last, so that a file that moves is found by its name before it is given up.
        present = set()
        for path, blob in sorted(
            commit.changes.items(), key=lambda change: (not change[1], change[0] in _INDEXES)
        ):
            rule, proposal = _RULE_FILE.fullmatch(path), _PROPOSAL_FILE.fullmatch(path)
            try:
                if blob and path in _INDEXES:
                    self._read_index(commit, self._parse(blob))
                elif blob and rule:
                    present.add(rule[1])
                    self._read_rule(order, commit, rule[1], blob)
                elif blob and proposal:
                    self._proposals[proposal[1]] = blob
                elif rule and rule[1] not in present:
                    self._files.pop(rule[1], None)
            except Unreadable as fault:
                if path in _INDEXES or (blob and b"\ntext:" in self.repository.read(blob)):
                    self.faults.append((commit, f"{path} {fault}"))

    def _parse(self, blob: str) -> Any:
        if blob not in self._parsed:
            if (source := self.repository.text(blob)) is None:
                raise Unreadable("is not UTF-8 text")
            if not (parsed := parse_data(source, "")):
                self._commented_out.add(blob)
            self._parsed[blob] = parsed or self._uncommented(source)
        return self._parsed[blob]

    def _uncommented(self, source: str) -> Any:
        with suppress(Unreadable):
            return parse_data(re.sub(r"(?m)^# ?", "", source), "")
        return None

    def _read_rule(self, order: int, commit: Commit, name: str, blob: str) -> None:
        fields = {key.removeprefix(":"): value for key, value in mapping(self._parse(blob)).items()}
        if not isinstance(text := fields.get("text"), str):
            return
        if name not in self._files:
            self._files[name] = _RuleFile(name)
            self._all_files.append(self._files[name])
        file = self._files[name]
        file.number = next(filter(_NUMBER.fullmatch, (name, phrase(fields.get("id")) or "")), file.number)
        version = RuleVersion(
            commit,
            text.lstrip("\n").rstrip(),
            phrase(fields.get("name")),
            amount(fields.get("power")),
            list(read_entries(fields.get("history"))),
            sequence(fields.get("annotations")),
            fields.get("asciiart") == "true",
            blob in self._commented_out,
        )
        file.versions.append((order, version))

    def _read_index(self, commit: Commit, index: Any) -> None:
        groups = [{"name": name, "rules": rules} for name, rules in mapping(index).items()] or sequence(index)
        named = {
            name[:MAX_NAME]: group for group in map(mapping, groups) if (name := phrase(group.get("name")))
        }
        by_title = {file.versions[-1][1].title: file for file in self._files.values()} | self._files
        listing = [
            (by_title.get(label) or label, name)
            for name, group in named.items()
            for label in filter(None, map(phrase, sequence(group.get("rules"))))
        ]
        if not listing:
            raise Unreadable("lists no rules")
        self._listings.append((commit, listing))
        self.categories = {name: phrase(group.get("note")) for name, group in named.items()}

    def _dossiers(self) -> list[Dossier]:
        dossiers: dict[str, Dossier] = {}
        versions = [(order, file.number, each) for file in self._all_files for order, each in file.versions]
        for _, number, version in sorted(versions, key=lambda each: each[0]):
            if number:
                dossiers.setdefault(number, Dossier(number)).versions.append(version)
        for commit, listing in self._listings:
            listed = {each if isinstance(each, str) else each.number: category for each, category in listing}
            for number, dossier in dossiers.items():
                if number in listed:
                    dossier.category, dossier.dropped = listed[number], None
                elif dossier.in_force:
                    dossier.dropped = commit
                dossier.in_force = number in listed
        if not any(dossier.in_force for dossier in dossiers.values()):
            raise self.repository.refuse(f"no revision of {INDEX} lists a readable rule", "check the clone")
        return sorted(dossiers.values(), key=lambda dossier: int(dossier.number))
