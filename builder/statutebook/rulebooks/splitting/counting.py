"""What the numbers around a numbered part say of it."""

from statutebook.rulebooks.numerals import ordinal
from statutebook.rulebooks.outline import Part


def counting_up(items: list[Part]) -> list[Part]:
    """Where the count starts again, that is a list inside an item, for as long as it goes on in step."""
    counted: list[Part] = []
    inner = None
    for item in items:
        place = ordinal(item.caption.number)[0]
        is_next = bool(counted) and place == ordinal(counted[-1].caption.number)[0] + 1
        if (counted and place == 1 and not is_next) or (inner == place - 1 and (item.above or not is_next)):
            inner = place
        else:
            counted.append(item)
            inner = None
    return counted


def without_run_ons(style: list[Part]) -> list[Part]:
    """A number that wrapping may have put at the start of a line opens a rule only if it fits the count."""
    if style[0].form in ("heading", "item", "row"):
        return style
    is_tight = sum(bool(part.above) for part in style[1:]) * 2 > len(style) - 1
    doubtful = {part for part in style if part.is_wrapped}
    lacks_stops = len(doubtful - {style[0]}) * 2 > len(style) - 1
    taken = {part.caption.number for part in style if part not in doubtful and part.caption.names_a_rule}
    kept: list[Part] = []
    for part, following in zip(style, [*style[1:], None], strict=True):
        if part in doubtful:
            is_citation = part.caption.has_counting_word and not (
                is_tight or _fills_a_hole(kept, part, following)
            )
            fits = (lacks_stops and is_tight) or _fits(kept[-1] if kept else None, part, following, is_tight)
            if is_citation or not fits or part.caption.number in taken:
                continue
        kept.append(part)
    return kept


def _fills_a_hole(kept: list[Part], part: Part, following: Part | None) -> bool:
    """Without it the count would skip its number, begin at 2, or stop short of it."""
    place = ordinal(part.caption.number)
    if kept and following:
        return ordinal(kept[-1].caption.number) < place < ordinal(following.caption.number)
    if following:
        return place == (1,) and ordinal(following.caption.number) == (2,)
    return len(kept) > 1 and place == (len(kept) + 1,) and ordinal(kept[-1].caption.number) == (len(kept),)


def _fits(last: Part | None, part: Part, following: Part | None, is_tight: bool) -> bool:
    place = ordinal(part.caption.number)
    after = ordinal(following.caption.number) if following else None
    if last is None:
        return after == (*place[:-1], place[-1] + 1)
    before = ordinal(last.caption.number)
    is_in_order = before < place and (after is None or place < after)
    return place == (*before[:-1], before[-1] + 1) or (is_tight and is_in_order)
