"""An experiment's own fields, which mean nothing to the replay."""

import datetime
import json
import math
from contextlib import suppress
from pathlib import PurePath
from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema

from statutebook.events.values import MAX_TEXT, Name
from statutebook.problems import quoted
from statutebook.text.unquoted import Unquoted

MetaValues = dict[str, Any]


def meta_text(value: object) -> str:
    """Returns the value as pages show it. Games are grouped by this, so 1 and 1.0 are one value."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _plain(value: object) -> object:
    if isinstance(value, Unquoted):
        return _as_meant(value)
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, datetime.date | PurePath) or (isinstance(value, float) and not math.isfinite(value)):
        return str(value)
    if isinstance(value, str) and len(value) > MAX_TEXT:
        raise ValueError(f"a value is over {MAX_TEXT:,} characters, shorten it")
    if value is None or isinstance(value, str | int | float):
        return value
    raise ValueError(f"a {quoted(type(value).__name__)} is not a plain value, give a text or a number")


def _as_meant(typed: str) -> object:
    """A number is one only if nothing that was typed is lost by it, so 007 and 4.10 stay as they are."""
    with suppress(ValueError):
        if isinstance(value := json.loads(typed), int | float) and json.dumps(value) == typed:
            return value if isinstance(value, int) or math.isfinite(value) else str(typed)
    return str(typed)


def _mapping(given: object) -> object:
    """A null stands for a field that was left out, as it does elsewhere."""
    return (
        {key: _plain(value) for key, value in given.items() if value is not None}
        if isinstance(given, dict)
        else given
    )


Meta = Annotated[dict[Name, Any], BeforeValidator(_mapping), WithJsonSchema({"type": "object"})]
