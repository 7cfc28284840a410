"""Splitting one document into rules, as its cut says."""

from dataclasses import replace
from typing import NamedTuple

from statutebook.rulebooks.cut import Choices, Cut
from statutebook.rulebooks.outline import Omission, Outline, Part
from statutebook.rulebooks.rulebook import Rulebook, Rules
from statutebook.rulebooks.splitting.assembling import assembled
from statutebook.rulebooks.splitting.endings import take_chosen_ending
from statutebook.rulebooks.splitting.named import named_openings, subdivisions, take_for_rules
from statutebook.rulebooks.splitting.nested import Nested, index_of
from statutebook.rulebooks.splitting.nesting import Tree
from statutebook.rulebooks.splitting.numbering import citing_words
from statutebook.rulebooks.splitting.paragraphs import paragraphs_as_rules
from statutebook.rulebooks.splitting.surroundings import (
    lines_in,
    span_end,
    with_unlisted_headings_as_text,
    without_dateline,
    without_surroundings,
    without_title,
)


class Body(NamedTuple):
    """A document without what stands around its rules."""

    title: str | None
    parts: list[Part]
    omissions: list[Omission]


def split_document(outline: Outline, cut: Cut, choices: Choices, known: Rules) -> Rulebook:
    """Uses up the outline. `known` are the rules of the revision before, which steady the reading of an untidy one."""
    if outline.has_entries:
        return _entries(outline, known)
    chosen = left_out(cut, choices)
    title, parts, omissions = body_of(outline, replace(choices, leave_out=chosen))
    if cut.split == "names":
        take_for_rules(parts)
        tree = named_tree(parts, known)
    elif cut.split == "paragraphs":
        tree = Tree(*paragraphs_as_rules(lines_in(parts)), are_named=True)
    else:
        tree = Nested(parts, cut).tree(cut)
    omissions += take_chosen_ending(tree, chosen - {each.name.casefold() for each in omissions})
    book = assembled(tree, outline, omissions, known)
    return replace(
        book,
        title=title or outline.fields.get("title"),
        rule_words=citing_words(tree.branches),
        cut=cut,
    )


def split_under(top: Part, parts: list[Part], omissions: list[Omission]) -> Rulebook:
    """Each heading of the parts is a rule under `top`."""
    inner = Nested(parts, Cut("headings")).parts
    return assembled(Tree([top, *inner], {top, *inner[1:]}, are_named=False), Outline([], ""), omissions, {})


def left_out(cut: Cut, choices: Choices) -> frozenset[str]:
    return choices.leave_out.union(map(str.casefold, cut.leave_out))


def body_of(outline: Outline, choices: Choices) -> Body:
    title, parts = without_title(
        with_unlisted_headings_as_text(outline.parts, outline.omissions),
        outline.name,
        outline.fields.get("title", ""),
    )
    parts, dateline = (parts, []) if choices.keeps_dateline else without_dateline(parts)
    parts, omissions = without_surroundings(parts, choices.leave_out)
    return Body(title, parts, dateline + omissions)


def named_tree(parts: list[Part], known: Rules) -> Tree:
    named = set(named_openings(parts, known))
    return Tree(parts, named | subdivisions(parts, named), are_named=True)


def scope_of(parts: list[Part], under: str | None) -> list[Part]:
    """The parts under that heading, or all of them if the document has none such."""
    index = index_of(parts, under)
    return parts if index is None else parts[index + 1 : span_end(parts, index)]


def _entries(outline: Outline, known: Rules) -> Rulebook:
    entries = {part for part in outline.parts if part.form == "entry"}
    book = assembled(Tree(outline.parts, entries, are_named=False), outline, [], known)
    is_nested = any(rule.parent for rule in book.rules.values())
    # Whoever showed such a tree to the players had no other way to number it.
    has_numbers = sum(number[0].isdigit() for number in book.rules) * 2 >= len(book.rules)
    return replace(book, is_cited_by_position=is_nested and not has_numbers, cut=Cut("entries"))
