"""Rule text, speeches and redlines as HTML."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from statutebook.analysis.words import listed, plural
from statutebook.pages.escaping import html_text
from statutebook.text.blocks import Block
from statutebook.text.inline import Span as Run
from statutebook.text.layout import lay_out
from statutebook.text.redline import changed_clauses, redline

CONTEXT = 12
"""Words kept in view on each side of a change."""
SHORTEST_FOLD = 20

_STYLES = {
    "b": ("<strong>", "</strong>"),
    "i": ("<em>", "</em>"),
    "c": ("<code>", "</code>"),
    "l": ('<span class="label">', "</span>"),
    "g": ('<span class="gap">', "</span>"),
    "t": ('<span class="caption">', "</span>"),
}
_LISTS = {"clause": "ol", "bullet": "ul", "row": "table", "header row": "table"}
_WORD_START = re.compile(r"(?<!\S)\S")


class Wrap(NamedTuple):
    """Tags to put around a stretch of a text."""

    start: int
    end: int
    opening: str
    closing: str


Linker = Callable[[str], Sequence[Wrap]]


def no_links(text: str) -> Sequence[Wrap]:
    return ()


def law_html(text: str, link: Linker = no_links, *, anchors: bool = False) -> Markup:
    return blocks_html(lay_out(text), link, anchors=anchors)


def speech_html(text: str, link: Linker = no_links) -> Markup:
    if "\n" in text or "*" in text or "`" in text or "_" in text or "\r" in text:
        return blocks_html(lay_out(text, "speech"), link)
    return Markup(f"<p>{_wrapped(text, link(text), 0)}</p>")


def blocks_html(blocks: Sequence[Block], link: Linker = no_links, *, anchors: bool = False) -> Markup:
    return Markup(_Writer(link, anchors=anchors).blocks(blocks))


def redline_html(old: str, new: str, link: Linker = no_links) -> Markup:
    blocks = redline(old, new)
    writer = _Writer(link, folds=True)
    is_changed = any(block.status != "same" for block in blocks)
    parts = [] if is_changed or not blocks else ['<p class="clauses-changed">No words differ</p>']
    if new and len(blocks) > 3 and (clauses := changed_clauses(blocks)):
        parts.append(
            f'<p class="clauses-changed">Clauses changed: {html_text(listed(map(_clause_name, clauses)))}</p>'
        )
    for is_same, group in groupby(blocks, _may_fold):
        run = list(group)
        html = writer.blocks(run)
        if is_same and is_changed and sum(len(each.words) for each in run) > 3 * SHORTEST_FOLD:
            summary = f"<summary>{plural(len(run), 'unchanged paragraph')}</summary>"
            html = f'<details class="unchanged">{summary}{html}</details>'
        parts.append(html)
    return Markup(f'<div class="redline law">{"".join(parts)}</div>')


def _may_fold(block: Block) -> bool:
    return block.status == "same" and not block.kind.endswith("row")


def _clause_name(path: tuple[str, ...]) -> str:
    first, *rest = path
    is_numeral = not set(first) - set("ivx")
    head = first if first.isdigit() else first.upper() if is_numeral else f"({first})"
    return head + "".join(f"({part})" for part in rest)


def _whole_mark(block: Block) -> str:
    """ "del" or "ins" where a block went or came as a whole."""
    marks = {run.mark for cell in block.cells for run in cell}
    return marks.pop() if len(marks) == 1 and block.kind not in _LISTS else ""


class _Writer:
    def __init__(self, link: Linker, *, anchors: bool = False, folds: bool = False) -> None:
        self.link = link
        self.anchors = anchors
        self.folds = folds

    def blocks(self, blocks: Sequence[Block]) -> str:
        return "\n".join(self._groups(blocks))

    def _groups(self, blocks: Sequence[Block]) -> Iterator[str]:
        for (container, mark), group in groupby(
            blocks, lambda each: (_LISTS.get(each.kind), _whole_mark(each))
        ):
            inner = "\n".join(self._block(block, mark) for block in group)
            if container == "table":
                yield f'<div class="table" tabindex="0"><table>{inner}</table></div>'
            elif tag := container or mark:
                yield f'<{tag} class="blocks">{inner}</{tag}>'
            else:
                yield inner

    def _block(self, marked: Block, outer_mark: str) -> str:
        block = marked
        link = (
            no_links
            if block.kind in ("title", "heading", "code") or marked.status == "moved away"
            else self.link
        )
        folds = self.folds and marked.status == "changed" and block.kind != "code"
        cells = [_runs_html(cell, link, outer_mark, folds) for cell in marked.cells]
        note = ""
        if marked.status.startswith("moved"):
            note = f' <span class="move-note">{marked.status}</span>'
        classes: list[str] = [block.kind] if block.kind in ("title", "heading", "byline", "quote") else []
        classes += [f"d{min(block.depth, 5)}"] * bool(block.depth) + [marked.status.replace(" ", "-")] * bool(
            note
        )
        attributes = f' class="{" ".join(classes)}"' if classes else ""
        if self.anchors and block.anchor:
            attributes += f' id="{block.anchor}"'
        if block.kind.endswith("row"):
            cells[-1] += note
            tags = ("th" if block.kind == "header row" and cell else "td" for cell in cells)
            row = "".join(f"<{tag}>{cell}</{tag}>" for tag, cell in zip(tags, cells, strict=True))
            return f"<tr{attributes}>{row}</tr>"
        tag = "pre" if block.kind == "code" else "li" if block.kind in _LISTS else "p"
        return f"<{tag}{attributes}>{' '.join(cells)}{note}</{tag}>"


def _runs_html(runs: Sequence[Run], link: Linker, outer_mark: str, folds: bool) -> str:
    wraps = link("".join([run.text for run in runs if run.mark != "del"]))
    pieces: list[tuple[str, str]] = []
    offset = 0
    for index, run in enumerate(runs):
        if run.mark == "del":
            html = html_text(run.text)
        elif folds and not run.mark:
            html = _folded(run.text, wraps, offset, index > 0, index < len(runs) - 1)
        else:
            html = _wrapped(run.text, wraps, offset)
        offset += len(run.text) if run.mark != "del" else 0
        for style in run.style:
            html = _around(html, *_STYLES.get(style, ("", "")))
        pieces.append((html, "" if run.mark == outer_mark else run.mark))
    return "".join(_marked(pieces))


def _marked(pieces: Iterable[tuple[str, str]]) -> Iterator[str]:
    for mark, group in groupby(pieces, lambda piece: piece[1]):
        html = "".join([piece[0] for piece in group])
        yield _around(html, f"<{mark}>", f"</{mark}>") if mark else html


def _around(html: str, opening: str, closing: str) -> str:
    """The spaces around words stay outside their tags."""
    core = html.strip(" ")
    return html.replace(core, f"{opening}{core}{closing}", 1) if core else html


def _folded(text: str, wraps: Sequence[Wrap], offset: int, change_before: bool, change_after: bool) -> str:
    """The middle of a long unchanged stretch is marked for a script to fold; without one, it is all there."""
    head, tail = CONTEXT if change_before else 0, CONTEXT if change_after else 0
    if text.count(" ") < head + tail + SHORTEST_FOLD:
        return _wrapped(text, wraps, offset)
    starts = [match.start() for match in _WORD_START.finditer(text)]
    if len(starts) < head + tail + SHORTEST_FOLD:
        return _wrapped(text, wraps, offset)
    start, end = starts[head], starts[-tail] if tail else len(text)
    before, middle, after = (
        _wrapped(text[a:b], wraps, offset + a) for a, b in ((0, start), (start, end), (end, None))
    )
    return before + _around(middle, '<span class="fold">', "</span>") + after


def _wrapped(text: str, wraps: Sequence[Wrap], offset: int) -> str:
    """`text` is the part of the linked text that starts at `offset`."""
    if not wraps:
        return html_text(text)
    parts: list[str] = []
    done = 0
    for wrap in wraps:
        start, end = max(wrap.start - offset, done), min(wrap.end - offset, len(text))
        if start < end:
            parts += (
                html_text(text[done:start]),
                _around(html_text(text[start:end]), wrap.opening, wrap.closing),
            )
            done = end
    parts.append(html_text(text[done:]))
    return "".join(parts)
