"""Telling a workbook's format, and giving what its sheets display."""

import io
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from statutebook.documents.model import Hidden, Unreadable
from statutebook.importers.proposals.workbooks.ods import ods_sheets
from statutebook.importers.proposals.workbooks.parts import WorkbookParts
from statutebook.importers.proposals.workbooks.sheet import Grid, Sheet, displayed
from statutebook.importers.proposals.workbooks.xls import xls_sheets
from statutebook.importers.proposals.workbooks.xlsx import xlsx_sheets
from statutebook.problems import BadInput, Problem, quoted, suggest


def workbook_grids(
    content: bytes, path: Path, only: str | None = None
) -> tuple[dict[str, Grid], list[Hidden]]:
    """Gives each visible sheet by name, or `only` that one, and the size of what is hidden."""
    grids: dict[str, Grid] = {}
    hidden, names = [], []
    try:
        for sheet in _sheets(content, path):
            if sheet.is_hidden or only in (None, sheet.name):
                grid, unseen = displayed(sheet)
                hidden += unseen
                grids |= {sheet.name: grid} if grid else {}
            names += [] if sheet.is_hidden else [sheet.name]
    except Unreadable as error:
        mend = "save the sheet of proposals by itself"
        raise BadInput(Problem(str(path), None, f"the workbook {error}", mend)) from None
    if only and only not in names:
        mend = suggest(only, names, f"set 'sheet' to one of: {', '.join(names)}")
        raise BadInput(Problem(str(path), None, f"there is no visible sheet {quoted(only)}", mend))
    return grids, hidden


def _sheets(content: bytes, path: Path) -> Iterator[Sheet]:
    """The content tells the format, since a file's ending is often wrong."""
    try:
        if content.startswith(b"PK"):
            parts = WorkbookParts(ZipFile(io.BytesIO(content)))
            yield from ods_sheets(parts) if "content.xml" in parts else xlsx_sheets(parts)
        else:
            yield from xls_sheets(content)
    except Unreadable:
        raise
    # Damage can raise anything in zipfile or xlrd, and their messages may quote what is hidden.
    except Exception:
        what = "this is not a workbook that can be read: it may be damaged, or locked with a password"
        raise BadInput(Problem(str(path), None, what, "save it again, or as CSV")) from None
