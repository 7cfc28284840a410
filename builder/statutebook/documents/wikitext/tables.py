"""Tables in wiki markup, as HTML."""

import re
from dataclasses import dataclass

from statutebook.documents.wikitext.sanitising import opening_tag

_OPENING = re.compile(r"(:*)\s*\{\|(.*)")


@dataclass(slots=True)
class _Table:
    indent: int
    row_attributes: str = ""
    is_in_row: bool = False
    cell: str = ""
    """The name of the cell that is open."""

    def close_cell(self) -> str:
        name, self.cell = self.cell, ""
        return name and f"</{name}>"

    def close_row(self) -> str:
        was_in_row, self.is_in_row = self.is_in_row, False
        return self.close_cell() + "</tr>" * was_in_row

    def cells(self, name: str, line: str) -> str:
        pieces = []
        for cell in (line.replace("!!", "||") if name == "th" else line).split("||"):
            if self.cell:
                pieces.append(f"{self.close_cell()}\n")
            if name != "caption" and not self.is_in_row:
                pieces.append(f"{opening_tag('tr', self.row_attributes)}\n")
                self.is_in_row = True
            attributes, bar, text = cell.partition("|")
            if not bar or "[[" in attributes:
                attributes, text = "", cell
            pieces.append(opening_tag(name, attributes) + text.strip(" \t"))
            self.cell = name
        return "".join(pieces)


def with_tables(text: str) -> str:
    """A table that the text does not close is left open."""
    if "{|" not in text:
        return text
    tables: list[_Table] = []
    return "\n".join([_line(line, tables) for line in text.split("\n")])


def _line(typed: str, tables: list[_Table]) -> str:
    line = typed.strip(" \t")
    if opening := _OPENING.match(line):
        tables.append(_Table(len(opening[1])))
        return "<dl><dd>" * len(opening[1]) + opening_tag("table", opening[2])
    if not tables or not line.startswith(("|", "!")):
        return typed
    table = tables[-1]
    if line.startswith("|}"):
        return f"{tables.pop().close_row()}</table>{line[2:]}" + "</dd></dl>" * table.indent
    if line.startswith("|-"):
        table.row_attributes = line[1:].lstrip("-")
        return table.close_row()
    if line.startswith("|+"):
        return table.cells("caption", line[2:])
    return table.cells("th" if line[0] == "!" else "td", line[1:])
