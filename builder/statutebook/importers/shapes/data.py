"""Rules kept as YAML or JSON, and the fields of front matter."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from statutebook.importers.shapes import labels
from statutebook.importers.shapes.rule import Rule, Unreadable
from statutebook.problems import BadInput
from statutebook.readers.json_source import json_document
from statutebook.readers.yaml_source import yaml_document

_NUMBER = ("id", "number", "rule", "num")
_TITLE = ("name", "title", "summary")
_TEXT = ("text", "content", "body")
_SUBRULES = re.compile(r"(?i)(?:sub[-_ ]?)?rules|children")


def parse_data(source: str, path: str) -> Any:
    is_json = path.lower().endswith(".json")
    try:
        return (
            json_document(source, Path(path)) if is_json else yaml_document(source, Path(path), guarded=False)
        )
    except BadInput as bad:
        place = bad.problems[0].place
        raise Unreadable(
            f"is not valid {'JSON' if is_json else 'YAML'}" + (f" at {place}" if place else "")
        ) from None


def has_text(value: Any) -> bool:
    return isinstance(value, dict) and _field(value, _TEXT) is not None


def stated_number(fields: dict[str, Any]) -> str | None:
    return " ".join((_field(fields, _NUMBER) or "")[:100].split()) or None


def is_in_force(fields: dict[str, Any]) -> bool:
    repealed = (_field(fields, ("repealed",)) or "no").lower() not in ("no", "false")
    return not repealed and not labels.is_out_of_force(_field(fields, ("status", "state")) or "")


def rule_from(fields: dict[str, Any], number: str) -> Rule:
    return Rule(
        number,
        (_field(fields, _TEXT) or "").lstrip("\n").rstrip(),
        " ".join((_field(fields, _TITLE) or "").split()) or None,
        _mutable(fields),
        _field(fields, ("section", "category")),
        labels.amount(_field(fields, ("power", "strength"))),
    )


def listed_rules(value: Any, key: str = "") -> Iterator[Rule]:
    """The rules in a list or mapping, at any depth."""
    if has_text(value):
        number = stated_number(value) or labels.slug(key) or labels.slug(_field(value, _TITLE) or "")
        if number and is_in_force(value):
            yield rule_from(value, number)
            yield from listed_rules([item for name, item in value.items() if _SUBRULES.fullmatch(name)])
    elif isinstance(value, str) and labels.heading_label(key).is_telling:
        yield Rule(labels.heading_label(key).number, value.strip())
    elif isinstance(value, list):
        for item in value:
            yield from listed_rules(item)
    elif isinstance(value, dict):
        for name, item in value.items():
            if not labels.heads_no_law(name) and name.lower() != "proposals":
                yield from (rule.marked(labels.mutability(name)) for rule in listed_rules(item, name))


def _field(fields: dict[str, Any], names: tuple[str, ...]) -> str | None:
    folded = {key.lower(): value for key, value in fields.items()}
    values = (folded.get(name) for name in names)
    return next((str(value) for value in values if isinstance(value, str | int) and value != ""), None)


def _mutable(fields: dict[str, Any]) -> bool | None:
    for name in ("mutable", "immutable"):
        if (flag := (_field(fields, (name,)) or "").lower()) in ("true", "yes", "false", "no"):
            return (flag in ("true", "yes")) == (name == "mutable")
    return labels.mutability(_field(fields, ("mutability", "type", "kind", "status")) or "")
