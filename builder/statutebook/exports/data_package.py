"""The description of the CSV tables, as a Frictionless Data Package: https://specs.frictionlessdata.io."""

import csv
from pathlib import Path
from typing import Any

from statutebook.exports.meanings import TABLE_MEANINGS, meaning_of
from statutebook.exports.table import ExportTable
from statutebook.exports.tables import TABLES, games
from statutebook.readers.files import file_digest

_GUARD = (
    "Text that begins with =, +, -, @ or an apostrophe has an apostrophe put before it, so that no spreadsheet "
    "runs it. Remove one, and you have the original."
)


def data_package(root: Path, tables: str, about: dict[str, str]) -> dict[str, Any]:
    """`tables` is the folder below `root` that has them, and `about` the package's own title and the like."""
    return {
        "profile": "tabular-data-package",
        **about,
        "description": " ".join(filter(None, (about.get("description"), _GUARD))),
        "resources": [_resource(table, root, f"{tables}/{table.name}.csv") for table in TABLES],
    }


def _resource(table: ExportTable, root: Path, path: str) -> dict[str, Any]:
    with (root / path).open(encoding="utf-8-sig", newline="") as file:
        columns = next(csv.reader(file))
    fields = [
        {
            "name": column,
            "type": {"NUMERIC": "number", "TEXT": "string"}.get(table.columns.get(column, ""), "any"),
            "description": meaning_of(table.name, column),
        }
        for column in columns
    ]
    schema: dict[str, Any] = {"fields": fields, "primaryKey": list(table.key)}
    if table is not games:
        schema["foreignKeys"] = [
            {"fields": ["game"], "reference": {"resource": games.name, "fields": ["game"]}}
        ]
    return {
        "name": table.name,
        "profile": "tabular-data-resource",
        "description": TABLE_MEANINGS[table.name],
        "path": path,
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "bytes": (root / path).stat().st_size,
        "hash": f"sha256:{file_digest(root / path).hex()}",
        "schema": schema,
    }
