import enum
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pandas as pd
import pytest

from statutebook import BadInput, Log, load
from statutebook.events.parsing import dump_event
from statutebook.readers.archive import find_games
from statutebook.readers.games import read_game
from tests.support import EXAMPLES, ROOT, write_game


@pytest.fixture
def log(tmp_path):
    log = Log(tmp_path)
    log.add("start", players=["Ada", "Ben"], rules=[{"number": 1, "text": "Pay 2 coins."}])
    log.add("turn")
    log.add("motion", id=1, by="Ada")
    log.add("result", outcome="defeated")
    return log


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"type": "speach"}, "did you mean 'speech'"),
        ({"type": "speech", "by": "Aba", "text": "Hm."}, "did you mean 'Ada'"),
        ({"type": "speech", "by": "Ada", "text": "Half \ud83d"}, "not valid Unicode"),
        ({"type": "speech", "by": "Ada", "text": object()}, "'text' is not text"),
        (
            {"type": "motion", "by": "Ada", "rules": [1], "replace": "9 coins", "with_": "x"},
            "nowhere in the rule",
        ),
        ({"type": "award", "to": "Ada", "amount": 1, "currency": "pts"}, "did you mean 'points'"),
        ({"type": "judgement", "annotations": {"9": "Hm."}}, "there is no rule '9'"),
        ({"type": "speech", "by": "Ada", "text": None}, "'text' is blank"),
        ({"type": "speech", "by": "Ada", "text": "Psst.", "private": True}, "who could see it in 'to'"),
        ({"type": "start"}, "not the first event"),
    ],
)
def test_a_mistake_is_named_at_the_callers_line_and_leaves_no_trace(log, event, message):
    before = log.path.read_bytes()
    with pytest.raises(BadInput, match=message) as raised:
        log.add(event)
    (problem,) = raised.value.problems
    assert (problem.file, problem.place) == (__file__, f"line {raised.tb.tb_lineno}")
    assert log.path.read_bytes() == before
    log.add("motion", by="Ben")
    log.add("ballot", by="Ada", choice="aye")
    assert [len(motion.ballots) for motion in load(log.path.parent).motions] == [0, 1]


def test_values_are_taken_as_programs_hold_them(log):
    column = pd.Series([2])
    log.add("motion", id=column.iloc[0], by="Ada", rules=(column - 1).to_numpy(), coauthors={"Ben"})
    log.add("ballot", by="Ada", choice=enum.Enum("Vote", {"YES": "yes"}).YES)
    log.add("award", to={"Ada": 0}.keys(), amount=0.1 + 0.2)
    log.add("award", to=(name for name in ["Ben"]), amount=1 / 3)
    game = load(log.path.parent)
    assert (game.motions[1].id, game.motions[1].rules, game.ballots[0].choice) == ("2", ("1",), "aye")
    assert game.scores == {"Ada": Fraction(3, 10), "Ben": Fraction(1, 3)}


def test_a_file_is_not_taken_for_the_folder(log):
    for path in (log.path, log.path.with_name("new.jsonl")):
        with pytest.raises(BadInput, match="name the game's folder"):
            Log(path)


def test_players_may_join_and_be_renamed(log):
    for name in ("Cleo", "Dov"):
        log.add("join", player=name)
        log.add("award", to=name, amount=1)
        log.add("rename", player=name, to=name.upper())
        log.add("award", to=name.upper(), amount=1)
    assert load(log.path.parent).scores == {"Ada": 0, "Ben": 0, "CLEO": 2, "DOV": 2}


@pytest.mark.parametrize(
    "folder", [*sorted(EXAMPLES.iterdir()), ROOT / "tests/fixtures/format-1"], ids=lambda path: path.name
)
def test_whole_games_can_be_written_event_by_event(tmp_path, folder):
    events = list(map(dump_event, read_game(find_games(folder)[0]).events))
    log = Log(tmp_path)
    for event in events:
        log.add(event)
    assert load(tmp_path, private=True).events == events


def test_nothing_that_was_acknowledged_is_lost_when_the_engine_is_killed(tmp_path):
    script = """
import itertools, sys, statutebook
log = statutebook.Log(sys.argv[1])
for number in itertools.count():
    log.add("note", text=str(number))
    print(number, flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], stdout=subprocess.PIPE) as engine:
        acknowledged = [int(engine.stdout.readline()) for _ in range(20)]
        engine.send_signal(signal.SIGKILL)
        acknowledged += map(int, engine.stdout)
    assert [int(event["text"]) for event in Log(tmp_path).events][: len(acknowledged)] == acknowledged


@pytest.mark.parametrize(("ending", "kept"), [(b'{"type": "note", "te', []), (b'{"type": "gap"}', ["gap"])])
def test_a_log_is_reopened_whatever_its_last_line(log, ending, kept):
    log.path.write_bytes(log.path.read_bytes() + ending)
    Log(log.path.parent).add("end")
    assert [event["type"] for event in load(log.path.parent).events[4:]] == [*kept, "end"]


def test_several_writers_lose_nothing(log):
    writers = [log, log, Log(log.path.parent)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda number: writers[number % 3].add("note", text=number), range(30)))
    assert sorted(int(event["text"]) for event in log.events[4:]) == list(range(30))


def test_settings_are_checked_and_written_once(tmp_path):
    with pytest.raises(BadInput, match=r"test_log\.py: line \d+: 'titel' is not a field"):
        Log(tmp_path, titel="First")
    Log(tmp_path, title="No. # 1", byline="One\ntwo", models={"no": "007"}).add("end")
    Log(tmp_path, title="Second")
    assert load(tmp_path).title == "No. # 1"


def test_another_log_or_a_broken_one_is_left_alone(tmp_path):
    with pytest.raises(BadInput, match="the folder has this log"):
        Log(write_game(tmp_path / "by hand", "- {type: end}"))
    with pytest.raises(BadInput, match=r"events\.jsonl: line 1: there is no rule"):
        Log(write_game(tmp_path / "broken", [{"type": "repeal", "rule": 1}]))
