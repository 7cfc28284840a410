"""Short ways to read a document and to see what became of it."""

import shutil

import pytest

from statutebook.documents.lines import lines_of, spans_in
from statutebook.documents.pandoc.markups import markup_document
from statutebook.documents.writing import markdown_of

needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="needs Pandoc")


def fetch_from(files):
    return lambda path: files[path].encode() if path in files else None


def read(source, suffix, files=None):
    return markup_document(source, suffix, f"law/main{suffix}", fetch_from(files or {}))


def written(document):
    return markdown_of(lines_of(document.blocks)).strip()


def text(source, suffix, files=None):
    return written(read(source, suffix, files))


def unreads(document):
    return [span.unread for span in spans_in(lines_of(document.blocks)) if span.unread]


def headings(document):
    return [(line.heading.level, line.shown) for line in lines_of(document.blocks) if line.kind == "heading"]
