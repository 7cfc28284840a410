"""The counts that show for themselves that they are levels: by markup, by a word, or by what stands under them."""

import re
from collections.abc import Collection, Container
from string import digits

from statutebook.rulebooks.habits import A_HABIT, most
from statutebook.rulebooks.levels.counts import Count, begins
from statutebook.rulebooks.levels.layout import Layout
from statutebook.rulebooks.levels.starts import Start
from statutebook.rulebooks.levels.styles import Style
from statutebook.rulebooks.levels.title_places import could_be_title, has_own_title
from statutebook.rulebooks.numerals import SPELT, ordinal
from statutebook.rulebooks.outlining.headings import stands_out
from statutebook.rulebooks.vocabulary import DIVISION_WORDS, NUMBERING_WORDS


def take_evident_levels(layout: Layout, counts: list[Count], planned: Collection[Style]) -> None:
    clauses = [each for each in counts if each.style.is_of_clauses and not each.usual.level]
    named = [each for each in counts if each.usual.level or each.style.word]
    counted = {start.index for each in named if each.is_orderly for start in each.starts}
    for count in sorted(named, key=_outer_first):
        is_planned = count.style.word and count.style in planned and not count.usual.is_in_sentence
        if is_planned or _is_a_level(count, layout, counted):
            layout.take(count)
    numbered = {start.index: start for each in clauses for start in each.starts}
    for count in filter(lambda each: each.is_a_plain_list, counts):
        if chapters := _as_chapters(count, layout, numbered):
            layout.take(chapters)
    for count in sorted(clauses, key=lambda each: len(each.style.number)):
        if _are_clauses(count, layout) and not _are_in_a_list(count, counts, layout):
            layout.take(count)


def _outer_first(count: Count) -> tuple[bool, bool, int]:
    """An unknown word is judged by the parts around it. An outer level begins again less often."""
    is_unknown = not (count.usual.level or count.style.word in NUMBERING_WORDS)
    return is_unknown, is_unknown and "." in count.style.number, sum(map(begins, count.starts))


def _is_a_level(count: Count, layout: Layout, counted: Container[int]) -> bool:
    usual, starts = count.usual, count.starts
    if most(each.is_spelt for each in starts):
        return not usual.is_in_sentence and _are_spelt_numbers(count, layout)
    if usual.word in NUMBERING_WORDS or usual.word in layout.words:
        return (
            count.is_orderly if usual.is_in_sentence else len(starts) > 1 or _may_stand_alone(usual, layout)
        )
    if usual.word and usual.number.isalpha() and len({each.number for each in starts}) == 1:
        return False  # It is a word of the title, as a preposition may be.
    if usual.level and len(starts) > 1 and _headings_like(usual, layout) < 2 * len(starts):
        return True
    if usual.word:
        return count.is_orderly and _divides_the_document(count, layout, counted)
    if not count.steps and all(each.line.shown.startswith(f"{each.number}-") for each in starts):
        return False  # It is part of a word, as in "3-player games".
    return count.is_orderly or most(each.mark or "." in each.number for each in starts)


def _may_stand_alone(start: Start, layout: Layout) -> bool:
    """The only line of its count is no citation if it is a heading, a first part, or a clause of some part."""
    is_clause = "." in start.number and any(_belongs(start, part) for part in layout.numbered)
    return bool(start.level) or stands_out(start.line) or is_clause or (begins(start) and not start.is_item)


def _headings_like(start: Start, layout: Layout) -> int:
    return sum(each.level == start.level for each in layout.starts.values()) if start.level else 0


def _divides_the_document(count: Count, layout: Layout, counted: Container[int]) -> bool:
    """Steps and figures count too, but they neither head other parts, nor open them, nor run through them all."""
    starts, firsts = count.starts, list(filter(begins, count.starts))
    belows = {layout.below(each.index) for each in starts} - {each.index for each in starts}
    if most(below in layout.starts or below in counted for below in belows):
        return True
    if len(firsts) > 1 and most(_opens_its_part(each, layout) for each in firsts):
        return True
    homes = {layout.home(each.index) for each in starts}
    opens_homes = sum(_opens_its_part(each, layout) for each in starts) * 2 >= len(homes)
    is_the_only_count = len(firsts) < 2 and len(layout.starts) < 2
    # The last part is taken to be as long as the others.
    share = layout.share(starts[0].index, starts[-1].index) * len(starts) / (len(starts) - 1)
    return share > 1 / 2 and (opens_homes or is_the_only_count or stands_out(count.usual.line))


def _opens_its_part(start: Start, layout: Layout) -> bool:
    """At most a title stands between it and the part's first line."""
    above = layout.above(start.index)
    return above in layout.starts or (could_be_title(above, layout) and layout.above(above) in layout.starts)


def _are_spelt_numbers(count: Count, layout: Layout) -> bool:
    """A title such as "Chapter Meetings" has the same form. So a number must be known, or an article's, or titled."""
    usual, starts = count.usual, count.starts
    if all(re.fullmatch(SPELT, each.number.casefold()) for each in starts):
        return True
    if len(starts) < A_HABIT or not count.is_orderly:
        return False
    belows = [layout.below(each.index) for each in starts if not each.rest]
    are_titled = not belows or most(
        below in layout.starts or could_be_title(below, layout) for below in belows
    )
    is_whole_level = len(starts) * 4 > _headings_like(usual, layout) * 3 and not usual.is_typeset
    return usual.word in DIVISION_WORDS or (are_titled and is_whole_level)


def _as_chapters(count: Count, layout: Layout, clauses: dict[int, Start]) -> Count | None:
    """Lines that are titles right above an article, or that are followed by clauses which have their number."""
    over_articles, over_clauses = set(), set()
    for start, end in layout.ends_of(count).items():
        below = layout.starts.get(layout.below(start.index))
        inner = (clauses[at] for at in range(start.index, end) if at in clauses)
        if below and below.word and below.style and has_own_title(start, layout):
            over_articles.add(start)
        elif not start.is_in_sentence and any(_belongs(each, start) for each in inner):
            over_clauses.add(start)
    if not (sure := over_articles | over_clauses):
        return None
    chapters = count.around(sure)
    is_one_count = chapters.steps > 0 and not any(map(begins, chapters.starts[1:]))
    is_usual = len(sure) * 2 >= len(chapters.starts) > len(count.starts) / 2
    if is_one_count and (is_usual or not layout.numbered):
        return chapters
    # Lettered sections begin again in each article, and are known as "B." is by "B1.".
    are_sections = count.is_orderly and len(over_clauses) >= A_HABIT and count.usual.number.isalpha()
    return count if are_sections else None


def _belongs(clause: Start, part: Start) -> bool:
    """As 3.1 does to 3, to 3.0 and to III."""
    ours, theirs = ordinal(clause.number), ordinal(part.number.removesuffix(".0"))
    return part.is_spelt or (len(ours) > len(theirs) > 0 and ours[: len(theirs)] == theirs)


def _are_in_a_list(clauses: Count, counts: list[Count], layout: Layout) -> bool:
    """If they were rules and its items were not, each item would be read as the end of the clause before it."""
    lists = (each for each in counts if each.is_a_plain_list and not each.usual.style)
    return len(layout.starts) > 1 and any(_holds(each, clauses, layout) for each in lists)


def _holds(items: Count, clauses: Count, layout: Layout) -> bool:
    """Whether most of the clauses go on from the number of the item above them, in the same part."""
    own, item, held = set(items.starts), None, 0
    for start in sorted({*own, *clauses.starts}, key=lambda each: each.index):
        if start in own:
            item = start
        elif item and layout.home(item.index) is layout.home(start.index):
            held += _belongs(start, item) and item.line.indent <= start.line.indent
    return held * 2 > len(clauses.starts)


def _are_clauses(count: Count, layout: Layout) -> bool:
    """They go on from the latest part of some level, or have a count of their own. Nested lists repeat theirs."""
    starts, parts = count.starts, layout.numbered
    latest: dict[Style, Start] = {}
    belonging = 0
    for start in sorted({*parts, *starts}, key=lambda each: each.index):
        if start.style:
            latest[start.style] = start
        else:
            belonging += any(_belongs(start, part) for part in latest.values())
    if belonging * 2 > len(starts):
        return count.is_orderly or not count.usual.is_in_sentence
    is_distinct = len({each.number for each in starts}) * 4 > len(starts) * 3
    runs_through = is_distinct and layout.share(starts[0].index, starts[-1].index) > 1 / 2
    if not parts and count.steps > 1 and runs_through and _have_one_letter(starts):
        return True
    return count.is_orderly and most("." in each.number for each in starts) and (runs_through or not parts)


def _have_one_letter(starts: list[Start]) -> bool:
    """As R1 and R2 do, where the letter stands for a word such as "rule"."""
    (stem, *others) = {each.number.rstrip(digits) for each in starts}
    return stem.isalpha() and not others
