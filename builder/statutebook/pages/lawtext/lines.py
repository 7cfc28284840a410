"""Setting the spans of one block as a line of Markdown."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from statutebook.pages.escaping import html_text, markdown_text, prose_text
from statutebook.pages.lawtext.linking import Linker, Stretch, Wrapping
from statutebook.pages.lawtext.values import Destinations
from statutebook.text.blocks import CAPTION, DASH, LABEL
from statutebook.text.inline import BOLD, CODE, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINED, TextSpan

MARKS = {
    "del": Wrapping("<del>", "</del>"),
    "ins": Wrapping("<ins>", "</ins>"),
    "fold": Wrapping('<span class="fold">', "</span>"),
    "omitted": Wrapping('<span class="omitted">', "</span>"),
}

_TAGS = {
    BOLD: "strong",
    CAPTION: "strong",
    ITALIC: "em",
    CODE: "code",
    LABEL: "b",
    DASH: "i",
    UNDERLINED: "u",
    STRUCK: "s",
    RAISED: "sup",
    LOWERED: "sub",
}
_STARS = {BOLD: "**", CAPTION: "**", ITALIC: "*", BOLD + ITALIC: "***"}
_PLAIN_CODE = re.compile(r"[\w .,/()'=+-]+")
_PLAIN_ADDRESS = re.compile(r"\[(https?)&#58;(//[A-Za-z0-9./?=#%_-]+)\]\(\1:\2\)")
_NONE = Wrapping()


class Piece(NamedTuple):
    text: str
    style: str
    link: Wrapping
    mark: str


class LineSetter:
    def __init__(
        self,
        destinations: Destinations,
        words: Any,
        anchors: Container[str | None] = (),
        marks: Mapping[str, Wrapping] = MARKS,
        *,
        is_editors: bool = False,
        has_links: bool = True,
    ) -> None:
        self.linker = Linker(destinations, words, anchors, is_editors=is_editors)
        self.marks = marks
        self.has_links = has_links

    def line(self, spans: Sequence[TextSpan], path: tuple[str, ...] = (), *, links: bool = True) -> str:
        """Without `links`, only those that the author wrote are set."""
        links = links and self.has_links
        if len(spans) == 1 and not any(spans[0][1:]):
            return self._plain_line(spans[0].text, path, links)
        kept = "".join([span.text for span in spans if span.mark != "del"])
        pieces = list(self._pieces(spans, self.linker.found(kept, path) if links else []))
        styled = iter(_styled(pieces))
        line = ""
        for mark, marked in groupby(pieces, attrgetter("mark")):
            inner = ""
            for link, linked in groupby(marked, attrgetter("link")):
                inner = _append(inner, "".join([next(styled) for _ in linked]), link)
            line = _append(line, inner, self.marks[mark] if mark else _NONE)
        return _tidy(line)

    def _plain_line(self, text: str, path: tuple[str, ...], links: bool) -> str:
        line, done = "", 0
        for start, end, link in self.linker.found(text, path) if links else ():
            if start >= done:
                line = _append(line + prose_text(text[done:start]), prose_text(text[start:end]), link)
                done = end
        return _tidy(line + prose_text(text[done:]))

    def _pieces(self, spans: Sequence[TextSpan], stretches: list[Stretch]) -> Iterator[Piece]:
        """Neighbours that look alike are joined, so that no markup can form across the seam between them."""
        cut = self._cut(spans, stretches)
        for look, alike in groupby(cut, lambda piece: piece[1:]):
            yield Piece("".join([piece.text for piece in alike]), *look)

    def _cut(self, spans: Sequence[TextSpan], stretches: list[Stretch]) -> Iterator[Piece]:
        offset = 0
        for text, style, target, mark in spans:
            written = self.linker.written(target) if target else None
            done = 0
            for start, end, link in () if written or mark == "del" else stretches:
                start, end = max(start - offset, done), min(end - offset, len(text))
                if start < end:
                    if start > done:
                        yield Piece(text[done:start], style, _NONE, mark)
                    yield Piece(text[start:end], style, link, mark)
                    done = end
            if text[done:]:
                yield Piece(text[done:], style, written or (_dead_link(target) if target else _NONE), mark)
            offset += len(text) if mark != "del" else 0


def preformatted(spans: Sequence[TextSpan]) -> str:
    """As HTML, which is the only way to mark words in a block of code."""
    marked = (
        f"<{mark}>{html_text(text)}</{mark}>" if mark in ("del", "ins") else html_text(text)
        for text, _, _, mark in spans
    )
    return f'<pre tabindex="0">{"".join(marked)}</pre>'


def _dead_link(target: str) -> Wrapping:
    return Wrapping(f'<span title="{markdown_text(target)}">', "</span>")


def _styled(pieces: Sequence[Piece]) -> Iterator[str]:
    """Stars where every dialect is sure to take them for emphasis, else tags."""
    for index, (text, style, _, _) in enumerate(pieces):
        core = text.strip()
        if not core:
            yield prose_text(text)
            continue
        # The words are escaped without the spaces around them, since a tag may come between the two.
        before, _, after = text.partition(core)
        is_free = (before or _is_apart(pieces, index - 1, -1)) and (after or _is_apart(pieces, index + 1, 0))
        if style == CODE and is_free and _PLAIN_CODE.fullmatch(core):
            core = f"`{core}`"
        elif style in _STARS and is_free:
            core = f"{_STARS[style]}{prose_text(core)}{_STARS[style]}"
        else:
            core = prose_text(core)
            for each in style:
                core = f"<{_TAGS[each]}>{core}</{_TAGS[each]}>"
        yield prose_text(before) + core + prose_text(after)


def _is_apart(pieces: Sequence[Piece], index: int, side: int) -> bool:
    if not 0 <= index < len(pieces):
        return True
    edge = pieces[index].text[side]
    return edge == " " or (not pieces[index].style and edge in "(\"'“‘.,;:!?)”’")


def _append(line: str, inner: str, wrapping: Wrapping) -> str:
    """The spaces around words stay outside what wraps them."""
    if wrapping is _NONE or not (core := inner.strip(" ")):
        return line + inner
    before, _, after = inner.partition(core)
    line += before
    if wrapping.opening.endswith("["):
        core = core.replace("]", "&#93;")
    if line.endswith("!") and (wrapping.opening or core).startswith("["):
        line = f"{line[:-1]}\\!"  # Or the link would be a picture.
    return f"{line}{wrapping.opening}{core}{wrapping.closing}{after}"


def _tidy(line: str) -> str:
    """An address that is its own label is written once."""
    return (_PLAIN_ADDRESS.sub(r"<\1:\2>", line) if "&#58;//" in line else line).strip()
