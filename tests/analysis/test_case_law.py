"""How a case stands, the law that it judged, and the cases that it cites."""

import pytest

from statutebook.analysis.game_analysis import GameAnalysis
from tests.pages.support import GamePages, start

TURN = {"type": "turn"}


def case(id_="CFJ 1", **fields):
    return {"type": "judgement", "id": id_, "question": "Tea is hot.", "by": "Ann"} | fields


def stands(play, *cases):
    verdict = next(iter(GameAnalysis(play([start("a"), *cases])).case_law.verdicts.values()))
    return verdict.code, verdict.word, verdict.first


@pytest.mark.parametrize(
    ("appeal", "expected"),
    [
        ({"outcome": "upheld"}, ("upheld", "TRUE", "TRUE")),
        ({"outcome": "overturned", "ruling": "MOOT"}, ("overturned", "MOOT", "TRUE")),
        ({"outcome": "overturned"}, ("set-aside", None, "TRUE")),
        ({"outcome": "remanded"}, ("set-aside", None, "TRUE")),
        ({}, ("appealed", "TRUE", "TRUE")),
        # The released importer wrote only the decision's words.
        ({"verdict": "AFFIRM"}, ("upheld", "TRUE", "TRUE")),
        ({"verdict": "FALSE"}, ("overturned", "FALSE", "TRUE")),
        ({"verdict": "REVERSE"}, ("overturned", "FALSE", "TRUE")),
        ({"verdict": "OVERRULE/NOT GUILTY"}, ("overturned", "NOT GUILTY", "TRUE")),
        ({"verdict": "REMAND", "date": "2020-01-01"}, ("judged", "TRUE", None)),
        ({"verdict": "REMAND", "date": "2020-03-01"}, ("set-aside", None, "TRUE")),
        ({"verdict": "Dismissed"}, ("appealed", "TRUE", "TRUE")),
    ],
)
def test_what_an_appeal_leaves_standing(play, appeal, expected):
    assert stands(play, case(verdict="TRUE", date="2020-02-01", appeals=[appeal])) == expected


def test_a_case_that_was_judged_again(play):
    fields = {
        "earlier": [{"by": "Bob", "verdict": "TRUE"}],
        "appeals": [{"against": 1, "outcome": "remanded"}],
    }
    assert stands(play, case(verdict="FALSE", **fields)) == ("judged", "FALSE", "TRUE")
    text = GamePages(play([start("a"), case(verdict="FALSE", **fields)])).text("cases/CFJ-1")
    assert "FALSE when judged again, first TRUE" in text
    assert "Judged TRUE by Bob On appeal, sent back to be judged again Judged FALSE by Ann" in text


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "not judged · Before Ann"),
        ({"status": "unread"}, "verdict not read"),
        ({"text": "So."}, "Judged by Ann"),
    ],
)
def test_why_there_is_no_verdict(play, fields, said):
    assert said in GamePages(play([start("a"), case(**fields)])).text("cases/CFJ-1")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"appeals": [{"ruling": "FALSE"}]}, "add 'outcome: overturned'"),
        ({"appeals": [{"against": 1}]}, "add it under 'earlier'"),
        ({"verdict": "TRUE", "status": "unjudged"}, "remove 'status' or 'verdict'"),
    ],
)
def test_a_course_that_cannot_be(problems, fields, said):
    assert said in problems([start("a"), case(**fields)])[0]


@pytest.fixture
def court(play):
    def amend(text, date):
        return {"type": "amend", "rule": 1, "text": text, "date": date}

    events = [
        start("Tea is warm.", "Cups are blue."),
        TURN | {"date": "2020-01-01"},
        amend("Tea is hot.", "2020-01-05"),
        {"type": "retitle", "rule": 1, "title": "Tea", "date": "2020-01-06"},
        case(question="Rules 1 and 2 agree.", verdict="TRUE", called="2020-01-02", date="2020-01-09"),
        case("CFJ 2", verdict="FALSE", annotations={"3": "Spoons count."}, date="2020-01-10"),
        TURN | {"date": "2020-02-01"},
        amend("Tea is cold.", "2020-02-01"),
        {"type": "enact", "rule": 3, "text": "Spoons."},
        case(
            "CFJ 3",
            verdict="TRUE",
            rules=[1],
            arguments=[{"text": "See CFJs 1-2 and CFJ#99; CFJ 3, 1 day late."}],
        ),
    ]
    return GamePages(play(events))


def test_a_case_leads_to_the_wording_of_its_day(court):
    page = court.markdown("cases/CFJ-1")
    assert "[§1 Tea](../rules/1.md#v2), as it read then" in page
    assert "[another wording](../rules/1.md#v1) when the case was called" in page
    assert "[What has changed since](../rules/1.md?from=2&to=4)" in page and "later amended" in page
    assert "[The whole law at that time](../law.md?at=2020-01-09)" in page
    assert "§2, as it read then The rule still reads so." in court.text("cases/CFJ-1")
    assert "The rule was made after this case." in court.text("cases/CFJ-2")


def test_a_rule_says_which_wording_each_case_concerned(court):
    text = court.text("rules/1")
    assert "On the wording of entry 2. The rule was later amended." in text
    assert "On the wording of entry 4, which is the latest." in text


def test_the_citator(court):
    assert "Cites CFJ 1 (TRUE), CFJ 2 (FALSE) The file" in court.text("cases/CFJ-3")
    assert "Cited by CFJ 3 (TRUE)" in court.text("cases/CFJ-1")


def test_the_list_knows_each_cases_rules(court):
    rows = [line for line in court.markdown("cases/index").split("\n") if 'data-rule="1"' in line]
    assert [row.split("]")[0] for row in rows] == ["| [CFJ 1", "| [CFJ 3"]


def test_a_void_rule_never_stood(play, problems):
    events = [
        start("a"),
        {"type": "enact", "rule": 2, "text": "Ann wins.", "by": "Ann"},
        {"type": "repeal", "rule": 2},
        case(verdict="FALSE"),
        {"type": "revert", "rule": 2, "void": True, "cause": "judgement", "authority": "CFJ 1"},
    ]
    record = play(events)
    assert [entry.is_adoption for entry in record.entries[1:]] == [False] * 3
    page = GamePages(record).markdown("rules/2")
    assert ">struck out<" in page and "by judgement [CFJ 1](../cases/CFJ-1.md)" in page
    assert "no enactment to undo" in problems([start("a"), {"type": "revert", "rule": 1, "void": True}])[0]
