"""Reading game.yml."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from statutebook.events import GameInfo
from statutebook.events.parsing import FieldPath, Invalid, M, parse_model
from statutebook.events.values import keyword
from statutebook.problems import BadInput, Problem
from statutebook.readers.files import IMPORTED_SETTINGS, read_text
from statutebook.readers.yaml_slips import slips_in_settings
from statutebook.readers.yaml_source import YamlFile, line_of, yaml_document


def read_game_info(path: Path) -> GameInfo:
    file = YamlFile(read_text(path), path)
    info = _checked(file.value or {}, path, GameInfo, None)
    if path.name != IMPORTED_SETTINGS and (slips := list(slips_in_settings(file))):
        raise BadInput(*slips)
    return info


def read_settings(path: Path, model: type[M], section: str | None = None) -> M:
    """The file, or one top-level section of it, checked against `model`."""
    return _checked(yaml_document(read_text(path), path) or {}, path, model, section)


def one_setting(path: Path, name: str) -> object:
    """None if it cannot be read. Reading the game then says why."""
    with suppress(BadInput, Invalid):
        document = yaml_document(read_text(path), path, guarded=False)
        if isinstance(document, dict):
            setting = {key: value for key, value in document.items() if keyword(key) == name}
            return getattr(parse_model(GameInfo, setting), name)
    return None


def _checked(document: Any, path: Path, model: type[M], section: str | None) -> M:
    within: FieldPath = (section,) if section else ()
    raw = (document.get(section) or {}) if section and isinstance(document, dict) else document
    try:
        return parse_model(model, raw)
    except Invalid as invalid:
        raise BadInput(
            *(
                Problem(str(path), f"line {line_of(document, within + each.path, 1)}", each.what, each.mend)
                for each in invalid.mistakes
            )
        ) from None
