"""Markdown emphasis and code within a line. Links, images and HTML stay as they were typed."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt

BOLD, ITALIC, CODE = "b", "i", "c"

_INLINE = MarkdownIt("zero").enable(["emphasis", "backticks"])
_STYLES = {"strong": BOLD, "em": ITALIC}
_MARKER = re.compile(r"[*_`]")
# In 2*3*4 the stars multiply, and __init__ is a name.
# Layout has removed control characters, so they are free to use as masks.
_LITERAL = re.compile(r"\\([*_`])|(?<=[\w)])(\*)(?=[\w(])|\b(__[a-z]+__)\b")
_MASKS = {"*": "\x01", "_": "\x02", "`": "\x03"}
_MASK = str.maketrans(_MASKS)
_UNMASK = str.maketrans({mask: marker for marker, mask in _MASKS.items()})


class Span(NamedTuple):
    text: str
    style: str = ""


def emphasise(text: str) -> tuple[Span, ...]:
    if not _MARKER.search(text):
        return (Span(text),) if text else ()
    masked = _LITERAL.sub(lambda match: (match[1] or match[2] or match[3]).translate(_MASK), text)
    spans = []
    open_styles: list[str] = []
    for token in _INLINE.parseInline(masked)[0].children or ():
        if token.nesting > 0:
            open_styles.append(_STYLES[token.tag])
        elif token.nesting < 0:
            open_styles.pop()
        elif token.content:
            styles = {*open_styles, CODE if token.type == "code_inline" else ""}
            spans.append(Span(token.content.translate(_UNMASK), "".join(sorted(styles))))
    return tuple(spans)
