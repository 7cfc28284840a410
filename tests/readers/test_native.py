import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from statutebook.problems import BadInput
from statutebook.readers.files import MAX_FILE_BYTES
from tests.support import EXAMPLES, record_of, write_game

EVENTS = [
    {
        "type": "start",
        "players": ["Zoë", "Bo"],
        "rules": [{"number": 1, "text": "Be\nkind.", "mutable": True}],
    },
    {"type": "turn", "number": 1, "date": "2026-03-25"},
    {"type": "motion", "id": 7, "by": "Zoë", "kind": "repeal", "rules": [1]},
    {"type": "ballot", "by": "Bo", "choice": "aye", "weight": 2},
    {"type": "result", "outcome": "carried"},
]
LINES = "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in EVENTS)
YAML = yaml.safe_dump(EVENTS, allow_unicode=True)
SAVED_AS = {
    "byte-order mark": ("events.jsonl", "\ufeff" + LINES),
    "CRLF": ("events.jsonl", LINES.replace("\n", "\r\n")),
    "blank lines": ("events.jsonl", "\n" + LINES.replace("\n", "\n\n")),
    "pretty-printed": ("events.jsonl", "\n".join(json.dumps(event, indent=2) for event in EVENTS)),
    "one list": ("events.jsonl", json.dumps(EVENTS)),
    "named events.json": ("events.json", json.dumps(EVENTS, indent=1)),
    "letter case": (
        "Events.JSONL",
        LINES.replace('"ballot"', '"Ballot"').replace("aye", "AYE").replace('"by"', '"By"'),
    ),
    "numbers as strings": ("events.jsonl", LINES.replace(": 1,", ': "1",').replace(": 2}", ': "2"}')),
    "decomposed accents": ("events.jsonl", LINES.replace("Zoë", "Zoe\u0308", 1)),
    "nulls": ("events.jsonl", LINES.replace('"id": 7', '"id": 7, "title": null, "seconders": null')),
    "YAML": ("events.yml", YAML),
    "YAML from Windows": ("events.yaml", "\ufeff---\r\n" + YAML.replace("\n", "\r\n")),
}


@pytest.mark.parametrize(("name", "text"), SAVED_AS.values(), ids=SAVED_AS)
def test_a_log_reads_the_same_however_it_is_saved(tmp_path, name, text):
    clean = record_of(write_game(tmp_path / "clean", EVENTS)).game.events
    (tmp_path / "saved").mkdir()
    (tmp_path / "saved" / name).write_bytes(text.encode())
    assert record_of(tmp_path / "saved").game.events == clean


def test_yaml_means_what_was_typed(play):
    record = play("""
        - type: start
          players: [no, 007]
          rules: [{number: 4.10, text: yes}, {number: 4.1, text: 1e3}, {number: 007, text: 12:30, title: off}]
    """)
    assert list(record.players) == ["no", "007"]
    assert [(rule.number, rule.state.text) for rule in record.rules] == [
        ("4.1", "1e3"),
        ("4.10", "yes"),
        ("007", "12:30"),
    ]


def test_all_mistakes_are_reported_with_lines_and_suggestions(problems):
    assert problems("""
        - {type: start, players: [Alice, Bob], rules: [{number: 1, text: One.}]}
        - type: speech
          by: Alice
          txet: Hello
        - {type: repeal, rule: 9}
        - type: speech
          text: Hello
          by: Alcie
        - {type: moton, by: Bob}
        - {type: ballot, by: Bob, choice: ayee}
        - {type: award, to: Bob, amount: lots}
    """) == [
        "events.yml: line 4: 'txet' is not a field here, did you mean 'text'?",
        "events.yml: line 5: there is no rule '9', check the number, or record the rule's enactment first",
        "events.yml: line 8: 'Alcie' is not a player, did you mean 'Alice'?",
        "events.yml: line 9: 'moton' is not an event type, did you mean 'motion'?",
        "events.yml: line 10: in 'choice', 'ayee' is not a known choice, did you mean 'aye'?",
        "events.yml: line 11: in 'amount', 'lots' is not a number, write it like 1200, -2.5 or 1/3",
    ]


def test_a_mistake_in_the_settings_is_located(problems):
    assert problems(EVENTS, "title: A\nbylin: B\n") == [
        "game.yml: line 2: 'bylin' is not a field here, did you mean 'byline'?"
    ]


ALIASES = "- &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"- &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(12)
)
REFUSED = {
    "a finished line that is cut": ("events.jsonl", LINES[:-2] + "\n", "line 5: the file is cut off"),
    "a cut list": ("events.json", json.dumps(EVENTS)[:-8], "line 1: the file is cut off in mid-write"),
    "a slip on the last line": ("events.jsonl", LINES + '{"type" "end"}', "line 6: this is not valid JSON"),
    "cut YAML": ("events.yml", '- {type: note, text: "Hel', "line 1: the file is cut off"),
    "unclosed object": ("events.jsonl", LINES.replace('25"}', '25"'), "line 2: this is not valid JSON"),
    "not UTF-8": ("events.jsonl", LINES.encode("cp1252"), "line 1: the text is not UTF-8"),
    "UTF-16": ("events.yml", YAML.encode("utf-16"), "save the file as UTF-8"),
    "repeated key": ("events.yml", "- type: note\n  text: a\n  text: b\n", "line 3: 'text' is given twice"),
    "repeated JSON key": (
        "events.jsonl",
        '{"type": "note", "text": "a", "text": "b"}',
        "'text' is given twice",
    ),
    "comma in a flow mapping": ("events.yml", "- {type: note, text: Well, well}", "holds a comma in quotes"),
    "colon in text": (
        "events.yml",
        "- type: note\n  text: Rule 1: be kind\n",
        "line 2: this is not valid YAML",
    ),
    "hash in text": (
        "events.yml",
        "- type: note\n  title: 小雨 👍🏽\n  text: See rule #5\n",
        "line 3: YAML takes the words",
    ),
    "many brackets": ("events.jsonl", "[" + "[]," * 1_000_001, "over 2,000,000 lines, commas and brackets"),
    "many mistakes": ("events.jsonl", "{}\n" * 100_000, "over 20,000 mistakes"),
    "control character": ("events.yml", "- {type: note, text: 小雨}\n- \x07", "line 2: there is a control"),
    "empty": ("events.yml", "# Nothing yet\n", "the log has no events"),
    "deep YAML": ("events.yml", "[" * 40 + "]" * 40, "nested more than 32 deep"),
    "very deep YAML": ("events.yml", "[" * 100_000, "line 1: .*nest"),
    "deep JSON": ("events.jsonl", "[" * 100_000, "nested too deeply"),
    "aliases": ("events.yml", ALIASES, "aliases stand for over"),
    "long text": (
        "events.jsonl",
        json.dumps({"type": "note", "text": "x" * 1_000_001}),
        "over 1,000,000 characters",
    ),
    "later format": ("events.jsonl", '{"type": "start", "format": 2}', "upgrade Statutebook"),
}


@pytest.mark.parametrize(("name", "content", "message"), REFUSED.values(), ids=REFUSED)
def test_bad_files_are_refused_with_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(BadInput, match=message):
        record_of(tmp_path)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "events.jsonl").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(BadInput, match="over 64 MB"):
        record_of(tmp_path)


@pytest.mark.parametrize("name", ["events.jsonl", "observations.md", "game.yml"])
def test_a_link_is_never_followed(tmp_path, name):
    (tmp_path / "private").write_text(LINES)
    link = write_game(tmp_path / "game", EVENTS) / name
    link.unlink(missing_ok=True)
    link.symlink_to(tmp_path / "private")
    with pytest.raises(BadInput, match="symbolic link"):
        record_of(tmp_path / "game")


@pytest.mark.parametrize(
    "log",
    [EXAMPLES / "tea-room" / "events.yml", Path(__file__).parent.parent / "fixtures/format-1/events.jsonl"],
)
@settings(max_examples=120)
@given(
    where=st.floats(0, 1),
    length=st.integers(0, 300),
    junk=st.sampled_from([b"", b"\n", b'"', b"{", b": ", b"null", b"\xff", b"-1", b"[]"]),
)
def test_a_damaged_log_replays_or_gets_a_located_problem(tmp_path_factory, log, where, length, junk):
    content = log.read_bytes()
    start = int(where * (len(content) - 1))
    folder = tmp_path_factory.mktemp("damaged")
    (folder / log.name).write_bytes(content[:start] + junk + content[start + length :])
    try:
        assert record_of(folder).game.events
    except BadInput as bad:
        assert all(problem.place.startswith("line ") and problem.mend for problem in bad.problems)


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("- {type: vote}", "did you mean 'ballot'?"),
        ("- type: start\n  players: Ann, Bob", "write a list such as [Ann, Bob]"),
        ("- {type: motion, by: [Ann, Bob]}", "'coauthors'"),
        ("- {type: enact, lapses: 2026-04-01}", "neither a turn's number nor 'next'"),
        ("- type: note\n  text: &c and so on", "put it in quotes"),
        (
            "- {type: deal, id: 1, parties: A, terms: Secret}\n- {type: disclose, deal: 1, terms: }",
            "'terms' is blank",
        ),
        (
            "- {type: award, to: A, amount: 1, currency: coins}\n- {type: award, to: A, amount: 1, currency: coin}",
            "did you mean 'coins'?",
        ),
        (
            "- {type: appoint, player: A, office: Judge}\n- {type: appoint, player: A, office: Jugde}",
            "did you mean 'judge'?",
        ),
    ],
)
def test_natural_mistakes_get_apt_advice(problems, log, message):
    (problem,) = problems(log)
    assert message in problem


def test_offices_that_differ_by_a_word_or_are_declared_are_no_misspelling(play):
    offices = ["North Warden", "South Warden", "Judge 1", "Judge 2", "Mayor", "Major"]
    appointments = [{"type": "appoint", "player": "A", "office": office} for office in offices]
    assert len(play([{"type": "start", "offices": ["Mayor", "Major"]}, *appointments]).terms) == 6


def test_an_event_in_a_json_list_has_its_own_line(tmp_path):
    (tmp_path / "events.json").write_text(
        '[\n {"type": "turn"} ,\n\n {"type":\n "turn"},\n {"type": "trun"}]'
    )
    with pytest.raises(BadInput, match="line 6: 'trun'"):
        record_of(tmp_path)


def test_a_log_cut_anywhere_in_its_last_line_opens_without_that_line(tmp_path):
    last = (
        '{"type": "roll", "value": -12, "seq": null, "reason": "é \\u00e9 \\" 小", "source": 1.5e3}'.encode()
    )
    for length in range(1, len(last)):
        (tmp_path / "events.jsonl").write_bytes(LINES.encode() + last[:length])
        game = record_of(tmp_path).game
        assert (len(game.events), game.unfinished, game.log.content) == (5, True, LINES.encode())
        assert "line 6: the last line is half written" in str(*game.warnings)
    (tmp_path / "events.jsonl").write_bytes(LINES.encode() + last)
    game = record_of(tmp_path).game
    assert (len(game.events), game.unfinished) == (6, False)


def test_yaml_is_read_without_the_c_loader(monkeypatch):
    fast = record_of(EXAMPLES / "tea-room").game
    monkeypatch.setattr(yaml, "__with_libyaml__", False)
    monkeypatch.delattr(yaml, "CBaseLoader", raising=False)
    assert record_of(EXAMPLES / "tea-room").game == fast


def test_a_repeated_mistake_is_reported_once_with_a_count(play):
    events = [{"type": "speech", "by": "Alcie", "text": "Hm."}] * 300
    events += [{"type": "note", "text": "Late.", "date": f"day {n}"} for n in range(200)]
    with pytest.raises(BadInput) as raised:
        play([{"type": "start", "players": ["Alice"]}, *events])
    assert [line.partition("events.jsonl: ")[2] for line in str(raised.value).splitlines()] == [
        "line 2: 'Alcie' is not a player, did you mean 'Alice'? (300 times in all, the last at line 301)",
        "line 302: in 'date', 'day 0' is not a date, write it as YYYY-MM-DD (200 times in all, the last at line 501)",
    ]


def test_different_mistakes_are_listed_up_to_a_limit(play):
    with pytest.raises(BadInput) as raised:
        play([{"type": "repeal", "rule": number} for number in range(300)])
    *listed, last = str(raised.value).splitlines()
    assert (len(listed), last.endswith("over 200 mistakes, mend these first")) == (200, True)


def awards(*currencies):
    return [{"type": "award", "to": "A", "amount": 1, "currency": currency} for currency in currencies]


@pytest.mark.parametrize(
    ("first", "slip"),
    [
        ("gems", "gem"),
        ("gem", "gems"),
        ("points", "pts"),
        ("points", "pt."),
        ("rubies", "ruby"),
        ("gold coins", "gold-coins"),
        ("ore", "oer"),
    ],
)
def test_another_form_of_a_currency_opens_no_second_one(problems, first, slip):
    (problem,) = problems(awards(first, slip))
    assert f"line 2: the currency '{slip}' is new, did you mean '{first}'?" in problem


def test_short_currencies_may_differ(play):
    assert len(play(awards("wood", "wool", "ore", "oranges", "xp", "hp", "tea", "sea")).ledgers) == 8


def test_an_imports_settings_lie_beneath_the_games_own(tmp_path):
    write_game(tmp_path, EVENTS, "title: Mine\nlanguage: pt_BR")
    (tmp_path / "imported.yml").write_text("title: Theirs\nperiod: revision")
    info = record_of(tmp_path).game.info
    assert (info.title, info.period, info.language) == ("Mine", "revision", "pt-BR")
