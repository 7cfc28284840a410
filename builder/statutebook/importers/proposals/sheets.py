"""The tables in a CSV file or a workbook."""

import csv
import datetime
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from statutebook.importers.proposals.settings import ProposalOptions
from statutebook.importers.proposals.tables import ProposalRow, ProposalTable, likelihood
from statutebook.importers.proposals.vocabulary import facts_under, folded
from statutebook.problems import BadInput, Problem, quoted, suggest

_LATEST_HEADER = 30


def table_in_grid(
    grid: list[list[str]], path: Path, options: ProposalOptions, sheet: str = ""
) -> ProposalTable:
    """The header is the first row with several headings, since a title or notes may stand above it."""
    lengths = list(map(len, grid)) or [0]
    grid = [[cell.strip() for cell in row] + [""] * (max(lengths) - len(row)) for row in grid] or [[]]
    line = "row"
    if _is_turned(grid[0]):
        grid, line = [list(column) for column in zip(*grid, strict=True)], "column"
        grid[0][0], lengths = "Number", list(map(len, grid))
    likelihoods = [likelihood(facts_under(row, options.columns)) for row in grid[:_LATEST_HEADER]]
    top = next(
        (index for index, each in enumerate(likelihoods) if each > 3), likelihoods.index(max(likelihoods))
    )
    headings, *body = grid[top:]
    rows = [ProposalRow(f"{sheet}{line} {count}", row) for count, row in enumerate(body, top + 2) if any(row)]
    ragged = next((row.place for row in rows if any(row.cells[lengths[top] :])), None)
    if rows and _continues(headings, rows[0].cells, options):
        headings = [lower or upper for upper, lower in zip(headings, rows.pop(0).cells, strict=True)]
    asides = [row.place for row in rows if _is_aside(row.cells)]
    rows = [row for row in rows if row.place not in asides and row.cells != grid[top]]
    return ProposalTable(path, headings, facts_under(headings, options.columns), rows, True, asides, ragged)


def _is_turned(first_row: list[str]) -> bool:
    """Whether it holds the proposals' numbers, so that each proposal has a column."""
    numbers = list(filter(None, first_row[1:]))
    return len(numbers) > 1 and all(re.fullmatch(r"(?i)(?:proposal |p)?#?\d+", each) for each in numbers)


def _continues(headings: list[str], row: Sequence[str], options: ProposalOptions) -> bool:
    """Whether `row` names the voters or the sides under a merged heading "Votes"."""
    votes = facts_under(headings, options.columns).get("votes")
    under = [column for column, cell in enumerate(row) if cell]
    return len(under) > 1 and under[0] == votes and not any(headings[column] for column in under[1:])


def _is_aside(row: Sequence[str]) -> bool:
    """A row of totals, a remark that has a row to itself, or a number with only idle formulas beside it."""
    first, *rest = filter(None, row)
    rest = [cell for cell in rest if cell.casefold() not in ("0", "0%", "false")]
    return folded(first) in ("total", "totals", "sum") or (not rest and first == row[0] and len(row) > 2)


def csv_grids(text: str, path: Path) -> Iterator[list[list[str]]]:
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
            yield grid
    if fault:
        raise BadInput(fault)


def workbook_grids(
    content: bytes, path: Path, options: ProposalOptions
) -> Iterator[tuple[str, list[list[str]]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = workbook.sheet_names
        if options.sheet and options.sheet not in names:
            mend = suggest(options.sheet, names, f"set 'sheet' to one of: {', '.join(names)}")
            raise BadInput(Problem(str(path), None, f"there is no sheet {quoted(options.sheet)}", mend))
        for name in [options.sheet] if options.sheet else names:
            grid = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield f"sheet {quoted(name)}, ", [list(map(_as_typed, row)) for row in grid]
    except CalamineError as error:
        what = f"this is not a workbook that can be read ({error})"
        raise BadInput(Problem(str(path), None, what, "save it again, or as CSV")) from None


def _as_typed(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)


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
