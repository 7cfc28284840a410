"""Taking out of a source what its readers never see, before it is parsed.

A comment or a hidden element may begin in one block and end in another, so no single block can do this.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from statutebook.documents.lines import lines_of, spans_in
from statutebook.documents.markdown.parser import FENCED
from statutebook.documents.model import Hidden, Unreadable
from statutebook.text.inline import LOWERED, RAISED, STRUCK

CODE_SPAN = r"(?<![`\\])(?P<ticks>`++)(?:(?!\n[ \t]*\n)[\s\S])+?(?<!`)(?P=ticks)(?!`)"

_COMMENT = (
    r"^[ \t]*<!--(?P<block>[\s\S]*?)(?:-->|(?P<unclosed>\Z))|(?<!\\)<!--(?P<inline>(?:(?!<!--)[\s\S])*?)-->"
    r"|\{%-? *comment *-?%\}(?P<jekyll>[\s\S]*?)\{%-? *endcomment *-?%\}"
)
_STYLED = (
    r"<(?=(?:script|style|template)\b|[^<>]*\s(?:hidden|style|class)\b)(?P<name>[a-z][a-z\d]*)(?:\s[^<>]*)?>"
)
_FOUND = re.compile(rf"(?im){FENCED.pattern}|{CODE_SPAN}|{_COMMENT}|{_STYLED}")
_MAY_HIDE = re.compile(r"(?i)<(?:!--|script|style|template|[a-z][^<>]*\s(?:hidden|style|class)\b)|\{%")
_STYLE_SHEET = re.compile(r"(?is)<style\b.*?</style>")
_PARAGRAPH_END = re.compile(r"(?=\n[ \t]*\n)|\Z")
_TAGS = {STRUCK: "s", RAISED: "sup", LOWERED: "sub"}


def without_unseen(source: str) -> tuple[str, tuple[Hidden, ...]]:
    """Words that a style strikes or raises get the plain tag for that, since a log keeps no styles."""
    if not _MAY_HIDE.search(source):
        return source, ()
    hidden: list[Hidden] = []
    return "".join(_seen(source, "".join(_STYLE_SHEET.findall(source)), hidden)), tuple(hidden)


def element_end(source: str, name: str, start: int) -> re.Match[str] | None:
    """The tag that closes the element whose content begins at `start`."""
    depth = 1
    for tag in re.compile(rf"(?i)<(/?){name}\b[^<>]*>").finditer(source, start):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag
    return None


def _seen(source: str, sheets: str, hidden: list[Hidden]) -> Iterator[str]:
    position = 0
    while found := _FOUND.search(source, position):
        yield source[position : found.start()]
        position = found.end()
        if found["unclosed"] is not None:
            line = source.count("\n", 0, found.start()) + 1
            raise Unreadable(f"has a comment at line {line} that is never closed, and hides all that follows")
        if found.lastgroup in ("block", "inline", "jekyll"):
            hidden.append(Hidden.of("comments", found[found.lastgroup]))
        elif not found["name"] or (style := _style_within(sheets + found[0])) == "":
            yield found[0]
        else:
            end = element_end(source, found["name"], position) or _PARAGRAPH_END.search(source, position)
            assert end
            content, position = source[position : end.start()], end.end()
            if style is not None:
                yield f"<{style}>{''.join(_seen(content, sheets, hidden))}</{style}>"
            elif found["name"].lower() not in ("script", "style"):
                hidden.append(Hidden.of("hidden passages", content))
    yield source[position:]


@lru_cache(maxsize=1024)
def _style_within(opening: str) -> str | None:
    """The plain tag for what an opening tag does to the words after it, if any. None if it hides them."""
    from statutebook.documents.html import html_document

    shown = [
        span for span in spans_in(lines_of(html_document(f"{opening}x").blocks)) if span.text.endswith("x")
    ]
    return next((_TAGS[letter] for letter in shown[-1].style if letter in _TAGS), "") if shown else None
