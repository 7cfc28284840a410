"""Loading a game or an archive to study it."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.api.floor import LoadedBallot, LoadedMotion, loaded_motion
from statutebook.api.law import LoadedRule, RuleStep, loaded_rule
from statutebook.events import Number
from statutebook.events.parsing import dump_event
from statutebook.exports.audit_report import AuditReport, audit_report
from statutebook.exports.table import Cell, ExportTable
from statutebook.exports.tables import TABLES, rule_names
from statutebook.problems import BadInput, Problem, folded, quoted, suggest
from statutebook.readers.archive import GameFolder, find_games, lone_log
from statutebook.record import Record, Rule
from statutebook.record.loading import load_records

TableRows = list[dict[str, Cell]]


class LoadedGame:
    """A game's replayed record."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._analysis = GameAnalysis(record)
        self.id: str = record.game.id
        self.title: str = record.game.title
        self.turns: int = record.last_turn
        self.players: list[str] = list(record.players)
        self.meta: dict[str, Any] = deepcopy(record.game.info.meta)
        self.seats: dict[str, dict[str, Any]] = {
            name: deepcopy(each.meta) for name, each in record.players.items()
        }
        self.winners: list[str] = record.winners
        self.scores: dict[str, Number] = record.scores
        self.ledgers: dict[str, dict[str, Number]] = {
            currency: dict(ledger.balances) for currency, ledger in record.ledgers.items()
        }

    def __repr__(self) -> str:
        return f"<game {self.id!r}: {self.turns} turns, {len(self._record.rules)} rules>"

    @cached_property
    def rules(self) -> dict[str, LoadedRule]:
        """Every rule by its last number. An earlier holder of a number goes by the name of its page."""
        holders = {rule.number: rule for rule in sorted(self._rules, key=lambda rule: rule.state.in_force)}
        names = rule_names(self._record)
        return {
            rule.number if holders[rule.number] is rule else names[rule]: loaded
            for rule, loaded in self._rules.items()
        }

    def law(self, at: int | None = None) -> dict[str, RuleStep]:
        """The rules in force after turn `at`, by the numbers that they then had. By default, the last turn."""
        entries = (each.entry for each in self._record.statute_after(self.turns if at is None else at))
        return {entry.state.number: self._rules[entry.rule].history[entry.index - 1] for entry in entries}

    @cached_property
    def motions(self) -> list[LoadedMotion]:
        return list(map(loaded_motion, self._record.motions))

    @cached_property
    def ballots(self) -> list[LoadedBallot]:
        return [ballot for motion in self.motions for ballot in motion.ballots]

    @cached_property
    def events(self) -> list[dict[str, Any]]:
        """As a log in our format would hold them."""
        return list(map(dump_event, self._record.game.events))

    @cached_property
    def audit(self) -> AuditReport:
        return audit_report(self._analysis.audit)

    def table(self, name: str) -> TableRows:
        """The rows of one of the export's tables."""
        return _with_all_columns(list(_table_named(name).rows(self._analysis)))

    @cached_property
    def _rules(self) -> dict[Rule, LoadedRule]:
        return {rule: loaded_rule(rule, self._record.parent_of(rule)) for rule in self._record.rules}


class LoadedArchive(Mapping[str, LoadedGame]):
    """Games by their ids."""

    def __init__(self, games: Iterable[LoadedGame]) -> None:
        self._games = {game.id: game for game in games}

    def __getitem__(self, game: str) -> LoadedGame:
        return self._games[game]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        return f"<archive of {len(self)} games>"

    def table(self, name: str) -> TableRows:
        """The rows of one of the export's tables, for all the games."""
        return _with_all_columns([row for game in self.values() for row in game.table(name)])


def load(folder: str | os.PathLike[str], *, private: bool = False) -> LoadedGame:
    """Replay the game in a folder, or one log. With `private`, private speeches and notes are kept."""
    path = Path(folder)
    found = [lone_log(path)] if path.is_file() else find_games(path)
    if path.is_dir() and found[0].path != path:
        what = "this is not a game's own folder"
        raise BadInput(
            Problem(str(path), None, what, f"use load_archive, or name one such as {found[0].path}")
        )
    return _loaded(found[:1], private)[0]


def load_archive(folder: str | os.PathLike[str], *, private: bool = False) -> LoadedArchive:
    """Replay every game at or below a folder, but for drafts."""
    return LoadedArchive(_loaded([game for game in find_games(Path(folder)) if not game.is_draft], private))


def _loaded(folders: list[GameFolder], private: bool) -> list[LoadedGame]:
    records = list(load_records(folders, private=private))
    problems = [problem for folder in folders for problem in folder.warnings]
    for line in folded([*problems, *(problem for record in records for problem in record.game.warnings)]):
        warnings.warn(line, stacklevel=3)
    return list(map(LoadedGame, records))


def _with_all_columns(rows: TableRows) -> TableRows:
    """A field of an experiment's own need not be in every row."""
    blank: dict[str, Cell] = dict.fromkeys(name for row in rows for name in row)
    return [blank | row for row in rows]


def _table_named(name: str) -> ExportTable:
    tables = {table.name: table for table in TABLES}
    if name not in tables:
        mend = suggest(name, tables, f"use one of: {', '.join(tables)}")
        raise BadInput(Problem("table", None, f"there is no table {quoted(name)}", mend))
    return tables[name]
