"""Splitting one document into rules, as its cut says."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from statutebook.rulebooks.captions import without_number
from statutebook.rulebooks.cut import Choices, Cut
from statutebook.rulebooks.numerals import follows
from statutebook.rulebooks.outline import A_PARAGRAPH, UNMARKED, Omission, Outline, Part
from statutebook.rulebooks.rulebook import Rulebook, Rules
from statutebook.rulebooks.splitting.assembling import assembled
from statutebook.rulebooks.splitting.lists import with_bullets_as_rules
from statutebook.rulebooks.splitting.named import named_openings, subdivisions, take_for_rules
from statutebook.rulebooks.splitting.nesting import Tree, second_titles
from statutebook.rulebooks.splitting.numbered import numbered_openings
from statutebook.rulebooks.splitting.numbering import citing_words
from statutebook.rulebooks.splitting.paragraphs import paragraphs_as_rules
from statutebook.rulebooks.splitting.surroundings import (
    lines_in,
    span_end,
    text_of,
    with_unlisted_headings_as_text,
    without_dateline,
    without_surroundings,
    without_title,
)
from statutebook.rulebooks.vocabulary import mutability


class Body(NamedTuple):
    """A document without what stands around its rules."""

    title: str | None
    parts: list[Part]
    omissions: list[Omission]


class Numbering(NamedTuple):
    """How the numbered parts lie among the headings."""

    headings: list[Part]
    numbered: set[Part]
    inside: set[Part]
    """The parts that stand under a numbered heading."""
    over: set[Part]
    """The headings that stand over a numbered part."""
    over_all: set[Part]
    """Those that stand over every one, as a title does."""
    leading: list[Part]
    """The parts that come before all of those."""


def split_document(outline: Outline, cut: Cut, choices: Choices, known: Rules) -> Rulebook:
    """Uses up the outline. `known` are the rules of the revision before, which steady the reading of an untidy one."""
    if outline.has_entries:
        return _entries(outline, known)
    title, parts, omissions = body_of(outline, replace(choices, leave_out=left_out(cut, choices)))
    if cut.split == "names":
        take_for_rules(parts)
        tree = named_tree(parts, known)
    elif cut.split == "paragraphs":
        tree = Tree(*paragraphs_as_rules(lines_in(parts)), are_named=True)
    else:
        tree = _nested_tree(parts, cut)
    book = assembled(tree, outline, omissions, known)
    return replace(
        book,
        title=title or outline.fields.get("title"),
        rule_words=citing_words(tree.branches),
        cut=cut,
    )


def left_out(cut: Cut, choices: Choices) -> frozenset[str]:
    return choices.leave_out.union(map(str.casefold, cut.leave_out))


def body_of(outline: Outline, choices: Choices) -> Body:
    title, parts = without_title(with_unlisted_headings_as_text(outline.parts), outline.name)
    parts, dateline = (parts, []) if choices.keeps_dateline else without_dateline(parts)
    parts, omissions = without_surroundings(parts, choices.leave_out)
    return Body(title, parts, dateline + omissions)


def named_tree(parts: list[Part], known: Rules) -> Tree:
    named = set(named_openings(parts, known))
    return Tree(parts, named | subdivisions(parts, named), are_named=True)


def scope_of(parts: list[Part], under: str | None) -> list[Part]:
    """The parts under that heading, or all of them if the document has none such."""
    index = _index_of(parts, under)
    return parts if index is None else parts[index + 1 : span_end(parts, index)]


def numbering_of(scope: Sequence[Part], numbered: set[Part]) -> Numbering:
    inside, over = set(), set()
    above: list[Part] = []
    tops: list[set[Part]] = []
    bare = {
        one
        for one, other in pairwise(scope)
        if not one.has_text and other.is_heading and other.level == one.level
    }
    for part in scope:
        is_worded = part in numbered and part.caption.has_counting_word
        while part.is_heading and above and above[-1].level >= part.level:
            last = above[-1]
            heads_it = last.caption.word != part.caption.word if last in numbered else last in bare
            if is_worded and heads_it and last.level == part.level:
                break
            above.pop()
        if not numbered.isdisjoint(above):
            inside.add(part)
        if part in numbered:
            over.update(above)
            tops.append(set(above))
        if part.is_heading:
            above.append(part)
    headings = [part for part in scope if part.is_heading and mutability(part.caption.whole) is None]
    first = next((at for at, part in enumerate(scope) if part in numbered or part in over), 0)
    over_all = set.intersection(*tops) if tops else set()
    return Numbering(headings, numbered, inside, over, over_all, list(scope[:first]))


def _index_of(parts: list[Part], heading: str | None) -> int | None:
    name = (heading or "").casefold()
    found = (at for at, part in enumerate(parts) if part.is_heading and part.caption.whole.casefold() == name)
    return next(found, None) if name else None


def _entries(outline: Outline, known: Rules) -> Rulebook:
    entries = {part for part in outline.parts if part.form == "entry"}
    book = assembled(Tree(outline.parts, entries, are_named=False), outline, [], known)
    is_nested = any(rule.parent for rule in book.rules.values())
    # Whoever showed such a tree to the players had no other way to number it.
    has_numbers = sum(number[0].isdigit() for number in book.rules) * 2 >= len(book.rules)
    return replace(book, is_cited_by_position=is_nested and not has_numbers, cut=Cut("entries"))


def _lower_a_preamble(parts: list[Part]) -> None:
    """A preamble may be typeset larger than the numbered parts that follow it, and is still no parent of theirs."""
    first, *later = [part for part in parts if part.is_heading] or [Part("text")]
    if (
        later
        and later[0].label
        and first.has_text
        and not first.label
        and first.level < min(each.level for each in later)
    ):
        first.level = later[0].level


def _demote_bold_lines(scope: list[Part], numbered: set[Part]) -> None:
    """Inside a numbered part, a line that only looks like a heading is text, unless it heads much or other parts."""
    first = next((at for at, part in enumerate(scope) if part in numbered), len(scope))
    last = max((at for at, part in enumerate(scope) if part in numbered), default=0)
    bold = [
        at
        for at, part in enumerate(scope)
        if at > first and part.is_heading and part.level == UNMARKED and part not in numbered
    ]
    over = {at for at in bold if at < last and not scope[at].has_text}
    titles = second_titles([part for at, part in enumerate(scope) if part in numbered or at in over])
    is_habit = len(over) > 1 or any(
        part.level == UNMARKED and not part.has_text for part in scope[first - 1 : first]
    )
    for at in bold:
        is_appendix = at > last and len(text_of(scope[at : span_end(scope, at)])) > A_PARAGRAPH
        if not (is_appendix or scope[at] in titles or (is_habit and at in over)):
            scope[at].form = "text"


def _lower_subheadings(scope: list[Part], numbered: set[Part]) -> None:
    """Between chapters 4 and 5, a heading over some articles is part of chapter 4, although it is typed as large."""
    for level in {part.level for part in numbered if part.is_marked}:
        peers = [
            at for at, part in enumerate(scope) if part in numbered and part.is_marked and part.level <= level
        ]
        for start, stop in pairwise(peers):
            one, other, between = scope[start], scope[stop], scope[start + 1 : stop]
            tops = [at for at, part in enumerate(between) if part.is_marked and part.level <= level]
            is_run = one.level == other.level == level and follows(other.caption.number, one.caption.number)
            is_typed_so = bool(tops) and all(between[at].level == level for at in tops)
            if (
                is_run
                and is_typed_so
                and any(part.caption.word for part in numbered.intersection(between[tops[0] :]))
            ):
                for part in between[tops[0] :]:
                    part.level += part.is_marked and part.level < UNMARKED - 1


def _nested_tree(parts: list[Part], cut: Cut) -> Tree:
    _lower_a_preamble(parts)
    scope = scope_of(parts, cut.under)
    numbered = set() if cut.split == "titles" else set(numbered_openings(scope, cut.split == "list"))
    if cut.split == "list" and not numbered:
        parts, numbered = with_bullets_as_rules(parts, _index_of(parts, cut.under))
        scope = scope_of(parts, cut.under)
    if cut.split == "headings":
        numbered = {part for part in numbered if part.is_heading}
    _demote_bold_lines(scope, numbered)
    _lower_subheadings(scope, numbered)
    found = numbering_of(scope, numbered)
    unnumbered = set(found.headings).difference(
        numbered,
        found.leading if cut.preface else (),
        found.over - found.inside if cut.sections else found.over_all,
    )
    for part in unnumbered:
        part.caption = without_number(part.caption)
    return Tree(parts, numbered | unnumbered, are_named=False)
