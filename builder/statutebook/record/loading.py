"""From a game's folder to its record."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from statutebook.problems import BadInput, Problem, quoted, suggest
from statutebook.readers.archive import GameFolder
from statutebook.readers.files import SETTINGS
from statutebook.readers.flawed import FlawedGame
from statutebook.readers.games import read_game
from statutebook.record.labelling import attach_labels
from statutebook.record.model import Record
from statutebook.record.replaying import replay


def load_record(folder: GameFolder, *, private: bool = False) -> Record:
    """Raises BadInput with the mistakes of both reading and replay, in the order of the file."""
    try:
        record = replay(read_game(folder, private=private))
    except FlawedGame as flawed:
        problems = list(flawed.problems)
        try:
            replay(flawed.sound_part)
        except BadInput as bad:
            problems.extend(bad.problems)
        raise BadInput(*sorted(problems, key=_position)) from None
    attach_labels(record)
    if warnings := (*_unfeatured(record, folder), *_unseated(record, folder)):
        record.game = replace(record.game, warnings=record.game.warnings + warnings)
    return record


def load_records(folders: Iterable[GameFolder], *, private: bool = False) -> Iterator[Record]:
    """One game at a time. Raises BadInput at the end, with the problems of all games."""
    problems: list[Problem] = []
    for folder in folders:
        try:
            record = load_record(folder, private=private)
        except BadInput as bad:
            problems += bad.problems
        else:
            yield record
    if problems:
        raise BadInput(*problems)


def _unfeatured(record: Record, folder: GameFolder) -> Iterator[Problem]:
    for number in record.game.info.featured_rules:
        if not any(
            number in (rule.number, *rule.former_numbers) and rule.amendments for rule in record.rules
        ):
            what = f"in 'featured_rules', {quoted(number)} is not a rule that was amended"
            yield Problem(str(folder.path / SETTINGS[0]), None, what, "so it is not featured")


def _unseated(record: Record, folder: GameFolder) -> Iterator[Problem]:
    for name in record.game.info.seats if record.players else ():
        if record.name(name) not in record.players:
            mend = suggest(name, record.players, "so its fields are not used")
            yield Problem(
                str(folder.path / SETTINGS[0]), None, f"in 'seats', {quoted(name)} is not a player", mend
            )


def _position(problem: Problem) -> tuple[str, int]:
    number = re.search(r"\d+", problem.place or "")
    return problem.file, int(number[0]) if number else 0
