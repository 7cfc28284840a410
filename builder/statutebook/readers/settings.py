"""Reading game.yml."""

from pathlib import Path
from typing import Any

from statutebook.events import GameInfo
from statutebook.events.parsing import FieldPath, Invalid, M, parse_model
from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import read_text
from statutebook.readers.yaml_source import line_of, yaml_document


def read_game_info(path: Path) -> GameInfo:
    return read_settings(path, GameInfo)


def read_settings(path: Path, model: type[M], section: str | None = None) -> M:
    """The file, or one top-level section of it, checked against `model`."""
    document: Any = yaml_document(read_text(path), path) or {}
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
