"""The seam between an engine's files and our events. Our own two readers use it too."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from statutebook.problems import BadInput, Problem
from statutebook.readers.json_source import is_half_written

if TYPE_CHECKING:
    from statutebook.events import Game


class Reader:
    """Turns one engine's game folders into events. An instance reads one folder, once.

    Every build runs a plugin on each of its games to see whether they have changed, so keep it light.
    """

    version: ClassVar[str] = ""
    """Games are rendered anew when this changes, as they are whenever the reader gives anything different."""
    patterns: ClassVar[tuple[str, ...]] = ()
    """The files that are read, as glob patterns. The first marks a folder as this reader's."""

    def __init__(self, folder: Path, files: list[Path]) -> None:
        self.folder = folder
        self.files = files
        self.place: tuple[Path, str | None] = (files[0], None)
        """The file and the place in it that are being read, for messages."""
        self.half_written: tuple[Path, str] | None = None

    @classmethod
    def claim(cls, folder: Path) -> list[Path]:
        """All the files that would be read, the log first. Empty, if the folder is not this reader's."""
        matches = [sorted(filter(Path.is_file, folder.glob(pattern))) for pattern in cls.patterns]
        return list(dict.fromkeys(chain(*matches))) if matches and matches[0] else []

    @property
    def has_log(self) -> bool:
        """False where the files only describe a game whose log is lost."""
        return True

    def describe(self) -> Mapping[str, Any]:
        """Fields of game.yml, such as the title. The folder's own game.yml overrides them."""
        return {}

    def events(self) -> Iterable[Mapping[str, Any]]:
        """The game's events in order, as a log would hold them. Nothing else is ever published."""
        raise NotImplementedError("a reader must define events()")

    def json_lines(self, path: Path) -> Iterator[Any]:
        """The value on each line. This keeps `place` up to date, and passes over a half-written last line."""
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                self.place = (path, f"line {number}")
                if is_half_written(line):
                    self.half_written = (path, f"line {number}")
                elif line.strip():
                    try:
                        value = json.loads(line)
                    except ValueError:
                        what, mend = "this is not valid JSON", "check the quotes, commas and brackets"
                        raise BadInput(Problem(str(path), f"line {number}", what, mend)) from None
                    yield value
        self.place = (path, None)  # Whatever is yielded from now on does not come from the last line.

    def read(self, game: "Game", problems: list[Problem]) -> "Game":
        """`game` with its events and its log. Mistakes in single events are added to `problems`."""
        from statutebook.readers.checking import with_translated_events

        return with_translated_events(game, self, problems)
