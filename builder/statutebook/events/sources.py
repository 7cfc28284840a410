"""What a log was made from. An import writes this, and the pages show it."""

from statutebook.events.base import Model
from statutebook.events.values import Count, Date, Text


class SourcePart(Model):
    """A document, a set of files or a branch."""

    name: Text
    note: Text | None = None
    """How it was read, or why it was not."""
    format: Text | None = None
    first: Date | None = None
    last: Date | None = None
    revisions: Count | None = None
    option: Text | None = None
    """The option of `statutebook import` that would read it."""


class Sources(Model):
    branch: Text | None = None
    read: tuple[SourcePart, ...] = ()
    left_out: tuple[SourcePart, ...] = ()
    """Parts of the newest revision that are not published."""
    passed_over: tuple[SourcePart, ...] = ()
    late_start: Text | None = None
    """Says that the history does not begin where its document began."""
    rules_as_of: Date | None = None
    """The newest revision could not be read, and the rules are those of this day."""
