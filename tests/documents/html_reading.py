from statutebook.documents.html import html_document
from statutebook.documents.lines import lines_of
from statutebook.documents.writing import markdown_of


def read(content, fetch=None, path=""):
    """The Markdown of a page, of which no part may hold the word SECRET."""
    document = html_document(content, fetch, path)
    assert "SECRET" not in repr(document)
    return markdown_of(lines_of(document.blocks))
