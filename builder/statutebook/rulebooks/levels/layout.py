"""A document's lines, with the places at which it is being cut."""

from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from statistics import mode

from statutebook.documents.lines import BLANK, Line
from statutebook.rulebooks.levels.counts import Count
from statutebook.rulebooks.levels.starts import Start
from statutebook.rulebooks.levels.styles import Style
from statutebook.rulebooks.vocabulary import CLOSING_WORDS


class Layout:
    def __init__(self, lines: Sequence[Line], headings: Iterable[Start]) -> None:
        self.lines = lines
        self.starts = {start.index: start for start in headings}
        """Each that opens a part, by the index of its line."""
        self.words: set[str] = set()
        """Those of its levels."""
        self._cuts = sorted(self.starts)
        self._written = [-1, *(index for index, line in enumerate(lines) if line.shown), len(lines)]
        self._sizes = Counter[Style | None]()
        self._lengths = [0, *accumulate(len(line.shown) for line in lines)]

    def add(self, start: Start) -> None:
        if start.index not in self.starts:
            insort(self._cuts, start.index)
        self.starts[start.index] = start
        self._sizes.clear()

    def take(self, count: Count) -> None:
        """Makes it a level. A slip in one line's word is mended."""
        word = mode(each.word for each in count.starts)
        self.words |= {word} - {""}
        for start in count.starts:
            if start.label and not start.style:
                start.style, start.label = count.style, start.label._replace(word=word)
                self.add(start)

    def remove(self, index: int) -> None:
        if self.starts.pop(index, None):
            self._cuts.remove(index)

    @property
    def in_order(self) -> list[Start]:
        return [self.starts[index] for index in self._cuts]

    @property
    def numbered(self) -> list[Start]:
        """The parts of all levels so far, but for appendices."""
        return [
            each for each in self.in_order if each.style and each.label and each.word not in CLOSING_WORDS
        ]

    def line(self, index: int) -> Line:
        return self.lines[index] if 0 <= index < len(self.lines) else BLANK

    def above(self, index: int) -> int:
        """The nearest line before this one that has words, or -1."""
        return self._written[bisect_left(self._written, index) - 1]

    def below(self, index: int) -> int:
        """The next line that has words, or the end."""
        return self._written[min(bisect_right(self._written, index), len(self._written) - 1)]

    def home(self, index: int) -> Start | None:
        """The part that this line would be in."""
        place = bisect_left(self._cuts, index)
        return self.starts[self._cuts[place - 1]] if place else None

    def end(self, index: int) -> int:
        """Where the next part after this line begins."""
        place = bisect_right(self._cuts, index)
        return self._cuts[place] if place < len(self._cuts) else len(self.lines)

    def ends_of(self, count: Count) -> dict[Start, int]:
        """Where each of its parts would end, if it were a level."""
        later = [*(each.index for each in count.starts[1:]), len(self.lines)]
        return {each: min(end, self.end(each.index)) for each, end in zip(count.starts, later, strict=True)}

    def length(self, start: int, stop: int) -> int:
        """Of those lines, in characters."""
        return self._lengths[stop] - self._lengths[min(start, stop)]

    def share(self, start: int, stop: int) -> float:
        return self.length(start, stop) / max(self._lengths[-1], 1)

    def size(self, style: Style | None) -> int:
        """How many parts that level has."""
        if not self._sizes:
            self._sizes = Counter(each.style for each in self.starts.values())
        return self._sizes[style]

    def has_text(self, start: Start) -> bool:
        """Whether anything but titles stands before the next part."""
        end = self.end(start.index)
        stop = min([end, *self.starts[end].others]) if end in self.starts else end
        return bool(start.lead.spans or self.length(max([start.index, *start.others]) + 1, stop))
