"""The JSON Schema of the log format."""

import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pydantic.json_schema import models_json_schema

from statutebook.events import EVENT_TYPES, FORMAT
from statutebook.events.base import Model


def log_schema() -> dict[str, Any]:
    """Accepts a list of events (events.yml) or one event (a line of events.jsonl)."""
    models = list(dict.fromkeys(EVENT_TYPES.values()))
    references, schema = models_json_schema([(model, "validation") for model in models])
    definitions = schema["$defs"]
    for model in _descendants(Model):
        for name, description in _field_notes(model).items():
            definitions.get(model.__name__, {}).get("properties", {}).get(name, {})["description"] = (
                description
            )
    for model in models:
        definition = definitions[model.__name__]
        definition["required"] = sorted({"type", *definition.get("required", ())})
    event = {"$ref": "#/$defs/Event"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Statutebook log, format {FORMAT}",
        "anyOf": [{"type": "array", "items": event}, event],
        "$defs": definitions | {"Event": {"oneOf": list(references.values())}},
    }


def _descendants(model: type[Model]) -> Iterator[type[Model]]:
    for child in model.__subclasses__():
        yield child
        yield from _descendants(child)


def _field_notes(model: type[Model]) -> dict[str, str]:
    """The strings beneath the fields. Pydantic can collect them, but would do so at every start of every command."""
    notes = {}
    for ancestor in (each for each in reversed(model.__mro__) if issubclass(each, Model)):
        (definition,) = ast.parse(inspect.getsource(ancestor)).body
        for field, following in pairwise(ast.iter_child_nodes(definition)):
            match field, following:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(note))):
                    notes[name.rstrip("_")] = note
    return notes
