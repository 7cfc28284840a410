import datetime

import pytest

from tests.importers.agora.files import AMENDED, ENACTED, RECENT, RULES, entry, index, rule, story
from tests.importers.clones import HATS, TAXES, TURNS, VOTING, WINNING, gaps, in_force
from tests.support import rule_of


def test_recorded_history_is_joined_to_the_wordings_in_git(agora):
    proposal = "id: '8000'\ntitle: More hats\nauthor: Ann\ncoauthors: [Bob]"
    commit = agora.commit(
        {f"{RULES}5": rule(HATS, ENACTED, AMENDED, RECENT), "rules_data/proposals/8000": proposal}
    )
    record = agora.record(kind="agora")
    assert story(record) == [("enacted", "900", None), ("amended", "4000", TURNS), ("amended", "8000", HATS)]
    last = rule_of(record, "5").history[-1]
    assert (last.by, last.placed.event.proposal_title, last.placed.event.source) == (
        "Ann",
        "More hats",
        commit,
    )
    assert (last.state.section, last.state.title, last.state.power) == ("Kitchen", "Tea", 1)
    assert record.game.info.sections == {"Kitchen": "All about tea."}
    assert rule_of(record, "1").is_starting
    assert [(turn.number, turn.title) for turn in record.turns] == [
        (22, "March 1995"),
        (96, "May 2001"),
        (320, "January 2020"),
    ]


@pytest.mark.parametrize("first", ["text", "entry"])
def test_a_text_and_its_entry_in_separate_commits(agora, first):
    half = rule(HATS, ENACTED, AMENDED) if first == "text" else rule(TURNS, ENACTED, AMENDED, RECENT)
    agora.commit({f"{RULES}5": half})
    agora.commit({f"{RULES}5": rule(HATS, ENACTED, AMENDED, RECENT)})
    assert story(agora.record(kind="agora"))[1:] == [("amended", "4000", TURNS), ("amended", "8000", HATS)]


def test_a_change_without_an_entry_is_a_correction_and_rewrapping_is_nothing(agora):
    agora.commit({f"{RULES}5": rule(TURNS.replace(" ", "\n"), ENACTED, AMENDED)})
    agora.commit({f"{RULES}5": rule(HATS, ENACTED, AMENDED)}, "Fix a slip")
    *_, before, last = rule_of(agora.record(kind="agora"), "5").history
    assert (before.proposal, last.cause, last.state.text) == ("4000", "correction", HATS)


def test_the_rarer_entries(agora):
    history = [
        entry("enactment", {"around": "1994-08-13"}, "900"),
        entry("renumbering", {"between": "1994-09-01", "and": "1994-09-30"}, {"rule": 7}, old_id=9, new_id=5),
        entry("committee-assignment", "unknown", committee="Tea Committee"),
        entry("power-change", "1999-01-01", {"convergence": {"proposal": "3000"}}, old_power=3, new_power=1),
        entry("retitling", "1990-01-01", {"refiling": {"by": "Ann"}}, old_title="Coffee"),
        entry("repeal", "2005-01-01", {"ratification": {"document": "SLR"}}),
        entry("amendment", "2006-01-01", "5000"),
        entry("reenactment", "2010-01-01", {"experiment": {"id": 3, "engineer": "Bob"}}),
    ]
    agora.commit({f"{RULES}6": rule(HATS, *history).replace("new-id: 5", "new-id: 6")} | index(5, 6))
    entries = rule_of(agora.record(kind="agora"), "6").history
    assert [(each.change, each.cause, each.placed.event.date_note) for each in entries] == [
        ("enacted", "motion", "around 13 August 1994"),
        ("renumbered", "rule", "between 1 September 1994 and 30 September 1994"),
        ("reclassified", "unknown", "date unknown"),
        ("reclassified", "motion", None),
        ("retitled", "correction", "recorded as 1 January 1990"),
        ("repealed", "correction", None),
        ("reenacted", "unknown", None),
    ]
    assert (entries[0].state.number, entries[0].state.title, entries[0].state.power) == ("9", "Coffee", 3)
    assert (entries[-1].by, entries[-1].placed.event.reason) == ("Bob", "Experiment 3")


def test_the_index_says_what_is_in_force(agora):
    repealed = rule(HATS, ENACTED, entry("repeal", "2019-01-01", "7999"), id=6)
    commented = "".join(f"# {line}\n" for line in repealed.splitlines())
    agora.commit({f"{RULES}6": commented, f"{RULES}7": rule(TAXES, ENACTED, id=5)} | index(5, 7))
    dropping = agora.commit(index(7), "Proposal 8001")
    record = agora.record(kind="agora")
    assert in_force(record) == {"1": VOTING, "7": TAXES}
    assert story(record, "6")[-1] == ("repealed", "7999", HATS)
    repeal = rule_of(record, "5").history[-1]
    assert (repeal.change, repeal.proposal, repeal.placed.event.source) == ("repealed", "8001", dropping)


def test_files_named_by_title_with_history_in_sentences(clone):
    created = "Created by Proposal 900 (Ann), Mar. 1 1995"
    amended = 'Amended(1) by Proposal 4000 "Hats" (Bob), 6 May 2001'
    gone = rule(WINNING, created, amended, id=6, name="Gone")
    old = {"rules/Kitchen/Tea": rule(TURNS, created), "rules/Kitchen/Gone": gone}
    clone.commit(old | {"rules/index": "Kitchen: [Tea, Gone]"})
    clone.commit(
        dict.fromkeys(old) | {"rules/Tea": rule(HATS, created, amended), "rules/index": "Kitchen: [Tea]"}
    )
    clone.commit(
        {"rules/Tea": None, "rules/index": None, f"{RULES}5": rule(HATS, ENACTED, AMENDED)} | index(5)
    )
    record = clone.record(kind="agora")
    assert story(record) == [("enacted", "900", TURNS), ("amended", "4000", HATS)]
    assert [(each.change, each.by) for each in rule_of(record, "6").history] == [
        ("enacted", "Ann"),
        ("amended", "Bob"),
        ("repealed", None),
    ]


def test_a_wording_stays_with_its_proposal_when_the_entry_is_struck(agora):
    later = entry("amendment", "2020-01-03", "8100")
    agora.commit({f"{RULES}5": rule(HATS, ENACTED, AMENDED, RECENT)}, "Proposal 8000")
    agora.commit({f"{RULES}5": rule(f"{HATS} {TAXES}", ENACTED, AMENDED, RECENT, later)}, "Proposal 8100")
    agora.commit({f"{RULES}5": rule(TAXES, ENACTED, AMENDED, later)}, "Undo what failed")
    record = agora.record(kind="agora")
    assert story(record)[2:] == [
        ("amended", "8000", HATS),
        ("amended", "8100", f"{HATS} {TAXES}"),
        ("amended", None, TAXES),
    ]
    assert "later struck" in rule_of(record, "5").history[2].placed.event.reason


def test_an_entry_whose_number_and_date_were_put_right_is_not_struck(agora):
    agora.commit({f"{RULES}5": rule(HATS, ENACTED, AMENDED, entry("amendment", "2020-01-01", "8009"))})
    agora.commit({f"{RULES}5": rule(HATS, ENACTED, AMENDED, RECENT)})
    assert story(agora.record(kind="agora"))[2:] == [("amended", "8000", HATS)]


@pytest.mark.parametrize(
    ("subject", "disagrees"),
    [
        ("Proposal 8001", True),
        ("Proposals 8001, 00", False),
        ("Proposals 7998A-8001", False),
        ("Proposals 7998 to 8001", False),
        ("Rule 5", False),
    ],
)
def test_each_entry_is_checked_against_its_commit(agora, subject, disagrees):
    proposals = {f"rules_data/proposals/{number}": "author: Ann" for number in (8000, 8001)}
    agora.commit({f"{RULES}5": rule(HATS, ENACTED, AMENDED, RECENT)} | proposals, subject)
    last = rule_of(agora.record(kind="agora"), "5").history[-1]
    assert last.proposal == "8000"
    assert (f"the commit disagrees, and says “{subject}”" in (last.placed.event.reason or "")) == disagrees


def test_the_record_says_from_when_it_is_whole(agora):
    record = agora.record(kind="agora")
    assert record.start.survivors_before == datetime.date(2020, 1, 1)
    assert {"ballots", "defeats"} <= record.unrecorded


def test_a_file_that_does_not_parse_is_a_gap(agora):
    commit = agora.commit({f"{RULES}5": "id: 5\ntext: ["})
    record = agora.record(kind="agora")
    assert [gap.source for gap in gaps(record)] == [commit]
    assert in_force(record)["5"] == TURNS


def test_another_repository_is_refused(clone):
    clone.commit({"README.md": "Hello."})
    assert "use 'statutebook import git'" in clone.refusal(kind="agora")
