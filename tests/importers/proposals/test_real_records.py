"""The facts of real games' floors, from ../shared/records."""

import datetime
import json
import re
import subprocess
from collections import Counter

import pytest

from tests.importers.proposals.floors import links, motion_of
from tests.support import contents, record_of, rule_of, run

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
