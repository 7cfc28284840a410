"""Writing the game folder without harm to anything that a person put there.

Each turn of the log ends in a checksum of all that precedes it. So the log itself shows whether it was
edited, and a longer history only adds lines to it.
"""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from statutebook.events import Event, NewTurn
from statutebook.events.parsing import dump_event
from statutebook.importers.outcome import Imported
from statutebook.importers.settings import Settings
from statutebook.importers.yaml_text import yaml_text
from statutebook.problems import BadInput, Problem
from statutebook.readers.additions import additions_receipt
from statutebook.readers.files import IMPORTED_SETTINGS, LOGS, MAX_FILE_BYTES, read_text
from statutebook.rulebooks.addresses import AddressRemover
from statutebook.text.likeness import share

LOG = "events.yml"
_HEADER = "# Written by `statutebook import`, which will not replace this file once it has been edited.\n\n"
_SETTINGS_HEADER = "# This file is yours to edit: `statutebook import` reads it and never rewrites it.\n"
_FIELD_ORDER = {"type": -3, "rule": -2, "number": -2, "to": -1, "title": -1, "text": 1}
_OWN_HEADER = "# `statutebook import` rewrites this file. What game.yml says comes first.\n"
_TO_EDIT = ("title", "credit", "period")
_SOURCE = re.compile(r'^  source: "?(.*?)"?$', re.MULTILINE)
_TYPE = re.compile(r"^- type: (\w+)$", re.MULTILINE)


class Written(NamedTuple):
    is_revised: bool
    """Events of an earlier import have changed."""
    gained: Counter[str]
    """How many more events of each type there are."""


def own_log(folder: Path) -> str | None:
    """The log of an earlier import. Raises BadInput if the folder holds any other."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(Problem(str(folder), None, "this is a file", "name a folder with -o"))
    log = None
    for path in sorted(folder.glob("*")):
        if path.name.lower() not in LOGS:
            continue
        mend = "import into another folder, or move this log away"
        log = read_text(path) if path.name == LOG else ""
        if not log.startswith(_HEADER):
            raise BadInput(Problem(str(path), None, "this log was not written by an import", mend))
        body, newline, last_line = log.rstrip("\n").rpartition("\n")
        if last_line != _checksum(hashlib.sha256((body + newline).encode()).hexdigest()):
            raise BadInput(Problem(str(path), None, "this log was edited after it was imported", mend))
    return log


def write_game(imported: Imported, settings: Settings) -> Written:
    """Writes the log, what the import knows of the game, and a game.yml if there is none."""
    folder = settings.folder
    path, earlier, log = folder / LOG, own_log(folder) or "", "".join(_sealed(imported.events))
    if earlier and not _is_same_game(earlier, log, imported):
        what = "this log begins at another revision, so it may be that of another game"
        raise BadInput(Problem(str(path), None, what, "import into another folder, or move this log away"))
    if len(log.encode()) > MAX_FILE_BYTES:
        what = f"the log would be over {MAX_FILE_BYTES // 2**20} MB"
        raise BadInput(
            Problem(str(path), None, what, "name fewer files with --rules, or begin later with 'start'")
        )
    info = _public({key: value for key, value in imported.info.items() if value}, AddressRemover())
    files = {
        folder / IMPORTED_SETTINGS: _OWN_HEADER
        + yaml_text(info | {"import": dict(sorted(settings.remembered.items()))})
        + additions_receipt(folder)
    }
    if not os.path.lexists(settings.path):
        files[settings.path] = _SETTINGS_HEADER + yaml_text(
            {key: info[key] for key in _TO_EDIT if key in info}
        )
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in ({path: log} | files).items():
        if not file.is_file() or file.read_bytes() != text.encode():
            _replace(file, text)
    return Written(not log.startswith(earlier), Counter(_TYPE.findall(log)) - Counter(_TYPE.findall(earlier)))


def _is_same_game(earlier: str, log: str, imported: Imported) -> bool:
    """The earlier log's first revision, or most of its revisions, are among those of these rules."""
    sources = _SOURCE.findall(earlier)
    ours = (
        {each.revision.id for each in imported.source.snapshots}
        if imported.source
        else set(_SOURCE.findall(log))
    )
    if not sources or sources[0] in ours:
        return True
    return share(set(sources), ours) > 0.5


def _sealed(events: Sequence[Event]) -> Iterator[str]:
    digest = hashlib.sha256(_HEADER.encode())
    remover = AddressRemover()
    yield _HEADER
    for event, following in zip(events, [*events[1:], None], strict=True):
        text = ("\n" if isinstance(event, NewTurn) else "") + yaml_text(
            [_public(_readable(dump_event(event)), remover)]
        )
        digest.update(text.encode())
        yield text
        if following is None or isinstance(following, NewTurn):
            seal = f"{_checksum(digest.hexdigest())}\n"
            digest.update(seal.encode())
            yield seal


def _public(value: Any, remover: AddressRemover) -> Any:
    """Every string is cleared of addresses here, so that none can slip out by a path of its own."""
    if isinstance(value, dict):
        return {remover(key): _public(item, remover) for key, item in value.items()}
    if isinstance(value, list):
        return [_public(item, remover) for item in value]
    return remover(value) if isinstance(value, str) else value


def _readable(fields: dict[str, Any]) -> dict[str, Any]:
    """With what it is about first, and a long text last."""
    if fields.get("type") == "start" and "rules" in fields:
        fields["rules"] = [_readable(rule) for rule in fields["rules"]]
    return dict(sorted(fields.items(), key=lambda field: _FIELD_ORDER.get(field[0], 0)))


def _checksum(digest: str) -> str:
    return f"# checksum {digest[:12]}"


def _replace(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(text.encode())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
