"""Events about how the statute is set out, which change no rule."""

from typing import Literal

from statutebook.events.base import Event
from statutebook.events.values import Name, Text


class Relabel(Event):
    """Rules are cited by new labels. They keep their numbers, and their histories gain nothing."""

    type: Literal["relabel"] = "relabel"
    labels: dict[Name, Name | None]
    """Each rule's number, with its label. Null takes a stated label away."""


class Introduction(Event):
    """The words that stand before the rules, or before those of one section."""

    type: Literal["introduction"] = "introduction"
    section: Text | None = None
    text: Text
    """Empty where the introduction was removed."""
