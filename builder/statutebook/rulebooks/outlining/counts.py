"""A document's own count says which lines open its parts.

A line that is typed as most of its count are is taken on trust. Any other opens a part only if the count has a place
for it, and is then read as if it had been typed like its neighbour there.
"""

import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise

from statutebook.documents.lines import Line
from statutebook.rulebooks.numerals import follows, is_inserted, is_spelt, ordinal
from statutebook.rulebooks.outline import Part
from statutebook.rulebooks.outlining.headings import A_HABIT
from statutebook.rulebooks.outlining.strays import Stray, numbers_inside, pieces_of, stray_in, typed_like

Openings = dict[int, Part]
"""By the index of the line that opens each. They have no bodies yet."""


def cut_into_parts(lines: list[Line], openings: Openings) -> list[Line]:
    """A line is cut in two where a sentence in it opens with the very word and number that a count skips."""
    cuts: dict[int, list[int]] = {}
    last: dict[str, int] = {}
    for stop, after in openings.items():
        if not (_is_counted(after) and after.caption.has_counting_word):
            continue
        word, following = after.caption.word, after.caption.number
        start, last[word] = last.get(word, stop), stop
        reached = openings[start].caption.number
        for index in () if follows(following, reached) else range(start, stop):
            for place, number in numbers_inside(lines[index], word):
                if follows(number, reached) and ordinal(number) < ordinal(following):
                    cuts.setdefault(index, []).append(place)
                    reached = number
    if not cuts:
        return lines
    return [piece for at, line in enumerate(lines) for piece in pieces_of(line, cuts.get(at, []))]


def as_counted(lines: Sequence[Line], openings: Openings) -> Openings:
    """With the strays that have a place in their count, and without the citations that have none."""
    counter = _Counter(lines, openings)
    for count in counter.usual_counts():
        counter.follow([index for index in count if index not in counter.settled])
    return counter.found


class _Counter:
    def __init__(self, lines: Sequence[Line], openings: Openings) -> None:
        self.lines, self.openings = lines, openings
        self.counted = {index: part for index, part in openings.items() if _is_counted(part)}
        self.found = {index: part for index, part in openings.items() if not _may_cite(part)}
        self.settled: set[int] = set()
        """The lines that have their place in a count."""
        self._previous = {index: openings[above] for above, index in pairwise(openings)}
        self._styles: dict[Hashable, list[int]] = {}
        for index, part in self.counted.items():
            self._styles.setdefault(_style(part), []).append(index)

    def usual_counts(self) -> list[list[int]]:
        """The lines in the usual style of each counting word, and those in each style that has no such word."""
        usual: dict[Hashable, list[int]] = {}
        for style, count in sorted(self._styles.items(), key=lambda each: -len(each[1])):
            first = self.counted[count[0]]
            if not first.caption.has_counting_word:
                if len(count) > 1 or first.caption.is_compound or first.is_heading:
                    usual[style] = count
            elif not first.is_wrapped or _counts_up([self.counted[index] for index in count]):
                usual.setdefault((first.caption.word, first.caption.number.count(".")), count)
        return sorted(usual.values(), key=lambda count: not self.counted[count[0]].is_heading)

    def follow(self, count: list[int]) -> None:
        """Takes these lines on trust, and looks between them for the rest of their count."""
        self.found |= {index: self.counted[index] for index in count}
        self.settled.update(count)
        for start, stop in pairwise([-1, *count, len(self.lines)]) if count else ():
            before, after = self.found.get(start), self.found.get(stop)
            is_whole = before and after and follows(after.caption.number, before.caption.number)
            gap = (index for index in range(start + 1, stop) if index in self.counted or not is_whole)
            strays = self._strays(self.counted[count[0]], gap)
            leading = _leading_to(after, strays)
            for index, stray in strays.items():
                if placed := self._placed(index, stray, before, after, leads_on=index in leading):
                    before = self.found[index] = placed
                    self.settled.add(index)

    def _strays(self, usual: Part, gap: Iterable[int]) -> dict[int, Stray]:
        """Those that could be of one count with `usual`. A bare number beside the next is in a list of its own."""
        caption = usual.caption
        found = {
            index: stray
            for index in gap
            if index not in self.settled
            and (stray := stray_in(self.lines[index], self.openings.get(index)))
            and (index in self.counted or not stray.numbered)
            and _unaccented(stray.word) == _unaccented(caption.word)
            and stray.number.count(".") == caption.number.count(".")
        }
        if caption.has_counting_word:
            return found
        numbers = [stray.number for stray in found.values()]
        return {
            index: stray
            for index, stray in found.items()
            if stray.number.isalpha() == caption.number.isalpha()
            and not (stray.numbered and usual.form in ("plain", "item"))
            and numbers.count(stray.number) == 1
            and not any(follows(stray.number, other) or follows(other, stray.number) for other in numbers)
        }

    def _placed(
        self, index: int, stray: Stray, before: Part | None, after: Part | None, leads_on: bool
    ) -> Part | None:
        """None if the count has no place for it. Only what is plainly an opening may begin a count or end one."""
        number, part = stray.number, stray.numbered
        if part and part.is_marked and len(self._styles[_style(part)]) >= A_HABIT:
            return part  # Articles stand at two levels by right where only some chapters have subchapters.
        last, following = (each.caption.number if each else "" for each in (before, after))
        is_next = follows(number, last)
        is_plain = part and stray.word and not part.is_wrapped
        may_begin = is_plain and ordinal(number)[-1] == 1
        is_mistyped_heading = stray.word and stray.part and not part
        if (neighbour := before or after) and (is_mistyped_heading or (is_next and is_inserted(number))):
            return typed_like(neighbour, stray)
        above = self._previous.get(index)
        may_begin_again = may_begin and above and above.is_heading and above.caption.word != stray.word
        if follows(following, last) and not may_begin_again:
            return None
        if after and ordinal(number) < ordinal(following) and (is_next or leads_on):
            return typed_like(after, stray)
        if (
            before
            and is_next
            and (is_plain or (stray.word and (leads_on or self.lines[index - 1].is_filler)))
        ):
            return typed_like(before, stray)
        return part if may_begin or (is_plain and ordinal(number) > ordinal(last)) else None


def _is_counted(part: Part) -> bool:
    """Rules with lasting names come and go, so their numbers need not count."""
    number = part.caption.number
    return bool(number) and not (part.form == "row" or part.caption.names_a_rule or is_spelt(number))


def _may_cite(part: Part) -> bool:
    return part.caption.has_counting_word and part.form in ("plain", "item") and _is_counted(part)


def _style(part: Part) -> Hashable:
    caption = part.caption
    kind = caption.word if caption.has_counting_word else (caption.word, caption.number.isalpha())
    return kind, part.form, part.level, part.is_wrapped, caption.number.count(".")


def _counts_up(parts: list[Part]) -> bool:
    steps = sum(follows(other.caption.number, one.caption.number) for one, other in pairwise(parts))
    return steps * 2 >= len(parts)


def _unaccented(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", word))) or word


def _leading_to(after: Part | None, strays: dict[int, Stray]) -> set[int]:
    """The strays from which the count goes on, through any others, to that part or else to the last plain one."""
    plain = (
        each.numbered for each in reversed(strays.values()) if each.numbered and not each.numbered.is_wrapped
    )
    after = after or next(plain, None)
    found, reached = set(), after.caption.number if after else ""
    for index, stray in reversed(strays.items()):
        if follows(reached, stray.number):
            found.add(index)
            reached = stray.number
    return found
