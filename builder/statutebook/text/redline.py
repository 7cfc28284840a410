"""The difference between two wordings, in their own layout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from statutebook.text.alignment import align_exactly, align_words
from statutebook.text.layout import BLOCK_END, CELL_END, GAP, LABEL, Block, lay_out
from statutebook.text.tokens import Word

Status = Literal["same", "changed", "moved away", "moved here"]
SHORTEST_MOVE = 5
"""In words. Shorter blocks recur by chance."""


class Run(NamedTuple):
    text: str
    style: str = ""
    mark: str = ""
    """"del", "ins", or nothing."""


@dataclass(frozen=True, slots=True)
class MarkedBlock:
    block: Block
    cells: Sequence[Sequence[Run]]
    status: Status = "same"


def unmarked(block: Block, status: Status = "same") -> MarkedBlock:
    return MarkedBlock(block, [[Run(*span) for span in cell] for cell in block.cells], status)


@lru_cache(maxsize=128)
def redline(old_text: str, new_text: str) -> tuple[MarkedBlock, ...]:
    """Whole blocks are matched first, so that long rules stay cheap and a moved paragraph is seen as moved."""
    old, new = lay_out(old_text), lay_out(new_text)
    if len(old) == len(new) == 1:
        return tuple(_mark_words(old, new))
    old_keys, new_keys = [_key(block) for block in old], [_key(block) for block in new]
    hunks = align_exactly(old_keys, new_keys)
    left: dict[tuple[str, ...], list[int]] = {}
    for index in (index for hunk in hunks if not hunk.same for index in hunk.old):
        left.setdefault(old_keys[index], []).append(index)
    origins = {
        index: left[key].pop(0)
        for hunk in hunks
        for index in (() if hunk.same else hunk.new)
        if len(key := new_keys[index]) > SHORTEST_MOVE and left.get(key)
    }
    departed = set(origins.values())
    marked: list[MarkedBlock] = []
    for hunk in hunks:
        if hunk.same:
            for i, j in zip(hunk.old, hunk.new, strict=True):
                is_relabelled = old[i].words[0] != new[j].words[0]
                marked += _mark_words([old[i]], [new[j]]) if is_relabelled else [unmarked(new[j])]
        else:
            marked += (unmarked(old[i], "moved away") for i in hunk.old if i in departed)
            staying = [old[i] for i in hunk.old if i not in departed]
            marked += _with_arrivals(staying, [(new[j], j in origins) for j in hunk.new])
    return tuple(marked)


def changed_clauses(blocks: Sequence[MarkedBlock]) -> list[tuple[str, ...]]:
    return list(
        dict.fromkeys(each.block.path for each in blocks if each.status != "same" and each.block.path)
    )


def _key(block: Block) -> tuple[str, ...]:
    return tuple(word.key for word in block.words if word.style not in (LABEL, GAP))


def _with_arrivals(old: list[Block], new: list[tuple[Block, bool]]) -> Iterator[MarkedBlock]:
    """Compare the blocks that did not move, and put those that moved here in their places among them."""
    waiting = iter(new)
    staying = [block for block, has_moved in new if not has_moved]
    identities = set(map(id, staying))
    for each in _mark_words(old, staying):
        if id(each.block) in identities:
            for block, has_moved in waiting:
                if not has_moved:
                    break
                yield unmarked(block, "moved here")
        yield each
    yield from (unmarked(block, "moved here") for block, _ in waiting)


def _mark_words(old: Sequence[Block], new: Sequence[Block]) -> Iterator[MarkedBlock]:
    old_blocks, new_blocks = iter(old), iter(new)
    pending: list[tuple[Word, str]] = []
    has_new_words = False
    for word, mark in _marked_words(old, new):
        if word is not BLOCK_END:
            pending.append((word, mark))
            has_new_words = has_new_words or mark != "del"
            continue
        old_block = next(old_blocks) if mark != "ins" else None
        if mark == "del" and has_new_words:
            pending.append((Word("", " "), mark))  # Two paragraphs became one.
            continue
        block = old_block if mark == "del" and old_block else next(new_blocks)
        is_changed = any(word_mark for _, word_mark in pending)
        yield MarkedBlock(block, _cells(pending), "changed" if is_changed else "same")
        pending, has_new_words = [], False


def _marked_words(old: Sequence[Block], new: Sequence[Block]) -> Iterator[tuple[Word, str]]:
    old_words = [word for block in old for word in block.words]
    new_words = [word for block in new for word in block.words]
    for hunk in align_words(tuple([word.key for word in old_words]), tuple([word.key for word in new_words])):
        if not hunk.same:
            removed = old_words[hunk.old.start : hunk.old.stop]
            if removed and _loses_space(old_words, new_words, hunk.old.start, hunk.new.start):
                removed[0] = removed[0]._replace(text=f" {removed[0].text}")
            yield from ((word, "del") for word in removed)
        mark = "" if hunk.same else "ins"
        yield from ((word, mark) for word in new_words[hunk.new.start : hunk.new.stop])


def _loses_space(old: list[Word], new: list[Word], old_at: int, new_at: int) -> bool:
    """In "fail twice." to "fail.", the space before "twice" went with it."""
    return (
        bool(old_at and new_at and old[old_at].text)
        and old[old_at - 1].text[-1:].isspace() > new[new_at - 1].text[-1:].isspace()
    )


def _cells(words: list[tuple[Word, str]]) -> list[list[Run]]:
    cells: list[list[Run]] = [[]]
    for (is_end, style, mark), group in groupby(
        words, lambda each: (each[0] is CELL_END, each[0].style, each[1])
    ):
        if is_end:
            cells += ([] for _ in group)
        else:
            cells[-1].append(Run("".join([word.text for word, _ in group]), style, mark))
    return cells
