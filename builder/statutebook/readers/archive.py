"""Finding the games of an archive, without reading them."""

import hashlib
import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from statutebook.problems import BadInput, Problem, quoted

NATIVE_LOGS = ("events.jsonl", "events.yml", "events.yaml")
LOGS = (*NATIVE_LOGS, "events.json")
SETTINGS = ("game.yml", "game.yaml")
GAME_FILES = (*LOGS, *SETTINGS, "manifest.json", "README.md", "observations.md")
MAX_FILE_BYTES = 64 * 2**20
MAX_PIECES = 2_000_000
OUTPUT_MARKER = ".statutebook"
"""Marks a folder as our own output, whose copies of the logs are not further games."""


@dataclass(frozen=True, slots=True)
class GameFolder:
    id: str
    path: Path
    files: dict[str, Path]
    """The game's files by their usual names, whatever letter case they have on disk."""

    def fingerprint(self) -> str:
        digest = hashlib.sha256(self.id.encode())
        for name, path in sorted(self.files.items()):
            content = read_bytes(path)
            digest.update(f"\0{name}\0{len(content)}\0".encode())
            digest.update(content)
        return digest.hexdigest()


def find_games(archive: Path) -> list[GameFolder]:
    if not archive.is_dir():
        raise BadInput(
            Problem(str(archive), None, "there is no such folder", "name an archive or a game folder")
        )
    games: dict[str, GameFolder] = {}
    problems = []
    for game in _walk(archive):
        if (other := games.setdefault(game.id, game)) is not game:
            what = f"the id {quoted(game.id)} is also that of {other.path}"
            problems.append(Problem(str(game.path), None, what, "rename one of the folders"))
    if not games:
        mend = "give each game a folder with an events.yml, events.jsonl or events.json"
        problems.append(Problem(str(archive), None, "no game was found", mend))
    if problems:
        raise BadInput(*problems)
    return list(games.values())


def read_bytes(path: Path) -> bytes:
    """The one way that a game's file is read, so that no link leads outside and no size surprises."""
    if path.is_symlink():
        raise BadInput(Problem(str(path), None, "this is a symbolic link", "put the file itself here"))
    try:
        if not path.is_file():
            raise BadInput(Problem(str(path), None, "there is no such file", "check the path"))
        if path.stat().st_size > MAX_FILE_BYTES:
            what = f"the file is over {MAX_FILE_BYTES // 2**20} MB"
            raise BadInput(Problem(str(path), None, what, "split the game into several"))
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(path, error) from None


def decode(content: bytes, path: Path) -> str:
    # A few bytes of brackets parse into a hundred of memory, so size alone is no bound.
    if sum(map(content.count, b"\n,[{")) > MAX_PIECES:
        what = f"the file has over {MAX_PIECES:,} lines, commas and brackets"
        raise BadInput(Problem(str(path), None, what, "split the game into several"))
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        place = f"line {content.count(0x0A, 0, error.start) + 1}"
        if error.reason == "unexpected end of data":
            raise BadInput(cut_off(path, place)) from None
        raise BadInput(Problem(str(path), place, "the text is not UTF-8", "save the file as UTF-8")) from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def cut_off(path: Path, place: str) -> Problem:
    what = "the file is cut off in mid-write"
    return Problem(str(path), place, what, "restore the rest or remove the unfinished entry")


def _unreadable(path: Path, error: OSError) -> BadInput:
    return BadInput(
        Problem(str(path), None, f"it cannot be read ({error.strerror})", "check its permissions")
    )


def _walk(folder: Path) -> Iterator[GameFolder]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise _unreadable(folder, error) from None
    by_folded = {entry.name.lower(): folder / entry.name for entry in entries}
    if OUTPUT_MARKER in by_folded:
        return
    files = {name: by_folded[name.lower()] for name in GAME_FILES if name.lower() in by_folded}
    if files.keys() & {*LOGS, *SETTINGS}:
        yield _game(folder, files)
        return
    inner: list[GameFolder] = []
    for entry in entries:
        if entry.name.startswith((".", "__MACOSX")) or not entry.is_dir():
            continue
        if entry.is_symlink():
            what = "this is a symbolic link to a folder"
            raise BadInput(Problem(entry.path, None, what, "move the folder here or remove the link"))
        inner.extend(_walk(folder / entry.name))
    # A manifest alone is a game whose log is lost, unless it only describes the games below it.
    yield from inner or ([_game(folder, files)] if "manifest.json" in files else [])


def _game(folder: Path, files: dict[str, Path]) -> GameFolder:
    name = os.fsencode(folder.resolve().name).decode(errors="replace")
    return GameFolder(unicodedata.normalize("NFC", name), folder, files)
