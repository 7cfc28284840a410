"""What is made of an author's slips, and where they are."""

import re

from docutils import nodes

from statutebook.documents.model import Block, Code, Heading, Span, Unread
from statutebook.documents.pandoc.building import one_line, paragraph, plain
from statutebook.documents.pandoc.sources import Sources

_MISPLACED_TITLE = re.compile(r"(?:([^\w\s])\1+\n)? *(\S.*)\n([^\w\s])\3+")
_ERROR = 3


def recovered(message: nodes.system_message, depth: int, sources: Sources) -> list[Block]:
    """What docutils could not parse is only in its message, so it is taken back from there."""
    typed = "".join(child.astext() for child in message.children if isinstance(child, nodes.literal_block))
    if typed.lstrip().startswith(".."):
        name = re.match(r"\s*\.\. +([\w:.+-]+?) ?::", typed)
        what = f"the directive {name[1]}" if name else "a definition"
        return paragraph([Span("", unread=Unread(what, place_of(message, sources), holds_words=bool(name)))])
    if not typed or message["level"] < _ERROR:
        return []
    if title := _MISPLACED_TITLE.fullmatch(typed):
        return [Heading(min(depth + 1, 6), one_line([plain(title[2])]))]
    return [Code(typed)]


def place_of(node: nodes.Element, sources: Sources) -> str:
    while not (node.line or node.get("line")) and node.parent:
        node = node.parent
    path = str(node.get("source") or node.source or sources.path).rpartition("\0")[2]
    return sources.place(node.get("line") or node.line or 1, path)
