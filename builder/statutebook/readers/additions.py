"""Noticing that a game's additions.yml has changed since the import that put its events into the log."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from statutebook.events import Deal, Event, Game
from statutebook.events.parsing import Invalid, dump_event, parse_event
from statutebook.events.values import keyword
from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import GameFolder
from statutebook.readers.files import ADDITIONS, ADDITIONS_FILES, IMPORTED_SETTINGS, named, read_text
from statutebook.readers.yaml_source import line_of, yaml_document

_RECEIPT = re.compile(r"^# The log holds the additions with checksum \w+\.\n", re.MULTILINE)
_MEND = "run `statutebook update` to bring the log up to date"
_SET_BY_THE_IMPORT = ("revision", "proposal", "motion")


def additions_receipt(folder: Path) -> str:
    """Returns the line that an import puts in imported.yml. Comments and line ends do not affect it."""
    return _receipt(named(sorted(folder.glob("*")), *ADDITIONS_FILES))


def check_additions(folder: GameFolder, game: Game) -> tuple[Problem, ...]:
    """Raises BadInput if they have changed. Without a receipt, it returns a warning for each that the log lacks."""
    settings, paths = folder.named(IMPORTED_SETTINGS), folder.named(*ADDITIONS_FILES)
    receipt = _RECEIPT.search(read_text(settings[0])) if settings else None
    if receipt is None:
        return tuple(warning for path in paths for warning in _missing_from_log(path, game))
    if receipt[0] != _receipt(paths):
        what = f"this was {'changed' if paths else 'removed'} after the game was imported"
        raise BadInput(Problem(str(paths[0] if paths else folder.path / ADDITIONS), None, what, _MEND))
    return ()


def _receipt(paths: list[Path]) -> str:
    entries = [entry for path in paths for entry in _entries(path)]
    checksum = hashlib.sha256(json.dumps(entries, default=str).encode()).hexdigest()[:12]
    return f"# The log holds the additions with checksum {checksum}.\n"


def _entries(path: Path) -> list[Any]:
    document = yaml_document(read_text(path), path)
    return document if isinstance(document, list) else [] if document is None else [document]


def _missing_from_log(path: Path, game: Game) -> Iterator[Problem]:
    entries, logged = _entries(path), set(map(_without_place, game.events))
    for index, entry in enumerate(entries):
        if not _may_be_among(logged, entry):
            place = f"line {line_of(entries, (index,), 1)}"
            yield Problem(str(path), place, "this event does not seem to have been imported", _MEND)


def _may_be_among(logged: set[str], entry: Any) -> bool:
    """What is private or sealed has been withheld from the game by now, and cannot be compared."""
    if not isinstance(entry, dict):
        return False
    try:
        event = parse_event(
            {key: each for key, each in entry.items() if keyword(key) not in _SET_BY_THE_IMPORT}
        )
    except Invalid:
        return False
    return event.is_private or (isinstance(event, Deal) and event.sealed) or _without_place(event) in logged


def _without_place(event: Event) -> str:
    return repr({key: value for key, value in dump_event(event).items() if key not in _SET_BY_THE_IMPORT})
