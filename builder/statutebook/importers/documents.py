"""Which files an import can read, and the rules that are kept as data or as code rather than as a document."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from statutebook.documents.formats import FORMATS, TEMPLATES, UNREADABLE, format_name, suffix_of
from statutebook.documents.model import Unreadable
from statutebook.problems import BadInput
from statutebook.readers.json_source import json_document
from statutebook.readers.yaml_source import yaml_document
from statutebook.rulebooks.vocabulary import is_front_page, names_rules

DATA = {".yml", ".yaml", ".json"}
READABLE = {"", ".txt"} | DATA | FORMATS
_OUTPUTS = {".html", ".htm", ".txt", ".docx", ".odt"}
_BARE_YAML = re.compile(rb"(?m)\A(?:---\r?\n|#.*\n)*\w+:(?s:.*)^(?:text|content):|\A(?:text|content):")


def code_language(path: str) -> str | None:
    """The language of a file that is a program, or None if it is not one."""
    suffix = suffix_of(path)
    if not suffix:
        return _language(Path(path).name) if Path(path).name.lower().endswith("file") else None
    is_text = suffix in READABLE or suffix in UNREADABLE or suffix == ".xml" or suffix[1:].isdecimal()
    return None if is_text or is_template(path) else _language(f"code{suffix}")


def is_template(path: str) -> bool:
    """It may be a page with code in it. But a numbered one in a folder of rules is a rule that is code."""
    file = Path(path)
    return suffix_of(path) in TEMPLATES and not (file.stem.isdecimal() and names_rules(file.parent.name))


@cache
def _language(name: str) -> str | None:
    from pygments.lexers import find_lexer_class_for_filename

    lexer = find_lexer_class_for_filename(name)
    return next(iter(lexer.aliases), "") if lexer else None


def format_of(path: str, suffix: str) -> str:
    """`suffix` is the ending by which the file is read."""
    if suffix in DATA:
        return "JSON" if suffix == ".json" else "YAML"
    return format_name(suffix) if code_language(path) is None else "code"


def without_front_pages(paths: set[str]) -> set[str]:
    """Leaves out a folder's README, its hidden files and the like, unless there is nothing else."""
    return {path for path in paths if not (is_front_page(path) or Path(path).name.startswith("."))} or paths


def distance_from_source(path: str) -> tuple[int, int]:
    """Of two that change together, people read a bot's document and not its data, and keep outputs in a folder."""
    suffix = suffix_of(path)
    is_output = suffix in _OUTPUTS or Path(path).stem.casefold() == "readme"
    return 2 if suffix in DATA else is_output, path.count("/")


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
