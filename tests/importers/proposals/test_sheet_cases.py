"""Whole imports of the shared cases about sheets, and of others of their kinds."""

import datetime
import json
import re

import pytest

from tests.importers.proposals.floors import floor, motion_of
from tests.pages.support import GamePages
from tests.support import record_of, text_of


@pytest.fixture
def case(clone, shared):
    """Points the import at a case's copies, and gives the option that names its votes."""

    def options(name, ending="xlsx"):
        folder = shared / "cases/documents" / name
        clone.path = folder / "copies"
        return "--proposals", folder / f"votes.{ending}"

    return options


@pytest.mark.parametrize(
    ("name", "ending", "proposals", "counts"),
    [
        ("sheet-hidden", "xlsx", ["301"], ["sheets: 1", "rows: 1", "columns: 1"]),
        ("sheet-hidden", "ods", ["301"], ["sheets: 1", "comments: 1"]),
        ("sheet-hidden-wins", "xlsx", ["301", "302"], ["sheets: 1"]),
        ("xlsx-far-cell", "xlsx", ["301"], []),
    ],
)
def test_only_what_is_shown_is_read(clone, case, name, ending, proposals, counts):
    output = clone.run(*case(name, ending), kind="files").output
    assert [(each.id, each.votes) for each in record_of(clone.game).motions] == [
        (each, []) for each in proposals
    ]
    assert not any(word in output + clone.log for word in ("SECRET", "zqods", "Clerk only", "Drafts"))
    assert all(count in output for count in counts) and ("passed over" in output) == bool(counts)


def test_merged_dates(clone, case):
    record = clone.record(*case("xlsx-merged-cells"), kind="files")
    assert [str(motion_of(record, each).event.date) for each in "24"] == ["2024-03-01", "2024-07-01"]


def test_trailing_zeros(clone, case):
    record = clone.record(*case("xlsx-trailing-zero"), kind="files")
    assert [each.id for each in record.motions] == ["24.09", "24.10", "24.11"]


@pytest.mark.parametrize(
    ("name", "ending", "message"),
    [
        ("xlsx-error-cell", "xlsx", "row 2 (cell D2): the cell holds the error '#REF!'"),
        ("xlsx-tally-date", "xlsx", "row 2 (cell E2): the cell holds the date '2-Apr', which is what"),
        ("csv-year-first", "csv", "row 2 (cell C2): '24-03-01' could be day first or year first"),
    ],
)
def test_a_question_names_the_cell(clone, case, name, ending, message):
    assert message in clone.refusal(*case(name, ending), kind="files")


def test_the_question_of_dates_can_be_answered(clone, case):
    clone.configure("import:\n  dates: year first\n")
    record = clone.record(*case("csv-year-first", "csv"), kind="files")
    assert [each.event.date for each in record.motions] == [datetime.date(2024, 3, day) for day in (1, 19)]


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        ("25/12/20 03/01/21 17/02/21", "2020-12-25"),
        ("99.3.1 99.12.25", "1999-03-01"),
        ("01/02/2020 25/12/2020", "2020-02-01"),
        ("23-12-01 24-01-01 24-02-01", None),
        ("24-03-19 24-03-01 24-05-28", None),
        ("25/12/20", None),
    ],
)
def test_dates_with_short_years(game, kept, dates, first):
    options = kept("Number,Date\n" + "".join(f"{n},{date}\n" for n, date in enumerate(dates.split(), 1)))
    if first:
        assert str(motion_of(game.record(*options), "1").event.date) == first
    else:
        assert "or 'dates: year first' under 'import'" in game.refusal(*options)


def test_a_tally_that_became_a_date_before_it_was_saved_as_csv(game, kept):
    assert "(cell B2): the cell holds the date '02-Apr'" in game.refusal(*kept("Number,Votes\n1,02-Apr\n"))


def test_names_with_commas(clone, case):
    assert floor(clone.record(*case("sheet-comma-names", "csv"), kind="files")) == [
        ("1", "Oak, A", "carried", {"Oak, A": "aye", "Oak, B": "aye", "Fir": "aye", "Elm, Jr.": "nay"}),
        (
            "2",
            "Fir",
            "defeated",
            {"Fir": "aye", "Elm, Jr.": "aye", "Oak, A": "nay", "Oak, B": "nay", "Van Ash": "nay"},
        ),
    ]


@pytest.mark.parametrize(
    ("ayes", "nays", "voters"),
    [
        ("Lee, Ann; Ray, Bob", "", ["Lee, Ann", "Ray, Bob"]),
        ("2 (Lee, Ann\nRay, Bob)", "", ["Lee, Ann", "Ray, Bob"]),
        ("A, B", "C", ["A", "B", "C"]),
        ("Ann, Bob,\nCy, and Dee", "", ["Ann", "Bob", "Cy", "Dee"]),
        ("Ann (too dear, I think), Bob", "", ["Ann", "Bob"]),
        ("Oak, A, Fir", "", "'Oak, A' could be one name or two"),
        ("Lee, Ann; Cy", "", "'Lee, Ann' could be one name or two"),
    ],
)
def test_lists_of_names(game, kept, ayes, nays, voters):
    options = kept(f'Number,For,Against\n1,"{ayes}","{nays}"\n')
    if isinstance(voters, str):
        assert f"(cell B2): {voters}" in game.refusal(*options)
    else:
        assert [vote.by for vote in game.record(*options).motions[0].votes] == voters


@pytest.mark.parametrize(
    ("players", "voters"),
    [
        ("{'Oak, A': []}", ["Oak, A"]),
        ("{Al Oak: ['Oak, A']}", ["Al Oak"]),
        ("{Oak: [], A: []}", ["Oak", "A"]),
    ],
)
def test_the_question_of_names_can_be_answered(game, kept, players, voters):
    game.configure(f"import:\n  players: {players}\n")
    assert [vote.by for vote in game.record(*kept('Number,For\n1,"Oak, A"\n')).motions[0].votes] == voters


def test_a_cell_that_is_wholly_html(clone, case):
    record = clone.record(*case("sheet-html-text", "csv"), kind="files")
    assert record.motions[0].event.text == "Dues rise to **12** pounds for:\n\n- adults\n- firms"
    html = GamePages(record).html("proposals/A1")
    assert list(map(text_of, re.findall(r"(?s)<li>\s*<p>.*?</li>", html))) == ["adults", "firms"]


def test_html_from_a_bot_hides_what_it_hides_and_other_brackets_stay(game, kept):
    entry = {
        "id": 1,
        "title": "<b>Hats</b> < boats",
        "text": "<p>Shown<span hidden>SECRET</span><!-- SECRET -->",
    }
    event = game.record(*kept(json.dumps([entry]), "a.json")).motions[0].event
    assert (event.title, event.text) == ("<b>Hats</b> < boats", "Shown")
