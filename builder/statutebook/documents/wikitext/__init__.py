"""A MediaWiki page, read as the wiki shows it.

`expansion` fills in the page's templates. `sections` turns the result into the HTML that MediaWiki would make, and has
that read as any HTML is. `assembly` then puts the footnotes, and whatever could not be read, in their places.
"""

from contextlib import suppress

from statutebook.documents.model import Document, Heading, Span, Text, Unreadable
from statutebook.documents.wikitext.assembly import Assembly
from statutebook.documents.wikitext.expansion import Expansion, PageText
from statutebook.documents.wikitext.titles import redirect_target


def no_pages(title: str) -> str | None:
    return None


def wikitext_document(
    source: str, title: str, pages: str | None = None, page_text: PageText = no_pages
) -> Document:
    """`pages` is the address of the wiki's pages, with $1 for a title.

    `page_text` gives another page's wikitext by its full title, such as "Template:Rule", or None if there is none.
    """
    if redirect_target(source):
        raise Unreadable("is a redirect")
    expansion = Expansion(source, title, page_text)
    assembly = Assembly(expansion, pages)
    try:
        blocks = assembly.blocks(expansion.text())
    except RecursionError:
        raise Unreadable("is nested too deeply") from None
    hidden = tuple(each for each in (*expansion.unshown.values(), *assembly.hidden) if each.word_count)
    heading = Heading(1, Text.of([Span(title)]))
    return Document((heading, *blocks), hidden=hidden, shows_positions="__NOTOC__" not in source)


def transcluded(source: str, title: str, page_text: PageText) -> set[str]:
    """Returns the full title of each page that reading this one asks for, whether or not it is found."""
    expansion = Expansion(source, title, page_text)
    # A page that cannot be read is refused when it is read.
    with suppress(Unreadable, RecursionError):
        expansion.text()
    return set(expansion.pages)
