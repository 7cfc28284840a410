"""Parts that begin in the middle of a line, as they do where a conversion has lost a line break."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from statutebook.documents.lines import Line
from statutebook.documents.markdown.typed import rest_of, start_of
from statutebook.rulebooks.levels.counts import Count, goes_on
from statutebook.rulebooks.levels.labels import Label, label_of, stem_of
from statutebook.rulebooks.numerals import follows, ordinal
from statutebook.text.inline import BOLD


def with_lines_parted(lines: Sequence[Line], levels: Iterable[Count]) -> Sequence[Line]:
    """A line is cut in two where a sentence in it opens with the very word and number that a level skips."""
    cuts: dict[int, set[int]] = {}
    for index, place in (found for level in levels if level.style.word for found in _skipped(level, lines)):
        cuts.setdefault(index, set()).add(place)
    if not cuts:
        return lines
    return [piece for index, line in enumerate(lines) for piece in _pieces(line, sorted(cuts.get(index, ())))]


def _skipped(level: Count, lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    for one, other in pairwise(level.starts):
        reached = one.number
        for index in () if goes_on(other, one) else range(one.index, other.index):
            for place, label in _later_labels(lines[index]):
                is_missing = follows(label.number, reached) and ordinal(label.number) < ordinal(other.number)
                if is_missing and stem_of(label.word) == level.style.stem:
                    reached = label.number
                    yield index, place


def _later_labels(line: Line) -> Iterator[tuple[int, Label]]:
    """Those that are set off by stops on both sides, or are bold."""
    if line.kind != "text":
        return
    spans = line.text.spans
    ends = accumulate(len(span.text) for span in spans)
    bold = {end for end, span in zip(ends, spans[1:], strict=False) if BOLD in span.style and end}
    for place in sorted(bold.union(stop.end() for stop in re.finditer(r"[.:] (?=\S)", line.shown))):
        if (label := label_of(line.shown[place:])) and (label.mark or place in bold):
            yield place, label


def _pieces(line: Line, cuts: list[int]) -> Iterator[Line]:
    for start, stop in pairwise([0, *cuts, len(line.shown)]):
        yield line._replace(text=start_of(rest_of(line.text, start), stop - start)) if cuts else line
