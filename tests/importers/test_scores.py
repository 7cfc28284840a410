from fractions import Fraction

import pytest

from statutebook.importers.shapes.scoreboard import read_scoreboard
from tests.importers.clones import FIRST_SET, gaps


def board(*rows):
    return {"SCORES.md": "Player | Points | Gold\n--- | ---: | ---\n" + "\n".join(rows)}


@pytest.mark.parametrize(
    ("cell", "value"),
    [("12", 12), ("**−3**", -3), ("0.1", Fraction(1, 10)), ("2,5", Fraction(5, 2)), ("1,200", 1200),
     ("1/3", Fraction(1, 3)), ("-3 1/2", Fraction(-7, 2)), ("2½", Fraction(5, 2)), ("½", Fraction(1, 2)),
     ("7 (+2)", 7)],
)  # fmt: skip
def test_numbers(cell, value):
    assert read_scoreboard(f"| Name | Score |\n|-|-|\n| Ann | {cell} |", "s.md") == {"Ann": {"points": value}}


def test_only_players_and_currencies_are_read():
    source = (
        "Rule | Proposer | Points\n-|-|-\n301 | Ann | 10\n\n"
        "| Rank | User | Points | Office |\n|-|-|-|-|\n| 1 | [Ann](ann.md) | 4 | Judge |\n"
        "| | Total | 4 | |\n\n"
        "Player | Gold\n-|-\nAnn | 2\n"
    )
    assert read_scoreboard(source, "s.md") == {"Ann": {"points": 4, "Gold": 2}}


def test_history_becomes_the_standings(clone):
    clone.commit(board("@ann | 0 | 1"))
    clone.revise(FIRST_SET)
    clone.commit(board("@ann | 2.5 | 1", "Bob | 1 | -"))
    clone.commit({"SCORES.md": "Oops"})
    clone.commit(board("Annie | 3 | 4"))
    clone.configure("import: {players: {Ann: [Annie], The Clerk: clerk}}")
    record = clone.record("--scores", "SCORES.md")
    assert [movement.balance for movement in record.ledgers["points"].movements] == [Fraction(5, 2), 1, 3]
    assert record.ledgers["Gold"].balances == {"Ann": 4}
    assert {name: player.left for name, player in record.players.items()} == {"Ann": None, "Bob": 3}
    assert [gap.recorded_by for gap in gaps(record)] == ["The Clerk"]


@pytest.mark.parametrize(
    "name", ["bob 👑", "🥇Bob", "bob ⭐️👍🏽", "bob :crown:", "bob (judge) 🇳🇱", "~~bob~~†"]
)
def test_a_badge_makes_no_new_player(clone, name):
    clone.revise(FIRST_SET)
    for row in ("bob | 1", f"{name} | 2 🔥", "bob | 3"):
        clone.commit(board(row))
    record = clone.record("--scores", "SCORES.md")
    assert {name: player.left for name, player in record.players.items()} == {"bob": None}
    assert [movement.balance for movement in record.ledgers["points"].movements] == [1, 2, 3]


def test_marks_that_tell_players_apart_are_kept(clone):
    clone.revise(FIRST_SET)
    clone.commit(board("Sam | 1", "🐱 | 2", "🐶 | 3"))
    clone.commit(board("Sam | 1", "🐱 | 2", "🐶 | 3", "Sam (jr) | 4"))
    clone.commit(board("Sam 👑 | 9", "🐱 | 2", "🐶 | 3", "Sam (jr) | 4"))
    clone.commit(board("Sam | 9", "🐱 | 2", "🐶 | 3", "Sam (jr) 👑 | 10"))
    assert clone.record("--scores", "SCORES.md").scores == {"Sam": 9, "🐱": 2, "🐶": 3, "Sam (jr)": 10}


def test_the_summary_tells_of_players_and_scores(clone):
    clone.revise(FIRST_SET)
    clone.commit(board("Ann | 1", "Bob | 2"))
    commit = clone.commit(board("Ann | 3"))
    assert clone.run("--scores", "SCORES.md").stdout.splitlines()[:-1] == [
        "Left the scoreboard:",
        f"  {commit[:7]}  Bob",
        "Scoreboard: 2 players (1 still listed), 3 scores recorded.",
    ]


def test_a_file_without_a_table(clone):
    clone.revise(FIRST_SET)
    assert "no revision of 'rules.md' has a scoreboard" in clone.refusal("--scores", "rules.md")
