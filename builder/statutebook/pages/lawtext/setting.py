"""From the value in a view to Markdown. This is the costly step: it lays out and compares."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, groupby, repeat
from typing import Any

from jinja2 import Environment, pass_environment

from statutebook.pages.escaping import html_text, prose_text
from statutebook.pages.lawtext.blocks import BlockSetter
from statutebook.pages.lawtext.lines import LineSetter
from statutebook.pages.lawtext.linking import Wrapping
from statutebook.pages.lawtext.redlines import redline_markdown
from statutebook.pages.lawtext.values import (
    Authorship,
    Commentary,
    Destinations,
    PlayersText,
    Redline,
    SetText,
)
from statutebook.pages.views import Markdown
from statutebook.text.blocks import CELL_END, Block
from statutebook.text.inline import TextSpan
from statutebook.text.layout import is_plain_paragraph, lay_out
from statutebook.text.redline import spans_of
from statutebook.text.scripts import is_latin


@pass_environment
def to_markdown(environment: Environment, value: SetText) -> Markdown:
    """The templates' filter `markdown`. It gives whole blocks, to be printed at the start of a line."""
    words = _words(environment)
    if isinstance(value, PlayersText):
        return Markdown(_whole(value, words))
    if isinstance(value, Redline):
        return Markdown(redline_markdown(value, words))
    return Markdown(_commentary(value, words) if isinstance(value, Commentary) else _authorship(value, words))


@lru_cache(maxsize=4)
def _words(environment: Environment) -> Any:
    return environment.get_template("lawtext.jinja").module


def _whole(value: PlayersText, words: Any) -> str:
    text = value.text
    if value.language == "en" and is_plain_paragraph(text) and is_latin(text):
        if value.destinations.cited or "://" in text:
            return LineSetter(value.destinations, words).line((TextSpan(text),))
        return prose_text(text.rstrip())
    blocks = lay_out(value.text, value.genre)
    anchors = {block.anchor for block in blocks if block.anchor}
    lines = LineSetter(value.destinations, words, anchors)
    return BlockSetter(lines, words, value.language, anchors=value.anchors).markdown(blocks)


def _commentary(value: Commentary, words: Any) -> str:
    lines = LineSetter(value.destinations, words, is_editors=True)
    return BlockSetter(lines, words, "en", heading_level=3).markdown(lay_out(value.text))


def _authorship(value: Authorship, words: Any) -> str:
    marks = {
        str(index): Wrapping(
            f'<span class="{html_text(mark.classes)}">[',
            f"]({mark.href})<small>{prose_text(mark.note)}</small></span>",
        )
        for index, mark in value.marks
    }
    origins = chain.from_iterable(
        repeat(str(run.origin) if str(run.origin) in marks else "", run.length) for run in value.runs
    )
    blocks = [_by_origin(block, origins) for block in lay_out(value.text)]
    lines = LineSetter(Destinations(), words, marks=marks, has_links=False)
    return BlockSetter(lines, words, value.language).markdown(blocks)


def _by_origin(block: Block, origins: Iterator[str]) -> Block:
    cells: list[list[TextSpan]] = [[]]
    for origin, run in groupby(zip(block.words, origins, strict=False), lambda pair: pair[1]):
        for span in spans_of([word for word, _ in run], origin):
            if span.style == CELL_END.style:
                cells.append([])
            elif span.text:
                cells[-1].append(span._replace(target=""))
    return replace(block, cells=tuple(map(tuple, cells)))
