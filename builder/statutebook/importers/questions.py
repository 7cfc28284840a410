"""What an import asks where it would otherwise have to guess."""

from collections.abc import Sequence
from typing import NamedTuple

from statutebook.problems import BadInput, Problem, quoted
from statutebook.rulebooks.rulebook import Rulebook, WrittenRule
from statutebook.text.layout import plain_text

_GLIMPSED = 4
"""How many rules a glimpse names."""

Answer = dict[str, str | tuple[str, ...] | bool]
"""The options of the command line that give a reading, by their names."""


class Choice(NamedTuple):
    options: Answer
    glimpse: str
    source: tuple[str, str] | None = None
    """The kind and the place, if it takes another kind of import."""


class Question(BadInput):
    def __init__(self, place: str, what: str, choices: Sequence[Choice]) -> None:
        """The likeliest choice comes first."""
        super().__init__(Problem(place, None, what, "choose how to read it"))
        self.place, self.what, self.choices = place, what, choices


def partly(book: Rulebook) -> str:
    """The glimpse of a reading in which some words are marked as unread. It quotes none, since they may be private."""
    count = sum(each.holds_words for each in book.unread)
    return (
        f"{len(book.rules):,} rules, with {count:,} unread place{'s' * (count != 1)} shown as typed or as […]"
    )


def glimpse_of(book: Rulebook) -> str:
    """How many rules there would be, and the first of the outermost ones."""
    tops = [rule for rule in book.rules.values() if not rule.parent]
    names = [quoted(name_of(rule)) for rule in tops[:_GLIMPSED]]
    count = f"{len(book.rules):,} rule{'s' * (len(book.rules) != 1)}"
    return f"{count}: {', '.join(names)}{', …' if tops[_GLIMPSED:] else ''}"


def name_of(rule: WrittenRule, has_text: bool = True) -> str:
    opening = plain_text(rule.text) if has_text and not rule.text.startswith("```") else ""
    return " ".join(f"{rule.cited_as or ''} {rule.title or opening}".split())
