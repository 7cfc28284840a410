"""The places where a site's generator would put the text of another file. Markdown itself has no way to."""

import re
from collections.abc import Iterator

from statutebook.documents.markdown.parser import FENCED
from statutebook.documents.model import Unread

_INCLUDE = re.compile(
    rf"(?m)^[ \t>]*(?P<include>`{{3,}} ?\{{\.?include\b.*|(?:(?:\{{[{{%]|!)\W{{0,3}}include|--8<--).*\.md\b.*)"
    rf"|{FENCED.pattern}"
)
"""As Pandoc, MyST, mdBook, Jekyll and MkDocs write it. One inside a listing is only an example."""


def includes_in(shown: str, source: str) -> Iterator[Unread]:
    """`shown` is the source without what it hides, and so may have fewer lines."""
    position = 0
    for found in _INCLUDE.finditer(shown) if "include" in shown or "--8<--" in shown else ():
        if found["include"]:
            position = max(source.find(found["include"], position), position) + 1
            line = source.count("\n", 0, position) + 1
            yield Unread("an included file", f"line {line}", holds_words=True)
