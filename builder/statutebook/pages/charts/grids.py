"""Tables of players against players, shaded by a figure."""

from collections import Counter
from typing import NamedTuple

from statutebook.analysis.sides import Sides
from statutebook.record import Record

MOST_PLAYERS = 12


class GridCell(NamedTuple):
    figure: int
    out_of: int


class Grid(NamedTuple):
    names: tuple[str, ...]
    cells: tuple[tuple[GridCell | None, ...], ...]
    players: int
    """More than the names, where only the most active are shown."""


def agreement_grid(record: Record, sides: Sides) -> Grid | None:
    """How often two players took the same side, out of the divisions in which both took one."""
    voters = sides.voters()
    seating = {name: index for index, name in enumerate(record.players)}
    names = tuple(sorted(voters[:MOST_PLAYERS], key=lambda name: seating.get(name, len(seating))))

    def cell(one: str, other: str) -> GridCell | None:
        together, met = sides.agreement(one, other)
        return GridCell(together, met) if met and one != other else None

    cells = tuple(tuple(cell(one, other) for other in names) for one in names)
    return Grid(names, cells, len(voters)) if any(map(any, cells)) else None


def message_grid(messages: Counter[tuple[str, str]]) -> Grid | None:
    """How many private messages one player sent another, out of the most that any did."""
    if not messages:
        return None
    traffic: Counter[str] = Counter()
    for pair, count in messages.items():
        traffic.update(dict.fromkeys(pair, count))
    names, most = tuple(name for name, _ in traffic.most_common(MOST_PLAYERS)), max(messages.values())
    cells = tuple(
        tuple(GridCell(count, most) if (count := messages[writer, reader]) else None for reader in names)
        for writer in names
    )
    return Grid(names, cells, len(traffic))
