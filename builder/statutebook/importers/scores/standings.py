"""The events that lead from one revision of a scoreboard to the next."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from statutebook import events as ev
from statutebook.documents.formats import suffix_of, text_in
from statutebook.importers.data_files import JSON_OR_YAML, parse_data
from statutebook.importers.documents import without_front_pages
from statutebook.importers.proposals.balances import read_balances
from statutebook.importers.scores.scoreboard import (
    Scoreboard,
    read_player_file,
    read_scoreboard,
    without_badges,
)
from statutebook.importers.settings import Settings
from statutebook.problems import quoted


def scoreboard_in(content: bytes, path: str, players: dict[str, str]) -> Scoreboard:
    """Raises Unreadable."""
    if suffix_of(path) not in JSON_OR_YAML:
        return read_scoreboard(text_in(content))
    held = read_balances(parse_data(text_in(content), path), players)
    return {player: dict(balances) for player, balances in held.items()}


def scoreboard_of_players(files: Mapping[str, bytes]) -> Scoreboard:
    """Each file is one player's. Raises Unreadable."""
    own = (read_player_file(text_in(files[path]), path) for path in sorted(without_front_pages(set(files))))
    return {name: balances for each in own for name, balances in each.items()}


class Standings:
    def __init__(self) -> None:
        self.listed: list[str] = []
        self.balances: dict[str, dict[str, ev.Number]] = {}
        """By currency, then player."""
        self.spellings: dict[str, str] = {}
        self.players: dict[str, str] = {}
        """Whom each name on the scoreboard has stood for."""
        self.unread: dict[tuple[str, str], str] = {}
        """The revision in which each player first had a cell that is no number."""

    @property
    def has_scores(self) -> bool:
        return bool(self.balances)

    def notices(self) -> dict[str, list[str]]:
        lines = [f"{source[:7]}  {player}: {quoted(cell)}" for (player, cell), source in self.unread.items()]
        return {"Scores that are not numbers, where the last that was one stands": lines} if lines else {}

    def revise(self, board: Scoreboard, origin: dict[str, Any], settings: Settings) -> Iterator[ev.Event]:
        if not board:
            return
        self._meet(board, settings)
        rows = self._merged(board, origin["source"])
        for player in rows:
            if player not in self.listed:
                yield ev.Seat(type="join", player=player, reason="Listed on the scoreboard", **origin)
        changed: dict[str, dict[str, ev.Number]] = {}
        for player, row in rows.items():
            for currency, balance in row.items():
                held_before = self.balances.setdefault(currency.casefold(), {})
                if held_before.get(player) != balance:
                    changed.setdefault(currency, {})[player] = held_before[player] = balance
        for currency, balances in changed.items():
            yield ev.Scores(currency=currency, balances=balances, **origin)
        for player in self.listed:
            if player not in rows:
                yield ev.Seat(type="leave", player=player, reason="No longer on the scoreboard", **origin)
        self.listed = list(rows)

    def _merged(self, board: Scoreboard, source: str) -> dict[str, dict[str, ev.Number]]:
        """Under published names, in the letter case first seen. Two rows of one person add up.

        A row with empty cells keeps its player, but brings in no new one, since it may be a subheading.
        """
        rows: dict[str, dict[str, ev.Number]] = {}
        for written, balances in board.items():
            name = self.players[written]
            if name and (balances or self.spellings.get(name.casefold()) in self.listed):
                name = self.spellings.setdefault(name.casefold(), name)
                row = rows.setdefault(name, {})
                for currency, balance in balances.items():
                    if isinstance(balance, str):
                        self.unread.setdefault((name, balance), source)
                    else:
                        row[currency] = row.get(currency, 0) + balance
        return rows

    def _meet(self, board: Scoreboard, settings: Settings) -> None:
        """A badge, a remark or an address is no part of a name, unless it is what tells two rows apart."""
        bare = {written: self.players.get(written) or self._bare(written, settings) for written in board}
        claims = Counter(name.casefold() for name in bare.values())
        for written in (written for written in board if written not in self.players):
            full = settings.name(written) or ""
            is_distinct = claims[bare[written].casefold()] > 1 or full.casefold() in self.spellings
            is_settled = full in settings.options.players
            name = full if is_distinct or is_settled else bare[written]
            rivals = () if is_settled else (other for other in board if "@" in other[1:] + written[1:])
            taken = {self.players[other].casefold() for other in rivals if other in self.players}
            numbered = (
                f"{re.sub(r' [(][0-9]+[)]$', '', name)} ({count})" for count in range(2, len(board) + 2)
            )
            self.players[written] = next(each for each in (name, *numbered) if each.casefold() not in taken)

    def _bare(self, written: str, settings: Settings) -> str:
        name = settings.name(without_badges(written)) or ""
        if name.casefold() in self.spellings or "@" in written[1:]:
            return name
        return settings.name(re.sub(r" (?:\(.*\)|\[.*\])$", "", name)) or ""
