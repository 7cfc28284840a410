import json
import re
from collections import Counter
from itertools import combinations, pairwise

import pytest
from pydantic import TypeAdapter

from statutebook.analysis.course import Course
from statutebook.analysis.observations import Measure, archive_records, measures, observe
from statutebook.pages.reports.words import say, title_of
from tests.support import REAL_GAMES, record_of, write_game

START = {
    "type": "start",
    "players": ["Ann", "Bo", "Cy", "Di"],
    "officials": ["Bank"],
    "rules": [
        {"number": 1, "text": "Play.", "title": "Duty"},
        {"number": 2, "text": "Vote.", "mutable": False},
    ],
}
SESSION = {"type": "session"}
END = {"type": "end"}


def sentences(record):
    observations = observe(Course(record))
    assert_well_formed(record, observations)
    return {title_of(observation): say(observation) for observation in observations}


def assert_well_formed(record, observations):
    assert len({title_of(observation) for observation in observations}) == len(observations)
    for observation in observations:
        assert 2 <= len(title_of(observation).split()) <= 4
        assert say(observation).endswith(".")
        assert not re.search(
            r"None\b|\b0 of|(?<![\d,.])\b1 (point|motion|turn|time|rule|player)s", say(observation)
        )
        assert observation.evidence
        for evidence in observation.evidence:
            assert [evidence.moment, evidence.rule, evidence.page].count(None) == 2
            assert not evidence.moment or evidence.moment.turn in record.turn_dates
            assert not evidence.rule or record.rules[evidence.rule.position].number == evidence.rule.number


def scoring(*snapshots):
    return [event for each in snapshots for event in (SESSION, {"type": "scores", "balances": each})]


def vote(choices, **motion):
    votes = {
        name: {"y": "aye", "n": "nay"}[choice] for name, choice in zip(START["players"], choices, strict=True)
    }
    return [SESSION, {"type": "motion", "threshold": "majority"} | motion, {"type": "result", "votes": votes}]


def test_a_comeback_ignores_ties_officials_and_points_held_within_a_session(play):
    events = scoring({"Ann": 12, "Bank": 500}, {"Bo": 12}, {"Ann": 13}, {"Cy": 99})
    record = play([START, *events, {"type": "scores", "balances": {"Cy": 0, "Bo": 14.5}}, END])
    assert sentences(record)["A comeback"] == (
        "Bo was 12 points behind after session 1, took the lead for good in session 4 "
        "and finished 1.5 points clear, on 14.5."
    )
    assert measures(Course(record))["most-lead-changes"].value == 1


def test_nothing_is_final_in_a_game_that_goes_on(play):
    said = sentences(play([START, *scoring({"Ann": 1}, {"Bo": 2}, {"Cy": 1})]))
    assert said == {
        "Out in front": "Bo took the lead in session 2 and is still 1 point clear, on 2, "
        "where the record ends."
    }


def test_a_leader_who_leaves_hands_on_the_lead(play):
    events = [*scoring({"Ann": 9}, {"Bo": 3, "Cy": 3}), SESSION, {"type": "forfeit", "player": "Ann"}, END]
    assert sentences(play([START, *events])) == {
        "A dead heat": "Bo and Cy finished level at the top, on 3 points."
    }


def test_a_winner_need_not_lead(play):
    said = sentences(play([START, *scoring({"Ann": 9, "Bo": 2}), END | {"winners": "Bo"}]))
    assert said["Not won on points"] == "Bo won the game while 7 points behind Ann."


def test_blocs_count_only_split_votes(play):
    said = sentences(play([START, *vote("yyyy") * 9, *vote("yyyn") * 3, *vote("nnny") * 3]))
    assert (
        said["A voting bloc"]
        == "Ann, Bo and Cy took the same side in all 6 split votes that they all took part in."
    )


def test_unanimity_makes_a_holdout_and_not_a_close_division(play):
    said = sentences(
        play([START, *vote("yyyn", threshold="unanimous") * 2, *vote("yynn", threshold="unanimous")])
    )
    assert said == {"A lone holdout": "Di defeated 2 motions single-handed, when every other voter said aye."}


def test_weights_that_beat_a_count_of_heads(play):
    said = sentences(play([START, *vote("ynnn", id="E1", weights={"Ann": 4})]))
    assert said["Weight over numbers"].endswith("motion E1 was carried with 1 player for and 3 against.")


def test_a_deadlock_over_one_rule_and_who_stayed_out(play):
    motion = {"kind": "amend", "rules": 1, "text": "Rest.", "by": "Ann", "coauthors": ["Bo", "Cy"]}
    said = sentences(play([START, *vote("ynnn", **motion) * 4, END], "period: week"))
    assert said["A long deadlock"] == (
        "4 motions in a row, from week 1 to week 4, failed to change the law. It never changed again."
    )
    assert said["The immovable rule"].startswith("Rule 1 (“Duty”) was the target of all 4 motions, and none")
    assert said["Never proposed"] == "Di moved none of the game’s 4 motions."


def test_a_council_and_its_secrets(play):
    rounds = [{"tally": {"Ann": 3, "Bo": 2, "Cy": 1}, "eliminated": "Cy"}, {"tally": {"Ann": 2, "Bo": 4}}]
    events = [
        *(SESSION, {"type": "election", "office": "Speaker", "rounds": rounds}),
        {"type": "deal", "id": "pact", "parties": ["Bo", "Cy"], "terms": "Two cows."},
        *(*vote("yyyy", id="7"), {"type": "veto", "by": "Bank"}, {"type": "impeach", "office": "Speaker"}),
        {"type": "award", "currency": "gold", "to": "Cy", "amount": 5},
    ]
    said = sentences(play([START, *events]))
    assert list(said.values())[:3] == [
        "Bo was impeached as Speaker in session 2.",
        "Bo won the election for Speaker in session 1 over 2 rounds, after trailing Ann in the first.",
        "Bank vetoed motion 7, although it had won its vote.",
    ]
    assert "cows" not in " ".join(said.values())


@pytest.mark.parametrize(
    ("events", "sentence"),
    [
        (
            [{"type": "deal", "id": "pact", "parties": ["Bo", "Cy"]}],
            "Bo and Cy struck a deal in session 1 whose terms were never disclosed.",
        ),
        (
            [{"type": "scores", "currency": "gold", "balances": {"Ann": 5, "Bo": 4, "Bank": 90}}],
            "Ann came to hold more gold than all the other players together: 5 out of 9.",
        ),
        (
            [
                {
                    "type": "election",
                    "winner": "Bo",
                    "rounds": [{"tally": {"Ann": 2, "Bo": 2}, "tie_break": "Age"}],
                }
            ],
            "Bo won the election in session 1 only on a tie-break.",
        ),
        (
            [{"type": "appeal", "by": "Di"}, {"type": "appeal_result", "outcome": "upheld"}] * 3,
            "The verdict stood in all 3 appeals. Di was a challenger in all 3 cases.",
        ),
        (
            [{"type": "absence", "player": name} for name in ("Bo", "Cy", "Bo")],
            "Bo accounts for 2 of the 3 absences.",
        ),
        ([{"type": "transmute", "rule": 2, "mutable": True}], "Rule 2 lost its immutability in session 1."),
        (vote("yynn", id="9"), "One changed vote would have reversed motion 9, defeated 2–2 in session 2."),
    ],
)
def test_a_single_thing_to_notice(play, events, sentence):
    assert list(sentences(play([START, SESSION, *events])).values()) == [sentence]


def test_a_history_of_rules_alone(play):
    amendments = [
        {"type": "amend", "rule": 2, "text": f"Vote {day}.", "date": f"2001-01-0{day}"} for day in (1, 2)
    ]
    enactments = [{"type": "enact", "rule": number, "text": "More."} for number in (3, 4, 5)]
    said = sentences(play([{"type": "start", "rules": START["rules"]}, *amendments, *enactments]))
    assert said == {
        "The restless rule": "Rule 2 was amended twice, more often than any other.",
        "A growing statute": "The law grew from 2 rules to 5.",
        "A burst of lawmaking": "The law moved fastest on day 2, with 4 of the 5 rule changes.",
    }


@pytest.mark.parametrize(
    "events",
    [
        [START],
        [{"type": "note", "text": "Nobody came."}],
        [{"type": "start", "players": "Ann"}, *scoring({"Ann": 1}, {"Ann": -50}, {"Ann": 3}), END],
    ],
)
def test_a_game_with_no_story_is_given_none(play, events):
    record = play(events)
    assert observe(Course(record)) == []
    assert_well_formed(
        record,
        archive_records({"a": measures(Course(record)), "b": measures(Course(play([START])))}).get("a", []),
    )


def test_giving_the_rules_titles_is_no_burst_of_lawmaking(play):
    rules = [{"number": number, "text": "Play."} for number in range(1, 7)]
    titles = [{"type": "retitle", "rule": number, "title": "Duty", "by": "Ann"} for number in range(1, 7)]
    amendment = {"type": "amend", "rule": 1, "text": "Rest.", "by": "Bo"}
    assert sentences(play([START | {"rules": rules}, SESSION, *titles, SESSION, amendment])) == {}


def test_a_record_of_carried_motions_alone_shows_no_agreeable_table(play):
    carried = [SESSION, {"type": "motion", "by": "Ann"}, {"type": "result", "outcome": "carried"}] * 6
    assert "An agreeable table" in sentences(play([START, *carried]))
    assert sentences(play([START | {"unrecorded": ["defeats"]}, *carried])) == {}


def test_records_are_honest_about_ties_and_never_about_scores(tmp_path):
    def archive(**lengths):
        games = {
            name: write_game(
                tmp_path / name, [START, *[{"type": "motion"}] * count, *scoring({"Ann": count}), END]
            )
            for name, count in lengths.items()
        }
        held = archive_records({name: measures(Course(record_of(folder))) for name, folder in games.items()})
        return {
            name: [(each.code, each.facts["shared_with"]) for each in records]
            for name, records in held.items()
        }

    assert archive(a=3) == archive(a=5, b=5) == archive(a=5, b=5, c=5, d=5, e=1) == {}
    assert archive(a=4, b=3) == {"a": [("most-motions", 0)]}
    assert archive(a=4, b=4, c=3) == {name: [("most-motions", 1)] for name in "ab"}


def test_real_games_are_well_formed_and_their_measures_survive_a_cache(real_records):
    adapter = TypeAdapter(dict[str, dict[str, Measure]])
    measured = {game: measures(Course(record)) for game, record in real_records.items()}
    assert adapter.validate_json(adapter.dump_json(measured)) == measured
    held = archive_records(measured)
    assert "173 motions in a row failed" in say(held["030"][0])
    for game, record in real_records.items():
        observations = observe(Course(record))
        assert (4 if len(record.motions) >= 40 else 0) <= len(observations) <= 6
        assert_well_formed(record, observations + held.get(game, []))


def test_four_games_read_as_four_stories(real_records):
    stories = [list(sentences(real_records[game])) for game in ("030", "039", "067", "082")]
    for one, other in combinations(stories, 2):
        assert not set(one[:3]) & set(other[:3])


def test_claims_about_real_games_agree_with_a_plain_reading_of_the_logs(real_records):
    verified = Counter()
    for game, record in real_records.items():
        log = json.loads((REAL_GAMES / game / "events.json").read_bytes())
        leaders, divisions = read_plainly(log)
        for sentence in sentences(record).values():
            if claim := re.search(r"lead changed hands (\d+) times", sentence):
                sole = [leader for leader in leaders.values() if leader]
                assert int(claim[1]) == sum(before != after for before, after in pairwise(sole))
                verified["changes"] += 1
            if claim := re.search(r"(\w+) (?:was .*, )?(?:took|pulled) .*for good in turn (\d+)", sentence):
                assert (
                    max(turn for turn, leader in leaders.items() if leader != claim[1]) == int(claim[2]) - 1
                )
                verified["decided"] += 1
            if claim := re.match(r"(\w+) and (\w+) took the same side in (\d+) of the (\d+)", sentence):
                sides = [{each.get(claim[1]), each.get(claim[2])} for each in divisions]
                met = [each for each in sides if each <= {"aye", "nay"}]
                assert (sum(len(each) == 1 for each in met), len(met)) == (int(claim[3]), int(claim[4]))
                verified["bloc"] += 1
    assert len(verified) == 3


def read_plainly(log):
    """The sole leader after each turn, and the ballots of each split vote."""
    leaders, divisions, ballots, turn = {0: None}, [], {}, 0
    for name, data in ((entry["type"], entry["data"]) for entry in log):
        if name == "turn_started":
            leaders[data["turn"]], turn, ballots = leaders[turn], data["turn"], {}
        elif name == "scores_updated":
            top = [
                player for player, score in data["scores"].items() if score == max(data["scores"].values())
            ]
            leaders[turn] = top[0] if len(top) == 1 else None
        elif name == "vote_cast":
            ballots[data["player"]] = data["value"]
        elif name == "vote_result":
            divisions.append(ballots)
            ballots = {}
    return leaders, [each for each in divisions if {"aye", "nay"} <= set(each.values())]
