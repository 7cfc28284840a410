"""Who is credited with a change, on what day, and under which name."""

import datetime
import json

import pytest

from statutebook import events as ev
from statutebook.importers.messages import read_message
from statutebook.importers.sources.revision import Revision
from statutebook.importers.spellings import with_names_joined
from statutebook.pages.game.law_data import day_ends
from tests.importers.clones import HATS, TURNS, VOTING, WINNING, document
from tests.support import rule_of


@pytest.mark.parametrize(
    ("message", "proposal"),
    [
        ("New Rule #304; Proposal 305 fails", None),
        ("Proposal 305 did not pass", None),
        ("Proposal 305 was rejected 1-4", None),
        ("Ann failed proposal #305", None),
        ("Tidy up\n\nProposal 305 (withdrawn)", None),
        ("Round 4: Twin proposal (304, 305) both adopted", None),
        ("Motion 4 and motion 5", None),
        ("Proposal 305: Failed proposals cost a point", "305"),
        ("Proposal 305 passes", "305"),
    ],
)
def test_a_message_credits_one_proposal_that_did_not_fall(message, proposal):
    assert read_message(Revision(id="", date=None, message=message), ()).proposal == proposal


def bot(clone, *statuses):
    texts = ["Hats must be worn by everyone on the first Friday of each month.", HATS]
    rows = [
        {"n": n, "author": "Ann", "content": texts[n - 1], "status": each}
        for n, each in enumerate(statuses, 1)
    ]
    return {"proposals.json": json.dumps(rows)}


@pytest.fixture
def voting(clone):
    clone.commit({"rules.md": document({101: TURNS, 102: VOTING, 103: WINNING})} | bot(clone, "open", "open"))
    return clone


def enact(clone, message="Update"):
    clone.revise({101: TURNS, 102: VOTING, 103: WINNING, 104: HATS}, message)


def test_a_message_dates_a_decision_and_so_its_change(voting):
    voting.commit({"log": "1"}, "Bob passed proposal #2")
    voting.commit({"log": "2"})
    enact(voting, "Proposal 2")
    voting.commit(bot(voting, "open", "passed"))
    record = voting.record("--proposals", "proposals.json")
    result, change = record.motions[1].division.placed.event, rule_of(record, "104").history[0].placed
    assert (str(result.date), result.date_note) == (str(change.event.date), None) == ("2020-01-02", None)
    assert day_ends(record) == {datetime.date(2020, 1, 2): change.order}


def test_a_decision_between_two_revisions_is_only_bounded(voting):
    enact(voting)
    for number in range(9):
        voting.commit({"log": str(number)})
    voting.commit(bot(voting, "failed", "passed"))
    record = voting.record("--proposals", "proposals.json")
    notes = {motion.id: motion.division.placed.event.date_note for motion in record.motions}
    assert notes == {"1": "by 12 January 2020", "2": "probably by 2 January 2020"}
    assert rule_of(record, "104").history[0].proposal == "2"


def test_a_misspelt_winner_is_refused(voting):
    voting.game.mkdir()
    (voting.game / "additions.yml").write_text("- {type: end, winners: [Anne]}")
    assert "line 1: 'Anne' is not in the record, did you mean 'Ann'?" in voting.refusal(
        "--proposals", "proposals.json"
    )
    (voting.game / "additions.yml").write_text("- {type: end, winners: [ann., Zebedee]}")
    assert voting.record("--proposals", "proposals.json").winners == ["Ann", "Zebedee"]
    (voting.game / "additions.yml").write_text("- {type: join, player: Anne}\n- {type: end, winners: [Anne]}")
    assert voting.record().winners == ["Anne"]


@pytest.mark.parametrize(
    ("ballots", "stated", "names"),
    [
        ([("1", "grok"), ("2", "Grok"), ("3", "Grok")], [], ["Grok"] * 3),
        ([("1", "grok"), ("2", "Grok"), ("3", "Grok")], ["grok"], ["grok"] * 3),
        ([("1", "grok"), ("1", "Grok")], [], ["grok", "Grok"]),
        ([("1", "Gone 12.1"), ("2", "Gone 1.21")], [], ["Gone 12.1", "Gone 1.21"]),
    ],
)
def test_names_are_joined_unless_the_record_shows_two_people(ballots, stated, names):
    events = [ev.Ballot(motion=motion, by=name, choice="aye") for motion, name in ballots]
    joined, pairs = with_names_joined(events, stated)
    assert [event.by for event in joined] == names and not pairs
