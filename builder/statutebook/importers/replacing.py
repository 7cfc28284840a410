"""Replacing an import's files all together or not at all. readers/staging.py describes the method."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from statutebook.problems import BadInput, Problem
from statutebook.readers.files import IMPORTED_SETTINGS
from statutebook.readers.staging import DRAFT, IMPORTED_LOG, stage_for, staged_files, stages_in


def replace_together(folder: Path, files: dict[str, str]) -> None:
    """`files` has the text of each file by its name, and includes the log."""
    folder.mkdir(parents=True, exist_ok=True)
    _finish(folder)
    if all(_holds(folder / name, text.encode()) for name, text in files.items()):
        return
    draft, path = folder / DRAFT, folder
    try:
        draft.mkdir()
        for name, text in files.items():
            path = folder / name
            _write(draft / name, text)
        path = folder / IMPORTED_LOG
        stage = draft.rename(stage_for(draft / IMPORTED_LOG, folder))
        _move(stage / IMPORTED_LOG, path)
    except OSError as error:
        what = f"this cannot be written ({error.strerror})"
        raise BadInput(Problem(str(path), None, what, "mend that and try again")) from None
    finally:
        # Whatever cannot be moved now is read where it is, and the next import moves it.
        with suppress(OSError):
            _finish(folder)


def _finish(folder: Path) -> None:
    """Completes an import whose log is in place, and removes the remains of any other."""
    for path in staged_files(folder):
        is_ours = path.name in (IMPORTED_LOG, IMPORTED_SETTINGS)
        if is_ours or not os.path.lexists(folder / path.name):
            _move(path, folder / path.name)
    for stage in stages_in(folder):
        shutil.rmtree(stage)


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _write(path: Path, text: str) -> None:
    with path.open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())


def _move(staged: Path, path: Path) -> None:
    """A file that would not change is left alone, so that programs which watch it are not woken."""
    if not _holds(path, staged.read_bytes()):
        staged.replace(path)
