"""The examples of docs/proposals.md."""

import json
import re

from statutebook.importers.proposals.balances import read_balances
from statutebook.importers.proposals.listing import FIELDS
from statutebook.importers.settings import load_settings
from tests.importers.clones import FIRST_SET
from tests.importers.proposals.floors import motion_of
from tests.support import ROOT

MANUAL = (ROOT / "docs" / "proposals.md").read_text(encoding="utf-8")


def examples(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", MANUAL)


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
    assert all(read_balances(json.loads(line))["Ann"] for line in examples("json")[0].splitlines())


def test_the_fields_to_ask_github_for():
    assert f"--json {FIELDS} " in MANUAL
