"""The law as one revision states it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from statutebook.documents.model import Hidden, Unread
from statutebook.events import Number
from statutebook.rulebooks.captions import is_rule_number, slug
from statutebook.rulebooks.cut import Cut
from statutebook.rulebooks.outline import Omission


class WrittenRule(NamedTuple):
    number: str
    text: str
    title: str | None = None
    mutable: bool | None = None
    section: str | None = None
    power: Number | None = None
    law: str | None = None
    parent: str | None = None
    label: str | None = None
    """What it is cited as, where that is neither its number nor its position."""

    @property
    def cited_as(self) -> str | None:
        """None if the document gives it no number, so that it goes by its title or by an anchor in small letters."""
        if self.label or not self.title:
            return self.label or self.number
        is_an_anchor = self.number.islower() and not self.number[0].isdigit()
        return None if is_an_anchor or self.number.partition(" (")[0] == slug(self.title) else self.number


Rules = Mapping[str, WrittenRule]
"""By number, each followed by those under it."""


@dataclass(frozen=True)
class Rulebook:
    rules: dict[str, WrittenRule] = field(default_factory=dict)
    title: str | None = None
    introductions: dict[str | None, str] = field(default_factory=dict)
    """By section, and under None for the whole."""
    omissions: tuple[Omission, ...] = ()
    is_ordered: bool = True
    """False for a folder with a file to each rule, which gives them no order."""
    closing_text: str = ""
    """What stood apart at the end, and was put in the introduction."""
    unnumbered_files: tuple[str, ...] = ()
    """Those that stood among numbered ones, and were put in the introduction."""
    is_cited_by_position: bool = False
    is_numbered: bool = False
    """The document itself gives most of its rules a number or an anchor, by which to cite them."""
    rule_words: tuple[str, ...] = ()
    """The words by which it numbers its rules, such as "article"."""
    hidden: tuple[Hidden, ...] = ()
    unread: tuple[Unread, ...] = ()
    """What the document shows that could not be read, and that holds none of the law's words."""
    formats: frozenset[str] = frozenset()
    """The endings of the files that it was read from."""
    renumberings: dict[str, str] = field(default_factory=dict)
    """Each number that the document says a rule had before, with the one that it has now."""
    cut: Cut | None = None
    """That by which it was read."""

    @cached_property
    def length(self) -> int:
        """Of its rules' texts, in characters."""
        return sum(len(rule.text) for rule in self.rules.values())


def with_mutability_completed(book: Rulebook, known: Rules) -> Rulebook:
    """Where only immutable rules are marked, the others are mutable, as is the last to lose its mark."""
    marks = {rule.mutable for rule in book.rules.values()}
    unmarks_the_last = (
        marks == {None}
        and any(rule.mutable for rule in known.values())
        and sum(rule.mutable is False for rule in known.values()) < 2
    )
    if marks != {False, None} and not unmarks_the_last:
        return book
    rules = {number: rule._replace(mutable=rule.mutable is None) for number, rule in book.rules.items()}
    return replace(book, rules=rules)


def is_lasting(number: str, rules: Rules) -> bool:
    """Whether it names its rule, as 201 does. In a list that has counted from 1 to 100, it is only a place."""
    return is_rule_number(number) and not all(place in rules for place in ("1", "99", "100"))


def positions(rules: Rules) -> dict[str, str]:
    """For example "5.4" for the fourth rule under the fifth."""
    counts: dict[str | None, int] = {}
    found: dict[str, str] = {}
    for number, rule in rules.items():
        place = counts[rule.parent] = counts.get(rule.parent, 0) + 1
        found[number] = f"{found[rule.parent]}.{place}" if rule.parent else str(place)
    return found
