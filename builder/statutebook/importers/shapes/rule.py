"""A rule as one revision states it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from statutebook.events import Number


@dataclass(frozen=True, slots=True)
class Rule:
    number: str
    text: str
    title: str | None = None
    mutable: bool | None = None
    section: str | None = None
    power: Number | None = None

    @property
    def is_numbered(self) -> bool:
        return any(map(str.isdigit, self.number))

    @property
    def has_long_number(self) -> bool:
        """Chapters and clauses count from 1, and rules mostly from 101."""
        return len(self.number) > 2 and self.number[:3].isdigit()

    def marked(self, *marks: bool | None) -> "Rule":
        """With the first mutability that its surroundings give it, unless it states its own."""
        return replace(
            self, mutable=next((mark for mark in (self.mutable, *marks) if mark is not None), None)
        )


Ruleset = Mapping[str, Rule]
"""By number."""


@dataclass(frozen=True, slots=True)
class Contents:
    """What one file holds."""

    rules: list[Rule]
    left_out: list[str] = field(default_factory=list)
    """The headings over text that is in no rule."""


class Unreadable(Exception):
    """A revision that cannot be trusted. The message is a sentence that lacks only the file's name."""
