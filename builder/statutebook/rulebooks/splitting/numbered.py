"""The parts that open articles, sections and clauses, unlike those that are only a list or a citation."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from itertools import pairwise

from statutebook.documents.lines import shown_text
from statutebook.rulebooks.numerals import follows, is_spelt, ordinal
from statutebook.rulebooks.outline import Part
from statutebook.rulebooks.outlining.headings import reads_as_title
from statutebook.rulebooks.splitting.counting import counting_up, grouped, stems, without_run_ons
from statutebook.rulebooks.vocabulary import CLOSING_WORDS, DIVISION_WORDS, RULE_WORDS


def numbered_openings(parts: list[Part], is_list_of_rules: bool) -> list[Part]:
    """Articles, sections and clauses, at any depth.

    The items of a plain list count only if the document has no articles, sections or clauses, and they
    count on from one heading to the next or `is_list_of_rules`.
    """
    found = _numbered_headings(parts)
    paragraphs = [part for part in parts if part.caption.number and not part.is_heading]
    worded = (part for part in paragraphs if part.caption.has_counting_word)
    for style in grouped(worded, lambda part: part.caption.word):
        style = without_run_ons(style) if style[0].caption.names_a_rule else style
        is_in_use = any(part.caption.word == first.caption.word for first in style[:1] for part in found)
        if len(style) > 1 or is_in_use or (style and found and ordinal(style[0].caption.number) == (1,)):
            found += style
    bare = [part for part in paragraphs if not part.caption.word]
    simple = [part for part in bare if not part.caption.is_compound]
    found += _chapters(parts, simple, {part for part in found if part.caption.has_counting_word})
    in_place = _going_on_from(set(found or simple), parts)
    clauses = []
    for style in _clause_styles(bare):
        belonging = len(in_place.intersection(style))
        if belonging * 2 > len(style) or (
            not found and sum("." in part.caption.number for part in style) > 1
        ):
            clauses += without_run_ons(style)
    words = {part.caption.word for part in found}
    if (found and clauses) or not words.isdisjoint({"", *DIVISION_WORDS, *RULE_WORDS}):
        return found + clauses
    # A page's number stands on a line of its own, and counts on through the chapters too.
    simple = [part for part in simple if part.lead or part.caption.title or not found]
    is_bold = sum(part.form == "bold" for part in simple) > 1 and words <= CLOSING_WORDS
    items = _listed(parts, simple, is_list_of_rules or is_bold or bool(clauses))
    # A list that is the rules of the chapters has at least as many items as there are of those.
    return found + items * (len(items) >= len(found)) + clauses


def _chapters(parts: list[Part], simple: list[Part], articles: set[Part]) -> list[Part]:
    """A count of titles is one of chapters if most stand right above an article. It needs no word of its own."""
    over = {
        one
        for one, other in pairwise(parts)
        if other in articles and all(line.is_filler for line in one.body)
    }
    titled = (part for part in simple if reads_as_title(part.caption.title or shown_text(part.lead)))
    return [
        part
        for count in grouped(titled, lambda part: (part.form, part.level, part.caption.number.isalpha()))
        if len(over.intersection(count)) * 2 >= len(count) > 1
        and ordinal(count[0].caption.number) == (1,)
        and all(follows(other.caption.number, one.caption.number) for one, other in pairwise(count))
        for part in count
    ]


def _going_on_from(numbered: set[Part], parts: list[Part]) -> set[Part]:
    """The parts whose numbers go on from the latest in any count, as 3.1 does from 3, 3.0, III or Three."""
    latest: dict[Hashable, set[str]] = {}
    found, places = set(), Counter[Hashable]()
    for part in parts:
        number = part.caption.number.removesuffix(".0")
        if part in numbered:
            style = part.caption.word, part.level, part.caption.is_compound
            places[style] += 1
            in_figures = (
                places[style] if is_spelt(number) else ordinal(number)[0] if number.isalpha() else number
            )
            latest[style] = {number, str(in_figures)}
        elif any(not each.isdisjoint(stems(number)) for each in latest.values()):
            found.add(part)
    return found


def _clause_styles(bare: list[Part]) -> list[list[Part]]:
    """Beside clauses that have a number each, others that repeat theirs are only nested lists."""
    styles = grouped((part for part in bare if part.caption.is_compound), lambda part: part.form)
    distinct = [
        style for style in styles if len({part.caption.number for part in style}) * 4 > len(style) * 3
    ]
    return distinct if any(len(style) > 2 for style in distinct) else styles


def _numbered_headings(parts: list[Part]) -> list[Part]:
    """A number that might be part of a title, as in "Phase 2", counts if most headings of its level have one."""
    headings = [part for part in parts if part.is_heading]
    peers = Counter(part.level for part in headings if not part.caption.has_counting_word)
    alike = Counter((part.level, part.caption.word) for part in headings if part.caption.number)
    return [
        part
        for part in headings
        if (caption := part.caption).number
        and (
            caption.has_counting_word
            or (not caption.word and (caption.is_set_off or caption.is_compound))
            or alike[part.level, caption.word] > max(1, peers[part.level] / 2)
        )
    ]


def _listed(parts: list[Part], simple: list[Part], is_list_of_rules: bool) -> list[Part]:
    """The outermost list, without the lists inside its items."""
    candidates = [part for part in simple if part.form == "bold"]
    if len(candidates) < 2:
        candidates = simple
    if not candidates:
        return []
    first = min(candidates, key=lambda part: part.level // 2)
    items = [
        part
        for part in candidates
        if (part.form, part.level // 2) == (first.form, first.level // 2)
        and part.caption.number.isdecimal() == first.caption.number.isdecimal()
    ]
    homes, home = {}, None
    for part in parts:
        home = homes[part] = part if part.is_heading else home
    is_spread = len({homes[item] for item in items}) > 1
    if (
        not is_spread
        and sum(item.caption.number == first.caption.number for item in items) * 2 > len(items) > 1
    ):
        for number, item in enumerate(items, ordinal(first.caption.number)[0]):
            item.caption, item.above = replace(item.caption, number=str(number)), ""  # As Markdown shows it.
    items, counted = without_run_ons(items), counting_up(without_run_ons(items))
    if is_spread:
        is_one_count = len({homes[item] for item in counted}) == len({homes[item] for item in items})
        opens_each = all(homes[one] is homes[other] or other in counted for one, other in pairwise(items))
        return counted if is_one_count and opens_each else []
    return counted if is_list_of_rules else []
