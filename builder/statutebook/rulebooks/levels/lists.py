"""A plain list is a level if it runs through the document, or if its items are sections with titles."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from statutebook.rulebooks.habits import A_HABIT, grouped, most
from statutebook.rulebooks.levels.counts import Count, begins, goes_on
from statutebook.rulebooks.levels.layout import Layout
from statutebook.rulebooks.levels.starts import Start
from statutebook.rulebooks.levels.title_places import has_own_title
from statutebook.rulebooks.vocabulary import DIVISION_WORDS, RULE_WORDS

_ITEMS_TO_A_HEADING = 10
"""With fewer, a document's one long list may be only the text of a rule, and the user is asked."""


def take_lists(layout: Layout, counts: Iterable[Count], is_one_list: bool, are_planned: bool = False) -> None:
    """If the document `is_one_list`, its outermost list is its rules, however short."""
    lists = [each for each in counts if each.is_a_plain_list]
    lists.sort(key=lambda each: (each.usual.line.indent, not each.usual.look, each.usual.index))
    for count in lists:
        if any(each.style for each in count.starts) or (count.usual.is_in_sentence and layout.numbered):
            continue
        if is_one_list and not layout.numbered:
            _number_as_shown(count.starts)
        if outermost := _as_outermost(count, layout, is_one_list, are_planned):
            layout.take(outermost)
        elif _are_sections(count, layout):
            for items in grouped(count.starts, lambda each: layout.home(each.index)):
                _number_as_shown(items)
            layout.take(count)


def asides_in(counts: Iterable[Count], layout: Layout) -> set[Start]:
    """Subheadings, such as "Example", that stand with a text of their own between the items of one part's list."""
    asides: set[Start] = set()
    for count in (each for each in counts if each.is_a_plain_list and not each.usual.style):
        for one, other in pairwise(count.starts):
            part, heading = layout.home(one.index), layout.home(other.index)
            if not (part and heading and goes_on(other, one)) or layout.end(one.index) != heading.index:
                continue
            is_under = part.is_numbered and not heading.is_numbered and heading.level > part.level > 0
            if is_under and layout.below(heading.index) < other.index:
                asides.add(heading)
    return asides


def _number_as_shown(items: list[Start]) -> None:
    """In Markdown, a list whose items are all typed "1." counts up."""
    first = items[0].number
    if first.isdecimal() and most(each.number == first for each in items[1:]):
        for number, item in enumerate(items, int(first)):
            item.label = item.label and item.label._replace(number=str(number))


def _as_outermost(count: Count, layout: Layout, is_one_list: bool, is_planned: bool) -> Count | None:
    """Where nothing else is numbered but chapters, the items of a list that goes on through them are the rules."""
    parts = layout.numbered
    if any(each.word in DIVISION_WORDS or each.word in RULE_WORDS or not each.word for each in parts):
        return None
    items = Count(count.style, list(_without_inner_lists(count.starts, layout)))
    _, *later = grouped(count.starts, lambda each: layout.home(each.index))
    if later:
        goes_through = most((not begins(home[0]) for home in later), 3 / 4)
        return items if goes_through and items.is_orderly and len(items.starts) >= len(parts) else None
    is_nearly_all = layout.share(count.starts[0].index, count.starts[-1].index) > 3 / 4
    outweighs_headings = is_nearly_all and len(items.starts) > _ITEMS_TO_A_HEADING * len(layout.starts)
    is_prominent = (
        (count.usual.look == "**" or outweighs_headings or is_planned) and items.is_orderly and not parts
    )
    is_a_list = items.is_orderly or (count.usual.mark and len(layout.starts) < 2)
    return items if is_prominent or (is_one_list and is_a_list) else None


def _without_inner_lists(items: list[Start], layout: Layout) -> Iterator[Start]:
    """Where the count starts again, that is a list inside an item, for as long as it goes on in step."""
    last = inner = None
    for item in items:
        is_next = last is not None and goes_on(item, last)
        is_tight = not layout.line(item.index - 1).is_filler
        opens_inner = last is not None and begins(item) and not is_next
        if opens_inner or (inner and goes_on(item, inner) and (is_tight or not is_next)):
            inner = item
        else:
            last, inner = item, None
            yield item


def _are_sections(count: Count, layout: Layout) -> bool:
    """Nearly all have a title with a text under it, and together they hold much of the document."""
    ends = layout.ends_of(count)
    if len(ends) < A_HABIT or sum(layout.share(each.index, end) for each, end in ends.items()) <= 1 / 3:
        return False
    with_text = {each for each, end in ends.items() if layout.below(each.index) < end or not each.rest}
    return most((each in with_text and has_own_title(each, layout) for each in ends), 3 / 4)
