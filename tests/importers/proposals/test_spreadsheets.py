import datetime
import io
import re

import openpyxl
import pytest
from odf import opendocument, table, text

from tests.importers.proposals.floors import floor, motion_of

COLUMNS = """\
Number,Title,Proposer,Date,Result,Ann,Bob,Cy
301,Hats,Ann,2020-01-02,Passed,yes,yes,no
303,No hats,Cy,2020-01-14,Failed,no,abstain,yes
304,Boats,Bob,2020-01-19,,yes,,
"""
FLOOR = [
    ("301", "Ann", "carried", {"Ann": "aye", "Bob": "aye", "Cy": "nay"}),
    ("303", "Cy", "defeated", {"Ann": "nay", "Bob": "abstain", "Cy": "aye"}),
    ("304", "Bob", "undecided", {"Ann": "aye"}),
]
DATES = [datetime.date(2020, 1, day) for day in (2, 14, 19)]
GRID = [line.split(",") for line in COLUMNS.splitlines()]
SHEETS = {
    "columns": COLUMNS,
    "semicolons": "\ufeffsep=;\r\n" + COLUMNS.replace(",", ";").replace("\n", "\r\n"),
    "tabs": COLUMNS.replace(",", "\t"),
    "title and totals": "Our proposals\n\n" + COLUMNS + ",,,\nTotal,,,,,2,1,1\n",
    "signs": COLUMNS.replace("yes", "+1").replace(",no", ",−1").replace("abstain", "0"),
    "month first": re.sub(r"2020-01-(\d+)", r"1/\1/20", COLUMNS),
    "formats": COLUMNS.replace("301", "3.01E+02").replace("303", "３０３.00").replace("2020-01-14", "43844"),
    "two rows of headings": COLUMNS.replace("Ann,Bob,Cy", "Votes,,\n,,,,,Ann,Bob,Cy"),
    "worded voters": COLUMNS.replace("Ann,Bob,Cy", "Ann's vote,Vote: Bob,Vote [Cy]"),
    "lists": """\
No.,Proposal,Proposed by,Submitted,Passed?,Yes,No,Abstain
#301,Hats,Ann,2 Jan 2020,Y,ANN and Bob,Cy,-
#303,No hats,Cy,14 Jan 2020,N,1 (Cy),Ann,Bob
#304,Boats,Bob,19 Jan 2020,,Ann,nobody,
""",
    "one cell": """\
Proposal,Name,Author,Date,Status,Votes
301,Hats,Ann,2020-01-02,Adopted (2-1),"Ann: for, Bob: for, Cy: against"
303,No hats,Cy,2020-01-14,Rejected,Ann (no); Bob (present); Cy (yes)
304,Boats,Bob,2020-01-19,Open,Ann 👍🏽
""",
    "minutes": """\
Motion #,Resolution,Moved,Meeting date,Decision,Votes
301,Hats,Ann,2020-01-02,✅ Carried as amended,"For: Ann Bob; Against: Cy (by proxy)"
303,No hats,Cy,2020-01-14,Not agreed,"Ayes: Cy. Noes: Ann. Abstained: Bob."
304,Boats,Bob,2020-01-19,Deferred,For: Ann
""",
    "a row for each vote": """\
Proposal,Title,Author,Date,Result,Voter,Vote
301,Hats,Ann,2020-01-02,Passed,Ann,no
,,,,,Bob,yes
303,No hats,Cy,2020-01-14,Failed,Ann,no
301,,,,,Cy,no
301,,,,,Ann,yes
303,,,,,Bob,abstain
303,,,,,Cy,yes
304,Boats,Bob,2020-01-19,,Ann,yes
""",
    "a column for each proposal": "\n".join(map(",".join, zip(*GRID, strict=True))).replace(
        "Number", "Player"
    ),
    "a row of dashes": COLUMNS + ",-,-,,,,,\n",
    "rows made ready": COLUMNS + "305,,,,,0,0,0\n306,,,,,,,\n",
}


@pytest.mark.parametrize("layout", SHEETS)
def test_the_usual_layouts_need_no_settings(game, kept, layout):
    record = game.record(*kept(SHEETS[layout]))
    assert floor(record) == FLOOR
    assert [(motion.event.title, motion.event.date) for motion in record.motions] == list(
        zip(("Hats", "No hats", "Boats"), DATES, strict=True)
    )


def test_tables_in_markdown(game, kept):
    head, *rows = (f"| {' | '.join(row)} |\n" for row in GRID)
    head += "|---" * len(GRID[0]) + "|\n"
    page = f"# January\n\n{head}{rows[0]}\n# Later\n\n{head}{rows[1]}{rows[2]}".replace(
        "Passed", "**Passed**"
    )
    assert floor(game.record(*kept(page, "proposals.md"))) == FLOOR


def test_a_text_and_a_link_in_markdown(game, kept):
    page = "No|Text|Link\n-|-|-\n1|2 * 3<br>hats|[here](https://example.org/1)\n"
    event = game.record(*kept(page, "a.md")).motions[0].event
    assert (event.text, event.url) == ("2 * 3\nhats", "https://example.org/1")
    assert "line 3: there are more cells" in game.refusal(*kept(page.replace("*", "|"), "a.md"))


@pytest.mark.parametrize(
    ("result", "votes", "counts"),
    [
        ("Passed 5-2", "", (5, 2, None)),
        ("Failed 5-2", "", (None, None, None)),
        ("Passed 1-3-2020", "", (None, None, None)),
        ("Passed unanimously", "Voice vote", (None, None, None)),
        ("Failed", "4 for and 9 against", (4, 9, None)),
        ("Passed", "3-1 (2 abstentions)", (3, 1, 2)),
    ],
)
def test_counts_as_minutes_give_them(game, kept, result, votes, counts):
    record = game.record(*kept(f"Number,Result,Votes\n7,{result},{votes}\n"))
    event = record.motions[0].placed_events[-1].event
    assert (event.ayes, event.nays, event.abstentions) == counts


def test_several_authors_and_seconders(game, kept):
    record = game.record(*kept('No,By,Seconded\n1,Ann & Bob,Cy\n2,"Lee, Ann",yes\n'))
    assert [(each.by, each.event.coauthors, each.event.seconders) for each in record.motions] == [
        ("Ann", ("Bob",), ("Cy",)),
        ("Lee, Ann", (), ()),
    ]


def test_a_workbook_with_real_numbers_and_dates_and_other_sheets(game, kept):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Number", "Title", "Text"])
    workbook.active.append([101, "A rule", "Not a proposal."])
    sheet = workbook.create_sheet("Votes")
    sheet.append(GRID[0])
    for row, date in zip(GRID[1:], DATES, strict=True):
        sheet.append([int(row[0]), *row[1:3], date, *row[4:]])
    workbook.save(content := io.BytesIO())
    record = game.record(*kept(content.getvalue(), "nomic.xlsx"))
    assert (floor(record), [motion.event.date for motion in record.motions]) == (FLOOR, DATES)


def test_a_sheet_for_each_year(game, kept):
    workbook = openpyxl.Workbook()
    sheets = {
        "2020": [["No", "Result", "Ann", "Bob"], [1, "Passed", True, False]],
        "2021": [["Status", "#", "Cy", "Ann"], ["Failed", 2, "no", "yes"]],
    }
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(content := io.BytesIO())
    assert floor(game.record(*kept(content.getvalue(), "nomic.xlsx"))) == [
        ("1", None, "carried", {"Ann": "aye", "Bob": "nay"}),
        ("2", None, "defeated", {"Ann": "aye", "Cy": "nay"}),
    ]


def test_an_open_document(game, kept):
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Proposals")
    for cells in GRID:
        sheet.addElement(row := table.TableRow())
        for words in cells:
            row.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=words))
    document.spreadsheet.addElement(sheet)
    document.save(content := io.BytesIO())
    assert floor(game.record(*kept(content.getvalue(), "nomic.ods"))) == FLOOR


def test_other_headings_and_words_are_mapped(game, kept):
    game.configure("""
        import:
          dates: day first
          columns: {number: Nummer, author: Indiener, outcome: Uitslag, date: Datum, ignore: [Betaald]}
          words: {aye: voor, nay: tegen, carried: [aangenomen, unaniem]}
    """)
    record = game.record(
        *kept(
            "Nummer;Indiener;Datum;Uitslag;Ann;Bob;Betaald\n301;Ann;02-01-2020;Aangenomen;voor;tegen (duur);yes\n"
        )
    )
    assert floor(record) == [("301", "Ann", "carried", {"Ann": "aye", "Bob": "nay"})]
    assert (record.motions[0].event.date, record.motions[0].votes[1].reason) == (DATES[0], "duur")


def test_counts_are_a_tally_and_no_voters(game, kept):
    record = game.record(*kept("Number,Result,For,Against,Points,Applied,Paid?\n301,Passed,4,1,1,yes,yes\n"))
    tally = record.motions[0].division.tally
    assert (tally.ayes, tally.nays, record.motions[0].votes, record.players) == (4, 1, [], {})
    assert "ballots" in record.unrecorded


def test_a_deleted_proposal_and_unread_columns_are_not_published(game, kept):
    result = game.run(*kept("Number,Title,Text,Status,Notes\n7,SECRET,SECRET,deleted,SECRET\n"))
    assert "Notes" in result.output and "SECRET" not in game.log
    assert motion_of(game.record(), "7").outcome == "deleted"


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (COLUMNS.replace("abstain", "maybe"), "row 3: 'maybe' is not a vote"),
        (COLUMNS.replace("yes", "1").replace(",no", ",0"), "row 2: '0' is not a vote that has one meaning"),
        (COLUMNS.replace("Failed", "Passed to Ann"), "row 3: 'Passed to Ann' is not a known outcome"),
        (COLUMNS.replace("304", "#301"), "row 4: proposal '301' is also in row 2"),
        ("Number,Date\n1,01/02/2020\n", "row 2 (cell B2): '01/02/2020' could be day first or month first"),
        (COLUMNS.replace("Boats", "#REF!"), "row 4 (cell B4): the cell holds the error '#REF!'"),
        ("Number,Date\n1,soon\n", "row 2 (cell B2): 'soon' is not a date"),
        ("Number,For,Against\n1,Ann,Ann\n", "row 2: 'Ann' votes both aye and nay"),
        ('Number,Title,Result\n1,"Hats,Passed\n2,Boats,Failed\n', "row 2: a quote is not closed"),
        ("Number,For,Against\n1,Ann,Bob,Cy\n", "row 2: there are more cells than headings"),
        ("Number,For,Against\n1,Everyone else,Bob\n", "row 2: 'Everyone else' does not say who voted"),
        ("Number,Author\n1,3.09787E+17\n", "row 2: a spreadsheet has rounded a chat id"),
        ("Apples,Pears\n1,2\n", "no list of proposals is recognised"),
        (COLUMNS.replace("Cy", "Zoë").encode("cp1252"), "line 1: the text is not UTF-8"),
    ],
)
def test_what_is_ambiguous_is_named(game, kept, sheet, message):
    assert message in game.refusal(*kept(sheet))
    assert not (game.game / "events.yml").exists()


def test_a_mapped_column_that_is_not_there(game, kept):
    game.configure("import:\n  columns:\n    author: Propser\n")
    assert "line 3: proposals.csv has no 'Propser', did you mean 'Proposer'?" in game.refusal(*kept(COLUMNS))


@pytest.mark.parametrize(("name", "message"), [("a.xlsx", "not a workbook"), ("a.pdf", "save it as CSV")])
def test_a_file_of_another_kind(game, kept, name, message):
    assert message in game.refusal(*kept(b"%PDF", name))
