"""From a game's folder to its record."""

import re
from collections.abc import Iterable, Iterator

from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import GameFolder
from statutebook.readers.games import FlawedGame, read_game
from statutebook.record.model import Record
from statutebook.record.replaying import replay


def load_record(folder: GameFolder) -> Record:
    """Raises BadInput with the mistakes of both reading and replay, in the order of the file."""
    try:
        return replay(read_game(folder))
    except FlawedGame as flawed:
        problems = list(flawed.problems)
        try:
            replay(flawed.sound_part)
        except BadInput as bad:
            problems.extend(bad.problems)
        raise BadInput(*sorted(problems, key=_position)) from None


def load_records(folders: Iterable[GameFolder]) -> Iterator[Record]:
    """One game at a time. Raises BadInput at the end, with the problems of all games."""
    problems: list[Problem] = []
    for folder in folders:
        try:
            record = load_record(folder)
        except BadInput as bad:
            problems += bad.problems
        else:
            yield record
    if problems:
        raise BadInput(*problems)


def _position(problem: Problem) -> tuple[str, int]:
    return problem.file, int(re.sub(r"\D", "", problem.place or "") or 0)
