import re

from statutebook.analysis.course import Course
from statutebook.analysis.story import tell
from statutebook.pages.reports.words import say


def told(record):
    return [(point.at.turn, say(point)) for point in tell(Course(record))]


def test_a_story_runs_from_the_opening_to_the_close(play):
    record = play("""
        - {type: start, players: [Ann, Bo], rules: [{number: 1, text: The first player to reach 20 points wins.}]}
        - {type: turn}
        - {type: motion, id: 2, by: Ann, kind: enact, text: Ann scores double.}
        - {type: result, votes: {Ann: aye, Bo: nay}, outcome: defeated}
        - {type: award, to: Ann, amount: 3}
        - {type: turn}
        - {type: motion, id: 3, by: Bo, kind: amend, rules: 1, replace: 20, with: 10}
        - {type: result, outcome: carried}
        - {type: amend}
        - {type: turn}
        - {type: award, to: Bo, amount: 10}
        - {type: end, winners: Bo}
        """)
    assert told(record) == [
        (0, "2 players sit down to 1 rule."),
        (1, "Ann’s motion 2 is defeated 1–1: “Ann scores double.”"),
        (2, "Bo’s motion amends rule 1, and the winning score falls from 20 to 10 points."),
        (3, "Bo takes the lead for good, on 10 points."),
        (3, "Bo wins the game, with 1 rule in force."),
    ]


def test_an_amendment_in_several_places_is_told_by_its_largest_edit(play):
    record = play("""
        - {type: start, rules: [{number: 1, text: Each player pays 2 coins to the bank on every turn.}]}
        - {type: turn}
        - {type: amend, rule: 1, text: Each player pays 3 coins to the bank on every turn unless it rains.}
        """)
    assert told(record)[1][1].endswith("is amended in 2 places. The largest edit adds “unless it rains”.")


def test_editorial_changes_are_no_story(play):
    rules = [{"number": number, "text": "Play fair."} for number in range(1, 7)]
    restyled = [
        {"type": "amend", "rule": each["number"], "text": "Play *fair*.", "editorial": True} for each in rules
    ]
    assert told(play([{"type": "start", "rules": rules}, {"type": "turn"}, *restyled])) == []


def test_every_real_game_of_some_length_has_five_to_ten_turning_points_in_order(real_records):
    for game, record in real_records.items():
        story = told(record)
        assert (5 if len(record.motions) >= 15 else 0) <= len(story) <= 10, game
        assert [turn for turn, _ in story] == sorted(turn for turn, _ in story)
        for _, sentence in story:
            assert re.search(r"[.”]$", sentence) and not re.search(
                r"None\b|  | [,.]( |$)", sentence.partition("“")[0]
            )
