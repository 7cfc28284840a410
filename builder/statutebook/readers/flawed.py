"""What is kept of input with mistakes, so that one run can find them all."""

from statutebook.events import Game, Note
from statutebook.problems import BadInput, Problem


class FlawedEvent(Note):
    """Holds the event's place, so that the rest of the log can still be checked. `kind` is its type, if known."""


class FlawedGame(BadInput):
    """Bad input, with as much of the game as can still be replayed to find further mistakes."""

    def __init__(self, sound_part: Game, *problems: Problem) -> None:
        super().__init__(*problems)
        self.sound_part = sound_part
