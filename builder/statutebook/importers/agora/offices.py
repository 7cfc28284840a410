"""Finding the Assessor's and the Arbitor's files, in a folder or on a branch of a clone."""

import re
from pathlib import Path

from statutebook.importers.agora.cases import CASE_FILE
from statutebook.importers.settings import Settings
from statutebook.importers.sources.clones import is_address, local_copy, public_address
from statutebook.importers.sources.git.repository import open_repository
from statutebook.problems import BadInput, Problem
from statutebook.readers.files import read_bytes

_REPORT = re.compile(r"[^.].*\.(?:txt|json)")


def assessor_files(settings: Settings) -> dict[Path, bytes]:
    mend = "name a clone of AgoraNomic/assessor that has the branch gh-pages"
    files = _files(settings.options.assessor, "json", _REPORT, "gh-pages", settings, mend)
    return {Path("json", name): content for name, content in files.items()}


def case_files(settings: Settings) -> dict[str, bytes]:
    return _files(settings.options.cases, "", CASE_FILE, "HEAD", settings, "name a clone of AgoraNomic/cases")


def _files(
    place: str | None, inside: str, names: re.Pattern[str], branch: str, settings: Settings, mend: str
) -> dict[str, bytes]:
    if not place:
        return {}
    top = local_copy(place) if is_address(place) else settings.locate(place)
    folder = top if top.name == inside else top / inside
    files = {path.name: read_bytes(path) for path in sorted(folder.glob("*")) if names.fullmatch(path.name)}
    if not files and any((top / name).exists() for name in (".git", "HEAD")):
        files = _committed(top, inside, names, branch)
    if not files:
        raise BadInput(Problem(public_address(place), None, "the files are not here", mend))
    return files


def _committed(clone: Path, inside: str, names: re.Pattern[str], branch: str) -> dict[str, bytes]:
    with open_repository(clone) as repository:
        newest = repository.git(
            "rev-list", "-1", "--ignore-missing", branch, f"origin/{branch}", "--"
        ).strip()
        paths = (
            (*path.rpartition("/"), blob)
            for path, blob in (repository.tree(newest) if newest else {}).items()
        )
        return {
            name: repository.read(blob)
            for folder, _, name, blob in paths
            if folder == inside and names.fullmatch(name)
        }
