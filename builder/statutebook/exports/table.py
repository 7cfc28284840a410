"""What a table of the export is."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.record import Motion

Cell = str | int | float | None
Row = tuple[object, ...]
Rows = Callable[[GameAnalysis], Iterator[Row]]
META = "meta_"
"""A column for one of an experiment's own fields begins with this."""


@dataclass(frozen=True, slots=True)
class ExportTable:
    name: str
    columns: dict[str, str]
    """Each column's name and SQL type, but for an experiment's own. The first is always `game`."""
    key: tuple[str, ...]
    _rows: Rows
    _has_meta: bool

    def rows(self, analysis: GameAnalysis) -> Iterator[dict[str, Cell]]:
        """Each has the table's columns, and then those of its own fields."""
        for row in self._rows(analysis):
            cells, meta = (row[:-1], row[-1]) if self._has_meta else (row, None)
            fixed = dict(zip(self.columns, (analysis.record.game.id, *map(_cell, cells)), strict=True))
            yield fixed | _own_cells(meta) if isinstance(meta, Mapping) else fixed


def table(key: str, columns: str) -> Callable[[Rows], ExportTable]:
    """Makes a table of a function that yields one game's rows, and names it after that.

    `columns` follow the key's. One that ends in # holds numbers, and a last `meta` is a mapping of further columns.
    """

    def make(rows: Rows) -> ExportTable:
        names = f"game {key} {columns}".removesuffix(" meta").split()
        types = {name.rstrip("#"): "NUMERIC" if name.endswith("#") else "TEXT" for name in names}
        return ExportTable(
            rows.__name__, types, tuple(types)[: len(key.split()) + 1], rows, columns.endswith(" meta")
        )

    return make


def index_of(motion: Motion | None) -> int | None:
    return motion.index if motion else None


def _cell(value: object) -> Cell:
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, int):
        return int(value) if abs(value) < 2**63 else float(value)
    return value if value is None or isinstance(value, float) else str(value)


def _own_cells(meta: Mapping[str, object]) -> dict[str, Cell]:
    """A seed that is too large for a database's integers is kept whole, as text."""

    def cell(value: object) -> Cell:
        is_whole = isinstance(value, str | float) or (isinstance(value, int) and abs(value) < 2**63)
        return _cell(value) if is_whole else json.dumps(value, ensure_ascii=False)

    return {f"{META}{key}": cell(value) for key, value in meta.items()}
