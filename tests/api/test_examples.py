"""The programs in examples/. The games that the two readers get here are invented."""

import json
import runpy
import subprocess
import sys

from tests.support import EXAMPLES, ROOT, contents


def read(name, kind, path, game, play):
    path.write_text(json.dumps(game))
    source = ROOT / "examples" / name
    assert source.read_text().count("\n") < 80
    reader = runpy.run_path(str(source))[kind](path.parent, [path])
    return play(list(reader.events()), json.dumps(reader.describe() | {"publish_private": True}))


def test_the_orchard_is_as_its_engine_plays_it(tmp_path):
    subprocess.run([sys.executable, ROOT / "examples/orchard.py", tmp_path], check=True)
    played = {name: content for name, content in contents(tmp_path).items() if not name.endswith(".lock")}
    assert len(played) == 12 and played.items() <= contents(EXAMPLES).items()


def test_the_reader_for_nomiclaw(tmp_path, play):
    agent = {
        "proposal_reasoning": "Why not.",
        "vote": "agent_2",
        "voting_reasoning": "Best.",
        "cumulative_score": 0,
    }
    agents = {"agent_1": agent | {"proposed_rule": "Hats."}, "agent_2": agent | {"proposed_rule": "Boats."}}
    game = [{"round_number": 1, "vignette": "A lake.", "agents": agents, "winner_id": "agent_2"}]
    path = tmp_path / "nomicplay_homogeneous_heron_vignette2_results.json"
    record = read("nomiclaw_reader.py", "NomicLawReader", path, game, play)
    assert [motion.outcome for motion in record.motions] == ["not chosen", "carried"]
    assert (record.rules[0].state.text, record.players["agent_1"].model) == ("Boats.", "heron")


def test_the_reader_for_nomic_viewer(tmp_path, play):
    def event(minute, kind, **fields):
        return {"timestamp": f"2026-03-01T10:0{minute}:00Z", "source": "ann", "type": kind} | fields

    game = {
        "meta": {
            "game_id": "g",
            "start_time": "2026-03-01T10:00:00Z",
            "end_time": "2026-03-01T11:00:00Z",
            "winner": "Ann",
        },
        "players": [{"name": "ann", "model": "heron"}],
        "clerk": {"name": "clerk", "model": "marlin"},
        "initial_files": {"game_rules.md": "### 101\n\nBe kind.\n\n### 102\n\nThrow one die."},
        "rounds": [{"scores": {"Ann": 4}, "timestamp": "2026-03-01T10:05:00Z"}],
        "events": [
            event(1, "message", to="team-lead", is_broadcast=False, content="Psst."),
            event(2, "file_edit", filename="game_rules.md", old_string="one die", new_string="two dice"),
        ],
    }
    record = read("nomic_viewer_reader.py", "ViewerReader", tmp_path / "game-0.json", game, play)
    assert (record.rules[1].state.text, record.scores) == ("Throw two dice.", {"Ann": 4})
    assert [record.audience(each.event) for each in record.private_events] == [("Ann", "Clerk"), ("Ann",)]
