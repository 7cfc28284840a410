"""Times of day, and an experiment's own fields."""

import datetime
import json
import pickle

import pytest

import statutebook
from statutebook.events.parsing import dump_event, parse_event
from statutebook.events.times import time_and_zone
from tests.support import page_text, write_game


@pytest.mark.parametrize(
    ("written", "kept", "shown"),
    [
        ("2026-03-25", "2026-03-25", None),
        ("2026-03-25T14:30:05.250Z", "2026-03-25T14:30:05.250Z", ("14:30:05", "UTC")),
        ("2026-03-25 23:30-05:00", "2026-03-25T23:30-05:00", ("23:30", "UTC-05:00")),
        ("25 March 2026 2:05 pm", "2026-03-25T14:05", ("14:05", "")),
        ("2026-03-25 12:05 a.m. CET", "2026-03-25T00:05 CET", ("00:05", "CET")),
        (1774449005250, "2026-03-25T14:30:05.250000Z", ("14:30:05", "UTC")),
        (1774449005, "2026-03-25T14:30:05Z", ("14:30:05", "UTC")),
        (
            datetime.datetime(2026, 3, 25, 9, 5, tzinfo=datetime.UTC),
            "2026-03-25T09:05:00+00:00",
            ("09:05:00", "UTC"),
        ),
    ],
)
def test_a_date_keeps_its_time_and_is_still_its_day(written, kept, shown):
    event = pickle.loads(pickle.dumps(parse_event({"type": "turn", "date": written})))
    assert (event.date, dump_event(event)["date"], time_and_zone(event.date)) == (
        datetime.date(2026, 3, 25),
        kept,
        shown,
    )
    assert dump_event(parse_event(dump_event(event))) == dump_event(event)


def test_a_date_with_a_time_is_worded_as_any_other(publish):
    site = publish("- {type: turn, date: 2026-03-05T10:00Z}")
    assert "In play as of 5 March 2026" in page_text(site / "index.html")


def test_nomaic_keeps_the_time_of_every_event(real_records):
    events = real_records["067"].game.events
    assert all(time_and_zone(event.date) for event in events)
    assert dump_event(events[0])["date"] == "2026-07-20T22:32:18.745600Z"


def test_yaml_and_json_give_the_same_fields(tmp_path):
    meant = {
        "seed": 7,
        "heat": 0.7,
        "on": True,
        "id": "007",
        "v": "4.10",
        "quoted": "7",
        "no": "no",
        "of": [1, "a"],
    }
    typed = '{seed: 7, heat: 0.7, on: true, id: 007, v: 4.10, quoted: "7", no: no, of: [1, a], blank: null}'
    logs = [f"- {{type: note, text: 1, meta: {typed}}}", [{"type": "note", "text": "1", "meta": meant}]]
    for name, log in zip("ab", logs, strict=True):
        game = statutebook.load(write_game(tmp_path / name, log, f"meta: {typed}"))
        assert json.dumps(game.events[0]["meta"]) == json.dumps(game.meta) == json.dumps(meant)


def test_what_is_no_plain_value_is_refused(tmp_path, problems):
    with pytest.raises(statutebook.BadInput, match="'object' is not a plain value"):
        statutebook.Log(tmp_path / "log").add("turn", meta={"client": object()})
    assert problems("- {type: turn, meta: 5}") == [
        "events.yml: line 1: 'meta' is not a mapping, write it as {name: value}"
    ]


def test_a_seat_that_is_nobodys_is_named(play):
    record = play("- {type: start, players: [Ada]}", "seats: {Adda: {persona: wary}}")
    assert "'Adda' is not a player, did you mean 'Ada'?" in str(record.game.warnings[0])
