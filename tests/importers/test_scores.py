from fractions import Fraction

import pytest

from statutebook.importers.scores.scoreboard import read_scoreboard
from tests.importers.clones import FIRST_SET, gaps


def board(*rows):
    return {"SCORES.md": "Player | Points | Gold\n--- | ---: | ---\n" + "\n".join(rows)}


@pytest.mark.parametrize(
    ("cell", "value"),
    [("12", 12), ("**−3**", -3), ("0.1", Fraction(1, 10)), ("2,5", Fraction(5, 2)), ("1,200", 1200),
     ("1/3", Fraction(1, 3)), ("-3 1/2", Fraction(-7, 2)), ("2½", Fraction(5, 2)), ("½", Fraction(1, 2)),
     ("7 (+2)", 7), ("–4", -4), ("— 4", -4), ("\\-4", -4), ("~~1~~ 5", 5), ("<s>1</s> <del>2</del> 5", 5), ("1 200", 1200),
     ("1\u202f200,5", Fraction(2401, 2)), ("1'200", 1200), ("1.200.000", 1200000), ("0,125", Fraction(1, 8)), ("+ 3 pts", 3)],
)  # fmt: skip
def test_numbers(cell, value):
    assert read_scoreboard(f"| Name | Score |\n|-|-|\n| Ann | {cell} |") == {"Ann": {"points": value}}


def test_only_players_and_currencies_are_read():
    source = (
        "Rule | Proposer | Points\n-|-|-\n301 | Ann | 10\n\n"
        "| Rank | User | Points | Office |\n|-|-|-|-|\n| 1 | [Ann](ann.md) | 4 | Judge |\n"
        "| | Total | 4 | |\n\n"
        "Player | Gold\n-|-\nAnn | 2\n"
    )
    assert read_scoreboard(source) == {"Ann": {"points": 4, "Gold": 2}}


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
    assert clone.run("--scores", "SCORES.md").stdout.splitlines()[-4:-1] == [
        "Left the scoreboard:",
        f"  {commit[:7]}  Bob",
        "Scoreboard: 2 players (1 still listed), 3 scores recorded.",
    ]


@pytest.mark.parametrize("cell", ["lots", "3 or 4", "~~1~~", "12 34", "", "?"])
def test_a_cell_that_is_no_number_keeps_its_player(clone, cell):
    clone.revise(FIRST_SET)
    clone.commit(board("Ann | 1", "Bob | 2"))
    clone.commit(board(f"Ann | {cell}", "Bob | 3", "**Inactive** | "))
    is_reported = f"Ann: {cell!r}" in clone.run("--scores", "SCORES.md").stdout
    record = clone.record()
    assert (record.scores, record.players["Ann"].left) == ({"Ann": 1, "Bob": 3}, None)
    assert is_reported == (cell not in ("", "?"))


def test_rows_that_only_addresses_tell_apart(clone):
    clone.revise(FIRST_SET)
    clone.commit(
        board("bob | 1", "bob@one.org | 2", "bob@two.org | 3", "Eve <e@one.org> | 4", "Eve <e@two.org> | 5")
    )
    scores = clone.record("--scores", "SCORES.md").scores
    assert scores == {"bob": 1, "bob (2)": 2, "bob (3)": 3, "Eve": 4, "Eve (2)": 5}


def test_a_file_without_a_table(clone):
    clone.revise(FIRST_SET)
    assert "no revision of 'rules.md' has a scoreboard" in clone.refusal("--scores", "rules.md")


def test_a_list_of_names_and_numbers():
    source = (
        "Updated: 3\n\n- Ann: 12\n- **Bob** [Speaker]: -3 points\n\nCy = 4\nTotal: 13\nPoints to win: 100\n"
    )
    assert read_scoreboard(source) == {
        "Ann": {"points": 12},
        "Bob [Speaker]": {"points": -3},
        "Cy": {"points": 4},
    }


def test_a_file_for_each_player(clone):
    clone.revise(FIRST_SET)
    clone.commit({"players/001-ann": "3\n", "players/README.md": "Scores."})
    clone.commit(
        {
            "players/001-ann": "5\n",
            "players/bob.txt": "points: 2\ngold: 7\nphone: 5550100\ndiscord_id: 41000\n",
        }
    )
    record = clone.record("--scores", "players")
    assert (record.scores, set(record.ledgers)) == ({"ann": 5, "bob": 2}, {"points", "gold"})
