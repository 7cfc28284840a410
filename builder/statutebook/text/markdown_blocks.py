"""The parts of a text that Markdown's own syntax marks out: fences, headings, tables and references."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from statutebook.text.blocks import Block
from statutebook.text.counters import counter
from statutebook.text.inline import Genre, TextSpan, read_inline
from statutebook.text.scripts import join_lines

_PARSER = MarkdownIt("zero").enable(["fence", "table", "heading", "lheading", "hr"])
_MAY_HOLD_BLOCKS = re.compile(r"\n *+(?:#|```|~~~|[-=|:*_ ]{3,}+(?=\n|$))")
_DEFINITION = re.compile(
    r"""^ {0,3}\[([^\]\n]+)\]: +<?((?=[\w-]*+[/.#:]\S)[^\s>]++)>?(?: +["'(].*["')])? *$""", re.MULTILINE
)
_REFERENCE = re.compile(r"\[([^\[\]]+)\](?:\[([^\[\]]*)\])?(?![(:])")
_FIRST_ITEM = re.compile(r"(?P<mark>[1aAiI#])(?P<stop>[.)]) ")
MAY_REPEAT_A_MARK = re.compile(r"(?ms)^ *(?:#[.)] |([1aAiI][.)] ).*^ *\1)")


class MarkedOut(NamedTuple):
    lines: range
    blocks: list[Block]


def marked_out(lines: list[str], genre: Genre) -> Iterator[MarkedOut]:
    text = "\n".join(lines)
    if genre == "mail" or not _MAY_HOLD_BLOCKS.search(f"\n{text}"):
        return
    tokens: list[Token] = []
    _PARSER.block.parse(text, _PARSER, {}, tokens)
    for index, token in enumerate(tokens):
        if token.map and token.type in ("fence", "heading_open", "table_open", "hr"):
            start, end = token.map
            if blocks := _blocks(tokens, index, lines[start:end], genre):
                yield MarkedOut(range(start, end), blocks)


def _blocks(tokens: list[Token], index: int, source: list[str], genre: Genre) -> list[Block]:
    """Nothing if Markdown would drop some of the words, or mistake a quotation."""
    token = tokens[index]
    if source[0].lstrip().startswith(">"):
        return []
    if token.type == "hr":
        return [Block("break", ((),))]
    if token.type == "fence":
        caption = [Block("byline", ((TextSpan(token.info.strip()),),))] if token.info.strip() else []
        return (
            [*caption, Block("code", ((TextSpan(token.content.rstrip()),),))] if token.content.strip() else []
        )
    if token.type == "heading_open":
        # "# of votes needed" is no heading, and nor is a list that a line closes.
        title = join_lines(tokens[index + 1].content.split("\n"))
        is_heading = title and not title[0].islower() and len(source) < 3
        return [Block("heading", (read_inline(title, genre),))] if is_heading else []
    rows: list[list[str]] = []
    while (token := tokens[index := index + 1]).type != "table_close":
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token.content)
    if sum(map(str.isalnum, "".join(source))) != sum(map(str.isalnum, "".join(map("".join, rows)))):
        return []
    return [
        Block("row" if number else "header row", tuple(read_inline(cell, genre) for cell in row))
        for number, row in enumerate(rows)
    ]


def with_references_inline(text: str) -> str:
    """Turns `[map][1]` and `[1]: ADDRESS` into `[map](ADDRESS)`. A definition that nothing uses stays."""
    if "]: " not in text:
        return text
    targets = {name.casefold(): target for name, target in _DEFINITION.findall(text)}
    used = set()

    def inline(reference: re.Match[str]) -> str:
        if (name := (reference[2] or reference[1]).casefold()) not in targets:
            return reference[0]
        used.add(name)
        return f"[{reference[1]}]({targets[name]})"

    text = _REFERENCE.sub(inline, text)
    return _DEFINITION.sub(lambda line: "" if line[1].casefold() in used else line[0], text)


def with_items_counted(lines: list[str]) -> list[str]:
    """Markdown counts items that all have the first mark, such as "1." or "i.", and so its readers saw 1, 2, 3.

    In Pandoc's Markdown, "#." stands for the next mark.
    """
    counts: dict[int, tuple[str, str, int]] = {}
    """By their indent, the first mark, the stop and the count of the open lists."""
    counted = []
    for line in lines:
        if words := line.lstrip():
            indent = len(line) - len(words)
            first, stop, count = counts.get(indent, ("1", "", 0))
            counts = {outer: each for outer, each in counts.items() if outer < indent}
            if item := _FIRST_ITEM.match(words):
                if item["mark"] != "#" and (item["mark"], item["stop"]) != (first, stop):
                    first, count = item["mark"], 0
                counts[indent] = first, item["stop"], count + 1
                line = line.replace(item["mark"], counter(count + 1, first), 1)
        counted.append(line)
    return counted
