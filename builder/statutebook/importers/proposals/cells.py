"""What a cell says for the fact that stands over it: struck words, HTML, and the values behind formats."""

import re
from dataclasses import replace
from itertools import groupby
from typing import Any

from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.model import Hidden, Unreadable
from statutebook.documents.writing import markdown_of
from statutebook.importers.proposals.docket import BadCell
from statutebook.importers.proposals.tables import ProposalRow, ProposalTable
from statutebook.importers.proposals.workbooks.sheet import SheetCell
from statutebook.problems import BadInput, Problem, quoted

COUNTS = ("ayes", "nays", "abstentions")
DATES = ("date", "decided")
_ERROR = re.compile(r"#(?:(?:DIV/0|REF|VALUE|NUM|NULL|ERROR|SPILL|CALC)!|NAME\?|N/A)|Err:\d{3}")
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DAY_AND_MONTH = re.compile(
    rf"\d\d?[-. ]+{_MONTH}(?:-\d+)?|{_MONTH}-\d\d|\d{{4}}-\d\d-\d\d|\d\d?/\d\d?/\d{{4}}"
)
_HTML = re.compile(
    r"(?is)(?:<!(?:--.*?--|doctype[^<>]*)>\s*)*+"
    r"<(?:(?:p|div|ul|ol|h[1-6]|table|blockquote|pre|html|body)(?:\s[^<>]*)?>.*"
    r"|(?:span|a|b|i|u|s|strong|em|del|ins|font)(?:\s[^<>]*)?>.*</\w+>)"
)
"""A text that opens with a block's tag, or that is within inline tags from end to end."""


def with_cells_read(table: ProposalTable) -> ProposalTable:
    facts = {column: fact for fact, column in table.facts.items()}
    rows, hidden, struck = [], list(table.hidden), list[str]()
    for row in table.rows:
        is_struck_out = _is_struck_out(table, row)
        cells = []
        for column, cell in enumerate(row.cells):
            fact, text = facts.get(column), cell
            if isinstance(cell, SheetCell):
                text = _said(cell, fact, is_struck_out)
                if cell.spans and fact != "text" and not is_struck_out:
                    struck.append(row.place_of(cell))
            if fact and isinstance(text, str) and _HTML.fullmatch(text):
                try:
                    text = _from_html(text, fact, hidden)
                except Unreadable as error:
                    what = f"the HTML {error}"
                    raise BadInput(
                        Problem(str(table.path), row.place_of(cell), what, "simplify it")
                    ) from None
            cells.append(cell.reworded(text) if isinstance(cell, SheetCell) and text is not cell else text)
        rows.append(ProposalRow(row.place, cells, is_struck_out))
    return replace(table, rows=rows, hidden=hidden, struck=struck)


def require_sound(cell: Any, fact: str) -> None:
    """Refuses a cell in which a spreadsheet has lost what was meant. A CSV file keeps only the look of that."""
    kind = cell.kind if isinstance(cell, SheetCell) else "text"
    if not (isinstance(cell, str) and cell):
        return
    if kind == "unsaved":
        mend = "open the file in a spreadsheet program, and save it again"
        raise BadCell("the cell holds a formula whose result was not saved", mend)
    if kind == "error" or _ERROR.fullmatch(cell):
        raise BadCell(f"the cell holds the error {quoted(cell)}", "mend its formula")
    if fact in (*COUNTS, "votes") and (kind in ("date", "time") or _DAY_AND_MONTH.fullmatch(cell)):
        what = f"the cell holds the {'time' if kind == 'time' else 'date'} {quoted(cell)}"
        mend = "format the column as text, and type the votes again"
        raise BadCell(f"{what}, which is what a spreadsheet makes of a tally such as 4-2", mend)


def _is_struck_out(table: ProposalTable, row: ProposalRow) -> bool:
    """A line through the whole number or title is about the proposal, and takes back none of its words."""
    cells = (table.cell(row, fact) for fact in ("number", "title"))
    return "voter" not in table.facts and any(
        isinstance(cell, SheetCell) and cell.spans and not _unstruck(cell) for cell in cells
    )


def _said(cell: SheetCell, fact: str | None, is_struck_out: bool) -> str:
    if cell.spans and not is_struck_out:
        return _marked(cell) if fact == "text" else _unstruck(cell)
    is_formatted = (
        cell.kind in ("number", "date") if fact in DATES else cell.kind == "number" and fact in COUNTS
    )
    return cell.value if is_formatted and cell else cell


def _unstruck(cell: SheetCell) -> str:
    return re.sub(" +", " ", "".join(span.text for span in cell.spans if not span.style)).strip()


def _marked(cell: SheetCell) -> str:
    """The rest stays as it was typed, since people write Markdown in cells."""
    marked = ""
    for style, spans in groupby(cell.spans, lambda span: span.style):
        text = "".join(span.text for span in spans)
        # Without a space, "10" struck and then "15" would be read as 1015.
        gap = " " * bool(marked[-1:].strip() and text[:1].isalnum())
        marked += gap + (re.sub(r"\S(?:.*\S)?", r"~~\g<0>~~", text) if style else text)
    return marked.strip()


def _from_html(html: str, fact: str, hidden: list[Hidden]) -> str:
    from statutebook.documents.html import html_document

    document = html_document(str(html))
    hidden += document.hidden
    lines = lines_of(document.blocks)
    return markdown_of(lines) if fact == "text" else shown_text(lines).strip()
