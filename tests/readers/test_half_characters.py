import json
from pathlib import Path

import pytest
import yaml

from statutebook.problems import BadInput
from statutebook.readers.json_source import json_document, json_items
from statutebook.readers.yaml_source import yaml_document
from tests.importers.clones import FIRST_SET, Clone


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"cut \ud83d", "cut �"),
        (r"\uDE00\uD83D\ud83d\ude00", "��😀"),
        (r"\\ud83d", r"\ud83d"),
        (r"\\\ud83d\u00e9", "\\�é"),
    ],
)
def test_half_a_character_in_json_is_replaced(typed, meant):
    text = f'[{{"{typed}": "{typed}"}},\n1]'
    assert json_document(text, Path("a")) == [{meant: meant}, 1]
    assert list(json_items(text, Path("a"), [])) == [(1, {meant: meant}), (2, 1)]


def test_half_a_character_in_yaml_is_replaced_or_refused(monkeypatch):
    text = 'a: b\nc: "cut \\ud83d"'
    if yaml.__with_libyaml__:
        with pytest.raises(BadInput, match="a: line 2"):
            yaml_document(text, Path("a"))
    monkeypatch.setattr(yaml, "__with_libyaml__", False)
    assert yaml_document(text, Path("a"))["c"] == "cut �"


def test_half_an_emoji_in_rules_proposals_and_pull_requests(tmp_path, shared):
    case, clone = shared / "cases/documents/half-an-emoji", Clone(tmp_path / "clone", tmp_path / "game")
    clone.revise(FIRST_SET)
    (bot := tmp_path / "bot.jsonl").write_text(
        json.dumps({"id": 9, "title": "Hats \ud83d", "status": "open"})
    )
    record = clone.record("--pull-requests", case / "pulls.json", "--proposals", bot)
    assert {motion.event.title for motion in record.motions} == {"�", "Hats �"}
    clone.path, clone.game = case / "copies", tmp_path / "other"
    assert clone.record(kind="files").rules[0].state.text == "Cut emoji �"
