"""A NomAIc game's description, from its manifest and README."""

import re
from pathlib import Path
from typing import Any

from statutebook.problems import BadInput, Problem
from statutebook.readers.commentary import without_comments
from statutebook.readers.files import named, only_one, read_text
from statutebook.readers.json_source import json_document

_TITLE = re.compile(r"^# +(.+)$", re.MULTILINE)
_QUOTE_LINE = re.compile(r"^> ?(.*)$", re.MULTILINE)
_ROSTER = re.compile(r"^## +Roster *$(.*?)(?=^#|\Z)", re.MULTILINE | re.DOTALL | re.IGNORECASE)
_SEAT_ROW = re.compile(r"^\|([^|\n]+)\|([^|\n]*)\|", re.MULTILINE)


def read_nomaic_info(files: list[Path]) -> dict[str, Any]:
    """The manifest's outcome, scores and audit are left unread: those come from the log alone."""
    path = only_one(named(files, "readme.md"))
    readme = without_comments(read_text(path), path) if path else ""
    manifest = _manifest(only_one(named(files, "manifest.json")))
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
    return {name: value for name, value in fields.items() if value}


def _manifest(path: Path | None) -> dict[str, Any]:
    if path is None:
        return {}
    manifest = json_document(read_text(path), path)
    if not isinstance(manifest, dict):
        raise BadInput(Problem(str(path), None, "the manifest is not a JSON object", "restore it"))
    return manifest


def _roster(readme: str) -> dict[str, str]:
    table = _ROSTER.search(readme)
    rows = _SEAT_ROW.findall(table[1])[2:] if table else []
    return {seat.strip(): model.strip() for seat, model in rows if model.strip(" —–-?")}
