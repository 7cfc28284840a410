"""The difference between two wordings, in their own layout."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from statutebook.text.blocks import BLOCK_END, CELL_END, Block, Status, words_in
from statutebook.text.comparison import Correspondence, compare
from statutebook.text.inline import TextSpan
from statutebook.text.layout import lay_out
from statutebook.text.sameness import same_wording
from statutebook.text.scripts import without_needless_spaces
from statutebook.text.tokens import Word

_look, _text = attrgetter("style", "target"), attrgetter("text")


def redline(old_text: str, new_text: str) -> list[Block]:
    """The new wording's blocks with their words marked, and among them those that were struck or moved away."""
    old, new = lay_out(old_text), lay_out(new_text)
    if same_wording(old_text, new_text):
        return list(new)
    parts = compare(old_text, new_text)
    moves = [part for part in parts if part.is_move]
    departures = deque(sorted(move.old[0] for move in moves))
    arrivals = deque(sorted(moves, key=lambda move: move.new[0]))
    marked: list[Block] = []

    def add_moves_before(old_place: int, new_place: int) -> None:
        while departures and departures[0] < old_place:
            marked.append(replace(old[departures.popleft()], status="moved away"))
        while arrivals and arrivals[0].new[0] < new_place:
            moved = _marked_blocks(old, new, arrivals.popleft())
            marked.extend(replace(block, status="moved here") for block, _, _ in moved)

    for part in parts[: len(parts) - len(moves)]:
        for block, old_place, new_place in _marked_blocks(old, new, part):
            if moves:
                add_moves_before(old_place, new_place)
            marked.append(block)
    add_moves_before(len(old), len(new))
    return marked


def changed_clauses(blocks: Sequence[Block]) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(block.path for block in blocks if block.status != "same" and block.path))


class WordChange(NamedTuple):
    removed: str
    added: str


def gist(old_text: str, new_text: str, *, with_context: bool = True) -> list[WordChange]:
    """Each change as plain words. With context, a replacement takes along the next word: "2 coins", "3 coins"."""
    old, new = lay_out(old_text), lay_out(new_text)
    changes = []
    for part in () if same_wording(old_text, new_text) else compare(old_text, new_text):
        if not part.hunks:
            continue
        old_words, new_words = words_in(old[i] for i in part.old), words_in(new[j] for j in part.new)
        for hunk in (hunk for hunk in part.hunks if not hunk.same):
            after = [word for word in new_words[hunk.new.stop : hunk.new.stop + 1] if word.key.isalpha()]
            context = after if with_context and hunk.old and hunk.new else []
            removed = _plain(old_words[hunk.old.start : hunk.old.stop] + context)
            added = _plain(new_words[hunk.new.start : hunk.new.stop] + context)
            if removed != added:
                changes.append(WordChange(removed, added))
    return changes


def _plain(words: list[Word]) -> str:
    return without_needless_spaces(" ".join("".join([word.text or " " for word in words]).split()))


def _marked_blocks(
    old: Sequence[Block], new: Sequence[Block], part: Correspondence
) -> Iterator[tuple[Block, int, int]]:
    """Each with its places in the old wording and the new, or -1 where it has none."""
    if not part.hunks:
        yield from zip(map(new.__getitem__, part.new), part.old, part.new, strict=True)
        return
    old_places, new_places = iter(part.old), iter(part.new)
    cells: list[list[TextSpan]] = [[]]
    has_new_words = False
    for span in _marked_spans(words_in(old[i] for i in part.old), words_in(new[j] for j in part.new), part):
        if span.style != BLOCK_END.style:
            if span.style == CELL_END.style:
                cells.append([])
            else:
                cells[-1].append(span)
            has_new_words = has_new_words or span.mark != "del"
            continue
        i = -1 if span.mark == "ins" else next(old_places)
        if span.mark == "del" and has_new_words:
            cells[-1].append(TextSpan(" ", mark="del"))  # Two paragraphs became one.
            continue
        j = -1 if span.mark == "del" else next(new_places)
        is_changed = any(each.mark for cell in cells for each in cell)
        status: Status = "changed" if is_changed else "same"
        yield replace(old[i] if j < 0 else new[j], cells=tuple(map(tuple, cells)), status=status), i, j
        cells, has_new_words = [[]], False


def _marked_spans(old: list[Word], new: list[Word], part: Correspondence) -> Iterator[TextSpan]:
    for hunk in part.hunks:
        if not hunk.same:
            removed = old[hunk.old.start : hunk.old.stop]
            if removed and _loses_space(old, new, hunk.old.start, hunk.new.start):
                yield TextSpan(" ", mark="del")
            yield from spans_of(removed, "del")
        yield from spans_of(new[hunk.new.start : hunk.new.stop], "" if hunk.same else "ins")


def spans_of(words: Sequence[Word], mark: str) -> Iterator[TextSpan]:
    """The end of each cell and block is a span of its own, with the marker's style."""
    for (style, target), group in groupby(words, _look):
        if style in (BLOCK_END.style, CELL_END.style):
            yield from (TextSpan("", style, mark=mark) for _ in group)
        else:
            yield TextSpan("".join(map(_text, group)), style, target, mark)


def _loses_space(old: list[Word], new: list[Word], old_at: int, new_at: int) -> bool:
    """In "fail twice." to "fail.", the space before "twice" went with it."""
    return (
        bool(old_at and new_at and old[old_at].text)
        and old[old_at - 1].text[-1:].isspace() > new[new_at - 1].text[-1:].isspace()
    )
