"""A NomAIc game's description, from its manifest and README."""

import re
from typing import Any

from statutebook.events import GameInfo
from statutebook.events.parsing import Invalid, parse_model
from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import GameFolder, read_text
from statutebook.readers.json_source import json_document

_TITLE = re.compile(r"^# +(.+)$", re.MULTILINE)
_QUOTE_LINE = re.compile(r"^> ?(.*)$", re.MULTILINE)
_ROSTER = re.compile(r"^## +Roster *$(.*?)(?=^#|\Z)", re.MULTILINE | re.DOTALL | re.IGNORECASE)
_SEAT_ROW = re.compile(r"^\|([^|\n]+)\|([^|\n]*)\|", re.MULTILINE)


def read_nomaic_info(folder: GameFolder) -> GameInfo:
    """The manifest's outcome, scores and audit are left unread: those come from the log alone."""
    readme = read_text(folder.files["README.md"]) if "README.md" in folder.files else ""
    manifest = _manifest(folder)
    title = _TITLE.search(readme)
    coverage = manifest.get("coverage")
    fields = {
        "title": title[1].strip() if title else manifest.get("game") and f"Game {manifest['game']}",
        "byline": " ".join(_QUOTE_LINE.findall(readme.partition("\n## ")[0])).strip(),
        "judge": manifest.get("gm_model"),
        "era": manifest.get("era"),
        "coverage": coverage.get("note") if isinstance(coverage, dict) else None,
        "models": _roster(readme),
        "credit": "Played and recorded with NomAIc, by Knives On Strings.",
    }
    try:
        return parse_model(GameInfo, {name: value for name, value in fields.items() if value})
    except Invalid as invalid:
        path = str(folder.files.get("manifest.json", folder.path))
        raise BadInput(*(Problem(path, None, each.what, each.mend) for each in invalid.mistakes)) from None


def _manifest(folder: GameFolder) -> dict[str, Any]:
    if (path := folder.files.get("manifest.json")) is None:
        return {}
    manifest = json_document(read_text(path), path)
    if not isinstance(manifest, dict):
        raise BadInput(Problem(str(path), None, "the manifest is not a JSON object", "restore it"))
    return manifest


def _roster(readme: str) -> dict[str, str]:
    table = _ROSTER.search(readme)
    rows = _SEAT_ROW.findall(table[1])[2:] if table else []
    return {seat.strip(): model.strip() for seat, model in rows if model.strip(" —–-?")}
