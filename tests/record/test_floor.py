from fractions import Fraction

import pytest

from tests.support import rule_of

START = {"type": "start", "rules": [{"number": 1, "text": "Be kind."}]}


def ballot(by, choice, **fields):
    return {"type": "ballot", "by": by, "choice": choice} | fields


@pytest.mark.parametrize(
    ("index", "ayes", "nays", "carried"),
    [
        (1, 3, 3, False),
        (1, 4, 3, True),
        (1.5, 9, 6, True),
        (1.5, 8, 6, False),
        (0.5, 3, 4, False),
        (3, 1, 0, True),
    ],
)
def test_an_adoption_index_decides(play, index, ayes, nays, carried):
    votes = [ballot("Ann", "aye", weight=ayes), ballot("Bob", "nay", weight=nays)]
    (motion,) = play([{"type": "motion", "adoption_index": index}, *votes, {"type": "result"}]).motions
    assert (motion.division.carried, motion.division.adoption_index) == (carried, Fraction(index))


def test_a_motion_is_put_again_among_others_that_stay_open(play):
    record = play(
        [
            *({"type": "motion", "id": number} for number in (1, 2, 3)),
            ballot("Ann", "aye", motion=2),
            {"type": "result", "motion": 2, "inquorate": True},
            {"type": "delete", "motion": 3},
            *(ballot(name, "aye", motion=2) for name in ("Ann", "Bob")),
            {"type": "result", "motion": 2, "outcome": "carried"},
        ]
    )
    assert [motion.outcome for motion in record.motions] == ["undecided", "carried", "deleted"]
    assert [(each.inquorate, len(each.votes)) for each in record.motions[1].divisions] == [
        (True, 1),
        (False, 2),
    ]


def test_a_deleted_motion_cannot_keep_its_text(problems):
    (problem,) = problems([{"type": "motion", "text": "Rude words."}, {"type": "delete"}])
    assert "without its text" in problem


def test_prose_gives_a_rule_no_title(play):
    motion = {"type": "motion", "id": 7, "prose": True, "title": "My idea", "text": "Add a rule."}
    record = play([motion, {"type": "enact", "rule": 2, "text": "Hats.", "motion": 7, "link_inferred": True}])
    (entry,) = record.entries
    assert (entry.state.title, entry.link_inferred, entry.motion.kind) == (None, True, "proposal")


def test_no_link_is_assumed_where_the_record_has_none(play):
    carried = [{"type": "motion", "id": 7}, {"type": "result", "outcome": "carried"}]
    record = play([START | {"unrecorded": ["links"]}, *carried, {"type": "repeal", "rule": 1}])
    assert record.motions[0].changes == []


@pytest.mark.parametrize(
    ("start", "players"),
    [
        ({}, {"Ann", "Bob", "Cy", "Dee"}),
        ({"players": ["Ann"], "unrecorded": ["roster"]}, {"Ann", "Bob", "Cy", "Dee"}),
        ({"players": ["Ann", "Dee"], "officials": ["Cy"]}, {"Ann", "Dee"}),
    ],
)
def test_without_a_roster_whoever_acts_is_a_player(play, start, players):
    judgement = {"type": "judgement", "by": "Cy", "caller": "Dee", "verdict": "TRUE"}
    assert (
        set(play([START | start, {"type": "motion", "by": "Ann"}, ballot("Bob", "aye"), judgement]).players)
        == players
    )


def test_a_case_annotates_a_rule_that_came_later(play, problems):
    judgement = {"type": "judgement", "text": "So.", "rules": [1], "annotations": {"2": "Hats count."}}
    record = play([START, judgement, {"type": "enact", "rule": 2, "text": "Hats."}])
    assert record.cases[0].rules == {rule_of(record, "1"): "So.", rule_of(record, "2"): "Hats count."}
    (problem,) = problems([START, judgement])
    assert "line 2: there is no rule '2'" in problem


def test_only_a_web_address_is_a_url(problems):
    (problem,) = problems([{"type": "motion", "url": "javascript:alert(1)"}])
    assert "not a public web address" in problem
