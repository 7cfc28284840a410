"""Choosing the parser for a file."""

import re
from pathlib import Path, PurePosixPath
from typing import Any

from statutebook.documents.model import Unreadable
from statutebook.problems import BadInput
from statutebook.readers.json_source import json_document
from statutebook.readers.yaml_source import yaml_document
from statutebook.rulebooks.formats.data import data_outline
from statutebook.rulebooks.formats.markdown import markdown_outline
from statutebook.rulebooks.outline import Outline

DATA = {".yml", ".yaml", ".json"}
_HTML = {".html", ".htm", ".xhtml"}
_WIKITEXT = {".wiki", ".mediawiki", ".wikitext"}
READABLE = {"", ".md", ".markdown", ".txt", ".rst", ".org", ".adoc", ".docx"} | DATA | _HTML | _WIKITEXT
UNREADABLE = {
    ".tex": "LaTeX",
    ".latex": "LaTeX",
    ".pdf": "PDF",
    ".doc": "the old Word format",
    ".rtf": "RTF",
    ".odt": "OpenDocument",
    ".pages": "Apple's Pages format",
    ".typ": "Typst",
}
_BARE_YAML = re.compile(r"\A(?:---\n|#.*\n)*\w+:(?s:.*)^(?:text|content):|\A(?:text|content):", re.MULTILINE)
_BARE_HTML = re.compile(r"(?i)\s*<(?:!doctype html|html)\b")
_BARE_LATEX = re.compile(r"(?:\s*%.*\n)*\s*\\documentclass\b")


def suffix_of(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def outline_of(content: bytes, path: str, pattern: str | None) -> Outline:
    """Raises Unreadable. The converters are imported only when needed, since they are slow to load."""
    suffix = suffix_of(path)
    if name := UNREADABLE.get(suffix):
        raise Unreadable(f"is in {name}, which cannot be read")
    if suffix == ".docx":
        from statutebook.rulebooks.formats.word import word_outline

        return word_outline(content, path, pattern)
    if suffix in _HTML or _BARE_HTML.match(content[:200].decode(errors="ignore")):
        from statutebook.rulebooks.formats.html import html_outline

        return html_outline(content, path, pattern)
    source = text_in(content)
    if not source.strip():
        raise Unreadable("is empty")
    if _BARE_LATEX.match(source):
        raise Unreadable(f"is in {UNREADABLE['.tex']}, which cannot be read")
    if suffix in _WIKITEXT:
        from statutebook.rulebooks.formats.wikitext import wikitext_outline

        return wikitext_outline(source, path, pattern)
    if suffix in DATA or (not suffix and _BARE_YAML.search(source)):
        return data_outline(parse_data(source, path), path)
    return markdown_outline(source, path, pattern)


def text_in(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise Unreadable("is not UTF-8 text") from None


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
