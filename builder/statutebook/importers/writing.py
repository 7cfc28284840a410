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

from statutebook.events import Event, NewTurn, Pause
from statutebook.events.parsing import dump_event, parse_model
from statutebook.importers.outcome import Imported
from statutebook.importers.replacing import replace_together
from statutebook.importers.same_game import is_same_game, revisions_in
from statutebook.importers.settings import Settings
from statutebook.importers.yaml_text import yaml_text
from statutebook.problems import BadInput, Problem
from statutebook.readers.additions import additions_receipt
from statutebook.readers.files import IMPORTED_SETTINGS, LOGS, MAX_FILE_BYTES, read_text
from statutebook.readers.staging import IMPORTED_LOG
from statutebook.readers.yaml_source import yaml_document
from statutebook.rulebooks.addresses import AddressRemover

LOG = IMPORTED_LOG
_HEADER = "# Written by `statutebook import`, which will not replace this file once it has been edited.\n\n"
_SETTINGS_HEADER = "# This file is yours to edit: `statutebook import` reads it and never rewrites it.\n"
_FIELD_ORDER = {"type": -3, "rule": -2, "number": -2, "to": -1, "title": -1, "text": 1}
_OWN_HEADER = "# `statutebook import` rewrites this file. What game.yml says comes first.\n"
_TO_EDIT = ("title", "credit", "period")
_GAP = re.compile(r"^- type: gap\n(?:\n*  .*\n)*", re.MULTILINE)
_TYPE = re.compile(r"^- type: (\w+)$", re.MULTILINE)


class Written(NamedTuple):
    is_revised: bool
    """Events of an earlier import have changed."""
    gained: Counter[str]
    """How many more events of each type there are."""
    gaps: list[Pause]
    """The gaps that the earlier log did not have."""
    known: set[str]
    """The ids of the revisions that it had."""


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
    if not is_same_game(earlier, log, imported.source, path):
        what = "most of this log's history is not in the source, so it may be that of another game"
        raise BadInput(Problem(str(path), None, what, "import into another folder, or move this log away"))
    if len(log.encode()) > MAX_FILE_BYTES:
        what = f"the log would be over {MAX_FILE_BYTES // 2**20} MB"
        raise BadInput(
            Problem(str(path), None, what, "name fewer files with --rules, or begin later with 'start'")
        )
    account = imported.account.model_dump(mode="json", exclude_defaults=True)
    info = _public(
        {key: value for key, value in imported.info.items() if value} | {"sources": account}, AddressRemover()
    )
    options = {name: _as_written(value) for name, value in sorted(settings.remembered.items())}
    plan = {"plan": [period.written() for period in imported.plan]} if imported.plan else {}
    remembered = {"import": options | plan}
    files = {
        LOG: log,
        IMPORTED_SETTINGS: _OWN_HEADER + yaml_text(info | remembered) + additions_receipt(folder),
    }
    if not os.path.lexists(settings.path):
        defaults = {key: info[key] for key in _TO_EDIT if key in info}
        files[settings.path.name] = _SETTINGS_HEADER + yaml_text(defaults)
    written = Written(
        not log.startswith(earlier),
        Counter(_TYPE.findall(log)) - Counter(_TYPE.findall(earlier)),
        _new_gaps(earlier, log, path),
        revisions_in(earlier),
    )
    replace_together(folder, files)
    return written


def _as_written(option: object) -> object:
    """An option that may be repeated is a list only if it was."""
    return (list(option) if option[1:] else option[0]) if isinstance(option, tuple) else option


def _new_gaps(earlier: str, log: str, path: Path) -> list[Pause]:
    """They are read back from the log, where e-mail addresses have been withheld."""
    known = set(_GAP.findall(earlier))
    return [parse_model(Pause, yaml_document(gap, path)[0]) for gap in _GAP.findall(log) if gap not in known]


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
