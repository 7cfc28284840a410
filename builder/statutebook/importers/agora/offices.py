"""Finding the Assessor's and the Arbitor's files."""

from pathlib import Path

from statutebook.importers.agora.cases import CASE_FILE
from statutebook.importers.settings import Settings


def assessor_files(settings: Settings) -> dict[Path, bytes]:
    if not settings.options.assessor:
        return {}
    folder = Path(settings.options.assessor)
    return {path: path.read_bytes() for path in (folder / "json").iterdir()}


def case_files(settings: Settings) -> dict[str, bytes]:
    if not settings.options.cases:
        return {}
    folder = Path(settings.options.cases)
    return {path.name: path.read_bytes() for path in folder.iterdir() if CASE_FILE.fullmatch(path.name)}
