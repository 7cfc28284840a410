"""Our cells, in order, are those that LibreOffice shows.

The accepted differences:
- Spaces are not compared, since formats pad with them.
- A date in the format of the reader's own country is YYYY-MM-DD, so no such format is generated.
- A row or a column of no size is hidden, as in Excel. LibreOffice may give it the default size, so that is
  tested in test_workbooks.py.
- The export draws no line through a part of a cell, so that is compared with what was generated.
- LibreOffice shows a bare error that it has saved in an XLS file as #N/A, so errors count as alike.
- A merged cell that begins in a hidden row is on the screen, but not in the export, so none is generated.
"""

import datetime
import random
import re

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

from statutebook.importers.proposals.workbooks.opening import workbook_grids
from tests.importers.proposals.workbooks import ShownCells, converted, partly_struck, workbook_of

NUMBER_FORMATS = [
    *(
        "General",
        "0",
        "0.00",
        "000",
        "#,##0",
        "#,##0.00",
        "0.0#",
        "#.##",
        "0%",
        "0.0%",
        "0.00E+00",
        "##0.0E+0",
        "@",
    ),
    *(
        '"P-"000',
        r"\#0",
        '0" votes"',
        "00-00",
        "+0;-0;0",
        '"Yes";"No";"Abstain"',
        "0;-0;;@",
        ";;;",
        "0;;",
        "#,##0,",
    ),
    *(
        "[Red]0.0;[Blue](0.0)",
        '[>100]"many";[<0]"none";0',
        "[$€-407]#,##0.00",
        "# ?/?",
        "?/4",
        'General" pts"',
    ),
    r'_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_)',
]
NUMBERS = [0, 1, -1, 7, 24.1, 0.5, 2.675, -3.25, 301, 1234.5, 1234567, 0.001]
DATE_FORMATS = [
    *(
        "yyyy-mm-dd",
        "dd/mm/yy",
        "d-mmm",
        "mmm-yy",
        "dddd, d mmmm yyyy",
        "ddd d.m.",
        "yy.mm",
        '"Q"yyyy',
        ";;;",
    ),
    *("hh:mm", "h:mm:ss AM/PM", "yyyy-mm-dd hh:mm", "[h]:mm", "mm:ss", "[$-409]mmmm d"),
]


def every_format():
    book = workbook_of(*([*NUMBERS, "word"] for _ in NUMBER_FORMATS))
    for _ in DATE_FORMATS:
        book.active.append([datetime.datetime(2024, 3, 1), datetime.datetime(2019, 12, 25, 14, 5, 9)])
    for row, code in zip(book.active, NUMBER_FORMATS + DATE_FORMATS, strict=True):
        for cell in row:
            cell.number_format = code
    return book


def random_workbook(seed):
    chance, book = random.Random(seed), openpyxl.Workbook()
    if seed % 2:
        book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
    for count in range(4):
        sheet = book.create_sheet() if count else book.active
        sheet.sheet_state = chance.choice(["visible", "hidden", "veryHidden"]) if count else "visible"
        for index in range(60):
            word = f"w{count}x{index}"
            cell = sheet.cell(chance.randint(1, 14), chance.randint(1, 8))
            rich = partly_struck("é ", word, " kept")
            cell.value = chance.choice(
                [word, "same", f"{word}\n& <more>", index, rich, datetime.date(2024, 1, 31)]
            )
            cell.font = Font(strike=cell.value is not rich and chance.random() < 0.1)
            if chance.random() < 0.1:
                cell.number_format = ";;;"
            if chance.random() < 0.1:
                cell.comment = Comment("SECRET", "Clerk")
        sheet.merge_cells(chance.choice(["A1:A3", "A1:B2", "B2:C2"]))
        sheet.row_dimensions[chance.randint(4, 8)].hidden = True
        sheet.row_dimensions.group(10, chance.randint(10, 13), hidden=True)
        sheet.column_dimensions.group(*sorted(chance.choices("DEFG", k=2)), hidden=True)
    return book


@pytest.fixture(scope="module")
def shown(shared, tmp_path_factory):
    """Each workbook in each format, with the page that LibreOffice makes of it."""
    folder = tmp_path_factory.mktemp("workbooks")
    for name, book in {
        "formats": every_format(),
        **{f"seed{n}": random_workbook(n) for n in range(4)},
    }.items():
        book.save(folder / f"{name}.xlsx")
    for case in shared.glob("cases/documents/*/votes.xlsx"):
        # LibreOffice would export a million rows.
        if case.parent.name != "xlsx-far-cell":
            (folder / f"{case.parent.name}.xlsx").write_bytes(case.read_bytes())
    originals = sorted(folder.glob("*.xlsx"))
    paths = [*originals, *converted(originals, "ods", folder), *converted(originals, "xls", folder)]
    paths = [path.rename(path.with_stem(f"{path.stem}-{path.suffix[1:]}")) for path in paths]
    paths.append(shared / "cases/documents/sheet-hidden/votes.ods")
    return dict(zip(paths, converted(paths, "html", folder), strict=True))


def without_spaces(cells):
    return [
        tuple(re.sub(r"\s|(?<=^#)(?:REF!|N/A)", "", text) for text in cell)
        for cell in cells
        if cell[0].strip()
    ]


@pytest.mark.parametrize("ending", [".xlsx", ".ods", ".xls"])
def test_our_cells_are_those_shown(shown, ending):
    paths = [path for path in shown if path.suffix == ending]
    assert len(paths) > 10
    for path in paths:
        grids, _ = workbook_grids(path.read_bytes(), path)
        cells = {id(cell): cell for grid in grids.values() for row in grid.values() for cell in row}
        ours = [(cell, "".join(span.text for span in cell.spans if span.style)) for cell in cells.values()]
        theirs = [
            (text, text.split()[1] if "kept" in text else struck)
            for text, struck in ShownCells(shown[path]).cells
        ]
        assert without_spaces(ours) == without_spaces(theirs), path.name
