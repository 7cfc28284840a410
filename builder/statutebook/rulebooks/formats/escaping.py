"""Keeping a document's text as text when it becomes Markdown."""

import re

_MARKUP = re.compile(r"[*`\\]|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!])|&(?=#?\w+;)|\](?=[(\[])|~(?=~)")
_OPENS_A_BLOCK = re.compile(r"\A(\s*)(?=#+ |>)")


def escaped(text: str) -> str:
    """A number at its start stays as it is, since it may be that of a rule."""
    return _OPENS_A_BLOCK.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", text))


def table_text(rows: list[list[str]]) -> str:
    """The first row is the header."""
    width = max(map(len, rows))
    cells = [
        [" ".join(cell.split()).replace("|", r"\|") for cell in row] + [""] * (width - len(row))
        for row in rows
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in [cells[0], ["---"] * width, *cells[1:]])
