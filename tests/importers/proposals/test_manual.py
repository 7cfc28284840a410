"""The examples of docs/proposals.md."""

import json
import re

import yaml

from statutebook.importers.proposals.balances import read_balances
from statutebook.importers.proposals.listing import ISSUES, PULL_REQUESTS
from statutebook.importers.settings import load_settings
from tests.importers.clones import FIRST_SET
from tests.importers.proposals.floors import floor, motion_of
from tests.importers.records import FLOORS
from tests.support import ROOT

MANUAL = (ROOT / "docs" / "proposals.md").read_text(encoding="utf-8")


def examples(language, page=MANUAL):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page)


def test_the_spreadsheet_with_the_additions(game, kept):
    game.revise(FIRST_SET)
    game.game.mkdir()
    (game.game / "additions.yml").write_text(examples("yaml")[-1], encoding="utf-8")
    record = game.record(*kept(examples("csv")[0]))
    assert [motion.outcome for motion in record.motions] == ["carried", "defeated", "undecided"]
    assert (motion_of(record, "302").division.tally.nays, record.winners) == (2, ["Ann"])


def test_the_settings(tmp_path):
    for settings in examples("yaml")[:-1]:
        (tmp_path / "game.yml").write_text(settings, encoding="utf-8")
        assert load_settings(tmp_path).options.model_dump(exclude_defaults=True)


def test_the_balances():
    shapes = examples("json", (ROOT / "docs" / "sources.md").read_text(encoding="utf-8"))[0]
    assert all(read_balances(json.loads(line))["Ann"] for line in shapes.splitlines())


def test_the_fields_to_ask_github_for():
    assert all(f"--json {each.fields} " in MANUAL for each in (PULL_REQUESTS, ISSUES))


def test_the_log(game, kept):
    record = game.record(*kept(examples("markdown")[0], "log.md"))
    assert floor(record) == [("301", "Ann", "carried", {"Ann": "aye", "Bob": "aye", "Cy": "nay"})]


def test_the_settings_for_real_games_are_those_that_are_tested():
    shown = [yaml.safe_load(each)["import"] for each in examples("yaml")[:2]]
    assert shown == [FLOORS["now-we-nomic"], FLOORS["smrsh"]]
