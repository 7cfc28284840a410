"""Proposals or cases in the order of their numbers, which is how players know them."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from statutebook.pages.game.context import GameContext
from statutebook.pages.parts import ROW_WEIGHT, PartSpan, named_parts, split
from statutebook.record import Case, Motion
from statutebook.text.order import natural_key

Subject = TypeVar("Subject", Motion, Case)


class Numbered(Generic[Subject]):
    def __init__(self, game: GameContext, folder: str, subjects: Sequence[Subject]) -> None:
        """Those without a number come first, as they happened."""
        self.in_order: list[Subject] = sorted(subjects, key=lambda each: natural_key(each.id or ""))
        self._places: dict[Subject, int] = {subject: place for place, subject in enumerate(self.in_order)}
        parts = split(self.in_order, lambda _: ROW_WEIGHT) if subjects else []
        self.parts: dict[str, list[Subject]] = named_parts(parts, f"{folder}/index", f"{folder}/list")
        self.spans = [
            PartSpan(name, part[0].id or game.moment(part[0].turn), part[-1].id or game.moment(part[-1].turn))
            for name, part in self.parts.items()
        ]

    def neighbours(self, subject: Subject) -> tuple[Subject | None, Subject | None]:
        place = self._places[subject]
        before = self.in_order[place - 1] if place else None
        return before, self.in_order[place + 1] if subject is not self.in_order[-1] else None
