"""Finding the table of proposals in a file."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from statutebook.documents.model import Hidden
from statutebook.importers.proposals.bots import lists_of_records, read_data, table_of_records
from statutebook.importers.proposals.cells import with_cells_read
from statutebook.importers.proposals.markdown_tables import tables_in_markdown
from statutebook.importers.proposals.settings import ProposalOptions
from statutebook.importers.proposals.sheets import (
    csv_grids,
    joined_tables,
    table_in_grid,
)
from statutebook.importers.proposals.tables import ProposalRow, ProposalTable, likelihood
from statutebook.importers.proposals.workbooks.sheet import Grid
from statutebook.problems import BadInput, Problem, quoted
from statutebook.readers.files import decode

_SEPARATED = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_DATA = (".json", ".jsonl", ".yml", ".yaml")
_MACHINE_ID = re.compile(r"(?i)[\da-f]{15,}|[\da-f]{8}(?:-[\da-f]{4,12}){4}|\d{10}\.\d{6}")
"""A chat message's or a database's."""
_LONGEST_TITLE = 80


def read_table(content: bytes, path: Path, options: ProposalOptions) -> ProposalTable:
    suffix = path.suffix.lower()
    hidden: list[Hidden] = []
    if suffix in _DATA:
        found = [
            table_of_records(records, path, options) for records in lists_of_records(read_data(content, path))
        ]
    elif suffix in _WORKBOOKS:
        from statutebook.importers.proposals.workbooks.opening import workbook_grids

        grids, hidden = workbook_grids(content, path, options.sheet)
        found = [
            table_in_grid(grid, path, options, f"sheet {quoted(name)}, ") for name, grid in grids.items()
        ]
    elif suffix in _SEPARATED:
        found = [table_in_grid(grid, path, options) for grid in csv_grids(decode(content, path), path)]
    else:
        found = list(tables_in_markdown(decode(content, path), path, options))
    table = max(found, key=lambda each: likelihood(each.facts), default=None)
    if table is None or not likelihood(table.facts):
        mend = "head its columns Number, Title, Author and Result, or name yours under 'columns' in game.yml"
        what = "no list of proposals is recognised " + ("in what is not hidden" if hidden else "here")
        raise BadInput(Problem(str(path), None, what, mend))
    if suffix in (*_WORKBOOKS, ".md"):
        table = joined_tables([each for each in found if each.facts.keys() == table.facts.keys()], options)
    if table.ragged:
        what = "there are more cells than headings"
        mend = r"write a | in a cell as \|" if suffix == ".md" else "put a cell that holds a comma in quotes"
        raise BadInput(Problem(str(path), table.ragged, what, mend))
    return settled(replace(table, hidden=hidden), has_raw_cells=suffix != ".md")


def records_in(
    content: bytes, path: Path, is_heading: Callable[[str], bool]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Gives the place and the cells of each row of the table that has most such headings, under those alone."""
    suffix, tables = path.suffix.lower(), list[list[tuple[str, dict[str, Any]]]]()
    if suffix in _DATA:
        tables = [
            [(f"entry {count}", record) for count, record in enumerate(records, 1)]
            for records in lists_of_records(read_data(content, path))
        ]
    for grid in () if suffix in _DATA else _grids(content, path):
        top = max(grid, key=lambda row: sum(map(is_heading, grid[row])), default=0)
        rows = ((row, cells) for row, cells in grid.items() if row > top)
        tables.append([(f"row {row + 1}", dict(zip(grid[top], cells, strict=False))) for row, cells in rows])
    known = [
        [(place, {key: cell for key, cell in record.items() if is_heading(key)}) for place, record in table]
        for table in tables
    ]
    best = max(known, key=lambda table: max((len(record) for _, record in table), default=0), default=[])
    return (each for each in best if len(each[1]) > 1)


def _grids(content: bytes, path: Path) -> Iterable[Grid]:
    if path.suffix.lower() not in _WORKBOOKS:
        return csv_grids(decode(content, path), path)
    from statutebook.importers.proposals.workbooks.opening import workbook_grids

    return workbook_grids(content, path, None)[0].values()


def settled(table: ProposalTable, has_raw_cells: bool = True) -> ProposalTable:
    """Returns the table with a row for each proposal, and with what only its cells show of its columns."""
    _settle_proposal_column(table)
    if has_raw_cells:
        table = with_cells_read(table)
    if {"number", "voter", "votes"} <= table.facts.keys():
        table = _with_votes_gathered(table)
    if table.rows and all(_MACHINE_ID.fullmatch(table.text(row, "number")) for row in table.rows):
        del table.facts["number"]
    return table


def _with_votes_gathered(table: ProposalTable) -> ProposalTable:
    """With a row for each vote, as a form collects them, a proposal has the first value in each column."""
    groups: dict[str, list[ProposalRow]] = {}
    number = ""
    for row in table.rows:
        number = table.number(row) or number
        groups.setdefault(number, []).append(row)
    rows = []
    for group in groups.values():
        cells = [next(filter(None, column), "") for column in zip(*(row.cells for row in group), strict=True)]
        last = {table.text(row, "voter"): table.cell(row, "votes") for row in group}
        cells[table.facts["votes"]] = [
            {"voter": voter, "vote": vote} for voter, vote in last.items() if vote != ""
        ]
        rows.append(ProposalRow(group[0].place, cells))
    return replace(table, rows=rows)


def _settle_proposal_column(table: ProposalTable) -> None:
    """A column headed "Proposal" may hold numbers, titles or texts."""
    cells = list(filter(None, (table.text(row, "proposal") for row in table.rows)))
    if all(re.fullmatch(r"(?i)(?:proposal )?\S*\d\S*", cell) for cell in cells):
        facts = ["number"]
    else:
        is_short = all(len(cell) <= _LONGEST_TITLE and "\n" not in cell for cell in cells)
        facts = ["title", "text"] if is_short else ["text"]
    column = table.facts.pop("proposal", None)
    if column is not None and (fact := next((each for each in facts if each not in table.facts), None)):
        table.facts[fact] = column
