"""The tables in a Markdown page."""

import re
from collections.abc import Iterator
from pathlib import Path

from statutebook.importers.proposals.settings import ProposalOptions
from statutebook.importers.proposals.tables import ProposalRow, ProposalTable
from statutebook.importers.proposals.vocabulary import facts_under
from statutebook.rulebooks.captions import without_markup
from statutebook.rulebooks.formats.lines import marked_lines
from statutebook.rulebooks.formats.tables import pipe_tables


def tables_in_markdown(text: str, path: Path, options: ProposalOptions) -> Iterator[ProposalTable]:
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
