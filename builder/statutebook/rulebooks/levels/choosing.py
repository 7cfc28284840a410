"""Which counts are the document's levels, and which are only lists or citations."""

import re
from collections.abc import Collection, Container, Iterator
from statistics import mode

from statutebook.rulebooks.levels.counts import Count, begins, goes_on, grouped
from statutebook.rulebooks.levels.layout import Layout, most
from statutebook.rulebooks.levels.starts import Start
from statutebook.rulebooks.levels.styles import Style
from statutebook.rulebooks.levels.titles import could_be_title, has_own_title
from statutebook.rulebooks.numerals import SPELT, ordinal
from statutebook.rulebooks.outlining.headings import A_HABIT, stands_out
from statutebook.rulebooks.vocabulary import CLOSING_WORDS, DIVISION_WORDS, NUMBERING_WORDS, RULE_WORDS

_A_FAIR_SHARE = 1 / 3


def take_evident_levels(layout: Layout, counts: list[Count], planned: Collection[Style]) -> None:
    """Those that show for themselves what they are: by markup, by a word, or by what stands under them."""
    clauses = [each for each in counts if each.style.is_of_clauses and not each.usual.level]
    named = [each for each in counts if each.usual.level or each.style.word]
    worded = {start.index for each in named if each.is_orderly for start in each.starts}
    # An outer level begins again less often, and an unknown word is judged by the parts around it.
    for count in sorted(
        named,
        key=lambda each: (
            not (each.usual.level or each.style.word in NUMBERING_WORDS),
            sum(map(begins, each.starts)),
        ),
    ):
        is_planned = count.style.word and count.style in planned and not count.usual.is_in_sentence
        if is_planned or _divides(count, layout, worded):
            take(count, layout)
    for count in counts:
        if count not in named and count not in clauses and (chapters := _as_chapters(count, layout, clauses)):
            take(chapters, layout)
    for count in sorted(clauses, key=lambda each: len(each.style.number)):
        if _are_clauses(count, layout):
            take(count, layout)


def take_lists(layout: Layout, counts: list[Count], is_one_list: bool) -> None:
    """A plain list is a level if it runs through the document, or if its items are sections with titles."""
    lists = (each for each in counts if not (each.usual.level or each.style.word or each.style.is_of_clauses))
    for count in sorted(
        lists, key=lambda each: (each.usual.line.indent, not each.usual.look, each.usual.index)
    ):
        if any(each.style for each in count.starts) or (count.usual.is_in_sentence and _numbered(layout)):
            continue
        if outermost := _as_outermost_list(
            _as_markdown_shows(count) if is_one_list else count, layout, is_one_list
        ):
            take(outermost, layout)
        elif _are_sections(count, layout):
            take(count, layout)


def take(count: Count, layout: Layout) -> None:
    word = mode(each.word for each in count.starts)
    for start in count.starts:
        if start.label and not start.style:
            start.style, start.label = count.style, start.label._replace(word=word)
            layout.add(start)


def _divides(count: Count, layout: Layout, worded: Container[int]) -> bool:
    """Steps and figures count too, but they neither head a document's parts nor open them."""
    usual, starts = count.usual, count.starts
    if most(each.label and each.label.is_spelt for each in starts):
        return _are_spelt_numbers(count, layout)
    is_in_use = usual.word and any(each.style and each.word == usual.word for each in layout.starts.values())
    if usual.word in NUMBERING_WORDS or is_in_use:
        is_clause = any(_belongs(usual, part) for part in _numbered(layout)) and "." in usual.number
        is_first = begins(usual) and not usual.is_item
        is_sure = len(starts) > 1 or is_clause or is_first or stands_out(usual.line)
        return bool(usual.level) or (count.is_orderly if usual.is_in_sentence else is_sure)
    peers = sum(each.level == usual.level for each in layout.starts.values()) if usual.level else 0
    if len(starts) > 1 and 0 < peers < 2 * len(starts):
        return True
    if not usual.word:
        return count.is_orderly or most(
            each.label and (each.label.mark or each.label.depth > 1) for each in starts
        )
    belows = [layout.below(each.index) for each in starts]
    heads_parts = most(
        below in layout.starts or below in worded for below in set(belows) - {each.index for each in starts}
    )
    firsts = [each for each in starts if begins(each)]
    opens_parts = len(firsts) > 1 and most(_opens_its_part(each, layout) for each in firsts)
    homes = {layout.home(each.index) for each in starts}
    is_first_in_homes = sum(_opens_its_part(each, layout) for each in starts) * 2 >= len(homes)
    is_alone = len(firsts) < 2 and len(layout.starts) < 2
    runs_through = layout.share(starts[0].index, starts[-1].index) * len(starts) > (len(starts) - 1) / 2
    is_spread = runs_through and (is_first_in_homes or stands_out(usual.line) or is_alone)
    return count.is_orderly and (heads_parts or opens_parts or is_spread)


def _opens_its_part(start: Start, layout: Layout) -> bool:
    """At most a title stands between it and the part's first line."""
    above = layout.above(start.index)
    return above in layout.starts or (could_be_title(above, layout) and layout.above(above) in layout.starts)


def _are_spelt_numbers(count: Count, layout: Layout) -> bool:
    """ "Chapter Meetings" has the same form. So unknown numbers must be those of articles, or each have a title."""
    usual, starts = count.usual, count.starts
    if usual.is_in_sentence or all(re.fullmatch(SPELT, each.number.casefold()) for each in starts):
        return not usual.is_in_sentence
    peers = [each for each in layout.starts.values() if each.level == usual.level > 0]
    is_whole_level = len(starts) * 4 > len(peers) * 3 and not (
        usual.line.heading and usual.line.heading.label
    )
    is_titled = most(
        each.rest
        or could_be_title(layout.below(each.index), layout)
        or layout.below(each.index) in layout.starts
        for each in starts
    )
    return (
        len(starts) >= A_HABIT
        and count.is_orderly
        and (usual.word in DIVISION_WORDS or (is_titled and is_whole_level))
    )


def _as_chapters(count: Count, layout: Layout, clauses: list[Count]) -> Count | None:
    """Lines that are titles right above an article, or that are followed by clauses which have their number."""
    numbered = {each.index: each for other in clauses for each in other.starts}
    ends = [*(each.index for each in count.starts[1:]), len(layout.lines)]
    sure = set()
    for start, end in zip(count.starts, ends, strict=True):
        below = layout.starts.get(layout.below(start.index))
        inner = (
            numbered[at] for at in range(start.index, min(end, layout.end(start.index))) if at in numbered
        )
        is_over_article = below and below.word and below.style and has_own_title(start, layout)
        if is_over_article or (not start.is_in_sentence and any(_belongs(each, start) for each in inner)):
            sure.add(start)
    chapters = count.around(sure)
    is_one_count = chapters.steps > 0 and not any(map(begins, chapters.starts[1:]))
    is_usual = len(sure) * 2 >= len(chapters.starts) > len(count.starts) / 2
    if is_one_count and (is_usual or (sure and not _numbered(layout))):
        return chapters
    # Sections that begin again in each article are known by their clauses too, as "B." is by "B1.".
    is_restarted = count.is_orderly and len(sure) >= A_HABIT and all(each.number.isalpha() for each in sure)
    return (
        count
        if is_restarted and not any(layout.below(each.index) in layout.starts for each in sure)
        else None
    )


def _belongs(clause: Start, part: Start) -> bool:
    """As 3.1 does to 3, to 3.0 and to III."""
    ours, theirs = ordinal(clause.number), ordinal(part.number.removesuffix(".0"))
    is_spelt = bool(part.label and part.label.is_spelt)
    return is_spelt or (len(ours) > len(theirs) > 0 and ours[: len(theirs)] == theirs)


def _numbered(layout: Layout) -> list[Start]:
    return [each for each in layout.in_order if each.style and each.label and each.word not in CLOSING_WORDS]


def _are_clauses(count: Count, layout: Layout) -> bool:
    """They go on from the latest part of some level, or have a count of their own. Nested lists repeat theirs."""
    parts = _numbered(layout)
    latest: dict[Style, Start] = {}
    belonging = 0
    for start in sorted({*parts, *count.starts}, key=lambda each: each.index):
        if start.style:
            latest[start.style] = start
        else:
            belonging += any(_belongs(start, part) for part in latest.values())
    if belonging * 2 > len(count.starts):
        return count.is_orderly or not count.usual.is_in_sentence
    is_distinct = len({each.number for each in count.starts}) * 4 > len(count.starts) * 3
    runs_through = is_distinct and layout.share(count.starts[0].index, count.starts[-1].index) > 0.5
    return (
        count.is_orderly and most("." in each.number for each in count.starts) and (runs_through or not parts)
    )


def _as_markdown_shows(count: Count) -> Count:
    """A list whose items are all typed "1." counts up."""
    first = count.starts[0].number
    if count.starts[1:] and first.isdecimal() and most(each.number == first for each in count.starts[1:]):
        for number, start in enumerate(count.starts, int(first)):
            start.label = start.label and start.label._replace(number=str(number))
    return Count(count.style, count.starts)


def _as_outermost_list(count: Count, layout: Layout, is_one_list: bool) -> Count | None:
    """Where nothing else is numbered but chapters, the items of a list that goes on through them are the rules."""
    parts = _numbered(layout)
    if any(each.word in DIVISION_WORDS | RULE_WORDS or not each.word for each in parts):
        return None
    items = Count(count.style, list(_counting_on(count.starts, layout)))
    _, *later = grouped(count.starts, lambda each: layout.home(each.index))
    if later:
        goes_through = sum(not begins(home[0]) for home in later) * 4 > len(later) * 3
        return items if goes_through and items.is_orderly and len(items.starts) >= len(parts) else None
    is_bold = count.usual.look == "**" and items.is_orderly and not parts
    is_whole = items.is_orderly or (count.usual.label and count.usual.label.mark and len(layout.starts) < 2)
    return items if is_bold or (is_one_list and is_whole) else None


def _counting_on(items: list[Start], layout: Layout) -> Iterator[Start]:
    """Where the count starts again, that is a list inside an item, for as long as it goes on in step."""
    last = inner = None
    for item in items:
        is_next = last is not None and goes_on(item, last)
        is_tight = not layout.line(item.index - 1).is_filler
        if (last and begins(item) and not is_next) or (
            inner and goes_on(item, inner) and (is_tight or not is_next)
        ):
            inner = item
        else:
            last, inner = item, None
            yield item


def _are_sections(count: Count, layout: Layout) -> bool:
    """Nearly all have a title with a text under it, and together they hold much of the document."""
    ends = [*(each.index for each in count.starts[1:]), len(layout.lines)]
    spans = {each: min(end, layout.end(each.index)) for each, end in zip(count.starts, ends, strict=True)}
    titled = sum(
        has_own_title(each, layout) and (layout.below(each.index) < end or not each.rest)
        for each, end in spans.items()
    )
    held = sum(layout.share(each.index, end) for each, end in spans.items())
    return len(spans) >= A_HABIT and titled * 4 > len(spans) * 3 and held > _A_FAIR_SHARE
