"""Finding the games of an archive, without reading them."""

import hashlib
import os
import re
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
_NEARLY_A_LOG = re.compile(r"events?( ?\(\d\)| copy)?\.(ya?ml|jsonl?|ndjson)(\.txt)?")


@dataclass(frozen=True, slots=True)
class GameFolder:
    id: str
    path: Path
    files: dict[str, Path]
    """The game's files by their usual names, whatever letter case they have on disk."""
    fault: Problem | None = None
    """Why the folder, which seems meant as a game, cannot be read as one."""

    def fingerprint(self) -> str:
        digest = hashlib.sha256(f"{self.id} {self.fault}".encode(errors="replace"))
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
    for game in _walk(archive, archive):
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


def _walk(folder: Path, archive: Path) -> Iterator[GameFolder]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise _unreadable(folder, error) from None
    by_folded = {path.name.lower(): path for path in paths}
    if OUTPUT_MARKER in by_folded:
        return
    files = {name: by_folded[name.lower()] for name in GAME_FILES if name.lower() in by_folded}
    settings = next((files[name] for name in SETTINGS if name in files), None)
    if files.keys() & set(LOGS):
        yield _game(folder, files)
    elif misnamed := next((path for name, path in by_folded.items() if _NEARLY_A_LOG.fullmatch(name)), None):
        mend = "name it events.yml, events.jsonl or events.json"
        yield _game(
            folder, {}, Problem(str(misnamed), None, "this looks like a log, but is not named as one", mend)
        )
    elif "manifest.json" in files and b'"game"' in read_bytes(files["manifest.json"]):
        yield _game(folder, files)
    elif inner := [game for path in paths for game in _within(path, archive)]:
        yield from inner
        if settings:
            what = "this describes one game, but its folder holds several"
            yield _game(folder, {}, Problem(str(settings), None, what, "move it into a game's folder"))
    elif settings:
        yield _game(folder, files)


def _within(path: Path, archive: Path) -> Iterator[GameFolder]:
    if path.name.startswith((".", "__MACOSX")) or not path.is_dir():
        return
    if not path.is_symlink():
        yield from _walk(path, archive)
    elif not path.resolve().is_relative_to(archive.resolve()):
        what = "this is a symbolic link to a folder outside the archive"
        yield GameFolder(_id(path.name), path, {}, Problem(str(path), None, what, "move the folder here"))


def _game(folder: Path, files: dict[str, Path], fault: Problem | None = None) -> GameFolder:
    return GameFolder(_id(folder.resolve().name), folder, files, fault)


def _id(name: str) -> str:
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))
