import hashlib
import json

from tests.support import ROOT, run, write_game

SOUND = """
    - {type: start, players: [Ann, Bo]}
    - {type: session}
    - {type: motion, id: 301, by: Ann, threshold: majority}
    - {type: result, votes: {Ann: aye, Bo: aye}, ayes: 2, outcome: carried}
    - {type: transfer, from: Ann, to: Bo, amount: 1}
"""
MISCOUNTED = SOUND.replace("ayes: 2", "ayes: 3")


def test_remarks_alone_exit_with_zero(tmp_path, monkeypatch):
    monkeypatch.chdir(write_game(tmp_path / "sound", SOUND))
    result = run("audit")
    assert result.exit_code == 0
    assert result.stdout.startswith(
        "sound: 0 contradictions, 1 remark\n  session 1, line 5: remark [overdraft]"
    )
    assert "Checked: 2 ballots, 1 tally and 1 outcome." in result.stdout


def test_one_contradiction_in_an_archive_exits_with_one(tmp_path):
    write_game(tmp_path / "sound", SOUND)
    write_game(tmp_path / "old" / "miscounted", MISCOUNTED)
    (tmp_path / "lost").mkdir()
    (tmp_path / "lost" / "game.yml").write_text("title: Lost")
    result = run("audit", tmp_path)
    assert result.exit_code == 1
    assert "session 1, line 4: contradiction [tally-mismatch]" in result.stdout
    assert "lost: not audited" in result.stdout
    assert result.stdout.endswith("2 games audited: 1 contradiction, 2 remarks. 1 game had no log.\n")


def test_a_downloaded_log_under_any_name_as_json(tmp_path):
    log = (write_game(tmp_path, MISCOUNTED) / "events.yml").rename(tmp_path / "events (1).yml")
    result = run("audit", log, "--format", "json")
    (game,) = json.loads(result.stdout)["games"]
    assert result.exit_code == 1
    assert (game["contradictions"], game["remarks"]) == (1, 1)
    assert game["sha256"] == hashlib.sha256(log.read_bytes()).hexdigest()
    assert game["findings"][0] == {
        "code": "tally-mismatch",
        "severity": "contradiction",
        "turn": 1,
        "place": "line 4",
        "sentence": "The tally of motion 301 is given as 3–0, but the ballots add up to 2–0.",
    }


def test_bad_input_lists_every_game_and_outranks_a_contradiction(tmp_path):
    write_game(tmp_path / "a", "- {type: moton}")
    write_game(tmp_path / "b", MISCOUNTED)
    write_game(tmp_path / "c", "- {type: repeal, rule: 9}")
    result = run("audit", tmp_path)
    assert result.exit_code == 2
    assert "'moton'" in result.stderr and "no rule '9'" in result.stderr
    assert "[tally-mismatch]" in result.stdout
    report = json.loads(run("audit", tmp_path, "--format", "json").stdout)
    assert [game["id"] for game in report["games"]] == ["b"]
    assert [problem["what"] for problem in report["problems"]] == [
        "'moton' is not an event type",
        "there is no rule '9'",
    ]


def test_a_log_is_held_to_the_conventions_that_it_states(tmp_path):
    conventions = "{first_proposal: 300, largest_award: 0, records_end: yes, cites_thresholds: yes}"
    write_game(tmp_path, SOUND.replace("[Ann, Bo]", f"[Ann, Bo], conventions: {conventions}"))
    (game,) = json.loads(run("audit", tmp_path, "--format", "json").stdout)["games"]
    codes = {finding["code"] for finding in game["findings"]}
    assert codes == {"proposal-number", "score-jump", "no-ending", "threshold-uncited", "overdraft"}


def test_paths_that_name_no_game(tmp_path):
    (tmp_path / "notes.txt").write_text("Hello")
    complaints = {
        "gone": "no such folder",
        "gone.yml": "no such file",
        "notes.txt": "not a log",
        "": "no game",
    }
    for name, complaint in complaints.items():
        result = run("audit", tmp_path / name)
        assert result.exit_code == 2
        assert complaint in result.stderr
        assert (
            complaint
            in json.loads(run("audit", tmp_path / name, "--format", "json").stdout)["problems"][0]["what"]
        )


def test_a_name_cannot_drive_the_terminal(tmp_path):
    events = [
        {"type": "start", "players": ["Ann"]},
        {"type": "motion"},
        {"type": "ballot", "by": "孟子\x1b]0;title\x07\x9b\u202e", "choice": "aye"},
    ]
    result = run("audit", write_game(tmp_path, events))
    assert r"孟子\x1b]0;title\x07\x9b\u202e votes on the motion without holding a seat." in result.stdout


def test_the_manuals_example_is_what_the_command_prints(tmp_path):
    manual = (ROOT / "docs" / "audit.md").read_text(encoding="utf-8")
    log, printed = (manual.split(f"```{language}\n")[1].split("```")[0] for language in ("yaml", "text"))
    assert run("audit", write_game(tmp_path / "club", log)).stdout == printed
