"""The markup within a line: emphasis, code, links and harmless HTML. Anything else stays as it was typed."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

Genre = Literal["law", "speech", "mail"]
"""Law is Markdown with harmless HTML, speech is Markdown without, and mail is plain text."""

BOLD, ITALIC, CODE, UNDERLINED, STRUCK, RAISED, LOWERED = "b", "i", "c", "u", "s", "^", "v"

_STYLES = {
    **dict.fromkeys(("b", "strong", "mark"), BOLD),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), ITALIC),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), CODE),
    **dict.fromkeys(("s", "strike", "del"), STRUCK),
    **dict.fromkeys(("u", "ins"), UNDERLINED),
    **dict.fromkeys(("a", "abbr", "small", "span"), ""),
    "sup": RAISED,
    "sub": LOWERED,
}
_SPEECH_RULES = ["emphasis", "backticks", "strikethrough", "link", "image", "autolink"]
_PARSERS = {
    "speech": MarkdownIt("zero").enable(_SPEECH_RULES),
    "law": MarkdownIt("zero", {"html": True}).enable([*_SPEECH_RULES, "html_inline", "entity", "escape"]),
}
_MAY_HOLD_MARKUP = re.compile(
    r"[*`\\_\]<&~](?:(?<=[*`\\])|(?<=_)(?!(?<=\w_)\w)|(?<=\])\(|(?<=[<&])\S|(?<=~)~)"
)
# In 2*3*4 the stars multiply, and __init__ is a name.
# Layout has removed control characters, so they are free to use as masks.
_LITERAL = re.compile(r"\\([*_`])|(?<=[A-Za-z0-9)])(\*)(?=[A-Za-z0-9(])|\b(__[a-z]+__)\b")
_MASKS = {"*": "\x01", "_": "\x02", "`": "\x03"}
_MASK = str.maketrans(_MASKS)
_UNMASK = str.maketrans({mask: marker for marker, mask in _MASKS.items()})
_TAG = re.compile(r"<(?P<closes>/?)(?P<name>\w+)")
_TARGET = re.compile(r"""\s(?:href|src)\s*=\s*["']?([^"'\s>]+)""", re.IGNORECASE)


class TextSpan(NamedTuple):
    text: str
    style: str = ""
    """A letter for each style that applies."""
    target: str = ""
    """Where it links to, as the author wrote it."""
    mark: str = ""
    """In a redline, "del" or "ins"."""


def may_hold_markup(text: str) -> bool:
    return bool(_MAY_HOLD_MARKUP.search(text))


def read_inline(text: str, genre: Genre) -> tuple[TextSpan, ...]:
    if genre == "mail" or not may_hold_markup(text):
        return (TextSpan(text),) if text else ()
    masked, masks = _LITERAL.subn(lambda match: (match[1] or match[2] or match[3]).translate(_MASK), text)
    tokens: list[Token] = []
    parser = _PARSERS[genre]
    parser.inline.parse(masked, parser, {}, tokens)
    spans: list[TextSpan] = []
    for span in _spans(tokens):
        if spans and spans[-1][1:] == span[1:]:
            span = span._replace(text=spans.pop().text + span.text)
        spans.append(span)
    return tuple(span._replace(text=span.text.translate(_UNMASK)) if masks else span for span in spans)


def _spans(tokens: Sequence[Token]) -> Iterator[TextSpan]:
    paired = _paired_tags(tokens)
    opened: list[tuple[str, str]] = []
    """The name and target of each element that is open."""
    for index, token in enumerate(tokens):
        name, nesting = paired.get(index, (token.tag, token.nesting))
        if nesting > 0:
            opened.append((name, _target_of(token)))
        elif nesting < 0:
            opened.remove(next(each for each in reversed(opened) if each[0] == name))
        elif (span := _content(token)).text:
            styles = {span.style, *(_STYLES[name] for name, _ in opened)}
            target = next((target for _, target in opened if target), span.target)
            yield TextSpan(span.text, "".join(sorted(styles)), target)


def _paired_tags(tokens: Sequence[Token]) -> dict[int, tuple[str, int]]:
    """By place, the name of each harmless tag that has its partner, and whether it opens (1) or closes (-1)."""
    paired: dict[int, tuple[str, int]] = {}
    waiting: dict[str, list[int]] = {}
    for index, token in enumerate(tokens):
        tag = _TAG.match(token.content) if token.type == "html_inline" else None
        if tag and (name := tag["name"].lower()) in _STYLES and not token.content.endswith("/>"):
            if not tag["closes"]:
                waiting.setdefault(name, []).append(index)
            elif waiting.get(name):
                paired[waiting[name].pop()], paired[index] = (name, 1), (name, -1)
    return paired


def _content(token: Token) -> TextSpan:
    """A picture becomes a link to it, so that a page loads nothing from elsewhere."""
    if token.type == "image":
        return TextSpan(token.content or _target_of(token), target=_target_of(token))
    if token.type == "html_inline":
        if re.match(r"(?i)<br\s*/?>", token.content):
            return TextSpan(" ")
        if re.match(r"(?i)<a\s+(?:name|id)=", token.content):
            return TextSpan("")
        if re.match(r"(?i)<img\s", token.content) and (target := _target_of(token)).startswith("http"):
            return TextSpan(target, target=target)
    return TextSpan(token.content, CODE if token.type == "code_inline" else "")


def _target_of(token: Token) -> str:
    if token.type != "html_inline":
        return str(token.attrs.get("href") or token.attrs.get("src") or "").replace("%02", "_")
    found = _TARGET.search(token.content)
    return html.unescape(found[1]).translate(_UNMASK) if found else ""
