"""The dockets in the Assessor's and the Arbitor's files, which lie in a folder or on a branch of a clone."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from statutebook import events as ev
from statutebook.events.values import MAX_NAME
from statutebook.importers.agora.assessor import read_assessments
from statutebook.importers.agora.cases import CASE_FILE, read_cases
from statutebook.importers.proposals.docket import Dated, Docket
from statutebook.importers.settings import Settings
from statutebook.importers.sources.clones import is_address, local_copy, public_address
from statutebook.importers.sources.git.repository import open_repository
from statutebook.problems import BadInput, Problem
from statutebook.readers.files import read_bytes

ASSESSOR, ARBITOR = "The Assessor’s reports", "The Arbitor’s files"
_REPORT = re.compile(r"[^.].*\.(?:txt|json)")


def assessor_docket(history: Iterable[ev.Event], settings: Settings) -> Docket:
    files = _files("assessor", "json", _REPORT, "gh-pages", settings)
    reports = {Path("json", name): content for name, content in files.items()}
    part = ev.SourcePart(name=ASSESSOR, note=f"proposals and votes, in {len(files):,} files")
    return Docket(read_assessments(reports, _effects(history), settings), has_defeats=True, read=[part])


def arbitor_docket(settings: Settings) -> Docket:
    files = _files("cases", "", CASE_FILE, "HEAD", settings)
    cases = [
        Dated(ev.Judgement(id=f"CFJ {number}"[:MAX_NAME], **{"status": "unread"} | fields), None)
        for number, fields in read_cases(files, settings).items()
    ]
    return Docket(
        others=cases, read=[ev.SourcePart(name=ARBITOR, note=f"judgements, in {len(files):,} files")]
    )


def _effects(history: Iterable[ev.Event]) -> dict[str, datetime.date]:
    """The day on which each proposal first changed a rule, where that is certain."""
    days: dict[str, datetime.date] = {}
    for event in history:
        if isinstance(event, ev.RuleChange) and event.proposal and event.date and not event.date_note:
            days.setdefault(event.proposal, event.date)
    return days


def _files(
    office: str, inside: str, names: re.Pattern[str], branch: str, settings: Settings
) -> dict[str, bytes]:
    top = _located(place := getattr(settings.options, office), settings)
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
