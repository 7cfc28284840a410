"""The tables in a CSV file or a workbook."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from pathlib import Path

from statutebook.importers.proposals.settings import ProposalOptions
from statutebook.importers.proposals.tables import ProposalRow, ProposalTable, likelihood
from statutebook.importers.proposals.vocabulary import facts_under, folded
from statutebook.importers.proposals.workbooks.sheet import EMPTY, Grid, SheetCell
from statutebook.problems import BadInput, Problem

_LATEST_HEADER = 30


def table_in_grid(grid: Grid, path: Path, options: ProposalOptions, sheet: str = "") -> ProposalTable:
    """The header is the first row with several headings, since a title or notes may stand above it."""
    lines = {f"{sheet}row {index + 1}": cells for index, cells in grid.items()} or {"": []}
    lengths = list(map(len, lines.values()))
    width = max(lengths)
    if _is_turned(next(iter(lines.values()))):
        columns = list(map(list, zip_longest(*lines.values(), fillvalue=EMPTY)))
        columns[0][0], width = SheetCell("Number"), len(lines)
        lines = {f"{sheet}column {count}": cells for count, cells in enumerate(columns, 1)}
        lengths = [width] * len(lines)
    rows = [ProposalRow(place, cells + [EMPTY] * (width - len(cells))) for place, cells in lines.items()]
    likelihoods = [
        likelihood(facts_under(_once(row.cells), options.columns)) for row in rows[:_LATEST_HEADER]
    ]
    top = next(
        (index for index, each in enumerate(likelihoods) if each > 3), likelihoods.index(max(likelihoods))
    )
    header, *rows = rows[top:]
    headings = _once(header.cells)
    ragged = next((row.place for row in rows if any(row.cells[lengths[top] :])), None)
    if rows and _continues(headings, _once(rows[0].cells), options):
        headings = [lower or upper for upper, lower in zip(headings, _once(rows.pop(0).cells), strict=True)]
    facts = facts_under(headings, options.columns)
    said = {row.place: _without_idle_formulas(row.cells, facts) for row in rows}
    asides = {place: None for place, cells in said.items() if any(cells) and _is_aside(cells)}
    rows = [
        ProposalRow(row.place, _under_one_fact(row.cells, facts))
        for row in rows
        if any(said[row.place]) and row.place not in asides and row.cells != header.cells
    ]
    return ProposalTable(path, headings, facts, rows, True, list(asides), ragged)


def _once(cells: Sequence[SheetCell]) -> list[str]:
    """Gives the row's texts, with that of a merged cell only in the first of its columns."""
    return ["" if cell is left else str(cell) for left, cell in pairwise([None, *cells])]


def _under_one_fact(cells: Sequence[SheetCell], facts: dict[str, int]) -> list[SheetCell]:
    """A cell that is merged across voters counts for each. One that is merged across facts states the first."""
    owners = {id(cells[column]): column for column in sorted(facts.values(), reverse=True)}
    return [cell if owners.get(id(cell), column) == column else EMPTY for column, cell in enumerate(cells)]


def _without_idle_formulas(cells: Sequence[SheetCell], facts: dict[str, int]) -> list[str]:
    """Formulas that were filled down beyond the last proposal often fail, and make no proposal of a row."""
    return [
        "" if cells[column].kind in ("error", "unsaved") and column not in facts.values() else text
        for column, text in enumerate(_once(cells))
    ]


def _is_turned(first_row: Sequence[str]) -> bool:
    """Whether it holds the proposals' numbers, so that each proposal has a column."""
    numbers = list(filter(None, first_row[1:]))
    return len(numbers) > 1 and all(re.fullmatch(r"(?i)(?:proposal |p)?#?\d+", each) for each in numbers)


def _continues(headings: list[str], row: Sequence[str], options: ProposalOptions) -> bool:
    """Whether `row` names the voters or the sides under a merged heading "Votes"."""
    votes = facts_under(headings, options.columns).get("votes")
    under = [column for column, cell in enumerate(row) if cell and cell != headings[column]]
    return len(under) > 1 and under[0] == votes and not any(headings[column] for column in under[1:])


def _is_aside(row: Sequence[str]) -> bool:
    """A row of totals or dashes, a remark with a row to itself, or a number with only idle formulas beside it."""
    if all(cell in ("", "-", "–", "—") for cell in row):
        return True
    first, *rest = filter(None, row)
    rest = [cell for cell in rest if cell.casefold() not in ("0", "0%", "false")]
    return folded(first) in ("total", "totals", "sum") or (not rest and first == row[0] and len(row) > 2)


def csv_grids(text: str, path: Path) -> Iterator[Grid]:
    """The file as each of the usual separators would part it."""
    header = text[: 100 * _LATEST_HEADER]
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    fault = None
    for separator in filter(header.__contains__, ",;\t|"):
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
        )
        grid: list[list[str]] = []
        try:
            grid.extend(reader)
        except csv.Error:
            if any(len(row) > 2 for row in grid):
                mend = 'put the whole cell in quotes, and write a quote within it as ""'
                fault = Problem(str(path), f"row {len(grid) + 1}", "a quote is not closed properly", mend)
        else:
            yield {
                row: [
                    SheetCell(text.strip()).at(row, column) if text else EMPTY
                    for column, text in enumerate(texts)
                ]
                for row, texts in enumerate(grid)
                if any(map(str.strip, texts))
            }
    if fault:
        raise BadInput(fault)


def joined_tables(tables: list[ProposalTable], options: ProposalOptions) -> ProposalTable:
    """Sheets with the same facts are one list, as where each year has its own. Their voters may differ."""
    if len(tables) == 1:
        return tables[0]
    first = tables[0]
    columns: dict[str, str] = {}
    records = []
    for table in tables:
        facts = {column: first.headings[first.facts[fact]] for fact, column in table.facts.items()}
        names = [facts.get(column, heading) for column, heading in enumerate(table.headings)]
        columns |= {folded(name): name for name in names if folded(name) not in columns}
        records += [(row.place, dict(zip(map(folded, names), row.cells, strict=False))) for row in table.rows]
    headings = list(columns.values())
    return replace(
        first,
        headings=headings,
        facts=facts_under(headings, options.columns),
        rows=[ProposalRow(place, [cells.get(key, "") for key in columns]) for place, cells in records],
        asides=[place for table in tables for place in table.asides],
        ragged=next((table.ragged for table in tables if table.ragged), None),
    )
