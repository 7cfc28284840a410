import datetime
import json

import pytest

from statutebook.importers.proposals.balances import read_balances
from tests.importers.clones import FIRST_SET, document
from tests.importers.proposals.floors import floor
from tests.support import rule_of

ANN, BOB, CY, DEE = (str(700000000000000000 + count) for count in range(4))
FLOOR = [("1", "Ann", "carried", {"Ann": "aye", "Bob": "nay"})]


def proposals(*records):
    return {"data/proposals.json": json.dumps({"channel": 900000000000000000, "proposals": records})}


def proposal(number, author, status="open", votes=None, content="More hats."):
    fields = {"n": number, "author": int(author), "status": status, "votes": votes or {}, "content": content}
    return fields | {"timestamp": 1578100000 + number}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '{"1": {"by": "Ann", "passed": true, "votes": {"for": ["Ann"], "against": ["Bob"]}}}'),
        (
            "a.json",
            '[{"id": 1, "author": {"id": 5, "username": "Ann"}, "state": "PASSED", "upvotes": [5], "downvotes": ["Bob"]}]',
        ),
        (
            "a.json",
            '{"users": {"5": "Ann", "6": "Bob"}, "log": [{"id": 1, "author": 5, "result": "pass", "votes": {"5": true, "6": false}}]}',
        ),
        (
            "a.json",
            json.dumps(
                [
                    {
                        "id": 1,
                        "authorId": ANN,
                        "authorName": "Ann",
                        "status": "passed",
                        "votes": {ANN: 1, "Bob": -1},
                    }
                ]
            ),
        ),
        (
            "a.jsonl",
            '{"id": 1, "author": "Ann", "status": "passed", "votes": [{"user": "Ann", "vote": "yes"}, {"user": "Bob", "vote": -1}]}\n',
        ),
        (
            "a.yml",
            "- number: 1\n  author: Ann\n  status: passed\n  majority: true\n  votes: {Ann: yes, Bob: no}\n",
        ),
    ],
)
def test_the_shapes_that_bots_write(game, kept, name, content):
    assert floor(game.record(*kept(content, name))) == FLOOR


@pytest.mark.parametrize(
    "fields",
    [
        {"votesFor": ["@Ann:chat.example.org"], "votesAgainst": ["Bob"], "status": "voting_closed_passed"},
        {"votes": [{"userId": ANN, "username": "Ann", "inFavor": True}, {"user": "Bob", "inFavor": False}]},
        {"reactions": {"👍": ["Ann"], "👎": ["Bob"], "🎉": ["Cy"]}, "status": {"passed": True, "by": "Cy"}},
        {"reactions": [{"name": "+1", "users": [ANN]}, {"emoji": {"name": "👎"}, "users": ["Bob"]}]},
        {"reactions": [{"emoji": "✅", "users": [{"id": ANN, "name": "ann99"}, {"id": CY, "isBot": True}]}]}
        | {"against": ["Bob"]},
    ],
)
def test_records_as_chat_services_and_databases_export_them(game, kept, fields):
    record = {"id": DEE, "author": {"id": ANN, "nickname": "Ann"}, "status": "passed"}
    record |= {"createdAt": {"$date": "2020-01-04T10:00:00Z"}}
    imported = game.record(*kept(json.dumps([record | fields]), "a.json"))
    assert (floor(imported), imported.motions[0].event.date) == (FLOOR, datetime.date(2020, 1, 4))
    assert "7000000" not in game.log


def test_a_nested_value_is_mapped_by_its_path(game, kept):
    game.configure("import: {columns: {author: meta.who}}")
    record = game.record(
        *kept('[{"id": 1, "status": "open", "meta": {"who": "Ann", "key": "SECRET"}}]', "a.json")
    )
    assert record.motions[0].by == "Ann" and "SECRET" not in game.log


def test_a_telephone_number_is_a_chat_id(game, kept):
    record = game.record(*kept("No,Author,For\n1,+44 7700 900123,447700900123@c.us\n"))
    assert floor(record) == [("1", "Unnamed player 1", "undecided", {"Unnamed player 1": "aye"})]


def test_votes_as_lists_of_places_in_a_roster(game):
    game.commit(
        {
            "players.json": '[{"name": "Ann", "vault": "SECRET"}, {"name": "Bob"}, {"name": "Cy"}]',
            "props.json": '[{"author": 0, "content": "Hats", "votes": [[0, 2], [1]]}, {"author": 1, "votes": [[], []]}]',
        }
    )
    assert "'sides: [aye, nay, abstain]'" in game.refusal("--proposals", "props.json")
    game.configure("import: {roster: players.json, sides: [aye, nay]}")
    record = game.record("--proposals", "props.json")
    assert [motion.outcome for motion in record.motions] == [
        "undecided"
    ] * 2 and "outcomes" in record.unrecorded
    game.configure("import: {roster: players.json, sides: [aye, nay], threshold: majority}")
    assert floor(game.record()) == [
        ("1", "Ann", "carried", {"Ann": "aye", "Cy": "aye", "Bob": "nay"}),
        ("2", "Bob", "undecided", {}),
    ]
    assert "SECRET" not in game.log


def test_no_chat_id_is_published(game):
    said = f"Pay <@!{ANN}>, <@{DEE}>, {BOB} and <@&{DEE}> <:duck:{DEE}> in <#{DEE}>: https://discord.com/channels/{DEE}/{DEE}"
    game.commit(
        proposals(proposal(1, ANN, votes={BOB: -1, CY: 2}, content=said)), "Annie#1234 submitted proposal #1"
    )
    game.commit({"rules.md": document(FIRST_SET | {"301": f"<@{ANN}> wins."})}, "Annie#1234 changed a rule")
    game.commit({"scores.json": json.dumps({ANN: 3, BOB: 1})})
    game.configure(f'import:\n  players: {{Ann: Annie, Cy: "{CY}"}}')
    result = game.run("--proposals", "data/proposals.json", "--scores", "scores.json")
    assert "Unnamed player 2, who voted nay on proposal 1" in result.output
    record = game.record()
    assert floor(record) == [("1", "Ann", "undecided", {"Unnamed player 2": "nay", "Cy": "aye"})]
    assert record.motions[0].text == (
        "Pay @Ann, @someone, Unnamed player 2 and @role :duck: in #channel: (link to the chat withheld)"
    )
    assert (record.motions[0].votes[1].stated_weight, record.scores["Unnamed player 2"]) == (2, 1)
    written = game.log + (game.game / "imported.yml").read_text() + result.output
    assert "00000000" not in written and "#1234" not in written


def test_a_rule_about_a_channel_names_it(clone):
    clone.revise(FIRST_SET | {"301: #ponds": f"Ducks are fed in <#{DEE}> and nowhere else."})
    assert rule_of(clone.record(), "301").state.text == "Ducks are fed in #ponds and nowhere else."


def test_a_label_is_stable_as_the_file_grows_and_others_are_named(game):
    game.commit(proposals(proposal(1, ANN), proposal(2, BOB)))
    assert game.record("--proposals", "data/proposals.json").motions[1].by == "Unnamed player 2"
    game.commit(proposals(proposal(1, ANN, votes={CY: 1}), proposal(2, BOB)))
    game.configure("import:\n  players: {Ann: Unnamed player 1}")
    assert floor(game.record()) == [
        ("1", "Ann", "undecided", {"Unnamed player 3": "aye"}),
        ("2", "Unnamed player 2", "undecided", {}),
    ]


def test_two_ids_with_one_name_stay_two_people(game):
    game.commit(proposals(proposal(1, ANN)), "Sam#0001 submitted proposal #1")
    game.commit(proposals(proposal(1, ANN), proposal(2, BOB)), "Sam#0002 submitted proposal #2")
    assert [motion.by for motion in game.record("--proposals", "data/proposals.json").motions] == [
        "Sam",
        "Sam (2)",
    ]


def test_a_decision_is_dated_by_the_revision_that_entered_it(game):
    for status in ("open", "passed", "open", "failed", "failed"):
        game.commit(proposals(proposal(1, ANN, status), proposal(2, BOB, "passed")))
    results = [
        motion.division.placed.event for motion in game.record("--proposals", "data/proposals.json").motions
    ]
    assert [result.date for result in results] == [datetime.date(2020, 1, 7), None]


@pytest.mark.parametrize(
    "data",
    [
        {"Ann": {"score": 3, "ducks": 1}},
        {
            "players": [
                {"name": "Ann", "id": 8, "joinTimestamp": 1, "active": True, "pts": 3, "bag": {"ducks": 1}}
            ]
        },
        {"points": {"Ann": 3}, "ducks": {"Ann": 1}},
        {"points": {"players": {"Ann": 3}}, "ducks": {"players": {}, "default_value": 1}},
    ],
)
def test_balances(data):
    assert read_balances(data) == {"Ann": {"points": 3, "ducks": 1}}


def test_a_balance_that_returns_to_its_default(game):
    for held in ({"Ann": 2, "Bob": 1}, {"Bob": 1}):
        game.commit({"quantities.json": json.dumps({"ducks": {"players": held, "default_value": 0}})})
    record = game.record("--scores", "quantities.json")
    assert (record.ledgers["ducks"].balances, record.players["Ann"].left) == ({"Ann": 0, "Bob": 1}, None)
