"""The files of a game's folder, and the one way in which they are read."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from statutebook.problems import BadInput, Problem

LOGS = ("events.jsonl", "events.yml", "events.yaml", "events.json")
SETTINGS = ("game.yml", "game.yaml")
IMPORTED_SETTINGS = "imported.yml"
"""What an import knows of the game. game.yml overrides it."""
COMMENTARY = "observations.md"
LABELS = "labels.csv"
ADDITIONS = "additions.yml"
ADDITIONS_FILES = (ADDITIONS, "additions.yaml")
MAX_FILE_BYTES = 64 * 2**20
MAX_PIECES = 2_000_000
_OPENING_BYTES = 2**17


def require_plain_file(path: Path) -> None:
    """A link could lead out of the archive, to a file that was never meant to be published."""
    if path.is_symlink():
        raise BadInput(Problem(str(path), None, "this is a symbolic link", "put the file itself here"))
    if not path.is_file():
        raise BadInput(Problem(str(path), None, "there is no such file", "check the path"))


def read_bytes(path: Path) -> bytes:
    try:
        require_plain_file(path)
        if path.stat().st_size > MAX_FILE_BYTES:
            what = f"the file is over {MAX_FILE_BYTES // 2**20} MB"
            raise BadInput(Problem(str(path), None, what, "split the game into several"))
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None


def file_digest(path: Path) -> bytes:
    try:
        require_plain_file(path)
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError as error:
        raise unreadable(path, error) from None


def opening_of(path: Path) -> bytes:
    """Enough of a file to tell what it is. Nothing, if it cannot be read."""
    with suppress(BadInput, OSError):
        require_plain_file(path)
        with path.open("rb") as file:
            return file.read(_OPENING_BYTES)
    return b""


def is_imported(opening: bytes) -> bool:
    return opening.startswith(b"# Written by `statutebook import`")


def named(paths: Iterable[Path], *names: str) -> list[Path]:
    """Those with one of the names, in whatever letter case."""
    return [path for path in paths if path.name.lower() in names]


def only_one(paths: list[Path]) -> Path | None:
    if len(paths) > 1:
        what = f"both {paths[0].name} and {paths[1].name} are here"
        raise BadInput(Problem(str(paths[0].parent), None, what, "keep one"))
    return paths[0] if paths else None


def decode(content: bytes, path: Path) -> str:
    # A few bytes of brackets parse into a hundred of memory, so size alone is no bound.
    if len(content) > MAX_PIECES and sum(map(content.count, b"\n,[{")) > MAX_PIECES:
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


def unreadable(path: Path, error: OSError) -> BadInput:
    return BadInput(
        Problem(str(path), None, f"it cannot be read ({error.strerror})", "check its permissions")
    )
