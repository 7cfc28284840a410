"""Lines of a document as the Markdown in which a log keeps text. A document's own words stay text."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from statutebook.documents.lines import Line, lines_of
from statutebook.documents.model import NOTE_MARK, Block, Span, Text
from statutebook.text.inline import BOLD, CODE, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINED

_MARKUP = re.compile(
    r"(?<! )\*|\*(?! )|`|\\(?![^\W_])|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!?]|$)|&(?=#?\w*(?:;|$))|\](?=[(\[])"
    r"|~(?=~|$)|^~"
)
_OPENS_A_BLOCK = re.compile(r"#+(?: |$)|>|([-=])\1{2,}$")
_ON_A_DISK = re.compile(
    r"(?i)file:|[a-z]:[\\/]|\\\\|~[\\/]|/(?:home|users|mnt|media|volumes|tmp)/|[^:]*\\[^\W_]"
)
_TAGS = {BOLD: "b", ITALIC: "i", STRUCK: "s", UNDERLINED: "u", RAISED: "sup", LOWERED: "sub"}
_MARKERS = {BOLD: "**", ITALIC: "*", STRUCK: "~~"}
_IN_AN_ADDRESS = "%/:?#[]@!$&'*+,;=~"


def markdown_of(lines: Sequence[Line]) -> str:
    """Footnotes are numbered from 1 and follow the text, so that one added elsewhere changes nothing here."""
    writer = _Writer()
    parts = [writer.lines(lines)]
    for number, note in enumerate(writer.notes, 1):
        parts.append(f"<sup>{number}</sup> {writer.lines(lines_of(note))}")
    return "\n\n".join(filter(None, parts))


def is_on_a_disk(link: str) -> bool:
    """Such a link leads nowhere for anyone else, and tells of its author's computer."""
    return bool(_ON_A_DISK.match(link))


class _Writer:
    def __init__(self) -> None:
        self.notes: list[tuple[Block, ...]] = []

    def lines(self, lines: Sequence[Line]) -> str:
        written: list[str] = []
        for line, above in zip(lines, [None, *lines], strict=False):
            if above and above.kind == line.kind == "blank":
                continue
            if line.cells and line.text.typed is None:
                rows = self._row(line, is_first=not (above and above.cells))
            else:
                rows = self._line(line).split("\n")
            written += [line.margin + row if row else line.margin.rstrip() for row in rows]
        return "\n".join(written)

    def _line(self, line: Line) -> str:
        text = self._text(line.text)
        if line.heading and line.text.typed is None:
            return f"{'#' * line.heading.level} {text}"
        if line.text.typed is None and _OPENS_A_BLOCK.match(text):
            text = f"\\{text}"
        return f"{text}  " if line.is_broken else text

    def _row(self, line: Line, is_first: bool) -> list[str]:
        """Markdown has no table without a header, so the first row is one."""
        cells = [
            "<br>".join(self._text(each.text) for each in cell if each.text.spans).replace("|", r"\|")
            for cell in line.cells
        ]
        return [f"| {' | '.join(row)} |" for row in [cells, ["---"] * len(cells)][: 1 + is_first]]

    def _text(self, text: Text) -> str:
        if text.typed is None:
            return _marked(list(self._public(text.spans)), "", "").strip()
        if NOTE_MARK not in text.typed:
            return text.typed
        marks = (f"<sup>{self._number(span.note)}</sup>" for span in text.spans if span.note)
        return re.sub(NOTE_MARK, lambda _: next(marks, ""), text.typed)

    def _number(self, note: tuple[Block, ...]) -> int:
        if note not in self.notes:
            self.notes.append(note)
        return self.notes.index(note) + 1

    def _public(self, spans: Sequence[Span]) -> Iterator[Span]:
        """A space parts struck words from live ones, or "10" struck and then "15" would be read as 1015."""
        last = Span("")
        for span in spans:
            if span.note:
                if RAISED in last.style:
                    yield Span(",", RAISED)
                span = Span(str(self._number(span.note)), RAISED)
            if span.unread and span.unread.holds_words and not span.text:
                span = span._replace(text="[…]")
            if not span.text:
                continue
            touches = last.text[-1:].isalnum() and span.text[0].isalnum()
            if touches and (STRUCK in last.style) != (STRUCK in span.style):
                yield Span(" ")
            link = "" if is_on_a_disk(span.link) or span.link == span.text else span.link
            last = Span(span.text, span.style, link)
            yield last


def _marked(spans: Sequence[Span], before: str, after: str, is_in_link: bool = False) -> str:
    """`before` and `after` are the characters beside the spans, on which the choice of markup depends."""
    pieces: list[str] = []
    index = 0
    while index < len(spans):
        first = spans[index]
        marks = (mark for mark in (first.link, *first.style) if mark not in ("", CODE))
        if reaches := {mark: _reach(spans, index, mark) for mark in marks}:
            mark = max(reaches, key=reaches.__getitem__)
            end = reaches[mark]
            left = pieces[-1][-1:] if pieces else before
            right = spans[end].text[0] if end < len(spans) else after
            if mark == first.link and left == "!" and pieces:
                pieces[-1] = f"{pieces[-1][:-1]}\\!"
            pieces.append(_wrapped(spans[index:end], mark, left, right, is_in_link))
        else:
            later = range(index + 1, len(spans))
            end = next((at for at in later if spans[at][1:3] != first[1:3]), len(spans))
            text = "".join(span.text for span in spans[index:end])
            pieces.append(_code(text, is_in_link) if first.style else _escaped(text, is_in_link))
        index = end
    return "".join(pieces)


def _escaped(text: str, is_in_link: bool) -> str:
    text = _MARKUP.sub(lambda mark: "&#92;" if mark[0] == "\\" else f"\\{mark[0]}", text)
    return re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", text) if is_in_link else text


def _reach(spans: Sequence[Span], start: int, mark: str) -> int:
    """Where the run ends that has this link, or this style."""
    is_link = mark == spans[start].link
    later = range(start + 1, len(spans))
    return next(
        (at for at in later if (spans[at].link != mark if is_link else mark not in spans[at].style)),
        len(spans),
    )


def _wrapped(spans: Sequence[Span], mark: str, before: str, after: str, is_in_link: bool) -> str:
    is_link = mark == spans[0].link
    bare = [
        span._replace(link="") if is_link else span._replace(style=span.style.replace(mark, ""))
        for span in spans
    ]
    inside = _marked(bare, "", "", is_in_link or is_link)
    text = inside.strip()
    if not text:
        return inside
    left, _, right = inside.partition(text)
    if is_link:
        return f"{left}[{text}]({quote(mark, safe=_IN_AN_ADDRESS)}){right}"
    # Markdown's own markers work only at the edges of words, and must not run into one another.
    is_clear = (left or before)[-1:] in ' ([“‘"' and (right or after)[:1] in ' .,;:!?)]”’"'
    if mark in _MARKERS and is_clear and not re.search(r"^[*~]|[*~]$", text):
        return f"{left}{_MARKERS[mark]}{text}{_MARKERS[mark]}{right}"
    return f"{left}<{_TAGS[mark]}>{text}</{_TAGS[mark]}>{right}"


def _code(text: str, is_in_link: bool) -> str:
    if "`" in text or "\\" in text or text != text.strip():
        return f"<code>{_escaped(text, is_in_link)}</code>"
    return f"`{text}`"
