import json

import pytest

from statutebook.problems import BadInput
from statutebook.readers.archive import find_games
from tests.support import record_of

LOG = "- {type: start, players: [Ada, Ben]}\n"
NOMAIC = json.dumps([{"seq": 1, "type": "turn_started", "data": {"turn": 1}}])


@pytest.fixture
def found(tmp_path):
    def find(files):
        for name, text in files.items():
            (tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "all" / name).write_text(text)
        return {game.id: game for game in find_games(tmp_path / "all")}

    return find


def test_a_log_hides_no_game_below_it(found):
    logs = ["events.yml", "a/events.yml", "a/rematch/events.yml", "2025/spring/b/events.yml"]
    assert set(found(dict.fromkeys(logs, LOG))) == {"all", "a", "rematch", "b"}


def test_copies_of_logs_in_sites_and_environments_are_not_games(found):
    files = {
        "a/events.yml": LOG,
        "a/site/games/a/events.yml": LOG,
        "b/events.json": NOMAIC,
        "b/site/events.json": NOMAIC,
        "built/.statutebook": "",
        "built/games/a/events.yml": LOG,
        ".git/c/events.yml": LOG,
        "env/pyvenv.cfg": "",
        "env/share/starter/events.yml": LOG,
        "conda/conda-meta/history": "",
        "conda/pkgs/starter/events.yml": LOG,
    }
    assert {name: game.warnings for name, game in found(files).items()} == {"a": (), "b": ()}


def test_ids_must_be_distinct(found):
    with pytest.raises(BadInput, match="the id 'a' is also that of"):
        found({"2025/a/events.yml": LOG, "2026/a/events.yml": LOG})


def test_no_game_is_lost_or_invented_in_silence(found, tmp_path):
    (tmp_path / "all/good").mkdir(parents=True)
    (tmp_path / "all/outside").symlink_to(tmp_path)
    (tmp_path / "all/latest").symlink_to(tmp_path / "all/good")
    games = found(
        {
            "good/events.yml": LOG,
            "typo/event.yml": LOG,
            "text/events.yml.txt": LOG,
            "described/picnic.yml": LOG,
            "described/game.yml": "title: Picnic",
            "game.yml": "licence: Any",
            "app/manifest.json": '{"name": "app"}',
            "lost/manifest.json": '{"game": 3}',
            "lost/site/manifest.json": '{"game": 3}',
        }
    )
    assert [name for name, game in games.items() if not game.fault] == ["good", "lost"]
    assert [name for name, game in games.items() if game.fault] == [
        "all",
        "described",
        "outside",
        "text",
        "typo",
    ]


def test_each_file_that_seems_meant_for_us_and_is_not_read_is_named(found, tmp_path):
    unread = {
        "a/events-2.yml": LOG,
        "a/part two.jsonl": '{"seq": 1, "type": "turn"}\n{"seq": 2, "type": "turn"}\n',
        "a/old/run.json": NOMAIC,
        "a/observations.txt": "A fine game.",
        "a/Commentary.md": "A fine game.",
        "a/game.yml.txt": "draft: true",
        "a/additions.yml": "- {type: end}",
        "b/log.yml": "# Our game\n\n- date: 2026-01-01\n  type: turn\n",
        "c/events.txt": LOG,
        "observations.md": "A fine archive.",
        "a/obsevations.md": "A fine game.",
        "a/observations 2.pdf": "",
        "a/games.yml": "title: A",
        "d/events.yml.bak": LOG,
        "d/events.csv": "type,text",
        "e/log.yml": f"events:\n{LOG}",
        "e/log.json": '{"events": [{"type": "turn"}]}',
        "f/transcript.jsonl": '{"kind": "setup"}',
    }
    others = {
        "a/events.yml": LOG,
        "a/notes.md": "- type: start is the first event",
        "a/events.yml~": LOG,
        "a/agents/ada.jsonl": '{"kind": "prompt"}',
        "a/comments.md": "Hm.",
        "code/events.py": "",
        "mkdocs.yml": "theme:\n  type: note",
        "tools.yml": "- type: hammer",
        "package.json": '{"type": "module"}',
    }
    games = found(unread | others).values()
    named = {problem.file for game in games for problem in (*game.warnings, game.fault) if problem}
    assert named == {str(tmp_path / "all" / name) for name in unread}


def test_drafts_are_told_without_reading_them(found):
    settings = {"a": "Draft: yes\ntitel: A", "b": "draft: false", "c": "# draft: true", "d": "title: A draft"}
    files = {f"{name}/game.yml": text for name, text in settings.items()} | {"a/events.yml": "- {type: nope"}
    assert [name for name, game in found(files).items() if game.is_draft] == ["a"]


def test_another_programs_manifest_and_readme_are_not_taken_for_nomaics(found, tmp_path):
    files = {"events.yml": LOG, "README.md": "# Run it with my key", "manifest.json": '{"game": "nomic"}'}
    found(files)
    assert (record_of(tmp_path / "all").game.title, record_of(tmp_path / "all").game.info.credit) == (
        "all",
        None,
    )
    found({"manifest.json": '{"game": 3, "coverage": {}}', "README.md": "# Game 3"})
    assert record_of(tmp_path / "all").game.title == "Game 3"


def test_a_log_saved_as_utf_16_is_not_passed_over(found, tmp_path):
    found({"a/events.yml": LOG})
    (tmp_path / "all/log.yml").write_text(LOG, encoding="utf-16")
    assert [warning.what for warning in found({})["a"].warnings] == ["this looks like a log and is not read"]


@pytest.mark.parametrize("name", ["game.yml.txt", "gane.yml", "game.json"])
def test_a_draft_is_not_published_because_its_settings_are_misnamed(found, name):
    text = '{"draft": true}' if name.endswith("json") else "title: A\ndraft: true"
    assert found({"a/events.yml": LOG, f"a/{name}": text})["a"].fault.mend == "name it game.yml"


def test_a_game_whose_reader_is_missing_is_not_said_to_have_no_log(found):
    games = found({"a/game.yml": "reader: arena", "a/transcript.txt": "Hello."})
    assert games["a"].fault.what == "no reader 'arena' claims this folder"
