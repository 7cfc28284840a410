"""Setting a redline, with what did not change folded away or left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import unescape
from itertools import chain, groupby
from typing import Any

import regex

from statutebook.pages.lawtext.blocks import BlockSetter, wrapper
from statutebook.pages.lawtext.lines import MARKS, LineSetter
from statutebook.pages.lawtext.values import Redline
from statutebook.text.blocks import Block
from statutebook.text.inline import TextSpan
from statutebook.text.redline import changed_clauses, redline
from statutebook.text.sameness import same_wording
from statutebook.text.scripts import UNSPACED
from statutebook.text.tokens import rough_word_count

CONTEXT = 12
"""Words kept in view on each side of a change."""
SHORTEST_FOLD = 20
"""In words. Paragraphs are folded from three times as many."""
LONGEST_FOLD = 700
"""In words. More is left out, or a long rule's history would hold the whole rule for every change."""
LONGEST_WORD = 30

_WORD_AND_GAP = regex.compile(rf"(?:(?=[{UNSPACED}])\X\p{{P}}*|[^\s{UNSPACED}]+)\s*")


def redline_markdown(value: Redline, words: Any) -> str:
    blocks = redline(value.old, value.new)
    setter = BlockSetter(LineSetter(value.destinations, words), words, value.language)
    longest_fold = 0 if value.brief else LONGEST_FOLD
    is_changed = any(block.status != "same" for block in blocks)
    parts = [
        f'<small class="clauses-changed">{note}</small>' for note in _notes(value, blocks, is_changed, words)
    ]
    shown: list[Block] = []
    for may_fold, run in _runs(blocks):
        length = _length(run, LONGEST_FOLD + 1) if may_fold else 0
        if length <= 3 * SHORTEST_FOLD or not (is_changed or length > longest_fold):
            abridged = _abridged(run, max(longest_fold, 3 * SHORTEST_FOLD), words)
            shown += (_folded(block, longest_fold, words) for block in abridged)
        elif length > longest_fold:
            shown.append(_in_place_of(run, words))
        else:
            folded = f"<summary>{words.unchanged_paragraphs(len(run))}</summary>\n\n{setter.markdown(run)}"
            parts += (setter.markdown(shown), wrapper('class="unchanged"', folded, "details"))
            shown = []
    parts.append(setter.markdown(shown))
    markdown = "\n\n".join(filter(None, parts))
    for_script = f' data-say-fold="{words.fold()}"' if MARKS["fold"].opening in markdown else ""
    return wrapper(f'class="redline law"{for_script}', markdown)


def _runs(blocks: Sequence[Block]) -> Iterator[tuple[bool, list[Block]]]:
    """Each with whether it may fold. A fold cannot stand in a list, so it takes outermost clauses whole."""
    outermost: list[list[Block]] = []
    for block in blocks:
        if outermost and block.depth > block.is_item:
            outermost[-1].append(block)
        else:
            outermost.append([block])
    for may_fold, group in groupby(outermost, lambda whole: all(map(_is_unchanged_prose, whole))):
        yield may_fold, list(chain.from_iterable(group))


def _abridged(blocks: list[Block], longest: int, words: Any) -> Iterator[Block]:
    """Without long unchanged runs, but for the clauses that a change is in."""
    holders, depth = set(), 0
    for index in reversed(range(len(blocks))):
        block = blocks[index]
        if not _is_unchanged_prose(block) or (block.is_item and block.depth <= depth):
            holders.add(index)
            depth = block.depth - block.is_item
    for is_held, group in groupby(enumerate(blocks), lambda each: each[0] in holders):
        run = [block for _, block in group]
        yield from run if is_held or _length(run, longest + 1) <= longest else [_in_place_of(run, words)]


def _in_place_of(run: list[Block], words: Any) -> Block:
    note = TextSpan(unescape(words.paragraphs_left_out(len(run))), mark="omitted")
    return Block("paragraph", ((note,),), run[0].depth - run[0].is_item)


def _notes(value: Redline, blocks: Sequence[Block], is_changed: bool, words: Any) -> Iterator[str]:
    if blocks and not is_changed:
        yield words.no_words_differ() if same_wording(value.old, value.new) else words.only_layout_differs()
    elif value.new and len(blocks) > 3 and (clauses := changed_clauses(blocks)):
        yield words.clauses_changed([_clause_name(path) for path in clauses])


def _is_unchanged_prose(block: Block) -> bool:
    return block.status == "same" and not block.kind.endswith("row")


def _length(blocks: Sequence[Block], enough: int) -> int:
    """In words, counted no further than is `enough`."""
    length = 0
    for block in blocks:
        if (length := length + rough_word_count(block.text)) >= enough:
            break
    return length


def _clause_name(path: tuple[str, ...]) -> str:
    first, *rest = path
    is_numeral = not set(first) - set("ivx")
    head = first if first.isdigit() else first.upper() if is_numeral else f"({first})"
    return head + "".join(f"({part})" for part in rest)


def _folded(block: Block, longest_fold: int, words: Any) -> Block:
    """The middle of a long unchanged stretch is marked for a script to fold; without one, it is all there."""
    if block.status != "changed" or len(block.cells) > 1 or block.kind == "code":
        return block
    (cell,) = block.cells
    spans: list[TextSpan] = []
    for index, span in enumerate(cell):
        head, tail = CONTEXT * (index > 0), CONTEXT * (index < len(cell) - 1)
        if span.mark or (count := rough_word_count(span.text) - head - tail) < SHORTEST_FOLD:
            spans.append(span)
            continue
        before, middle, after = _cut(span.text, head, tail)
        hidden = span._replace(text=middle, mark="fold")
        if count > longest_fold:
            hidden = TextSpan(
                f"{unescape(words.words_left_out(rough_word_count(middle.strip())))} ", mark="omitted"
            )
        spans += (span._replace(text=before), hidden, span._replace(text=after))
    return replace(block, cells=(tuple(spans),))


def _cut(text: str, head: int, tail: int) -> tuple[str, str, str]:
    """So many words from either end, and what is between. Only the ends are read, however long the text."""
    reach = min(CONTEXT * LONGEST_WORD, len(text) // 2)
    start = _breaks(text[:reach])[: head + 1][-1]
    stop = len(text) - reach + _breaks(text[-reach:])[-tail:][0] if tail else len(text)
    return text[:start], text[start:stop], text[stop:]


def _breaks(text: str) -> list[int]:
    """Where each word begins."""
    return [0, *(word.end() for word in _WORD_AND_GAP.finditer(text) if word.end() < len(text))]
