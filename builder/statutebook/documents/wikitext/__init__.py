"""A MediaWiki page, read as the wiki shows it."""

import re
from collections.abc import Callable

from statutebook.documents.model import Block, Document, Heading, Paragraph, Span, Text, Unreadable

PageText = Callable[[str], str | None]


def no_pages(title: str) -> str | None:
    return None


def wikitext_document(
    source: str, title: str, pages: str | None = None, page_text: PageText = no_pages
) -> Document:
    if re.match(r"(?i)\s*#redirect\b", source):
        raise Unreadable("is a redirect")
    blocks: list[Block] = [Heading(1, Text.of([Span(title)]))]
    for line in _expanded(source, title, page_text, ()).split("\n"):
        if heading := re.fullmatch(r"(=+)(.+?)\1\s*", line):
            blocks.append(Heading(min(len(heading[1]) + 1, 6), Text.of([Span(heading[2])])))
        elif line.strip():
            blocks.append(Paragraph((Text.of([Span(line)]),)))
    return Document(tuple(blocks), shows_positions="__NOTOC__" not in source)


def transcluded(source: str, title: str, page_text: PageText) -> set[str]:
    asked: set[str] = set()

    def noting(name: str) -> str | None:
        asked.add(name)
        return page_text(name)

    _expanded(source, title, noting, ())
    return asked


def _expanded(source: str, title: str, page_text: PageText, above: tuple[str, ...]) -> str:
    def text(call: re.Match[str]) -> str:
        name = call[1].replace("_", " ").strip()
        bare = name.removeprefix(":").removeprefix("Template:")
        full = (
            title + name if name[:1] == "/" else "Template:" * (name[:1] != ":") + bare[:1].upper() + bare[1:]
        )
        found = None if full in above else page_text(full)
        if found and (redirect := re.match(r"(?i)\s*#redirect\s*\[\[(.*?)\]\]", found)):
            found = page_text(redirect[1])
        return _expanded(found or "", title, page_text, (*above, full))

    return re.sub(r"\{\{([^{}|#]+)[^{}]*\}\}", text, source)
