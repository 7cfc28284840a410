"""Finding the Assessor's and the Arbitor's files, in a folder or on a branch of a clone."""

import re
from contextlib import suppress
from pathlib import Path

from statutebook.importers.agora.cases import CASE_FILE
from statutebook.importers.settings import Settings
from statutebook.importers.sources.clones import is_address, local_copy, public_address
from statutebook.importers.sources.git.repository import open_repository
from statutebook.problems import BadInput, Problem
from statutebook.readers.files import read_bytes

_REPORT = re.compile(r"[^.].*\.(?:txt|json)")


def assessor_files(settings: Settings) -> dict[Path, bytes]:
    files = _files("assessor", "json", _REPORT, "gh-pages", settings)
    return {Path("json", name): content for name, content in files.items()}


def case_files(settings: Settings) -> dict[str, bytes]:
    return _files("cases", "", CASE_FILE, "HEAD", settings)


def _files(
    office: str, inside: str, names: re.Pattern[str], branch: str, settings: Settings
) -> dict[str, bytes]:
    if not (place := getattr(settings.options, office)):
        return {}
    top = _located(place, settings)
    folder = top if top.name == inside else top / inside
    files = {path.name: read_bytes(path) for path in sorted(folder.glob("*")) if names.fullmatch(path.name)}
    if not files and _is_clone(top):
        files = _committed(top, inside, names, branch)
    if not files:
        mend = f"name a clone of AgoraNomic/{office}" + (
            "" if branch == "HEAD" else f" that has the branch {branch}"
        )
        raise BadInput(Problem(public_address(place), None, "the files are not here", mend))
    return files


def _located(place: str, settings: Settings) -> Path:
    """Where a clone came from is remembered, for `update` on a machine that lacks it."""
    if is_address(place):
        return local_copy(place)
    top, origins = settings.locate(place), settings.options.origins
    if not top.exists() and place in origins:
        return local_copy(origins[place])
    if _is_clone(top):
        with suppress(BadInput), open_repository(top) as repository:
            if is_address(repository.origin):
                settings.remembered.setdefault("origins", {})[place] = public_address(repository.origin)
    return top


def _is_clone(folder: Path) -> bool:
    return any((folder / name).exists() for name in (".git", "HEAD"))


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
