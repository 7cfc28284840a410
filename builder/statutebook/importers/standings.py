"""The events that lead from one revision of a scoreboard to the next."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from statutebook import events as ev
from statutebook.importers.settings import Settings
from statutebook.importers.shapes.scoreboard import Scoreboard, without_badges


class Standings:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.listed: list[str] = []
        self.balances: dict[str, dict[str, ev.Number]] = {}
        """By currency, then player."""
        self.spellings: dict[str, str] = {}
        self.players: dict[str, str] = {}
        """Whom each name on the scoreboard has stood for."""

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
        self._meet(board)
        rows: Scoreboard = {}
        for written, balances in board.items():
            if name := self.players[written]:
                row = rows.setdefault(self.spellings.setdefault(name.casefold(), name), {})
                for currency, balance in balances.items():
                    row[currency] = row.get(currency, 0) + balance
        return rows

    def _meet(self, board: Scoreboard) -> None:
        """A badge or a remark is no part of a name, unless it is what tells two rows apart."""
        bare = {written: self.players.get(written) or self._bare(written) for written in board}
        claims = Counter(name.casefold() for name in bare.values())
        for written, name in bare.items():
            full = self.settings.name(written) or ""
            is_distinct = claims[name.casefold()] > 1 or full.casefold() in self.spellings
            is_settled = full in self.settings.options.players
            self.players.setdefault(written, full if is_distinct or is_settled else name)

    def _bare(self, written: str) -> str:
        name = self.settings.name(without_badges(written)) or ""
        if name.casefold() in self.spellings:
            return name
        return self.settings.name(re.sub(r" (?:\(.*\)|\[.*\])$", "", name)) or ""
