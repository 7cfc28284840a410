"""What the numbers around a numbered line say of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from statutebook.importers.shapes.labels import is_generic
from statutebook.importers.shapes.openings import Opening
from statutebook.importers.shapes.outline import Line, Parents


def counted(openings: Iterable[Opening], lines: Sequence[Line], parents: Parents) -> list[Opening]:
    """Without the numbers that only continue a sentence, and with lists numbered as they are rendered."""
    series: dict[tuple[object, ...], list[Opening]] = {}
    for opening in openings:
        key = (opening.form, opening.label.word, opening.label.is_telling, lines[opening.index].indent // 2)
        series.setdefault(key, []).append(opening)
    kept = (
        opening
        for peers in series.values()
        for _, items in groupby(_without_run_ons(peers, lines), lambda each: parents[each.index])
        for opening in _as_rendered(list(items))
    )
    return sorted(kept, key=lambda opening: opening.index)


def _without_run_ons(peers: list[Opening], lines: Sequence[Line]) -> Iterator[Opening]:
    """Wrapping can put a number at the start of a line, but a rule can also lack its full stop."""
    doubtful = {each.index for each in peers if _is_mid_sentence(each, lines)}
    taken = {each.label.number for each in peers if each.label.is_telling and each.index not in doubtful}
    tight = {
        one.index
        for above, one in pairwise(peers)
        if not any(line.is_filler or line.is_heading for line in lines[above.index : one.index])
    }
    is_tight = len(tight) * 2 > len(peers) - 1
    lacks_stops = len(doubtful & tight) * 2 > len(peers) - 1
    last = None
    for opening, following in zip(peers, [*peers[1:], None], strict=True):
        if opening.index in doubtful:
            if last is None:
                is_captioned = is_generic(lines[opening.index - 1].text)
                fits = following is not None and (is_captioned or _is_next(opening, following))
            else:
                is_in_order = _rank(last) < _rank(opening) and (
                    following is None or _rank(opening) < _rank(following)
                )
                fits = _is_next(last, opening) or (
                    opening.index in tight and (lacks_stops or (is_tight and is_in_order))
                )
            if not fits or opening.label.number in taken:
                continue
        last = opening
        yield opening


def _is_mid_sentence(opening: Opening, lines: Sequence[Line]) -> bool:
    line, above = lines[opening.index], lines[opening.index - 1] if opening.index else Line("")
    is_marked = line.is_heading or line.text.lstrip()[:2] in ("- ", "* ", "+ ")
    return not (is_marked or above.is_filler or above.is_heading or above.text.rstrip()[-1] in ".:!?)*_`。")


def _rank(opening: Opening) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", opening.label.number)]


def _is_next(one: Opening, other: Opening) -> bool:
    *stem, last = _rank(one)
    return _rank(other) == [*stem, last + 1] or _rank(one) == _rank(other) == [1]


def _as_rendered(items: list[Opening]) -> list[Opening]:
    """Markdown counts on from the first item of a list, so many people write "1." throughout."""
    first = items[0]
    repeats = sum(item.label.number == first.label.number for item in items)
    is_list = first.form == "plain" and not first.label.word and first.label.number in ("0", "1")
    if not is_list or repeats * 2 <= len(items):
        return items
    return [
        replace(item, label=replace(item.label, number=str(number)))
        for number, item in enumerate(items, int(first.label.number))
    ]
