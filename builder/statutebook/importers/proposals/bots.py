"""The lists of records in a bot's JSON or YAML."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from statutebook.importers.proposals.settings import ProposalOptions
from statutebook.importers.proposals.tables import ProposalRow, ProposalTable
from statutebook.importers.proposals.vocabulary import facts_under
from statutebook.problems import BadInput, Problem
from statutebook.readers.files import decode
from statutebook.readers.json_source import json_document, json_items
from statutebook.readers.yaml_source import yaml_document


def read_data(content: bytes, path: Path) -> Any:
    text, suffix = decode(content, path), path.suffix.lower()
    if suffix != ".jsonl":
        return json_document(text, path) if suffix == ".json" else yaml_document(text, path, guarded=False)
    problems: list[Problem] = []
    values = [value for _, value in json_items(text, path, problems)]
    if problems:
        raise BadInput(*problems)
    return values


def lists_of_records(value: Any) -> Iterator[list[dict[str, Any]]]:
    """Every list of records at any depth. Records that are keyed by their numbers count as a list."""
    if isinstance(value, list) and (records := [each for each in value if isinstance(each, dict)]):
        yield records
    elif isinstance(value, dict):
        if value and all(isinstance(each, dict) for each in value.values()):
            yield [
                record | {"#": key} if any(map(str.isdigit, key)) else record for key, record in value.items()
            ]
        for each in value.values():
            yield from lists_of_records(each)


def table_of_records(records: list[dict[str, Any]], path: Path, options: ProposalOptions) -> ProposalTable:
    paths = [name for name in vars(options.columns).values() if isinstance(name, str) and "." in name]
    records = [record | dict(_nested(record, paths)) for record in records]
    headings = list(dict.fromkeys(key for record in records for key in record))
    rows = [
        ProposalRow(f"entry {count}", [record.get(key) for key in headings])
        for count, record in enumerate(records, 1)
    ]
    return ProposalTable(path, headings, facts_under(headings, options.columns), rows, is_sheet=False)


def _nested(record: dict[str, Any], paths: list[str]) -> Iterator[tuple[str, Any]]:
    """The values that `columns` names by a path, such as "result.date"."""
    for path in paths:
        value: Any = record
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            yield path, value
