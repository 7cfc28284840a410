"""How deep each part stands. Numbers say most about that, then the document's habits, and only then its markup."""

from collections import Counter
from itertools import pairwise

from statutebook.rulebooks.habits import A_HABIT, grouped, most
from statutebook.rulebooks.levels.counts import begins, goes_on
from statutebook.rulebooks.levels.layout import Layout
from statutebook.rulebooks.levels.starts import Start
from statutebook.rulebooks.levels.styles import CAPITALS
from statutebook.rulebooks.numerals import follows, stems
from statutebook.rulebooks.outline import DEEPEST, UNMARKED
from statutebook.rulebooks.vocabulary import CLOSING_WORDS


def give_depths(layout: Layout) -> None:
    ranks = _Ranks(layout)
    above: list[Start] = []
    for start in layout.in_order:
        start.depth = min(ranks.depth(start, above), DEEPEST)
        above[start.depth :] = [start]


class _Ranks:
    def __init__(self, layout: Layout) -> None:
        starts = layout.in_order
        self._layout = layout
        self._first = {each.style: each.index for each in reversed(starts)}
        self._levels: dict[Start, int] = {}
        """The level of heading that each is taken to have. One that few of its count have is a slip."""
        for level in grouped(starts, lambda each: each.style):
            uses = Counter(each.level or UNMARKED for each in level)
            usual = uses.most_common(1)[0][0]
            self._levels |= {each: each.level if uses[each.level] >= A_HABIT else usual for each in level}
        if _is_a_large_preamble(starts, layout):
            self._levels[starts[0]] = starts[1].level
        self._openings = Counter(
            (one.style, other.style)
            for one, other in pairwise(starts)
            if not layout.has_text(one) or (begins(other) and other.index > self._first[other.style])
        )
        """How often a part of one level opens straight into one of another, or into the start of its count."""
        self._next = dict(pairwise(starts))
        self._inner = self._subheadings(starts) | self._only_contents(starts)

    def depth(self, start: Start, above: list[Start]) -> int:
        """How many of the parts that are open stay open over this one."""
        for depth in range(len(above), 0, -1):
            if _extends(start, above[depth - 1]):
                return depth - 1 if self._is_inserted(start, above[depth - 1]) else depth
        depth = next(
            (at for at in reversed(range(len(above))) if self._are_peers(above[at], start)), len(above)
        )
        while depth and not self._is_over(above[depth - 1], start):
            depth -= 1
        return depth

    def _is_inserted(self, start: Start, stem: Start) -> bool:
        """Article 12.1 was put in after article 12 if it is typed just as that is, and few articles have such."""
        is_alike = (
            start.word and (start.word, start.look) == (stem.word, stem.look) and "." not in stem.number
        )
        is_rare = self._layout.size(start.style) * 2 < self._layout.size(stem.style)
        return bool(is_alike and is_rare and self._layout.has_text(stem))

    def _are_peers(self, one: Start, other: Start) -> bool:
        if not (one.label and other.label):
            return one.style == other.style and (
                other.is_numbered == one.is_numbered or not self._group_under(one)
            )
        is_same_word = one.word and (one.word, one.label.depth) == (other.word, other.label.depth)
        # One who types "4.04" after "Section 4.03" has only left out the word.
        is_next_clause = other.label.depth > 1 and follows(other.number, one.number)
        is_inner_count = begins(other) and self._levels[other] > self._levels[one]
        return bool(one.style == other.style or is_same_word or is_next_clause) and not is_inner_count

    def _is_over(self, one: Start, other: Start) -> bool:
        if one.label and other.label:
            return self._is_outer_count(one, other)
        ours, theirs = self._levels[one], self._levels[other]
        if other in self._inner:
            return ours < theirs or (ours == theirs and bool(one.label))
        if below := self._group_under(other):
            return not self._are_peers(one, below) and one.style != other.style and self._is_over(one, below)
        if self._group_under(one) or one in self._inner:
            return ours <= theirs or not one.level
        return ours < theirs or (one.style == CAPITALS and not other.label and not other.level)

    def _is_outer_count(self, one: Start, other: Start) -> bool:
        ours, theirs = self._levels[one], self._levels[other]
        if other.word in CLOSING_WORDS:
            return ours < theirs < UNMARKED
        lead = self._openings[one.style, other.style] - self._openings[other.style, one.style]
        if abs(lead) > (ours != theirs):
            return lead > 0
        if ours != theirs:
            return ours < theirs
        if not (one.word or other.word) and (ours < UNMARKED or one.line.indent != other.line.indent):
            return one.line.indent < other.line.indent
        return self._first[one.style] < self._first[other.style]

    def _group_under(self, start: Start) -> Start | None:
        """The part right under a heading that has no number and no text, if its markup does not put that lower."""
        below = self._next.get(start)
        if start.is_numbered or not below or self._layout.has_text(start):
            return None
        is_level = start.level == below.level and (below.word or below.is_typeset)
        return below if is_level or (not start.level and below.style != start.style) else None

    def _subheadings(self, starts: list[Start]) -> set[Start]:
        """Between chapters 4 and 5, a heading over some articles is part of chapter 4, however large it is."""
        places = {start: at for at, start in enumerate(starts)}
        return {
            heading
            for level in grouped(
                (each for each in starts if each.label and each.level), lambda each: each.style
            )
            for one, other in pairwise(level)
            if goes_on(other, one)
            for heading, below in pairwise(starts[places[one] + 1 : places[other]])
            if not heading.label and heading.level == self._levels[one] and below.word
        }

    def _only_contents(self, starts: list[Start]) -> set[Start]:
        """Where nearly every article would be empty, the headings after it are its parts, however large they are."""
        inner: set[Start] = set()
        for level in grouped((each for each in starts if each.word and each.level), lambda each: each.style):
            first = level[0]
            plain = {each for each in starts if each.index > first.index and not each.is_numbered}
            alike = {each for each in plain if each.level == self._levels[first]}
            opened = [not self._layout.has_text(each) and self._next.get(each) in alike for each in level]
            if len(level) >= A_HABIT and most(opened, 2 / 3):
                inner |= alike
        return inner


def _is_a_large_preamble(starts: list[Start], layout: Layout) -> bool:
    """It may be typeset larger than the numbered parts that follow it, and is still no parent of theirs."""
    if not (starts[1:] and starts[1].level and starts[1].is_numbered):
        return False
    first, largest = starts[0], min(each.level for each in starts[1:] if each.level)
    return 0 < first.level < largest and layout.has_text(first) and not first.is_numbered


def _extends(start: Start, other: Start) -> bool:
    """As 3.1 does 3 and 3.0, and as 1e does 1 unless they count together."""
    stem = other.number.removesuffix(".0")
    if stem not in stems(start.number) or start.number == other.number:
        return False
    return start.style != other.style or start.number[len(stem)] in ".(" or 0 < other.level < start.level
