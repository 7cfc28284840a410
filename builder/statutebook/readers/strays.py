"""Files that seem meant for us, and that nothing reads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from statutebook.problems import Problem
from statutebook.readers.builtin import has_nomaic_events
from statutebook.readers.files import ADDITIONS, COMMENTARY, is_imported, opening_of

_COPY = r"( ?\(\d+\)| copy|[-_ .]?\d+)?"
_LOG_NAME = re.compile(rf"events?{_COPY}\.(ya?ml|jsonl?|ndjson)(\.txt)?")
_COMMENTARY_NAME = re.compile(rf"(observations?|commentary){_COPY}(\.(md|markdown|txt|rst|docx?|odt|rtf))*")
_SETTINGS_NAME = re.compile(rf"game{_COPY}(\.ya?ml)?\.(ya?ml|txt)")
_DATA_SUFFIXES = {"", ".yml", ".yaml", ".json", ".jsonl", ".ndjson", ".txt", ".log", ".md"}
_OPENS_A_LIST = re.compile(rb"(\xef\xbb\xbf)?(\s|#.*|---)*+(-\s|\[\s*\{|\{.*\}\s*\{|\{\s*.type)")
_FIRST_TYPE = re.compile(rb"""(?im)(?:^[ -]*|[{,]\s*)["']?type["']?\s*:\s*["']?(\w+)["']?\s*([,}#]|$)""")


@dataclass(frozen=True, slots=True)
class Stray:
    problem: Problem
    is_log: bool = False
    is_misnamed: bool = False
    """Its name is so near to a log's that a game is surely meant."""


def strays_among(unread: list[Path], log: Path | None) -> Iterator[Stray]:
    """`log` is the one that is read in the same folder."""
    for path in unread:
        name = path.name.lower()
        if name.startswith(".") or not path.is_file():
            continue
        if name == ADDITIONS:
            if not (log and is_imported(opening_of(log))):
                yield _stray(path, "only an import reads this", "move its events into the log")
        elif (is_misnamed := bool(_LOG_NAME.fullmatch(name))) or _holds_events(path):
            mend = "name it events.yml, events.jsonl or events.json, in a folder of its own"
            if log:
                mend = f"move its events into {log.name}, or give it a folder of its own"
            problem = Problem(str(path), None, "this looks like a log and is not read", mend)
            yield Stray(problem, is_log=True, is_misnamed=is_misnamed)
        elif _COMMENTARY_NAME.fullmatch(name):
            mend = f"keep it as {COMMENTARY}, in Markdown, in a game's folder"
            yield _stray(path, "this looks like a commentary and is not read", mend)
        elif log and _SETTINGS_NAME.fullmatch(name):
            yield _stray(path, "this looks like a game's settings and is not read", "name it game.yml")


def _stray(path: Path, what: str, mend: str) -> Stray:
    return Stray(Problem(str(path), None, what, mend))


def _holds_events(path: Path) -> bool:
    if path.suffix.lower() not in _DATA_SUFFIXES or not _OPENS_A_LIST.match(opening := opening_of(path)):
        return False
    if has_nomaic_events(opening):
        return True
    if first := _FIRST_TYPE.search(opening):
        from statutebook.events import EVENT_TYPES  # Slow to import, and seldom needed.

        return first[1].decode().lower() in EVENT_TYPES
    return False
