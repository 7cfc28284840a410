import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from statutebook import events as ev
from statutebook.problems import BadInput
from statutebook.readers.nomaic.vocabulary import TRANSLATIONS
from tests.support import REAL_GAMES, page_text, record_of, run

START = ("game_started", {"players": ["Ann"], "ruleset": [{"num": 101, "text": "Play.", "mutable": False}]})
TURN = ("turn_started", {"turn": 1, "player": "Ann"})


def write_log(folder, *events):
    folder.mkdir(parents=True, exist_ok=True)
    log = [
        {"seq": seq, "type": name, "data": data, "ts": 1774440000.0}
        for seq, (name, data) in enumerate(events, 1)
    ]
    (folder / "events.json").write_text(json.dumps(log))
    return folder


def test_every_real_event_type_is_translated(real_records):
    types = {
        event["type"] for record in real_records.values() for event in json.loads(record.game.log.content)
    }
    assert types == set(TRANSLATIONS)
    assert len(types) == 27


def test_the_description_comes_from_the_manifest_and_readme(real_records):
    info = real_records["067"].game.info
    assert (info.title, info.judge, info.era) == ("Game 67", "gemma-4-12b-q6", "development")
    assert info.byline.startswith("Every seat finished in the black")
    assert info.models["Ockham"] == "gemma-4-12b-q6"
    assert real_records["088"].game.info.byline is None


def test_only_the_speakers_own_prefixes_are_dropped(tmp_path):
    texts = ["Ann: Ann: Bob: said Ann: no", "Ann: Ann:", "Anna: hello"]
    log = write_log(
        tmp_path, START, TURN, *(("debate_message", {"player": "Ann", "text": text}) for text in texts)
    )
    speeches = [event.text for event in record_of(log).game.events if isinstance(event, ev.Speech)]
    assert speeches == ["Bob: said Ann: no", "", "Anna: hello"]


def test_an_unknown_type_is_shown_on_its_turn_with_a_warning_on_every_build(here):
    write_log(
        here / "archive" / "g", START, TURN, ("paradox_declared", {"claim": "This <b>rule</b> is void"})
    )
    for _ in range(2):
        result = run("build")
        assert result.exit_code == 0
        assert (
            "archive/g/events.json: event 3: the event type 'paradox_declared' is not known" in result.stderr
        )
    text = page_text(here / "site/games/g/turns/1.html")
    assert "Paradox declared" in text
    assert "This <b>rule</b> is void" in text


def test_a_bad_event_is_named(tmp_path):
    write_log(tmp_path, START, TURN, ("vote_cast", {"player": "Ann"}), ("turn_started", {"turn": "soon"}))
    with pytest.raises(BadInput) as raised:
        record_of(tmp_path)
    assert [(problem.place, problem.what) for problem in raised.value.problems] == [
        ("event 3", "'value' is missing from the vote_cast"),
        ("event 4", "'number' is not a whole number"),
    ]


@settings(max_examples=150)
@given(st.data())
def test_any_field_may_be_damaged_without_a_traceback(shared, tmp_path_factory, data):
    log = json.loads((REAL_GAMES / "067" / "events.json").read_bytes())[:60]
    event = data.draw(st.sampled_from([each for each in log if not each["type"].startswith("debate")]))
    holder = data.draw(st.sampled_from([event, event["data"], event["data"]]))
    holder[data.draw(st.sampled_from(list(holder)))] = data.draw(
        st.sampled_from([None, "", -1, 1.5, [], {}, [None], {"a": None}, True])
    )
    folder = tmp_path_factory.mktemp("damaged")
    (folder / "events.json").write_text(json.dumps(log))
    try:
        assert record_of(folder).game.events
    except BadInput as bad:
        assert all(problem.place.startswith("event ") for problem in bad.problems)


def test_a_vote_on_something_unknown_decides_no_motion_and_unknown_fields_are_kept(tmp_path):
    def vote(passed):
        return "vote_result", {"ayes": int(passed), "nays": int(not passed), "passed": passed}

    motion = ("proposal_made", {"player": "Ann", "kind": "add", "text": "New \ud83d", "urgent": "very"})
    ballot = ("vote_cast", {"player": "Ann", "value": "aye"})
    change = ("rule_changed", {"op": "repeal", "num": 101})
    record = record_of(
        write_log(
            tmp_path, START, TURN, motion, vote(False), ("act_proposed", {}), ballot, vote(True), change
        )
    )
    assert [(each.outcome, each.votes, each.changes, each.text) for each in record.motions] == [
        ("defeated", [], [], "New \ufffd")
    ]
    notes = [event for event in record.game.events if isinstance(event, ev.Note)]
    assert [note.title for note in notes] == ["proposal made", "act proposed", "vote cast", "vote result"]
    assert "very" in notes[0].text
    assert len(record.game.warnings) == 2


def test_what_no_page_shows_is_left_out_of_the_published_log(tmp_path):
    log = json.loads((write_log(tmp_path, START, TURN) / "events.json").read_text())
    clean = json.loads(json.dumps(log))
    log[1]["prompt"] = log[0]["data"]["ruleset"][0]["draft"] = "The walrus."
    (tmp_path / "events.json").write_text(json.dumps(log))
    game = record_of(tmp_path).game
    assert json.loads(game.log.content) == clean
    assert [(each.place, each.what) for each in game.warnings] == [
        ("event 1", "the field 'draft' is not known"),
        ("event 2", "the field 'prompt' is not known"),
    ]


def test_an_event_of_ours_in_their_log_is_not_shown_raw(tmp_path):
    log = json.loads((write_log(tmp_path, START) / "events.json").read_text())
    (tmp_path / "events.json").write_text(json.dumps([*log, {"type": "deal", "terms": "The walrus."}]))
    with pytest.raises(BadInput, match="event 2: this deal is in Statutebook's format"):
        record_of(tmp_path)
