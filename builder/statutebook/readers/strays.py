"""Files that seem meant for us, and that nothing reads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from statutebook.problems import Problem
from statutebook.readers.builtin import has_nomaic_events
from statutebook.readers.files import ADDITIONS_FILES, COMMENTARY, LABELS, SETTINGS, named, opening_of

_COPY = r"( ?\(\d+\)| copy|[-_ .]?\d+)?"
_LOG_NAME = re.compile(rf"events?{_COPY}\.(ya?ml|jsonl?|ndjson)(\.txt)?")
_LOG_IN_ANOTHER_FORM = re.compile(r"events\.(ya?ml|jsonl?|ymal|csv|tsv|xlsx?|ods|toml|docx?|odt|rtf)\b.*")
_SETTINGS_NAME = re.compile(rf"games?{_COPY}(\.ya?ml)?\.(ya?ml|txt|toml)")
_LABELS_NAME = re.compile(rf"labels?{_COPY}(\.csv)?\.(csv|tsv|txt|xlsx?|ods)")
_DATA_SUFFIXES = {"", ".yml", ".yaml", ".json", ".jsonl", ".ndjson", ".txt", ".log", ".md"}
_DOCUMENT_SUFFIXES = {"", ".md", ".markdown", ".txt", ".rst", ".org", ".doc", ".docx", ".odt", ".rtf", ".pdf"}
_OPENS_A_LIST = re.compile(
    rb"""(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(\s|#.*|---|\{?\s*"?events"?\s*:)*+"""
    rb"(-\s|\[\s*\{|\{.*\}\s*\{|\{\s*.type)"
)
_FIRST_TYPE = re.compile(
    rb"""(?im)(?:^[ \xfe\xff-]*|[{,]\s*)["']?type["']?\s*:\s*["']?(\w+)["']?\s*([,}#]|$)"""
)
_SAYS_DRAFT = re.compile(rb"""(?im)(^draft|"draft")\s*[:=]\s*(true|yes)\b""")


@dataclass(frozen=True, slots=True)
class Stray:
    problem: Problem
    is_fatal: bool = False
    """To go on would publish a draft, or lose a game, or say falsely that no log of it survives."""


def strays_among(paths: list[Path], read: set[Path], log: Path | None, is_in_game: bool) -> Iterator[Stray]:
    """Among one folder's `paths`. `log` is that folder's, and `is_in_game` says that one above has a log."""
    has_settings = bool(named(paths, *SETTINGS))
    for path in paths:
        name = path.name.lower()
        if path in read or name.startswith(".") or not path.is_file():
            continue
        if name in ADDITIONS_FILES:
            yield _stray(path, "only an import reads this", "move its events into the log")
        elif _LOG_NAME.fullmatch(name):
            yield _unread_log(path, log, is_fatal=not log)
        elif _holds_events(path):
            yield _unread_log(path, log, is_fatal=bool(read) and not log)
        elif not log and _LOG_IN_ANOTHER_FORM.fullmatch(name):
            yield _unread_log(path, log)
        elif not (log or is_in_game) and name.endswith((".jsonl", ".ndjson")):
            mend = "install its engine's reader, or move it out of the archive"
            yield _stray(path, "this looks like a transcript and no reader takes it", mend)
        elif _is_named_as_commentary(path):
            mend = f"keep it as {COMMENTARY}, in Markdown, in a game's folder"
            yield _stray(path, "this looks like a commentary and is not read", mend)
        elif log and not has_settings and _says_draft(path):
            yield _unread_settings(path, is_fatal=True)
        elif log and _SETTINGS_NAME.fullmatch(name):
            yield _unread_settings(path)
        elif log and _LABELS_NAME.fullmatch(name):
            yield _stray(path, "this looks like a game's labels and is not read", f"save it as {LABELS}")


def _stray(path: Path, what: str, mend: str, is_fatal: bool = False) -> Stray:
    return Stray(Problem(str(path), None, what, mend), is_fatal)


def _unread_log(path: Path, log: Path | None, is_fatal: bool = False) -> Stray:
    mend = "name it events.yml, events.jsonl or events.json, in a folder of its own"
    if log:
        mend = f"move its events into {log.name}, or give it a folder of its own"
    return _stray(path, "this looks like a log and is not read", mend, is_fatal)


def _unread_settings(path: Path, is_fatal: bool = False) -> Stray:
    return _stray(path, "this looks like a game's settings and is not read", "name it game.yml", is_fatal)


def _is_named_as_commentary(path: Path) -> bool:
    stem = re.sub(rf"{_COPY}(\..*)?$", "", path.name.lower(), count=1)
    is_alike = get_close_matches(stem, ("observations", "commentary"), cutoff=0.9)
    return bool(is_alike) and path.suffix.lower() in _DOCUMENT_SUFFIXES


def _says_draft(path: Path) -> bool:
    is_for_settings = path.suffix.lower() in (".yml", ".yaml") or path.name.lower().startswith("game")
    return is_for_settings and _SAYS_DRAFT.search(opening_of(path)) is not None


def _holds_events(path: Path) -> bool:
    if path.suffix.lower() not in _DATA_SUFFIXES:
        return False
    opening = opening_of(path).replace(b"\0", b"")  # Which makes UTF-16 legible enough.
    if not _OPENS_A_LIST.match(opening):
        return False
    if has_nomaic_events(opening):
        return True
    if first := _FIRST_TYPE.search(opening):
        from statutebook.events import EVENT_TYPES  # Slow to import, and seldom needed.

        return first[1].decode().lower() in EVENT_TYPES
    return False
