from fractions import Fraction

import pytest

from statutebook.analysis.audit import audit
from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.record import Tally
from statutebook.text.order import natural_key
from tests.support import EXAMPLES, ROOT, record_of, rule_of

START = {
    "type": "start",
    "players": ["A", "B", "C"],
    "rules": [{"number": 1, "text": "Pay 10 coins,\nor pay 100 coins."}],
}


def changes(rule):
    return [entry.change for entry in rule.history]


def test_numbers_sort_naturally():
    numbers = ["2", "4E2", "4E10", "10", "glossary"]
    assert sorted(["10", "glossary", "4E10", "2", "4E2"], key=natural_key) == numbers


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        ({"replace": "10", "with": "20"}, "Pay 20 coins,\nor pay 100 coins."),
        ({"replace": "coins, or pay", "with": "or"}, "Pay 10 or 100 coins."),
        ({"replace": ",", "through": "coins", "with": ""}, "Pay 10 coins."),
        ({"replace": "100", "with": r"\1"}, "Pay 10 coins,\nor pay \\1 coins."),
    ],
)
def test_replace_this_with_that(play, edit, text):
    assert rule_of(play([START, {"type": "amend", "rule": 1, **edit}]), "1").state.text == text


@pytest.mark.parametrize(
    ("events", "message"),
    [
        ([{"type": "amend", "rule": 1, "replace": "coins", "with": "x"}], "'coins' is in 2 places"),
        ([{"type": "amend", "rule": 1, "replace": "notes", "with": "x"}], "'notes' is nowhere in the rule"),
        ([{"type": "amend", "rule": 1}], "the new wording is not given"),
        ([{"type": "enact", "rule": 1, "text": "x"}], "already in force"),
        ([{"type": "repeal", "rule": 1}, {"type": "amend", "rule": 1, "text": "x"}], "not in force"),
        ([{"type": "ballot", "by": "A", "choice": "aye"}], "no motion is before the players"),
        ([{"type": "motion"}, {"type": "result", "votes": {"A": "aye"}}], "the outcome cannot be derived"),
        (
            [
                {"type": "motion", "id": 1},
                {"type": "motion", "id": 2},
                {"type": "result", "outcome": "carried"},
            ],
            "several motions are open",
        ),
        ([{"type": "turn", "number": 3}, {"type": "turn", "number": 2}], "turn 2 comes after turn 3"),
        ([{"type": "rename", "player": "A", "to": "B"}], "already seated"),
        ([{"type": "impeach", "office": "King"}], "nobody holds the office"),
        (
            [{"type": "motion"}, {"type": "result", "outcome": "carried", "weighted_by": "gold"}],
            "nobody holds the currency",
        ),
    ],
)
def test_what_cannot_follow_is_located(problems, events, message):
    (problem,) = problems([START, *events])
    assert problem.startswith("events.jsonl: line ")
    assert message in problem


def test_a_change_is_never_guessed_onto_one_of_two_carried_motions(problems, play):
    motions = [
        {"type": "turn"},
        *(
            {"type": "motion", "id": "P", "by": "A", "text": "First."},
            {"type": "result", "outcome": "carried"},
        ),
        *(
            {"type": "motion", "id": "Q", "by": "B", "text": "Second."},
            {"type": "result", "outcome": "carried"},
        ),
    ]
    assert "several motions are carried" in problems([START, *motions, {"type": "enact", "rule": 2}])[0]
    record = play([START, *motions, {"type": "enact", "rule": "P"}, {"type": "enact", "rule": "Q"}])
    assert [(entry.state.text, entry.by) for entry in record.entries[1:]] == [
        ("First.", "A"),
        ("Second.", "B"),
    ]


def test_a_reused_number_is_another_rule(play):
    record = play([START, {"type": "repeal", "rule": 1}, {"type": "enact", "rule": 1, "text": "New."}])
    assert [changes(rule) for rule in record.rules] == [["enacted", "repealed"], ["enacted"]]
    assert record.rule_numbered("1", 0).rule is record.rules[0]
    assert record.rule_numbered("1", 2).rule is record.rules[1]


def test_rewrapping_is_no_amendment(play):
    record = play([START, {"type": "amend", "rule": 1, "text": "Pay 10 coins, or\npay 100 coins."}])
    assert changes(record.rules[0]) == ["enacted", "unchanged"]


@pytest.mark.parametrize(
    ("terms", "tally", "carried"),
    [
        ({"weights": {"A": 3}}, Tally(3, 2), True),
        ({"weights": {"A": 3}, "weighted": False}, Tally(1, 2), False),
        ({"weights": {"A": 3}, "quorum": 4}, Tally(3, 2), False),
    ],
)
def test_weights_and_quorum(play, terms, tally, carried):
    result = {"type": "result", "threshold": "majority", "votes": {"A": "yes", "B": "no", "C": "no"}, **terms}
    division = play([START, {"type": "motion"}, result]).motions[0].division
    assert (division.tally, division.carried) == (tally, carried)


def test_a_veto_stands_until_a_vote_overrides_it(play):
    log = [START, {"type": "motion"}, {"type": "result", "outcome": "carried"}, {"type": "veto"}]
    assert play(log).motions[0].outcome == "vetoed"
    assert play([*log, {"type": "result", "outcome": "carried"}]).motions[0].outcome == "carried"


def test_a_game_without_turns_or_dates_is_grouped_by_motion(play):
    record = play([START, *[{"type": "motion"}, {"type": "withdraw"}] * 2])
    assert (record.period, [turn.number for turn in record.turns]) == ("motion", [1, 2])


def test_the_chat_room_example():
    record = record_of(EXAMPLES / "tea-room")
    assert (record.period, record.last_turn) == ("day", 7)
    assert rule_of(record, "13").former_numbers == ["3"]
    assert changes(rule_of(record, "4")) == ["enacted", "repealed", "reenacted", "retitled"]
    assert [entry.state.text is None for entry in rule_of(record, "1").history] == [False, True, False, False]
    assert rule_of(record, "10").state.text.endswith("where everyone can see it.")
    assert record.scores["Earl Pemberton"] == Fraction(3, 2)
    assert record.ledgers["biscuits"].balances["Wren"] == Fraction(8, 3)
    assert record.players["Earl Pemberton"].former_names == ["pemberton"]
    assert [each.tally for each in record.elections[0].rounds] == [
        {"Wren": 2, "Søren": 2, "Earl Pemberton": 1},
        {"Wren": 3, "Søren": 2},
    ]


def test_the_council_example():
    record = record_of(EXAMPLES / "salt-council")
    assert [(entry.change, entry.turn) for entry in rule_of(record, "E1").history] == [
        ("enacted", 1),
        ("expired", 2),
    ]
    assert record.motions[1].division.tally == Tally(8, 4)
    assert [(term.holder, term.ending) for term in record.terms] == [
        ("Aldous", "impeached"),
        ("Dilys", "expired"),
        ("Dilys", None),
    ]


def test_a_log_in_format_1_still_reads_whole():
    """The fixture is frozen: it uses every type of event that format 1 has, and must never be edited."""
    record = record_of(ROOT / "tests" / "fixtures" / "format-1")
    assert len({event.type for event in record.game.events}) == 49
    assert (record.game.title, record.period, record.winners) == ("Format 1", "round", ["Anne"])
    assert record.scores == {"Anne": Fraction(31, 6), "Bo": Fraction(4, 3), "Cy": 7, "Di": 0}
    assert [motion.outcome for motion in record.motions] == [
        "overturned",
        "withdrawn",
        "vetoed",
        "out of order",
    ]
    assert {rule.number: (changes(rule), rule.state.text) for rule in record.rules} == {
        "1": (["enacted", "amended", "reverted", "transmuted"], "Play fair."),
        "4": (["enacted", "renumbered", "retitled", "reclassified", "repealed", "reenacted"], "Back again."),
        "5": (["enacted", "expired"], "For now."),
        "6": (["enacted", "expired"], None),
    }


def carried(name, **motion):
    return [
        {"type": "motion", "id": name, "rules": 1, **motion},
        {"type": "result", "outcome": "carried"},
        {"type": "amend"},
    ]


OVERTURN_P = [
    {"type": "appeal", "motion": "P", "by": "A"},
    {"type": "appeal_result", "outcome": "overturned"},
]


def test_a_reversal_keeps_later_changes(play, problems):
    first = [START, *carried("P", text="Pay 5 coins.")]
    relabelled = [{"type": "renumber", "rule": 1, "to": 9, "cause": "correction"}]
    state = play([*first, *relabelled, *OVERTURN_P, {"type": "revert", "rule": 9}]).rules[0].state
    assert (state.number, state.text) == ("9", START["rules"][0]["text"])
    reworded = [*first, *carried("Q", text="Pay 5 coins daily."), *OVERTURN_P]
    assert "give the 'text' that results" in problems([*reworded, {"type": "revert"}])[0]
    assert audit(play([*reworded, {"type": "revert", "text": "Pay 10 coins daily."}])).contradictions == ()


def test_an_open_motion_is_not_carried_by_a_change_that_it_did_not_ask_for(play, problems):
    motion = {"type": "motion", "by": "A", "rules": 1, "text": "New."}
    record = play([START, motion, {"type": "enact", "rule": 2, "text": "Unrelated."}])
    assert (record.motions[0].outcome, record.entries[-1].by) == ("undecided", None)
    ballot = {"type": "ballot", "by": "B", "choice": "no"}
    assert "ballots but no 'result'" in problems([START, motion, ballot, {"type": "amend"}])[0]


def test_among_turns_an_edict_lasts_until_the_next_session(play):
    turn, session = {"type": "turn"}, {"type": "session"}
    record = play(
        [
            turn,
            session,
            {"type": "enact", "rule": "E", "text": "Hats.", "lapses": "next"},
            turn,
            turn,
            session,
        ]
    )
    assert (record.last_turn, [entry.turn for entry in record.entries]) == (3, [1, 3])


def test_talk_after_the_end_does_not_take_the_win_away(play):
    assert play([START, {"type": "end", "winners": "A"}, {"type": "turn"}]).winners == ["A"]


def test_a_changed_ballot_counts_once_in_the_standings(play):
    ballots = [{"type": "ballot", "by": "A", "choice": choice} for choice in ("no", "yes")]
    seat = GameAnalysis(
        play([START, {"type": "motion"}, *ballots, {"type": "result", "threshold": "majority"}])
    ).standings[0]
    assert (seat.aye, seat.nay, seat.dissents) == (1, 0, 0)


def test_an_official_has_a_balance_but_is_no_player(play):
    record = play("""
        - {type: start, players: [Ada], officials: [Bank, Clerk]}
        - {type: turn}
        - {type: award, to: [Ada, Bank, Clerk], amount: 10}
        - {type: transfer, from: Ada, to: Bank, amount: 8}
        - {type: turn}
        - {type: join, player: Clerk}
    """)
    assert (record.scores, record.officials) == ({"Ada": 2, "Clerk": 10}, {"Bank"})
    assert {name: player.joined for name, player in record.players.items()} == {"Ada": 0, "Clerk": 2}
    assert record.ledgers["points"].balances["Bank"] == 18


def test_the_judge_is_an_official_unless_they_vote(play):
    log = "- {type: motion, by: Ada}\n- {type: award, to: [Ada, Jo], amount: 1}\n"
    assert list(play(log, "judge: Jo").players) == ["Ada"]
    assert list(play(log + "- {type: ballot, by: Jo, choice: aye}", "judge: Jo").players) == ["Ada", "Jo"]


def test_dates_out_of_order_invent_no_day(problems, play):
    days = ("2026-03-01", "2062-03-02", "2026-03-03", "2026-03-03", "2026-03-04")
    notes = [{"type": "note", "text": "Hm.", "date": day} for day in days]
    (problem,) = problems(notes)
    assert "line 3: the date 2026-03-03 comes after 2062-03-02" in problem
    assert play([{"type": "turn"}, *notes]).last_turn == 1


def test_a_featured_rule_must_have_been_amended(play):
    log = "- {type: start, rules: [{number: 1, text: A.}, {number: 2, text: B.}]}\n- {type: amend, rule: 1, text: C.}"
    (warning,) = play(log, "featured_rules: [1, 2]").game.warnings
    assert "'2' is not a rule that was amended" in warning.what
