"""Which files an import can read, and the rules that are kept as data rather than as a document."""

import re
from pathlib import Path
from typing import Any

from statutebook.documents.formats import FORMATS, suffix_of
from statutebook.documents.model import Unreadable
from statutebook.problems import BadInput
from statutebook.readers.json_source import json_document
from statutebook.readers.yaml_source import yaml_document

DATA = {".yml", ".yaml", ".json"}
READABLE = {"", ".txt"} | DATA | FORMATS
_BARE_YAML = re.compile(rb"(?m)\A(?:---\r?\n|#.*\n)*\w+:(?s:.*)^(?:text|content):|\A(?:text|content):")


def is_data(content: bytes, path: str) -> bool:
    suffix = suffix_of(path)
    return bool(content.strip()) and (suffix in DATA or (not suffix and bool(_BARE_YAML.search(content))))


def parse_data(source: str, path: str) -> Any:
    is_json = suffix_of(path) == ".json"
    try:
        return (
            json_document(source, Path(path)) if is_json else yaml_document(source, Path(path), guarded=False)
        )
    except BadInput as bad:
        place = bad.problems[0].place
        raise Unreadable(
            f"is not valid {'JSON' if is_json else 'YAML'}" + (f" at {place}" if place else "")
        ) from None
