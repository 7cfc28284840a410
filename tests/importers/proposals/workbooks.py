"""Making workbooks, and asking LibreOffice to convert or to show them."""

import io
import shutil
import subprocess
import zipfile
from html.parser import HTMLParser

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont


def workbook_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def partly_struck(*pieces):
    """Every second piece is struck through."""
    return CellRichText(
        [TextBlock(InlineFont(strike=bool(index % 2)), piece) for index, piece in enumerate(pieces) if piece]
    )


def open_document(tables, styles=""):
    names = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text", "style")
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


def converted(paths, ending, folder):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", ending, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True)
    return [folder / f"{path.stem}.{ending}" for path in paths]


class ShownCells(HTMLParser):
    """The filled cells of LibreOffice's HTML export in order, each as its text and the part that is struck."""

    def __init__(self, path):
        super().__init__()
        self.cells, self.open = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        if tag == "td":
            self.cells.append(["", ""])
        if tag == "br":
            self.handle_data(" ")
        elif tag in ("td", "s", "comment"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        if self.open[-1:] == [tag]:
            self.open.pop()

    def handle_data(self, text):
        if "td" in self.open and "comment" not in self.open:
            self.cells[-1][0] += text
            self.cells[-1][1] += text * ("s" in self.open)
