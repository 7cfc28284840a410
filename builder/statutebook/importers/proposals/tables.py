"""A file of proposals as rows under headings, whether it is a spreadsheet or a bot's JSON or YAML."""

import csv
import datetime
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from statutebook.importers.proposals.settings import ProposalOptions
from statutebook.importers.proposals.vocabulary import HEADINGS, facts_under, folded
from statutebook.problems import BadInput, Problem, quoted, suggest
from statutebook.readers.files import decode
from statutebook.readers.json_source import json_document, json_items
from statutebook.readers.yaml_source import yaml_document
from statutebook.rulebooks.captions import without_markup
from statutebook.rulebooks.formats.lines import marked_lines
from statutebook.rulebooks.formats.tables import pipe_tables

_SEPARATED = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_DATA = (".json", ".jsonl", ".yml", ".yaml")
_TELLING = {"proposal", "author", "outcome", "ayes", "nays", "votes"}
"""Facts that a list of rules or of players would not have."""
_MACHINE_ID = re.compile(r"(?i)[\da-f]{15,}|[\da-f]{8}(?:-[\da-f]{4,12}){4}|\d{10}\.\d{6}")
"""A chat message's or a database's."""
_LATEST_HEADER = 30
_LONGEST_TITLE = 80


@dataclass(frozen=True, slots=True)
class ProposalRow:
    place: str
    cells: Sequence[Any]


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


def read_table(content: bytes, path: Path, options: ProposalOptions) -> ProposalTable:
    suffix = path.suffix.lower()
    if suffix in _DATA:
        found = [_from_data(records, path, options) for records in _lists(read_data(content, path))]
    elif suffix in _WORKBOOKS:
        found = [_from_grid(grid, path, options, sheet) for sheet, grid in _sheets(content, path, options)]
    elif suffix in _SEPARATED:
        found = [_from_grid(grid, path, options) for grid in _splittings(decode(content, path), path)]
    elif suffix == ".md":
        found = list(_from_markdown(decode(content, path), path, options))
    else:
        mend = "save it as CSV, XLSX, ODS, Markdown, JSON or YAML"
        raise BadInput(
            Problem(str(path), None, f"proposals cannot be read from a {quoted(suffix)} file", mend)
        )
    table = max(found, key=lambda each: _likelihood(each.facts), default=None)
    if table is None or not _likelihood(table.facts):
        mend = "head its columns Number, Title, Author and Result, or name yours under 'columns' in game.yml"
        raise BadInput(Problem(str(path), None, "no list of proposals is recognised here", mend))
    if suffix in (*_WORKBOOKS, ".md"):
        table = _together([each for each in found if each.facts.keys() == table.facts.keys()], options)
    if table.ragged:
        what = "there are more cells than headings"
        mend = r"write a | in a cell as \|" if suffix == ".md" else "put a cell that holds a comma in quotes"
        raise BadInput(Problem(str(path), table.ragged, what, mend))
    _settle_proposal_column(table)
    if "number" not in table.facts:
        return table
    if all(_MACHINE_ID.fullmatch(table.text(row, "number")) for row in table.rows) and table.rows:
        del table.facts["number"]
    return _with_votes_gathered(table) if {"number", "voter", "votes"} <= table.facts.keys() else table


def _together(tables: list[ProposalTable], options: ProposalOptions) -> ProposalTable:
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


def value_under(record: dict[str, Any], keys: Sequence[str], default: Any = None) -> Any:
    by_key = {folded(key): value for key, value in record.items()}
    return next((by_key[key] for key in keys if key in by_key), default)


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


def read_data(content: bytes, path: Path) -> Any:
    text, suffix = decode(content, path), path.suffix.lower()
    if suffix != ".jsonl":
        return json_document(text, path) if suffix == ".json" else yaml_document(text, path, guarded=False)
    problems: list[Problem] = []
    values = [value for _, value in json_items(text, path, problems)]
    if problems:
        raise BadInput(*problems)
    return values


def _likelihood(facts: dict[str, int]) -> int:
    return len(facts) + len(_TELLING & facts.keys()) if len(facts) > 1 else 0


def _lists(value: Any) -> Iterator[list[dict[str, Any]]]:
    """Every list of records at any depth. Records that are keyed by their numbers count as a list."""
    if isinstance(value, list) and (records := [each for each in value if isinstance(each, dict)]):
        yield records
    elif isinstance(value, dict):
        if value and all(isinstance(each, dict) for each in value.values()):
            yield [
                record | {"#": key} if any(map(str.isdigit, key)) else record for key, record in value.items()
            ]
        for each in value.values():
            yield from _lists(each)


def _from_data(records: list[dict[str, Any]], path: Path, options: ProposalOptions) -> ProposalTable:
    paths = [name for name in vars(options.columns).values() if isinstance(name, str) and "." in name]
    records = [record | dict(_nested(record, paths)) for record in records]
    headings = list(dict.fromkeys(key for record in records for key in record))
    rows = [
        ProposalRow(f"entry {count}", [record.get(key) for key in headings])
        for count, record in enumerate(records, 1)
    ]
    return ProposalTable(path, headings, facts_under(headings, options.columns), rows, is_sheet=False)


def _nested(record: dict[str, Any], paths: list[str]) -> Iterator[tuple[str, Any]]:
    """The values that `columns` names by a path, such as "result.date"."""
    for path in paths:
        value: Any = record
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            yield path, value


def _from_markdown(text: str, path: Path, options: ProposalOptions) -> Iterator[ProposalTable]:
    for table in pipe_tables(marked_lines(text.replace("\r\n", "\n"), ".md")):
        header = table.header
        facts = facts_under(header, options.columns)
        rows = [
            ProposalRow(f"line {index + 1}", list(_shown(cells + [""] * (len(header) - len(cells)), facts)))
            for index, cells in table.rows.items()
            if any(cells)
        ]
        ragged = next((row.place for row in rows if any(row.cells[len(header) :])), None)
        yield ProposalTable(path, header, facts, rows, True, ragged=ragged)


def _shown(cells: list[str], facts: dict[str, int]) -> Iterator[str]:
    """Without markup, except that a text keeps its own and a link gives its address."""
    for column, cell in enumerate(cells):
        if column == facts.get("url") and (link := re.search(r"\]\((\S+)\)", cell)):
            yield link[1]
        else:
            lines = re.split(r"(?i) *<br ?/?> *", cell)
            yield "\n".join(lines if column == facts.get("text") else map(without_markup, lines))


def _from_grid(grid: list[list[str]], path: Path, options: ProposalOptions, sheet: str = "") -> ProposalTable:
    """The header is the first row with several headings, since a title or notes may stand above it."""
    lengths = list(map(len, grid)) or [0]
    grid = [[cell.strip() for cell in row] + [""] * (max(lengths) - len(row)) for row in grid] or [[]]
    line = "row"
    if _is_turned(grid[0]):
        grid, line = [list(column) for column in zip(*grid, strict=True)], "column"
        grid[0][0], lengths = "Number", list(map(len, grid))
    likelihoods = [_likelihood(facts_under(row, options.columns)) for row in grid[:_LATEST_HEADER]]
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


def _splittings(text: str, path: Path) -> Iterator[list[list[str]]]:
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


def _sheets(content: bytes, path: Path, options: ProposalOptions) -> Iterator[tuple[str, list[list[str]]]]:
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
