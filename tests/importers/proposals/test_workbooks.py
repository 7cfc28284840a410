import contextlib
import datetime
import io
import random
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

from statutebook.importers.proposals.workbooks.opening import workbook_grids
from statutebook.problems import BadInput
from tests.importers.proposals.floors import floor
from tests.importers.proposals.workbooks import converted, open_document, partly_struck, saved, workbook_of
from tests.support import record_of

ENDINGS = ["xlsx", "ods", "xls"]
HEADINGS = ["Number", "Title", "Result"]


def texts(content):
    grids, _ = workbook_grids(content, Path("votes"))
    return [row for grid in grids.values() for row in grid.values()]


def with_everything_hidden():
    book = workbook_of(
        [*HEADINGS, "Text", "Proposer", "Ann", "Bob"],
        [1, "Hats", "Passed", "SECRET", "SECRET", "yes", "no"],
        [2, "SECRET", "Passed"],
        [3, "SECRET", "Passed"],
        [4, "SECRET", "Failed", None, None, "no", -1],
    )
    sheet = book.active
    sheet.column_dimensions["D"].hidden = sheet.row_dimensions[3].hidden = True
    sheet.column_dimensions["E"].width = 0.05
    sheet.row_dimensions.group(4, hidden=True)
    sheet["B5"].number_format = sheet["G5"].number_format = ";;;"
    sheet["B2"].comment = Comment("SECRET remark", "SECRET")
    for state in ("hidden", "veryHidden"):
        other = book.create_sheet(f"SECRET {state}")
        other.sheet_state = state
        other["A1"] = "SECRET"
    return book


def with_merges_and_strikes():
    book = workbook_of(
        ["Minutes"],
        ["Date", *HEADINGS, "Text", "For", "Votes"],
        [None] * 6 + ["Ann", "Bob"],
        [datetime.date(2020, 1, 5), 1, partly_struck("", "Caps", " Hats"), "Passed", None, None, "yes"],
        [None, 2, "Boats", "Failed", partly_struck("Pay ", "10", "15."), partly_struck("Cy", ", Dee"), "no"],
        ["The meeting paused."],
        [None, 3, "Cups", "Withdrawn"],
    )
    sheet = book.active
    for cells in (
        "A1:H1",
        *(f"{letter}2:{letter}3" for letter in "ABCDEF"),
        "G2:H2",
        "A4:A5",
        "G4:H4",
        "A6:H6",
    ):
        sheet.merge_cells(cells)
    sheet["A4"].number_format = "d-mmm"
    sheet["H5"] = partly_struck("", "no", " yes")
    for cell in sheet[7]:
        cell.font = Font(strike=True)
    return book


def with_lost_values():
    book = workbook_of(
        [*HEADINGS, "Votes"], [1, "=1/0", "Passed"], [2, "Hats", "Passed", datetime.time(4, 2)]
    )
    book.active.append([3, "Boats", "Passed", datetime.date(2024, 4, 2)])
    return book


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """Each workbook as LibreOffice saves it, by the name of its file."""
    folder = tmp_path_factory.mktemp("made")
    for make in (with_everything_hidden, with_merges_and_strikes, with_lost_values):
        make().save(folder / f"{make.__name__}.xlsx")
    originals = sorted(folder.iterdir())
    return {path.name: path for ending in ENDINGS for path in converted(originals, ending, folder / "saved")}


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_is_hidden_is_counted_and_never_quoted(game, made, ending):
    result = game.run("--proposals", made[f"with_everything_hidden.{ending}"])
    assert "SECRET" not in result.output + game.log
    assert floor(record_of(game.game)) == [
        ("1", None, "carried", {"Ann": "aye", "Bob": "nay"}),
        ("4", None, "defeated", {"Ann": "nay"}),
    ]
    for count in (
        "columns: 2 (4 words)",
        "rows: 2 (6 words)",
        "cells: 2 (2 words)",
        "sheets: 2",
        "comments: 1",
    ):
        assert count in result.output


def test_a_hidden_sheet_cannot_be_chosen_and_is_not_suggested(game, kept):
    game.configure("import:\n  sheet: secret Hidden\n")
    refusal = game.refusal(*kept(saved(with_everything_hidden()), "a.xlsx"))
    assert "there is no visible sheet" in refusal and "SECRET" not in refusal


@pytest.mark.parametrize("ending", ENDINGS)
def test_merged_and_struck_cells(game, made, ending):
    result = game.run("--proposals", made[f"with_merges_and_strikes.{ending}"])
    record = record_of(game.game)
    assert floor(record) == [
        ("1", None, "carried", {"Ann": "aye", "Bob": "aye"}),
        ("2", None, "defeated", {"Ann": "nay", "Bob": "aye", "Cy": "aye"}),
        ("3", None, "withdrawn", {}),
    ]
    assert {each.event.title: (each.event.date, each.event.text) for each in record.motions} == {
        "Hats": (datetime.date(2020, 1, 5), None),
        "Boats": (datetime.date(2020, 1, 5), "Pay ~~10~~ 15."),
        "Cups": (None, None),
    }
    assert "row 5 (cell H5)" in result.output.partition("Struck through")[2]


def test_a_struck_proposal_that_has_not_fallen_gets_a_question(game, kept):
    book = workbook_of(HEADINGS, [1, "Hats", "Passed"])
    book.active["B2"].font = Font(strike=True)
    assert "row 2: the proposal is struck through" in game.refusal(*kept(saved(book), "a.xlsx"))


@pytest.mark.parametrize("ending", ENDINGS)
def test_cells_that_have_lost_their_meaning_are_named(game, made, ending):
    refusal = game.refusal("--proposals", made[f"with_lost_values.{ending}"])
    assert "(cell B2): the cell holds the error '#DIV/0!'" in refusal
    assert "(cell D3): the cell holds the time" in refusal
    assert "(cell D4): the cell holds the date" in refusal


def test_a_formula_with_no_saved_result_matters_only_where_it_is_read(game, kept):
    book = workbook_of([*HEADINGS, "Share"], [1, "Hats", "Passed", "=1/2"], [None, None, None, "=1/2"])
    assert floor(game.record(*kept(saved(book), "a.xlsx"))) == [("1", None, "carried", {})]
    book.active["C2"] = "=SECRET!A1"
    refusal = game.refusal(*kept(saved(book), "a.xlsx"))
    assert "(cell C2): the cell holds a formula whose result was not saved" in refusal
    assert "SECRET" not in refusal
    row = '<table:table-row><table:table-cell table:formula="of:=1"/></table:table-row>'
    assert texts(open_document(f"<table:table>{row}</table:table>"))[0][0].kind == "unsaved"


def test_a_formatted_count_is_still_a_count(game, kept):
    book = workbook_of(["Number", "Result", "For", "Against"], [1, "Passed", 1200, 3])
    book.active["C2"].number_format, book.active["D2"].number_format = "#,##0.00", '0 "votes"'
    tally = game.record(*kept(saved(book), "a.xlsx")).motions[0].division.tally
    assert (tally.ayes, tally.nays) == (1200, 3)


def test_rows_of_no_height_and_merges_that_begin_in_them():
    book = workbook_of(["merged", "SECRET"], [None, "seen"])
    book.active.merge_cells("A1:A2")
    book.active.row_dimensions[1].height = 0.1
    assert texts(saved(book)) == [["merged", "seen"]]


def ods_row(cells, attributes=""):
    return f"<table:table-row {attributes}>{cells}</table:table-row>"


def ods_cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def test_repeats_filters_and_groups_in_an_open_document():
    secret, far = ods_cell("SECRET"), '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = [
        ods_row(ods_cell("a", 'table:number-columns-repeated="2"'), 'table:number-rows-repeated="2"'),
        ods_row(secret, 'table:visibility="filter"'),
        ods_row(secret, 'table:style-name="flat"'),
        f'<table:table-row-group table:display="false">{ods_row(secret)}</table:table-row-group>',
        ods_row(secret.replace("<table:table-cell", '<table:table-cell table:style-name="locked"')),
        ods_row(far, 'table:number-rows-repeated="1000000"'),
        ods_row(far + '<table:table-cell office:value-type="float" office:value="7.0"/>'),
    ]
    styles = (
        '<style:style style:name="flat" style:family="table-row"><style:table-row-properties style:row-height="0cm"/></style:style>'
        '<style:style style:name="locked" style:family="table-cell"><style:table-cell-properties style:cell-protect="hidden-and-protected"/></style:style>'
    )
    content = open_document(f'<table:table table:protected="true">{"".join(rows)}</table:table>', styles)
    assert texts(content) == [["a", "a", ""], ["a", "a", ""], ["", "", "7"]]
    vast = ods_row(
        ods_cell("a", 'table:number-columns-repeated="16000"'), 'table:number-rows-repeated="1000000"'
    )
    with pytest.raises(BadInput, match="fills over 4,000,000 cells"):
        texts(open_document(f"<table:table>{vast}</table:table>"))


def test_far_cells_and_vast_merges_cost_nothing():
    book = workbook_of(["near", "merged"])
    book.active["A1048576"] = "far"
    book.active.merged_cells.ranges.add(type(book.active.merged_cells)("B1:XFD1048576").ranges.pop())
    content = saved(book)
    texts(saved(workbook_of([1])))
    tracemalloc.start()
    try:
        assert texts(content) == [["near", "merged"], ["far", "merged"]]
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_damaged_workbook_is_named(game, kept, made, ending):
    content, chance = made[f"with_merges_and_strikes.{ending}"].read_bytes(), random.Random(1)
    name = f"cut.{ending}"
    assert f"{name}: this is not a workbook" in game.refusal(*kept(content[: len(content) // 3], name))
    for _ in range(40):
        with contextlib.suppress(BadInput):
            texts(damaged(content, chance))


def damaged(content, chance):
    """Within a zip file one digit is changed, since any other damage only fails its checksum."""
    if not content.startswith(b"PK"):
        at = chance.randrange(len(content))
        return content[:at] + chance.randbytes(2) + content[at + 2 :]
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for name in old.namelist():
            part = old.read(name)
            if name.endswith(("sheet1.xml", "content.xml")):
                at = chance.choice([at for at, byte in enumerate(part) if byte in b"0123456789"])
                part = part[:at] + chance.choice([b"", b"-1", b"x", b"99999999999"]) + part[at + 1 :]
            new.writestr(name, part)
    return result.getvalue()
