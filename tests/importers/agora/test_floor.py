import datetime
import json
import shutil

import pytest

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.importers.agora.cases import read_cases
from statutebook.importers.settings import Settings
from tests.importers.agora.files import AMENDED, ENACTED, RECENT, RULES, entry, rule
from tests.importers.clones import HATS, TURNS, Clone
from tests.support import record_of, rule_of, run

LINE = "=" * 72
CASE = f"""\
==============================  CFJ 77  ==============================

    Rule 5 lets Oldname skip
    a turn.

{LINE}

Caller:                        Oldname
Barred:                        Cy

Judge:                         Ann
Judgement:                     TRUE

Appeal:                        77a
Decision:                      REASSIGN

Judge:                         Bob
Judgement:                     FALSE

{LINE}

History:

Called by Oldname:                      01 Feb 2004 14:18:51 GMT
Judged TRUE by Ann:                     06 Feb 2004 17:32:12 GMT
Judged FALSE by Bob:                    10 Mar 2004 18:05:48 GMT

{LINE}

Caller's Evidence:

On Monday, Oldname <old@example.org> wrote:
> I skip.

{"-" * 72}

Gratuitous Arguments by Oldname:

Judge: nobody asked.

{LINE}
"""
APPEAL = f"""\
============================  Appeal 77a  ============================

Panelist:                      Dee
Decision:                      REASSIGN

Panelist:                      Unknown
Decision:

{LINE}

History:

Final decision (REASSIGN):              20 Feb 2004 20:41:16 GMT

{LINE}

Panelist Dee's Arguments:

Think again.
"""
MAIL = f"""\
From owner@example.org Mon Mar 27 05:17:40 1995
Received: from kettle.example.org (kettle [192.0.2.1])
\tby pot.example.org
Date: Mon, 27 Mar 95 06:12:13 EST
From: clerk@example.org
Subject: CFJ 7

{LINE}
  Statement: Tea is
    hot.
  Judge:   Bob (defaulted)
           Cy
  Final Judgement:  FALSE
  Eligible: Ann, Bob
  Caller:  Ann (not a Player) Barred: Bob
{LINE}
History:
  Called by Ann, Mon, 3 Feb 95 09:21:08 EST
  Judged TRUE by Cy, Mar 9 01:48:29 1995
  Published, as of this message
{LINE}
It is so.
"""


def report(month, serial, number, result, votes, tally, index="1.0"):
    proposal = {
        "number": number,
        "decision_ai": index,
        "title": "Hats",
        "author": "Oldname",
        "coauthors": ["Bob"],
    }
    comments = [{"kind": "endorsement", "readable": "Endorsement of Oldname"}]
    resolution = {
        "result": result,
        "strength_for": tally[0],
        "strength_against": tally[1],
        "votes": [{"voter": name, "vote": vote, "comments": comments} for name, vote in votes.items()],
    }
    strengths = [{"person": "Ann", "initial": 3, "final": 7}]
    return json.dumps(
        {
            "metadata": {"urls": [f"https://lists.example.org/official/{month}/{serial:06}.html"]},
            "quorum": 2,
            "proposals": [proposal | {"text": "Amend Rule 5, as Oldname asks."}],
            "resolutions": [{"proposal": number, "resolution": resolution, "strengths": strengths}],
        }
    )


REPORTS = {
    "json/8000.txt": report("2019-December", 1, 8000, "FAILED_QUORUM", {"Ann": "FOR"}, (7, 0)),
    "json/8000A.txt": report("2020-January", 2, 8000, "ADOPTED", {"Ann": "FOR", "Cy": "AGAINST"}, (7, 3)),
    "json/8001.txt": report(
        "2020-March",
        3,
        8001,
        "REJECTED",
        {"Ann": "FOR", "Cy": "AGAINST", "Oldname": "PRESENT"},
        (7, 3),
        "3.0",
    ),
}


@pytest.fixture
def whole(agora, tmp_path):
    annotations = [{"cfjs": [{"id": "77"}, {"id": "90-91", "called": "1994-04-12"}], "text": "No skipping."}]
    agora.commit(
        {
            f"{RULES}5": rule(HATS, ENACTED, AMENDED, RECENT, annotations=annotations),
            "rules_data/proposals/4000": "author: Oldname\ncoauthors: [OLDNAME]",
            "name_replacement_data": "Oldname:Newname\n",
        },
        GIT_COMMITTER_NAME="Oldname Smith",
    )
    agora.commit({f"{RULES}1": rule(TURNS, entry("initial", "1993-06-30", id=1), id=1)}, "Oldname's cleaning")
    assessor, cases = Clone(tmp_path / "assessor", None), Clone(tmp_path / "cases", None)
    assessor.commit(REPORTS)
    cases.commit({"77": CASE, "77a": APPEAL, "7": MAIL, "7_ExA.png": b"\x89PNG", "8": ""})
    return lambda: agora.record("--assessor", assessor.path, "--cases", cases.path, kind="agora")


def test_a_proposal_is_put_again_after_failing_quorum(whole):
    record = whole()
    hats = record.motions[0]
    assert [(each.inquorate, each.carried) for each in hats.divisions] == [(True, False), (False, True)]
    assert [(each.placed.event.date_note, each.placed.event.date) for each in hats.divisions] == [
        ("December 2019", None),
        (None, datetime.date(2020, 1, 2)),
    ]
    assert hats.changes == [rule_of(record, "5").history[-1]]
    assert (hats.changes[0].by, hats.changes[0].state.title) == ("Newname", "Tea")


def test_votes_are_weighted_against_the_adoption_index(whole):
    division = whole().motions[1].division
    assert [(vote.by, vote.weight) for vote in division.votes] == [("Ann", 7), ("Cy", 3), ("Newname", 3)]
    assert (division.counted, division.adoption_index) == (division.tally, 3)
    assert (division.carried, division.follows) == (False, False)


def test_an_ip_address_in_an_argument_is_withheld(tmp_path):
    case = read_cases(
        {"7": b"It came from [192.0.2.1] at noon, by mailer 3.0.1.32.1999."}, Settings(tmp_path)
    )
    assert "from [(IP address withheld)] at noon, by mailer 3.0.1.32.1999." in str(case)


def test_a_case_with_its_appeal(whole):
    record = whole()
    case = next(each for each in record.cases if each.id == "CFJ 77")
    event = case.event
    assert (case.caller, case.judge, event.verdict) == ("Newname", "Bob", "FALSE")
    assert (event.called, event.date) == (datetime.date(2004, 2, 1), datetime.date(2004, 3, 10))
    assert event.question == "Rule 5 lets Oldname skip a turn."
    assert [(each.title, each.by) for each in event.arguments] == [
        ("Caller's Evidence", "Newname"),
        ("Gratuitous Arguments by Newname", "Newname"),
    ]
    assert event.arguments[0].text == "On Monday, Oldname (address withheld) wrote:\n> I skip."
    assert [step.text for step in event.history[:2]] == ["Called by Newname", "Barred: Cy"]
    (appeal,) = event.appeals
    assert (appeal.verdict, appeal.panel, appeal.arguments[0].by) == ("REASSIGN", {"Dee": "REASSIGN"}, "Dee")
    assert ([each.by for each in event.earlier], appeal.against, appeal.outcome) == (["Ann"], 1, "remanded")
    assert case.rules == {rule_of(record, "5"): "No skipping."}
    assert {"Ann", "Bob", "Cy", "Dee", "Newname"} == set(record.players)


def test_an_old_case_is_an_email_without_its_route(whole):
    event = next(each.event for each in whole().cases if each.id == "CFJ 7")
    assert (event.caller, event.by, event.verdict, event.date) == (
        "Ann",
        "Cy",
        "TRUE",
        datetime.date(1995, 3, 9),
    )
    assert [step.text for step in event.history] == [
        "Called by Ann",
        "Judged TRUE by Cy",
        "Published, as of this message",
    ]
    assert (event.question, event.appeals[0].verdict) == ("Tea is hot.", "FALSE")
    text = "".join(each.text for each in event.arguments)
    assert "Eligible: Ann, Bob" in text and "It is so." in text
    assert "example.org" not in text and "192.0.2.1" not in text


def test_an_annotation_may_cite_cases_older_than_its_rule(whole):
    record = whole()
    judgements = [each.case for each in GameAnalysis(record).case_law.of_rule[rule_of(record, "5")]]
    assert [each.event.id for each in judgements] == ["CFJ 90", "CFJ 91", "CFJ 77"]
    assert judgements[0].event.called == datetime.date(1994, 4, 12)


def test_a_name_that_was_given_up_is_left_only_in_quoted_texts(whole, agora):
    record = whole()
    assert rule_of(record, "5").history[-1].placed.event.recorded_by == "Newname Smith"
    assert [line.strip() for line in agora.log.splitlines() if "oldname" in line.lower()] == [
        "question: Rule 5 lets Oldname skip a turn.",
        "On Monday, Oldname (address withheld) wrote:",
        "text: Amend Rule 5, as Oldname asks.",
        "text: Amend Rule 5, as Oldname asks.",
    ]


def test_an_unreadable_list_of_names_stops_the_import(agora):
    agora.commit({"name_replacement_data": "Oldname Newname\n"})
    refusal = agora.refusal(kind="agora")
    assert "old:new" in refusal and "Oldname" not in refusal


def test_importing_twice_changes_nothing_and_the_sources_are_remembered(whole, agora):
    whole()
    first = agora.log
    agora.record(kind="agora")
    assert agora.log == first


def test_the_reports_are_read_from_their_branch(agora, tmp_path):
    assessor = Clone(tmp_path / "assessor", None)
    assessor.commit({"README.md": "The program."})
    assert "gh-pages" in agora.refusal("--assessor", assessor.path, kind="agora")
    assessor.git("switch", "--create", "gh-pages")
    assessor.commit(REPORTS)
    assessor.git("switch", "main")
    assert len(agora.record("--assessor", assessor.path, kind="agora").motions) == 2
    assert rule_of(agora.record(kind="agora"), "5").state.text == TURNS


def test_update_fetches_a_clone_that_this_machine_lacks(agora, tmp_path):
    arbitor = Clone(tmp_path / "arbitor", None)
    arbitor.commit({"77": CASE})
    arbitor.git("clone", arbitor.path.as_uri(), tmp_path / "cases")
    agora.record("--cases", tmp_path / "cases", kind="agora")
    shutil.rmtree(tmp_path / "cases")
    arbitor.commit({"7": MAIL})
    assert run("update", agora.game).exit_code == 0
    assert [case.id for case in record_of(agora.game).cases] == ["CFJ 7", "CFJ 77"]


def test_a_broken_report_is_named(agora, tmp_path):
    assessor = Clone(tmp_path / "assessor", None)
    assessor.commit(REPORTS | {"json/8002.txt": '{"metadata": {}}'})
    assert "8002.txt: this is not a report" in agora.refusal("--assessor", assessor.path, kind="agora")
