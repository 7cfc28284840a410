"""The tables in a Markdown page."""

from collections.abc import Iterator
from pathlib import Path

from statutebook.documents.lines import Line, lines_of, tables_in
from statutebook.documents.markdown import markdown_document
from statutebook.documents.model import Unreadable
from statutebook.documents.writing import markdown_of
from statutebook.importers.proposals.settings import ProposalOptions
from statutebook.importers.proposals.tables import ProposalRow, ProposalTable
from statutebook.importers.proposals.vocabulary import facts_under
from statutebook.problems import BadInput, Problem
from statutebook.rulebooks.captions import title_of


def tables_in_markdown(text: str, path: Path, options: ProposalOptions) -> Iterator[ProposalTable]:
    try:
        lines = lines_of(markdown_document(text.replace("\r\n", "\n")).blocks)
    except Unreadable as fault:
        raise BadInput(Problem(str(path), None, f"this {fault}", "mend that")) from None
    numbers: dict[str, list[int]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        numbers.setdefault(line.strip(), []).append(number)
    for _, table in tables_in(lines):
        has_header = table[0].kind == "header row"
        header = _cells(table[0], {}) if has_header else []
        while header and not header[-1]:
            header.pop()
        facts = facts_under(header, options.columns)
        rows = []
        for count, row in enumerate(table[has_header:], 1):
            found = numbers.get((row.text.typed or "").strip())
            if any(cells := _cells(row, facts)):
                rows.append(ProposalRow(f"line {found.pop(0)}" if found else f"row {count}", cells))
        ragged = next((row.place for row in rows if any(row.cells[len(header) :])), None)
        yield ProposalTable(path, header, facts, rows, True, ragged=ragged)


def _cells(row: Line, facts: dict[str, int]) -> list[str]:
    """The words that each shows, except that a text keeps its markup and a link gives its address."""
    cells = []
    for column, cell in enumerate(row.cells):
        links = [span.link for line in cell for span in line.text.spans if span.link]
        if column == facts.get("url") and links:
            cells.append(links[0])
        elif column == facts.get("text"):
            cells.append(markdown_of(cell))
        else:
            cells.append("\n".join(title_of(line.text) or line.shown for line in cell))
    return cells
