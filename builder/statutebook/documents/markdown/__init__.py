"""Markdown. A log keeps its text in Markdown too, so each line holds on to the author's own spelling."""

from statutebook.documents.markdown.document import markdown_document

__all__ = ["markdown_document"]
