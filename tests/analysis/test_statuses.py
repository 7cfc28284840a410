import pytest

from statutebook.analysis import statuses
from statutebook.pages.reports.words import say, stored_outcome
from tests.support import rule_of

START = {"type": "start", "players": ["Ann", "Bo"], "rules": [{"number": 1, "text": "Play."}]}


@pytest.mark.parametrize(
    ("last", "shown", "stored"),
    [
        (
            {"type": "note", "text": "More soon.", "date": "2020-03-04"},
            "In play as of 4 March 2020",
            "No end is recorded",
        ),
        (
            {"type": "halt", "reason": "turn limit reached"},
            "Ran its full length, with no winner",
            "Halted (turn limit reached)",
        ),
        (
            {"type": "end", "reason": "max_turns"},
            "Ran its full length, with no winner",
            "Ended with no winner (max_turns)",
        ),
        ({"type": "halt", "reason": "summer"}, "Halted (summer)", "Halted (summer)"),
        ({"type": "end", "winners": "Bo", "reason": "a\nduel"}, "Won by Bo (a\nduel)", "Won by Bo (a\nduel)"),
    ],
)
def test_a_games_outcome_on_pages_and_in_exports(play, last, shown, stored):
    outcome = statuses.game_outcome(play([START, last]))
    assert (say(outcome), stored_outcome(outcome)) == (shown, stored)


def test_an_import_does_not_claim_that_play_goes_on(play):
    outcome = statuses.game_outcome(play([START | {"unrecorded": ["defeats"], "date": "2018-04-09"}]))
    assert (say(outcome), stored_outcome(outcome)) == ("Recorded up to 9 April 2018", "No end is recorded")


@pytest.mark.parametrize(("game", "turn"), [("075", 38), ("037", 102)])
def test_a_motion_undone_by_another_motions_appeal(real_records, game, turn):
    (motion,) = (each for each in real_records[game].motions if each.turn == turn)
    (change,) = motion.changes
    assert say(statuses.motion_status(motion)) == "carried, then undone"
    assert say(statuses.change_status(change)) == "amended, then overturned"
    assert say(statuses.change_status(change.undone_by)) == "restored on appeal"


def test_a_threshold_beyond_everyone_reads_as_a_percentage(real_records):
    assert say(real_records["016"].motions[0].division.threshold) == "more than 100% of the ayes and nays"


def test_a_weighted_tally_says_so_even_without_ballots(play):
    result = {"type": "result", "ayes": 7, "nays": 5, "outcome": "carried"}
    record = play(
        [START, {"type": "motion", "weights": {"Ann": 7, "Bo": 5}}, result, {"type": "motion"}, result]
    )
    assert [say(statuses.vote_count(each.division)) for each in record.motions] == ["7–5 by weight", "7–5"]


@pytest.mark.parametrize(
    ("changes", "label"),
    [
        ([], "Never amended"),
        ([{"type": "repeal"}, {"type": "reenact"}], "Never amended"),
        ([{"type": "repeal"}, {"type": "reenact", "text": "Rest."}], "Re-enacted in new words"),
        ([{"type": "amend", "text": "Rest."}, {"type": "revert"}], "No amendment stood"),
        ([{"type": "amend", "text": "Rest."}, {"type": "amend", "text": "Sing."}], "Amended twice"),
    ],
)
def test_how_often_a_rule_was_reworded(play, changes, label):
    record = play([START, *(change | {"rule": 1} for change in changes)])
    assert say(statuses.rewordings(rule_of(record, "1"))) == label


@pytest.mark.parametrize(
    ("disclosures", "label"),
    [([], "sealed"), ([{"terms": "A cow."}], "partly disclosed"), ([{"terms": "A cow."}, {}], "disclosed")],
)
def test_how_much_of_a_deal_is_known(play, disclosures, label):
    deal = {"type": "deal", "id": "pact", "parties": ["Ann", "Bo"], "terms": "A cow. A goat."}
    record = play([START, deal, *({"type": "disclose", "deal": "pact"} | each for each in disclosures)])
    assert say(statuses.deal_status(record.deals[0])) == label
