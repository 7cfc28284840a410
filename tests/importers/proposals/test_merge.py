import datetime

import pytest

from tests.importers.clones import FIRST_SET, HATS, TAXES, document
from tests.importers.proposals.floors import floor, links, motion_of
from tests.support import record_of, rule_of, run

HEAD = "Number,Author,Date,Result,For,Text,Commit\n"
HATS_ROW = "301,Ann,2020-01-02,Passed,Ann,Hats for all,\n"
TAXES_ROW = f'7,Bob,2020-01-02,Passed,Bob,"Add a rule: {TAXES}",\n'


def add(game, events):
    game.game.mkdir(exist_ok=True)
    (game.game / "additions.yml").write_text(events, encoding="utf-8")


def test_links_by_number_and_by_commit_credit_the_author(game, kept):
    record = game.record(*kept(f"{HEAD}{HATS_ROW}7,Bob,,Passed,Bob,,{game.taxes[:8]}\n"))
    assert links(record) == [("301", "301", False), ("302", "7", False)]
    assert [rule_of(record, number).history[0].by for number in ("301", "302")] == ["Ann", "Bob"]


def test_each_proposal_stands_at_its_date_and_the_revisions_keep_their_numbers(game, kept):
    rows = "2,Cy,2021-05-05,Failed,,,\n1,Cy,2019-12-25,,Cy,,\n"
    record = game.record(*kept(HEAD + HATS_ROW + rows))
    assert [(motion.id, motion.turn) for motion in record.motions] == [("1", 0), ("301", 1), ("2", 2)]
    assert [entry.turn for entry in record.entries if entry.cause] == [1, 2]
    assert run("audit", game.game).exit_code == 0


def test_a_proposal_that_did_not_carry_is_never_linked(game, kept):
    result = game.run(*kept((HEAD + HATS_ROW + TAXES_ROW).replace("Passed", "Failed")))
    assert "rule 301 and proposal 301" in result.output and "does not show as carried" in game.log
    assert links(game.record()) == []


def test_a_number_that_a_later_round_used_again_is_not_linked(game, kept):
    assert links(game.record(*kept(HEAD + HATS_ROW.replace("2020", "2021")))) == []


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("302,Passed,,\n", [("302", "302", True)]),
        ("302,Passed,2020-02-01,\n", []),
        ("7,Passed,2020-01-02,Rules 5 and 302\n", [("302", "7", True)]),
        ("7,Passed,2020-01-02,R302\n8,Passed,2020-01-02,302\n", []),
    ],
)
def test_a_link_is_inferred_from_the_rules_number(game, kept, rows, expected):
    assert links(game.record(*kept(f"Number,Result,Date,Rule\n{rows}"))) == expected


def test_a_link_is_inferred_from_time_and_text(game, kept):
    late = TAXES_ROW.replace("7,Bob,2020-01-02", "8,Cy,2020-01-20")
    result = game.run(*kept(HEAD + late + TAXES_ROW + "9,Cy,2020-01-03,Passed,Cy,Let us all buy boats,\n"))
    assert links(game.record()) == [("302", "7", True)]
    assert f"{game.taxes[:7]}  rule 302, by proposal 7" in result.output and "8, 9" in result.output


@pytest.mark.parametrize(
    ("text", "is_linked"),
    [
        ("In rule 202 write five for two", True),
        ("Write five for two", False),
        ("Give rule 202 a title", False),
    ],
)
def test_a_small_change_needs_a_proposal_that_names_the_rule(game, kept, text, is_linked):
    game.revise(FIRST_SET | {"202": FIRST_SET["202"].replace("two", "five"), "301": HATS, "302": TAXES})
    assert (
        links(game.record(*kept(f"{HEAD}7,Bob,2020-01-03,Passed,,{text},\n")))
        == [("202", "7", True)] * is_linked
    )


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ("confirm: {7: 302}", [("302", "7", False)]),
        ("forbid: {7: 302}", []),
        ("forbid: {7: TAXES}", []),
        ("confirm: {7: [301, TAXES]}", [("301", "7", False), ("302", "7", False)]),
    ],
)
def test_links_are_confirmed_or_forbidden(game, kept, ruling, expected):
    game.configure(f"import:\n  links:\n    {ruling.replace('TAXES', game.taxes[:7])}")
    assert links(game.record(*kept(HEAD + TAXES_ROW))) == expected


@pytest.mark.parametrize(("ruling", "message"), [("{70: 302}", "no proposal '70'"), ("{7: 999}", "'999'")])
def test_a_ruling_that_fits_nothing_is_a_mistake(game, kept, ruling, message):
    game.configure(f"import:\n  links:\n    confirm: {ruling}")
    refusal = game.refusal(*kept(HEAD + TAXES_ROW))
    assert "line 3" in refusal and message in refusal


def test_proposals_beside_dated_copies(tmp_path):
    copies = tmp_path / "copies"
    copies.mkdir()
    (copies / "rules 2020-01-01.md").write_text(document(FIRST_SET))
    (copies / "rules 2020-02-01.md").write_text(document(FIRST_SET | {"301": HATS}))
    (copies / "votes.csv").write_text(HEAD + HATS_ROW)
    result = run("import", "files", copies, "--proposals", copies / "votes.csv", "-o", tmp_path / "game")
    assert result.exit_code == 0, result.output
    assert links(record_of(tmp_path / "game")) == [("301", "301", True)]


def test_a_game_whose_rules_never_changed_has_no_revisions(clone):
    clone.revise(FIRST_SET)
    add(clone, "- {type: note, date: 2020-02-01, text: Hm}\n- {type: note, revision: 0, text: So}\n")
    assert [turn.number for turn in clone.record().turns] == [0]


def test_additions_take_their_places_and_survive_every_import(game, kept):
    add(
        game,
        f"""\
- {{type: end, date: 2020-06-30, winners: [Ann]}}
- {{type: ballot, proposal: 301, by: Dee, choice: nay}}  # SECRET
- {{type: note, revision: 1, text: First}}
- {{type: note, revision: {game.taxes[:7]}, text: Second}}
- {{type: note, date: 2020-01-01, text: Opening}}
- {{type: motion, id: 9, by: Cy, date: 2020-01-02}}
- {{type: ballot, proposal: 9, by: Cy, choice: aye}}
- {{type: result, proposal: 9, outcome: defeated}}
""",
    )
    record = game.record(*kept(HEAD + HATS_ROW))
    assert floor(record) == [
        ("9", "Cy", "defeated", {"Cy": "aye"}),
        ("301", "Ann", "carried", {"Ann": "aye", "Dee": "nay"}),
    ]
    assert motion_of(record, "301").division.tally.nays == 1
    notes = {placed.event.text: placed.turn for placed in record.placed_events if placed.event.type == "note"}
    assert (notes, record.winners) == ({"Opening": 0, "First": 1, "Second": 2}, ["Ann"])
    first = game.log
    game.record()
    assert game.log == first and "SECRET" not in first
    game.revise(FIRST_SET | {"301": HATS})
    assert game.record().ending.date == datetime.date(2020, 6, 30)


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ("{type: ballot, proposal: 9, by: Ann, choice: aye}", "there is no proposal '9'"),
        ("{type: note, revision: 9, text: Hm}", "there is no revision '9'"),
        ("{type: repeal, rule: 999}", "there is no rule '999'"),
        ("{type: turn}", "the import makes the start and the turns"),
        ("{type: end, winner: Ann}", "did you mean 'winners'?"),
    ],
)
def test_a_mistake_in_the_additions_is_reported_at_its_line(game, event, message):
    add(game, f"- {{type: note, text: Fine}}\n- {event}\n")
    refusal = game.refusal()
    assert "additions.yml: line 2" in refusal and message in refusal
