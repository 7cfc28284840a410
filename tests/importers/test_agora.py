import datetime

import pytest
import yaml

from tests.importers.clones import HATS, TAXES, TURNS, VOTING, WINNING, gaps, in_force
from tests.support import rule_of

RULES = "rules_data/rules/"


def entry(kind, date, agent=None, **change):
    agent = {"proposal": agent} if isinstance(agent, str) else agent
    details = {key.replace("_", "-"): value for key, value in change.items()}
    return {"change": {"type": kind} | details, "date": date} | ({"agent": agent} if agent else {})


def rule(text, *history, **fields):
    return yaml.safe_dump(
        {"id": 5, "name": "Tea", "power": 1, "text": text, "history": list(history)} | fields
    )


def index(*numbers):
    category = {"name": "Kitchen", "note": "All about\ntea.", "rules": [1, *numbers]}
    return {"rules_data/config/index": yaml.safe_dump([category])}


def story(record, number="5"):
    return [(each.change, each.proposal, each.state.text) for each in rule_of(record, number).history]


ENACTED = entry("enactment", "1995-03-01", "900")
AMENDED = entry("amendment", "2001-05-06", "4000")
RECENT = entry("amendment", "2020-01-02", "8000")


@pytest.fixture
def agora(clone):
    first = rule(VOTING, entry("initial", "1993-06-30", id=1, mutability="immutable"), id=1)
    clone.commit({f"{RULES}1": first, f"{RULES}5": rule(TURNS, ENACTED, AMENDED)} | index(5))
    return clone


def test_recorded_history_is_joined_to_the_wordings_in_git(agora):
    proposal = "id: '8000'\ntitle: More hats\nauthor: Ann\ncoauthors: [Bob]"
    commit = agora.commit(
        {f"{RULES}5": rule(HATS, ENACTED, AMENDED, RECENT), "rules_data/proposals/8000": proposal}
    )
    record = agora.record(kind="agora")
    assert story(record) == [("enacted", "900", None), ("amended", "4000", TURNS), ("amended", "8000", HATS)]
    last = rule_of(record, "5").history[-1]
    assert (last.by, last.item.event.proposal_title, last.item.event.source) == ("Ann", "More hats", commit)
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
    assert [(each.change, each.cause, each.item.event.date_note) for each in entries] == [
        ("enacted", "motion", "around 13 August 1994"),
        ("renumbered", "rule", "between 1 September 1994 and 30 September 1994"),
        ("reclassified", "unknown", "date unknown"),
        ("reclassified", "motion", None),
        ("retitled", "correction", "recorded as 1 January 1990"),
        ("repealed", "correction", None),
        ("reenacted", "unknown", None),
    ]
    assert (entries[0].state.number, entries[0].state.title, entries[0].state.power) == ("9", "Coffee", 3)
    assert (entries[-1].by, entries[-1].item.event.reason) == ("Bob", "Experiment 3")


def test_the_index_says_what_is_in_force(agora):
    repealed = rule(HATS, ENACTED, entry("repeal", "2019-01-01", "7999"), id=6)
    commented = "".join(f"# {line}\n" for line in repealed.splitlines())
    agora.commit({f"{RULES}6": commented, f"{RULES}7": rule(TAXES, ENACTED, id=5)} | index(5, 7))
    dropping = agora.commit(index(7), "Proposal 8001")
    record = agora.record(kind="agora")
    assert in_force(record) == {"1": VOTING, "7": TAXES}
    assert story(record, "6")[-1] == ("repealed", "7999", HATS)
    repeal = rule_of(record, "5").history[-1]
    assert (repeal.change, repeal.proposal, repeal.item.event.source) == ("repealed", "8001", dropping)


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


def test_annotations_are_judgements(agora):
    annotations = [{"cfjs": [{"id": "77", "called": "2004-04-12"}], "text": "Tea includes\ntisanes."}]
    agora.commit({f"{RULES}5": rule(TURNS, ENACTED, AMENDED, annotations=annotations)})
    (item,) = rule_of(agora.record(kind="agora"), "5").judgements
    assert (item.event.id, item.event.text) == ("CFJ 77", "Tea includes tisanes.")
    assert item.event.date == datetime.date(2004, 4, 12)


def test_a_file_that_does_not_parse_is_a_gap(agora):
    commit = agora.commit({f"{RULES}5": "id: 5\ntext: ["})
    record = agora.record(kind="agora")
    assert [gap.source for gap in gaps(record)] == [commit]
    assert in_force(record)["5"] == TURNS


def test_another_repository_is_refused(clone):
    clone.commit({"README.md": "Hello."})
    assert "use 'statutebook import git'" in clone.refusal(kind="agora")
