"""The JSON Schema of the log format."""

from typing import Any

from pydantic.json_schema import models_json_schema

from statutebook.events import EVENT_TYPES, FORMAT


def log_schema() -> dict[str, Any]:
    """Accepts a list of events (events.yml) or one event (a line of events.jsonl)."""
    models = list(dict.fromkeys(EVENT_TYPES.values()))
    references, schema = models_json_schema([(model, "validation") for model in models])
    definitions = schema["$defs"]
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
