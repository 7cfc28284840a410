"""Proposals as rows under headings, whatever kind of file they came from."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from statutebook.documents.model import Hidden
from statutebook.importers.proposals.vocabulary import HEADINGS, folded
from statutebook.importers.proposals.workbooks.sheet import SheetCell

_TELLING = {"proposal", "author", "outcome", "ayes", "nays", "votes"}
"""Facts that a list of rules or of players would not have."""


@dataclass(frozen=True, slots=True)
class ProposalRow:
    place: str
    cells: Sequence[Any]
    is_struck_out: bool = False

    def place_of(self, cell: Any) -> str:
        return (
            f"{self.place} (cell {cell.address})"
            if isinstance(cell, SheetCell) and cell.address
            else self.place
        )


@dataclass(frozen=True, slots=True)
class ProposalTable:
    path: Path
    headings: list[str]
    facts: dict[str, int]
    """The column of each fact."""
    rows: list[ProposalRow]
    is_sheet: bool
    asides: Sequence[str] = ()
    """The places of rows that hold no proposal."""
    ragged: str | None = None
    """The place of a row with more cells than there are headings."""
    hidden: Sequence[Hidden] = ()
    """The size of what the file holds and does not show."""
    struck: Sequence[str] = ()
    """The places of cells whose struck words were left out."""

    def cell(self, row: ProposalRow, fact: str) -> Any:
        return row.cells[self.facts[fact]] if fact in self.facts else None

    def text(self, row: ProposalRow, fact: str) -> str:
        """Of a record, such as {"$date": …} or {"passed": true, "at": …}, the one value that can be meant."""
        cell = self.cell(row, fact)
        if isinstance(cell, dict):
            keys = (*HEADINGS.get(fact, ()), "seconds")
            cell = next(iter(cell.values())) if len(cell) == 1 else value_under(cell, keys, cell)
        return "" if cell is None else str(cell).strip()

    def number(self, row: ProposalRow) -> str:
        """Without a prefix, and without what a spreadsheet's number format adds."""
        typed = " ".join(unicodedata.normalize("NFKC", self.text(row, "number")).split())
        number = re.sub(r"(?i)^(?:proposal |motion |no\. ?)?#? ?|\.0*$", "", typed)
        if re.fullmatch(r"\d{1,3}(?:[, ']\d{3})+", number):
            return re.sub(r"\D", "", number)
        return f"{float(number):.0f}" if re.fullmatch(r"\d(?:\.\d+)?[eE]\+0?\d", number) else number


def value_under(record: dict[str, Any], keys: Sequence[str], default: Any = None) -> Any:
    by_key = {folded(key): value for key, value in record.items()}
    return next((by_key[key] for key in keys if key in by_key), default)


def likelihood(facts: dict[str, int]) -> int:
    return len(facts) + len(_TELLING & facts.keys()) if len(facts) > 1 else 0
