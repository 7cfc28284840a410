"""A stand-in for an event that has mistakes."""

from statutebook.events import Note


class FlawedEvent(Note):
    """Holds the event's place, so that the rest of the log can still be checked. `kind` is its type, if known."""
