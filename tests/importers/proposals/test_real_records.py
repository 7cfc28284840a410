"""The facts of real games' floors, from ../shared/records."""

import datetime
import json
import re
import subprocess
from collections import Counter

import pytest
import yaml

from tests.importers.proposals.floors import links, motion_of, tally_of
from tests.importers.records import FLOORS
from tests.support import contents, need_pandoc, record_of, rule_of, run

QUONAUTS = ("--proposals", "data/proposals.json", "--scores", "data/quantities.json")
BS_NOMIC = """\
import:
  proposals: Propositions/propositions.json
  roster: Players/players.json
  sides: [aye, nay, abstain]
  threshold: majority
"""


@pytest.fixture
def imported(shared, tmp_path):
    def record(name, *options, settings=None):
        game, clone = tmp_path / name, tmp_path / f"{name}.git"
        if not clone.exists():
            subprocess.run(
                ["git", "clone", "-q", "--mirror", shared / "records" / f"{name}.bundle", clone], check=True
            )
        if settings:
            game.mkdir()
            (game / "game.yml").write_text(settings)
        result = run("import", "git", clone, "-o", game, *options)
        assert result.exit_code == 0, result.output
        assert run("audit", game).exit_code == 0
        return record_of(game)

    return record


def census(record):
    return Counter(motion.outcome for motion in record.motions), sum(
        len(each.votes) for each in record.motions
    )


def test_quonauts_7(imported, tmp_path):
    record = imported("quonauts-7", *QUONAUTS)
    assert census(record) == ({"carried": 63, "defeated": 80, "undecided": 7}, 805)
    ducks = motion_of(record, "2")
    assert (ducks.by, ducks.outcome, ducks.division.tally.ayes, ducks.division.tally.nays) == (
        "Adr",
        "defeated",
        4,
        4,
    )
    assert ducks.event.date == datetime.date(2020, 2, 20)
    assert {("editing-proposals", "1", True), ("land", "6", True), ("winning", "13", True)} <= set(
        links(record)
    )
    assert sorted(filter(None, record.ledgers["land"].balances.values())) == [1, 2, 2, 3, 4]
    first = contents(tmp_path / "quonauts-7")
    assert not re.search(rb"\b\d{17,19}\b|\w#\d{4}\b", b"\n".join(first.values()))
    imported("quonauts-7", *QUONAUTS)
    assert contents(tmp_path / "quonauts-7") == first


def test_quonauts_8(imported):
    record = imported("quonauts-8", *QUONAUTS)
    assert census(record) == ({"carried": 25, "defeated": 39, "undecided": 128, "deleted": 42}, 1177)
    assert not any(motion.text for motion in record.motions if motion.outcome == "deleted")


def test_bs_nomic(imported):
    record = imported("bs-nomic", "--rules", "Rules/rules.json", settings=BS_NOMIC)
    assert len(record.motions) == 37
    winning = motion_of(record, "2")
    assert (winning.by, {vote.by for vote in winning.votes}) == (
        "lime",
        {"Xeya", "Anthony", "Fathom", "Ryan"},
    )
    assert [entry.state.number for entry in winning.changes] == ["24"]


def test_stolksdorf(imported):
    record = imported("stolksdorf")
    enactment = rule_of(record, "109").history[0]
    assert (enactment.by, enactment.motion.id, enactment.motion.event.title) == (
        "mimosacb",
        "10",
        "Have a Drink on Me",
    )
    assert (census(record), motion_of(record, "12").by) == (({"carried": 11}, 0), "JMTyler")


def test_pimotte_with_an_unmerged_pull_request(imported, tmp_path):
    (tmp_path / "pulls.json").write_text(json.dumps([{"number": 17, "state": "CLOSED"}]))
    record = imported("pimotte", "--pull-requests", tmp_path / "pulls.json")
    assert [(edit.rule, edit.to) for edit in motion_of(record, "17").event.edits] == [("108", "310")]
    warnings = motion_of(record, "383")
    assert (warnings.by, warnings.event.pull_request) == ("pimotte", "123")
    assert not {"45", "47"} & {motion.event.pull_request for motion in record.motions}


def test_smrsh_by_its_paths_alone(imported):
    record = imported(
        "smrsh", "--proposals", "proposals", "--judgements", "judgement", "--scores", "players.txt"
    )
    assert census(record) == ({"carried": 18, "defeated": 28, "withdrawn": 4}, 0)
    assert (motion_of(record, "304").by, str(motion_of(record, "304").event.date)) == (
        "the nameless one",
        "2013-01-26",
    )
    assert [(case.judge, case.caller, case.event.verdict) for case in record.cases] == [
        ("Will", "dracoling", "TRUE")
    ]
    assert all(motion.outcome == "carried" for motion in record.motions if motion.changes)
    assert {"Colin", "Will", "the nameless one"} <= record.scores.keys()


def test_smrsh_with_its_bulletins(imported):
    record = imported("smrsh", settings=yaml.safe_dump({"import": FLOORS["smrsh"]}))
    assert [tally_of(motion_of(record, each)) for each in ("301", "304", "305", "350")] == [
        (1, 2),
        (2, 1),
        (3, 1),
        (2, 0),
    ]
    assert (len(record.motions), sum(bool(tally_of(each)) for each in record.motions)) == (50, 46)


@pytest.mark.parametrize(
    ("branch", "outcomes"),
    [
        ("game-1", {"carried": 12, "defeated": 6}),
        ("game-2", {"carried": 11}),
        # Of its 17 numbers, 309 was used twice.
        ("game-4-with-charter", {"carried": 15, "defeated": 3}),
    ],
)
def test_clerks_logs(imported, branch, outcomes):
    record = imported("clerks-logs", "--branch", branch, "--proposals", "game_log.md")
    assert census(record) == (outcomes, 3 * sum(outcomes.values()))
    assert all(motion.by and motion.text for motion in record.motions)
    if branch == "game-2":
        nays = [
            (motion.id, vote.by) for motion in record.motions for vote in motion.votes if vote.choice == "nay"
        ]
        assert nays == [("308", "Flint"), ("309", "Flint"), ("311", "Flint")]


def test_now_we_nomic_by_a_pattern(imported):
    need_pandoc()
    record = imported("now-we-nomic", settings=yaml.safe_dump({"import": FLOORS["now-we-nomic"]}))
    assert census(record) == ({"carried": 14, "defeated": 5}, 0)
    enacted = rule_of(record, "10").history[0]
    assert (enacted.by, enacted.placed.event.date) == ("Loony", datetime.date(2018, 4, 10))


def test_odeons_file_for_each_player(imported):
    scores = imported("odeon", "--scores", "players").scores
    assert (scores["audiodude"], scores["elischleifer"]) == (61, 0)
