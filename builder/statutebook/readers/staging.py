"""Finding the imported.yml that belongs with an imported log.

No file system replaces two files in one step. So an import first puts its files in a hidden folder that is named
for the new log's contents, and then moves them out, the log first. The import counts as done once that log is in place.
"""

from contextlib import suppress
from pathlib import Path

from statutebook.problems import BadInput
from statutebook.readers.files import IMPORTED_SETTINGS, file_digest, named

IMPORTED_LOG = "events.yml"
_PREFIX = ".statutebook-import-"
DRAFT = f"{_PREFIX}draft"
"""The hidden folder has this name until its files are whole."""


def stages_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob(f"{_PREFIX}*") if not path.is_symlink()]


def stage_for(log: Path, folder: Path) -> Path:
    return folder / f"{_PREFIX}{file_digest(log).hex()[:16]}"


def staged_files(folder: Path) -> list[Path]:
    """Returns the files that an interrupted import had yet to move, if it got as far as replacing the log."""
    with suppress(BadInput):
        if (stages := stages_in(folder)) and (stage := stage_for(folder / IMPORTED_LOG, folder)) in stages:
            return sorted(stage.iterdir())
    return []


def imported_settings(folder: Path, paths: list[Path]) -> dict[str, Path]:
    """Returns the file to read as imported.yml, if there is one, by that name. `paths` are the folder's."""
    found = named(staged_files(folder), IMPORTED_SETTINGS) or named(paths, IMPORTED_SETTINGS)
    return {path.name: path for path in found}
