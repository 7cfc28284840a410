import pytest

from statutebook.analysis.statuses import why_no_effect
from statutebook.pages.reports.words import say
from tests.support import rule_of


def motion_at(record, turn):
    return next(motion for motion in record.motions if motion.turn == turn)


def entry_at(record, seq):
    return next(entry for entry in record.entries if entry.placed.event.seq == seq)


def test_overturned_motions_of_game_67(real_records):
    overturned = [motion.turn for motion in real_records["067"].motions if motion.outcome == "overturned"]
    assert overturned == [1, 30, 33, 35, 37, 38, 42, 44]


def test_a_reverted_repeal_undoes_an_enactment(real_records):
    rule = rule_of(real_records["067"], "333")
    assert [(entry.change, entry.overturned) for entry in rule.history] == [
        ("enacted", True),
        ("reverted", False),
    ]
    assert not rule.state.in_force


def test_a_reverted_amendment_may_undo_a_transmutation(real_records):
    reversal = entry_at(real_records["049"], 207)
    assert ([entry.change for entry in reversal.undoes], reversal.state.mutable) == (["transmuted"], True)


def test_a_reversal_undoes_both_copies_of_an_amendment_logged_twice(real_records):
    assert [entry.change for entry in entry_at(real_records["057"], 376).undoes] == ["amended", "unchanged"]


def test_an_appeal_that_undid_an_unrelated_amendment(real_records):
    record = real_records["037"]
    (undone,) = entry_at(record, 3321).undoes
    assert (undone.turn, undone.overturned, undone.motion.outcome) == (102, True, "carried")


def test_a_second_repeal_changes_nothing_and_keeps_the_last_wording(real_records):
    entry = entry_at(real_records["032"], 1870)
    assert entry.change == "unchanged"
    assert entry.state.text == entry.previous.state.text != ""


@pytest.mark.parametrize(
    ("game", "turn", "why"),
    [
        ("030", 2, "the law allows at most 2 mutable rules, and 13 were in force (rule 209)"),
        ("026", 21, "rule 204 was no longer in force"),
        ("067", 3, "it repeats the wording in force"),
        ("067", 2, None),
    ],
)
def test_why_a_carried_motion_had_no_effect(real_records, game, turn, why):
    reason = why_no_effect(motion_at(real_records[game], turn))
    assert (reason and say(reason)) == why


def test_a_resumed_turn_keeps_both_attempts(real_records):
    record = real_records["057"]
    assert len(next(turn for turn in record.turns if turn.number == 45).attempts) == 2
    assert [motion.outcome for motion in record.motions if motion.turn == 45] == ["undecided", "defeated"]


def test_totals(real_records):
    records = real_records.values()
    assert sum(len(record.turns) for record in records) == 2852
    assert sum(len(record.rules) for record in records) == 1971
    assert sum(len(record.entries) for record in records) == 3081
