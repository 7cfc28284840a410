"""From a game's folder to its record."""

import re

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


def _position(problem: Problem) -> tuple[str, int]:
    return problem.file, int(re.sub(r"\D", "", problem.place or "") or 0)
