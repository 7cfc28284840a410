"""The events that lead from one revision of a scoreboard to the next."""

from collections.abc import Iterator
from typing import Any

from statutebook import events as ev
from statutebook.importers.settings import Settings
from statutebook.importers.shapes.scoreboard import Scoreboard


class Standings:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.listed: list[str] = []
        self.balances: dict[str, dict[str, ev.Number]] = {}
        """By currency, then player."""
        self.spellings: dict[str, str] = {}

    def revise(self, board: Scoreboard, origin: dict[str, Any]) -> Iterator[ev.Event]:
        rows = self._merged(board)
        for player in rows:
            if player not in self.listed:
                yield ev.Seat(type="join", player=player, reason="Listed on the scoreboard", **origin)
        changed: dict[str, dict[str, ev.Number]] = {}
        for player, row in rows.items():
            for currency, balance in row.items():
                held = self.balances.setdefault(currency.casefold(), {})
                if held.get(player) != balance:
                    changed.setdefault(currency, {})[player] = held[player] = balance
        for currency, balances in changed.items():
            yield ev.Scores(currency=currency, balances=balances, **origin)
        for player in self.listed:
            if player not in rows:
                yield ev.Seat(type="leave", player=player, reason="No longer on the scoreboard", **origin)
        self.listed = list(rows)

    def _merged(self, board: Scoreboard) -> Scoreboard:
        """Under published names, in the letter case first seen. Two rows of one person add up."""
        rows: Scoreboard = {}
        for written, balances in board.items():
            if name := self.settings.name(written):
                row = rows.setdefault(self.spellings.setdefault(name.casefold(), name), {})
                for currency, balance in balances.items():
                    row[currency] = row.get(currency, 0) + balance
        return rows
