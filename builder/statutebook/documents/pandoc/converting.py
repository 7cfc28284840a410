"""Any format that Pandoc reads, as a document."""

from dataclasses import replace

from statutebook.documents.model import Document, Paragraph, Span, Text, Unread, Unreadable
from statutebook.documents.pandoc.running import Node, run
from statutebook.documents.pandoc.tree import Tree

_LOSSES = {
    "SkippedContent": "a passage that Pandoc passed over",
    "CouldNotLoadIncludeFile": "an included file",
    "CircularReference": "a reference that leads back to itself",
    "ReferenceNotFound": "a reference that leads nowhere",
    "ParsingTrouble": "a passage that Pandoc could not parse",
}


class _Untitled(Tree):
    """The title of such a file is one of its properties, and is not shown."""

    shows_title = False


def converted(content: bytes, reader: str) -> Document:
    """`reader` is Pandoc's name for the format. What its log says was lost is named at the document's end."""
    try:
        output = run(content, reader)
        document = _Untitled().document(output)
    except RecursionError:
        raise Unreadable("is nested too deeply") from None
    lost = tuple(Span("", unread=_loss(entry)) for entry in output.log if entry["type"] in _LOSSES)
    return replace(document, blocks=(*document.blocks, Paragraph((Text(lost),)))) if lost else document


def _loss(entry: Node) -> Unread:
    place = f"line {entry['line']}" if "line" in entry else "a place that Pandoc does not give"
    return Unread(_LOSSES[entry["type"]], place, holds_words=entry["type"] == "CouldNotLoadIncludeFile")
