"""A choice among motions."""

import pytest

import statutebook
from statutebook.analysis.audit import audit
from statutebook.analysis.course import Course
from tests.support import page_text, write_game

MOVED = """
- {type: start, players: [Ann, Bob, Cy]}
- {type: turn}
- {type: motion, id: A, by: Ann, text: Hats.}
- {type: motion, id: B, by: Bob, text: Boats.}
- {type: motion, id: C, by: Cy, text: Cats.}
"""
SPLIT = "{votes: {Ann: A, Bob: B, Cy: C}"


def ayes(**votes):
    return "".join(
        f"- {{type: ballot, by: {by}, motion: {id_}, choice: aye, reason: Why not.}}\n"
        for by, id_ in votes.items()
    )


@pytest.mark.parametrize(
    ("log", "outcomes"),
    [
        (ayes(Ann="B", Bob="B", Cy="C") + "- {type: choice}", ["not chosen", "carried", "not chosen"]),
        (ayes(Ann="A", Bob="B") + "- {type: choice}", ["tied", "tied", "not chosen"]),
        (
            "- {type: choice, motions: [A, B], rounds: [{tally: {A: 2, B: 1}}]}",
            ["carried", "not chosen", "undecided"],
        ),
        (
            f"- {{type: choice, rounds: [{SPLIT}}}], weights: {{Cy: 2}}}}",
            ["not chosen", "not chosen", "carried"],
        ),
        (
            f"- {{type: choice, rounds: [{SPLIT}, eliminated: C, tie_break: lot}}, {{votes: {{Ann: A, Bob: B, Cy: A}}}}]}}",
            ["carried", "not chosen", "not chosen"],
        ),
        (
            ayes(Ann="A", Bob="B")
            + "- {type: choice}\n"
            + ayes(Ann="B", Bob="B")
            + "- {type: choice, motions: [A, B]}",
            ["not chosen", "carried", "not chosen"],
        ),
        (
            "- {type: choice, winner: A}\n- {type: result, motion: B, outcome: carried}",
            ["carried", "carried", "not chosen"],
        ),
    ],
)
def test_outcomes(play, log, outcomes):
    record = play(MOVED + log)
    assert [motion.outcome for motion in record.motions] == outcomes
    assert {each.code for each in audit(record).findings} <= {"not-applied"}


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("- {type: choice}", "the outcome cannot be derived"),
        ("- {type: choice, winner: Ann}", "'Ann' is not among the motions"),
        (
            "- {type: motion, id: D, quorum: 3}\n" + ayes(Ann="D") + "- {type: choice}",
            "ignore the 'quorum' of 'D'",
        ),
        (
            "- {type: ballot, by: Ann, motion: A, choice: nay}\n- {type: choice}",
            "cannot count the nay at line 6",
        ),
        (f"- {{type: choice, rounds: [{SPLIT}, tie_break: lot}}]}}", "does not say who won"),
        ("- {type: motion, by: Ann}\n- {type: choice, winner: A}", "cannot be told apart"),
        ("- {type: ballot, by: Ann, choice: aye}", "record a 'close' for any that was dropped"),
    ],
)
def test_mistakes(problems, log, words):
    (problem,) = problems(MOVED + log)
    assert words in problem


def dissents(folder, log):
    game = statutebook.load(write_game(folder, MOVED + log))
    return [row["dissents"] for row in game.table("players")], [motion.outcome for motion in game.motions]


def test_each_form_of_a_run_off_gives_the_same(tmp_path):
    first, second = ayes(Ann="A", Bob="B", Cy="C"), "{votes: {Ann: A, Bob: B, Cy: B}}"
    logs = [
        f"- {{type: choice, rounds: [{SPLIT}}}, {second}]}}",
        f"{first}- {{type: choice, rounds: [{second}]}}",
        f"{first}- {{type: choice}}\n- {{type: choice, motions: [A, B], rounds: [{second}]}}",
    ]
    for index, log in enumerate(logs):
        assert dissents(tmp_path / str(index), log) == ([1, 0, 0], ["not chosen", "carried", "not chosen"])


def test_a_voter_may_abstain_or_change_their_vote(play):
    abstains = "- {type: ballot, by: Cy, motion: A, choice: abstain}\n"
    record = play(
        MOVED + ayes(Ann="A", Bob="B") + ayes(Ann="B") + abstains + "- {type: choice}\n- {type: enact}"
    )
    assert record.choices[0].rounds[0].tally == {"B": 2}
    assert [each.code for each in audit(record).findings] == ["changed-vote"]


def test_an_attempt_that_broke_off_takes_no_part(publish):
    again = "- {type: turn, number: 1}\n" + "".join(MOVED.splitlines(keepends=True)[3:])
    site = publish(MOVED + ayes(Ann="A") + again + ayes(Bob="B") + "- {type: choice}\n- {type: enact}")
    assert "carried 1 of 1 vote" in page_text(site / "floor.html")
    assert "The attempt above broke off" in page_text(site / "transcript.html")


def test_the_losers_make_no_deadlock(play):
    record = play(MOVED + ayes(Ann="A") + "- {type: choice}\n- {type: enact}")
    assert Course(record).deadlock == []


def test_the_audit_checks_the_winner(play):
    record = play(MOVED + ayes(Ann="B", Bob="B", Cy="C") + "- {type: choice, winner: C}\n- {type: enact}")
    assert [each.code for each in audit(record).findings] == ["election-winner-mismatch"]


def test_pages_and_tables_agree(publish, here):
    site = publish(MOVED + ayes(Ann="B", Bob="B", Cy="C") + "- {type: choice}\n- {type: enact}")
    floor, turn = page_text(site / "floor.html"), page_text(site / "turns/1.html")
    assert "not chosen 1 of 3 votes" in floor and "carried 2 of 3 votes" in floor
    assert "Proposal B by Bob is chosen" in turn and "Cy for Proposal C Why not." in turn
    assert "defeated" not in floor + turn and "2 of 3 votes" in page_text(site / "rules/B.html")
    game = statutebook.load(here / "archive/g")
    assert [(row["votes"], row["chosen"]) for row in game.table("choices")] == [(0, 0), (2, 1), (1, 0)]
    assert {row["player"]: row["dissents"] for row in game.table("players")} == {"Ann": 0, "Bob": 0, "Cy": 1}


def test_a_ruleset_is_credited_to_the_winner(tmp_path):
    rules = "- {{type: ruleset, rules: {{1: Be kind.{}}}}}\n".format
    log = MOVED.replace("- {type: turn}\n", rules("") + "- {type: turn}\n") + "- {type: choice, winner: B}\n"
    game = statutebook.load(write_game(tmp_path / "g", log + rules(", 2: Boats.")))
    assert game.rules["2"].history[0].by == "Bob"


def test_a_change_credited_to_a_loser_does_not_call_it_defeated(publish):
    log = MOVED + ayes(Ann="B", Bob="B", Cy="C") + "- {type: choice}\n- {type: enact, motion: C}"
    page = page_text(publish(log) / "rules/C.html")
    assert "not chosen, 1 of 3 votes" in page and "defeated" not in page
