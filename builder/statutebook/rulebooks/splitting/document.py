"""Splitting one document into rules.

A document that names its rules, as "Rule 5" or "101", is split at those names: headings over them are
sections, and unnumbered headings inside them are text. In any other, each heading and each numbered
article, section or clause is a rule, nested as the document nests them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Literal

from statutebook.rulebooks.captions import is_rule_number, slug, without_number
from statutebook.rulebooks.outline import Outline, Part
from statutebook.rulebooks.outlining.openings import PATTERNED
from statutebook.rulebooks.rulebook import Rulebook, Rules
from statutebook.rulebooks.splitting.apparatus import (
    span_end,
    text_of,
    without_apparatus,
    without_dateline,
    without_title,
)
from statutebook.rulebooks.splitting.assembling import assembled
from statutebook.rulebooks.splitting.counting import is_wrapped
from statutebook.rulebooks.splitting.named import named_openings, subdivisions
from statutebook.rulebooks.splitting.nesting import Tree
from statutebook.rulebooks.splitting.numbered import numbered_openings
from statutebook.rulebooks.splitting.recutting import with_bullets_as_rules, with_unlisted_headings_as_text
from statutebook.rulebooks.vocabulary import (
    CLOSING_WORDS,
    DIVISION_WORDS,
    INTRODUCTORY,
    mutability,
    names_rules,
    says_only_rules,
)

_MOST_OF_A_TEXT = 0.5


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user, or the source, has settled about a document."""

    split: Literal["headings", "numbers"] | None = None
    leave_out: frozenset[str] = frozenset()
    """Headings, in lower case."""
    is_rulebook: bool = False
    """It is known to hold rules, whatever it is called."""
    keeps_dateline: bool = False
    """A date under its title stays in the introduction, since no report could say that it was left out."""


def split_document(outline: Outline, choices: Choices, known: Rules) -> Rulebook:
    """`known` are the rules of the revision before, which steady the reading of an untidy one."""
    if any(part.form == "entry" for part in outline.parts):
        entries = {part for part in outline.parts if part.form == "entry"}
        book = assembled(Tree(outline.parts, entries, are_named=False), outline, [], known)
        is_nested = any(rule.parent for rule in book.rules.values())
        # Whoever showed such a tree to the players had no other way to number it.
        has_numbers = sum(number[0].isdigit() for number in book.rules) * 2 >= len(book.rules)
        return replace(book, is_cited_by_position=is_nested and not has_numbers)
    title, parts = without_title(with_unlisted_headings_as_text(outline.parts))
    parts, dateline = (parts, []) if choices.keeps_dateline else without_dateline(parts)
    parts, omissions = without_apparatus(parts, choices.leave_out)
    is_rulebook = choices.is_rulebook or names_rules(PurePosixPath(outline.name).name)
    is_titled = is_rulebook or names_rules(title or "")
    parts = with_bullets_as_rules(parts, is_titled)
    scope = _scope(parts, is_titled, known)
    is_called_rules = is_titled or len(scope) < len(parts) or bool(choices.split)
    tree = None if choices.split == "headings" else _named_tree(parts, set(scope), choices, known)
    tree = tree or _nested_tree(parts, scope, choices, is_called_rules)
    book = assembled(tree, outline, dateline + omissions, known)
    captions = [branch.part.caption for branch in tree.branches]
    return replace(
        book,
        is_cited_by_position=book.is_cited_by_position
        or (outline.shows_positions and not any(each.number for each in captions)),
        title=title or outline.fields.get("title"),
        is_called_rules=is_rulebook
        or tree.are_named
        or any(each.anchor or each.has_known_word for each in captions),
        rule_words=tuple(
            dict.fromkeys(each.word for each in captions if each.word in DIVISION_WORDS and each.word != "§")
        ),
    )


def _scope(parts: list[Part], is_called_rules: bool, known: Rules) -> list[Part]:
    """What stands under a heading "Rules", in a document that is about other things too. Otherwise all of it."""
    naming = [at for at, part in enumerate(parts) if part.is_heading and names_rules(part.caption.whole)]
    homes = [at for at in naming if says_only_rules(parts[at].caption.whole) and parts[at].level == 1]
    if len(homes) > 1:
        return parts  # Such as a constitution and its bylaws.
    for index in naming:
        caption = parts[index].caption
        if (
            caption.number
            or caption.anchor
            or slug(caption.whole) in known
            or mutability(caption.whole) is not None
        ):
            continue
        if not says_only_rules(caption.whole) and (is_called_rules or len(naming) > 1):
            continue
        under = parts[index + 1 : span_end(parts, index)]
        is_most = len(text_of(under)) > len(text_of(parts)) * _MOST_OF_A_TEXT
        if under and (is_most or (says_only_rules(caption.whole) and not is_called_rules)):
            return under
    return parts


def _named_tree(parts: list[Part], scope: set[Part], choices: Choices, known: Rules) -> Tree | None:
    """None unless the named rules are at least as many as the other headings with text."""
    if not (openings := named_openings(parts, known)):
        return None
    named = set(openings)
    if not choices.split and _are_divided(parts, named):
        return None
    tree = Tree(parts, named | subdivisions(parts, named), are_named=True)
    numbers = {part.caption.number for part in openings}
    if (
        choices.split
        or openings[0].caption.word == PATTERNED
        or len(numbers & known.keys()) * 2 > len(known) > 0
    ):
        return tree
    others = sum(each.heading in scope and each.has_text and not each.has_rules for each in tree.groupings)
    is_stray = (
        len(openings) == 1
        and not openings[0].is_heading
        and sum(bool(part.caption.number) for part in scope) > 2
    )
    return tree if len(openings) >= others and not (is_stray and not is_rule_number(min(numbers))) else None


def _are_divided(parts: list[Part], named: set[Part]) -> bool:
    """Whether most rules open into sections or articles, as a sport's do."""
    order = [part for part in parts if part in named or part.caption.word in DIVISION_WORDS]
    divided = sum(
        one in named and other not in named and not is_wrapped(other) for one, other in pairwise(order)
    )
    return order[0] in named and order[0].caption.has_known_word and divided * 2 > len(named)


def _nested_tree(parts: list[Part], scope: list[Part], choices: Choices, is_called_rules: bool) -> Tree:
    headings = [part for part in scope if part.is_heading and mutability(part.caption.whole) is None]
    is_list = choices.split == "numbers" or (
        is_called_rules
        and all(names_rules(part.caption.whole) and not part.caption.anchor for part in headings)
        and len(headings) < 2
    )
    numbered = set(numbered_openings(scope, is_list))
    if choices.split == "headings":
        numbered = {part for part in numbered if part.is_heading}
    inside, over = _around(scope, numbered)
    others = [part for part in headings if part not in numbered]
    strays = [part for part in others if part not in inside and part not in over]
    if choices.split != "numbers" and not _is_mostly_numbered(numbered, inside, over, strays):
        for part in headings:
            part.caption = without_number(part.caption)
        return Tree(parts, set(headings), are_named=False)
    no_rules: set[Part] = set()
    if choices.split != "headings":
        first = next((at for at, part in enumerate(scope) if part in numbered or part in over), 0)
        no_rules.update(_introductory(scope[:first]) if is_called_rules else scope[:first])
        # Headings over one count that runs through the document only sort it into sections.
        tops = [part.caption.number for part in numbered - inside if not part.caption.is_compound]
        no_rules.update(over - inside if len(tops) == len(set(tops)) else ())
    rules = set(others) - no_rules
    for part in rules:
        part.caption = without_number(part.caption)
    return Tree(parts, numbered | rules, are_named=False)


def _is_mostly_numbered(numbered: set[Part], inside: set[Part], over: set[Part], strays: list[Part]) -> bool:
    """By the count of headings, appendices aside. Or by the share of the text, for articles or for one list."""
    counted = [part for part in numbered if part.caption.word not in CLOSING_WORDS]
    if len(counted) >= max(1, len(strays)):
        is_one_list = len(over - inside) == 1 and len(strays) > 1
        if not is_one_list:
            return True
    elif sum(part.caption.word in DIVISION_WORDS for part in counted) < 2:
        return False
    return len(text_of([*inside, *counted])) > len(text_of(strays))


def _introductory(parts: list[Part]) -> Iterator[Part]:
    """The headings that say so, such as "Notes" or "How to play", and those under them."""
    for index, part in enumerate(parts):
        if part.is_heading and INTRODUCTORY.fullmatch(part.caption.whole):
            yield from parts[index : span_end(parts, index)]


def _around(parts: Sequence[Part], numbered: set[Part]) -> tuple[set[Part], set[Part]]:
    """The parts that stand under a numbered heading, and the headings that stand over a numbered part."""
    inside, over = set(), set()
    above: list[Part] = []
    for part in parts:
        is_worded = part in numbered and part.caption.has_known_word
        while part.is_heading and above and above[-1].level >= part.level:
            if (
                is_worded
                and above[-1] in numbered
                and above[-1].caption.word != part.caption.word
                and above[-1].level == part.level
            ):
                break
            above.pop()
        if not numbered.isdisjoint(above):
            inside.add(part)
        if part in numbered:
            over.update(above)
        if part.is_heading:
            above.append(part)
    return inside, over
