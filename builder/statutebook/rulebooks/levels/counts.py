"""Sorting the lines that open with a number into counts, such as that of the articles.

A line that is typed as most of its count are is taken on trust. Any other belongs to a count only if that goes on
better with it than without it. That holds in any language.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from statutebook.rulebooks.levels.labels import Label, stem_of, with_inner_label, with_word_after
from statutebook.rulebooks.levels.starts import Start
from statutebook.rulebooks.levels.styles import Style, style_of
from statutebook.rulebooks.numerals import follows, ordinal
from statutebook.rulebooks.vocabulary import NUMBERING_WORDS

_STEP = 4
"""What a count gains where it goes on, and loses where it breaks."""
_ON_TRUST, _LIKELY, _IF_NEXT, _IF_MISSING = 100, 5, -3, -7
"""What it gains by one more line. The last two are paid back by one step, and by closing a hole."""
_REACH = 40
"""How many lines may be passed over between one step and the next."""


@dataclass(eq=False)
class Count:
    style: Style
    starts: list[Start]

    @cached_property
    def usual(self) -> Start:
        """The first that is typed as most of them are."""
        return _in_usual_look(self.starts)[0]

    @cached_property
    def steps(self) -> int:
        return _steps(self.starts)

    @cached_property
    def is_orderly(self) -> bool:
        """Somewhere it goes on, and it seldom does anything but that or begin again."""
        return self.steps > 0 and (self.steps + sum(map(begins, self.starts))) * 3 > len(self.starts) * 2

    def around(self, sure: Collection[Start]) -> "Count":
        """Only these lines, and those that their count needs."""
        gains = {each: _ON_TRUST if each in sure else _IF_NEXT for each in self.starts}
        return Count(self.style, _best_run(gains, []))


def goes_on(start: Start, before: Start) -> bool:
    """As 5 does from 4, and 3.1 from 2.7. A number that is spelt out may be any but the same."""
    if any(each.label and each.label.is_spelt for each in (start, before)):
        return start.number != before.number
    number, last = start.number.removesuffix(".0"), before.number.removesuffix(".0")
    ours, theirs = ordinal(number), ordinal(last)
    return follows(number, last) or (len(ours) > 1 and ours[-1] == 1 and ours[:-1] > theirs[:-1])


def begins(start: Start) -> bool:
    return ordinal(start.number.removesuffix(".0"))[-1:] <= (1,) or start.number == "i"


def grouped(starts: Iterable[Start], key: Callable[[Start], Hashable]) -> list[list[Start]]:
    groups: dict[Hashable, list[Start]] = {}
    for start in starts:
        groups.setdefault(key(start), []).append(start)
    return list(groups.values())


def counts_of(starts: Sequence[Start]) -> list[Count]:
    """The most prominent come first, and have the first claim on a line that is typed unlike any."""
    numbered = [start for start in starts if start.label]
    _take_words_after(numbered)
    _take_inner_labels(numbered)
    kinds = sorted(_kinds(numbered), key=_prominence)
    free = {start for kind in kinds for start in _loners(kind)}
    taken: set[Start] = set()
    counts = []
    for kind in kinds:
        if not (own := [start for start in kind.starts if start not in taken]):
            continue
        gains = _gains(own, free if len(own) > 1 or own[0].level else ())
        bounds = [each.index for each in starts if (each.level or each in taken) and each not in gains]
        if (count := Count(kind.style, _best_run(gains, bounds))).starts:
            counts.append(count)
        if count.steps:
            taken.update(count.starts)
            free -= taken
    lone = (
        Count(each.style, [one for one in each.starts if one not in taken])
        for each in counts
        if not each.steps
    )
    return [each for each in (*(each for each in counts if each.steps), *lone) if each.starts]


def _steps(starts: Iterable[Start]) -> int:
    return sum(goes_on(other, one) for one, other in pairwise(starts))


def _take_words_after(numbered: list[Start]) -> None:
    """The word after a number is the one that counts if most lines that look so have it, or if it is known."""
    for alike in grouped(numbered, lambda start: (start.word, start.look, start.label and start.label.mark)):
        after: dict[str, dict[Start, Label]] = {}
        for start in alike:
            if start.label and (label := with_word_after(start.label, start.line.shown)):
                after.setdefault(label.word, {})[start] = label
        for word, uses in after.items():
            is_usual = len(uses) * 3 > len(alike) * 2 or word in NUMBERING_WORDS
            if is_usual and begins(next(iter(uses))) and _steps(uses) * 2 >= len(uses):
                for start, label in uses.items():
                    start.label, start.is_in_sentence = label, False


def _take_inner_labels(numbered: list[Start]) -> None:
    """Where a number is repeated with another after it, only the two together tell the parts apart."""
    for alike in grouped(numbered, lambda start: (start.word, start.look)):
        whole = {
            each: label
            for each in alike
            if each.label and (label := with_inner_label(each.label, each.line.shown))
        }
        if sum(one.number == other.number for one, other in pairwise(whole)) * 3 > len(alike) > 2:
            for start, label in whole.items():
                start.label = label


def _kinds(numbered: list[Start]) -> list[Count]:
    """A word or a clause's number says what a part is. Otherwise only its look and its indentation do."""
    kinds: dict[Style, dict[int, list[Start]]] = {}
    latest: dict[Hashable, str] = {}
    for start in numbered:
        assert start.label
        place = start.word, start.look, start.line.indent
        style = style_of(start.label, start.look, latest.get(place, ""))
        latest[place] = start.number
        margin = 0 if style.word or style.is_of_clauses or start.level else start.line.indent // 2
        kinds.setdefault(style, {}).setdefault(margin, []).append(start)
    return [
        Count(replace(style, inside=sum(other < margin and len(lists[other]) > 1 for other in lists)), kind)
        for style, lists in kinds.items()
        for margin, kind in lists.items()
    ]


def _prominence(kind: Count) -> tuple[int, ...]:
    usual = kind.usual
    return (
        not (usual.level or usual.word),
        not usual.look,
        -min(kind.steps, 2),
        usual.line.indent,
        -kind.steps,
    )


def _loners(kind: Count) -> set[Start]:
    """Those that have no count of their own."""
    if kind.style.word:
        return set(kind.starts) if kind.steps < 2 else set()
    return set(kind.starts).difference(*(pair for pair in pairwise(kind.starts) if goes_on(pair[1], pair[0])))


def _in_usual_look(starts: list[Start]) -> list[Start]:
    """A heading weighs more than a bold line, that more than a plain one, and that more than a citation."""

    def weight(alike: list[Start]) -> float:
        first = alike[0]
        prominence = 3 if first.level else 2 if first.look == "**" else 1 / 3 if first.is_in_sentence else 1
        # A clause has a number of its own, unlike the items of nested lists.
        numbers = {each.number if "." in each.number else each.index for each in alike}
        return prominence * len(numbers) * (1 + _steps(alike) / len(alike))

    return max(grouped(starts, lambda start: (start.look[:1], start.is_in_sentence)), key=weight)


def _gains(own: list[Start], free: Iterable[Start]) -> dict[Start, int]:
    """What each line that could be in the count would add to it."""
    first, *others = _in_usual_look(own)
    is_plain = (
        first.is_in_sentence
        or first.look == "-"
        or not (first.word or first.level or (first.look and first.label and first.label.depth > 1))
    )
    gains = {
        each: _IF_MISSING
        if each.is_in_sentence or stem_of(each.word) not in ("", stem_of(first.word))
        else _IF_NEXT
        for each in (*own, *(each for each in free if _may_stray_from(first, each)))
        if not (first.level and each.is_item and (each.word or "." not in each.number))
    }
    gains |= dict.fromkeys((first, *others), _LIKELY if is_plain else _ON_TRUST)
    return gains | {each: _ON_TRUST for each in own if each.level}


def _may_stray_from(usual: Start, start: Start) -> bool:
    """It has the same word and another kind of number, or it is a heading with a slip in its word, or has no word."""
    assert usual.label
    assert start.label
    if usual.label.depth != start.label.depth and not (start.label.depth == 2 and start.number[-1].isalpha()):
        return False
    if usual.word and stem_of(usual.word) == stem_of(start.word):
        return True
    if (usual.number[0].isalpha(), usual.number.isupper()) != (
        start.number[0].isalpha(),
        start.number.isupper(),
    ):
        return False
    if usual.word or start.word:
        is_as_large = start.level == usual.level or (start.level and not start.word)
        return bool(usual.word and usual.level and is_as_large) and start.word not in NUMBERING_WORDS
    is_set_off = start.label.mark or start.level or not (start.number.isdecimal() and usual.label.mark)
    is_as_far_out = usual.look or start.line.indent <= usual.line.indent + 1
    return bool(is_set_off and is_as_far_out) and not start.is_in_sentence


def _best_run(gains: dict[Start, int], bounds: list[int]) -> list[Start]:
    """The lines that make the best count. It may begin again after any of the `bounds`."""
    starts = sorted(gains, key=lambda start: start.index)
    scores: list[int] = []
    previous: list[int] = []
    best = -1
    for at, start in enumerate(starts):
        bound = bounds[place - 1] if (place := bisect_left(bounds, start.index)) and begins(start) else -1
        score, before = _STEP if begins(start) else -_STEP, -1
        for earlier in sorted({max(best, 0), *range(max(at - _REACH, 0), at)}) if at else ():
            is_step = starts[earlier].index < bound or goes_on(start, starts[earlier])
            if (joined := scores[earlier] + (_STEP if is_step else -_STEP)) > score:
                score, before = joined, earlier
        scores.append(score + gains[start])
        previous.append(before)
        best = at if scores[at] > (scores[best] if best >= 0 else 0) else best
    run = []
    while best >= 0:
        run.append(starts[best])
        best = previous[best]
    return run[::-1]
