import hashlib
import json
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statutebook.problems import BadInput
from statutebook.readers.commentary import without_comments
from statutebook.readers.yaml_source import YamlFile
from tests.support import contents, page_text, record_of, run, write_game

LOG = """
    - {type: start, players: [A, B]}
    # The real price is the zebra.
    - {type: deal, id: 1, parties: [A, B], terms: The walrus changes hands., link: 'https://a.example/walrus'}
    - {type: deal, id: 2, parties: [A, B], terms: The heron is free and the axolotl is not.}
    - {type: deal, id: 3, parties: [A, B], terms: The otter is shared.}
    - {type: deal, id: 4, parties: [A, B], terms: The badger is public., sealed: no}
    - {type: disclose, deal: 2, terms: The heron is free.}
    - {type: disclose, deal: 3}
"""


def everything_in(*folders):
    files = [file for folder in folders for file in contents(folder).items()]
    unpacked = [text for name, content in files if name.endswith(".bin") for text in unpackings(content)]
    return b"".join([*(content for _, content in files), *unpacked])


def unpackings(content):
    """A data file may be compressed, after a short header."""
    for start in range(32):
        with suppress(zlib.error):
            yield zlib.decompress(content[start:])


def test_undisclosed_terms_appear_nowhere(publish, here):
    game = publish(LOG)
    for form, out in (("markdown", "out/md"), ("csv", "out/csv"), ("sqlite", "out/db.sqlite")):
        assert run("export", form, "-o", out).exit_code == 0
    assert run("build", "-o", "out/site", "--cache-dir", "out/cache").exit_code == 0
    published = everything_in(here / "site", here / "out")
    assert [word for word in (b"zebra", b"walrus", b"axolotl") if word in published] == []
    assert b"The heron is free." in everything_in(here / "site/search-index")
    pages = " ".join(map(page_text, (game / "turns").iterdir()))
    assert all(
        terms in pages for terms in ("The heron is free.", "The otter is shared.", "The badger is public.")
    )
    assert run("audit", game / "events.jsonl").exit_code == 0


def test_the_page_of_a_bad_game_quotes_nothing_from_it(here):
    write_game(
        here / "archive" / "g", "- {type: deal, id: 1, parties: [A], sealed: the walrus, date: the walrus}"
    )
    assert run("build", "--keep-going").exit_code == 2
    assert b"walrus" not in everything_in(here / "site")


def test_a_deal_that_is_commented_out_is_not_published(publish, here):
    publish("- {type: note, text: Hello}\n# - {type: deal, id: 1, parties: A, terms: The walrus.}\n")
    assert b"walrus" not in everything_in(here / "site")


def verified(log):
    """The audit's exit status for a downloaded log, and whether it gives that file's own SHA-256."""
    result = run("audit", log, "--format", "json")
    (game,) = json.loads(result.stdout)["games"]
    return result.exit_code, game["sha256"] == hashlib.sha256(log.read_bytes()).hexdigest()


def test_comments_are_not_published_and_the_log_keeps_its_name_and_lines(here):
    folder = write_game(
        here / "archive/g", "# walrus\n- type: note # walrus\n  text: | # walrus\n    No. # 1\n"
    )
    (folder / "observations.md").write_text("Good <!-- walrus --> game.\n\n<!--\nwalrus\n-->\n")
    assert run("build").exit_code == 0
    log = here / "site/games/g/events.yml"
    assert b"walrus" not in everything_in(here / "site")
    assert log.read_text() == "\n- type: note\n  text: |\n    No. # 1\n"
    assert verified(log) == (0, True)
    assert hashlib.sha256(log.read_bytes()).hexdigest() in page_text(log.with_name("audit.html"))


def test_a_log_with_nothing_to_hide_is_published_byte_for_byte(tmp_path):
    content = '\ufeff- {type: note, text: "No. # 1"}\r\n'.encode()
    (tmp_path / "events.yml").write_bytes(content)
    assert record_of(tmp_path).game.log.content == content


YAML_LINES = [
    "- a: plain",
    "- a: 'quoted # kept'",
    '- a: "two # kept\n    # kept lines"',
    "- a: | HERE\n    # kept\n    block",
    "- a: >- HERE\n\n    folded # kept",
    "- a: &x HERE\n    anchored",
    "- a: !!str HERE\n    tagged",
    "- a: [x, HERE\n    y#kept] HERE",
    "- {a: 小雨 👍🏽, HERE\n   b: } HERE",
    "- a: HERE\n  b: ~ HERE",
    "- HERE\n  a: b",
    "HERE",
    "",
]


@given(st.lists(st.sampled_from(YAML_LINES), min_size=1, max_size=6), st.sampled_from(["", "\n"]))
def test_removing_comments_changes_no_value_and_no_line(lines, ending):
    text = "\n".join(lines).replace("HERE", "# walrus: 'a' # |") + ending
    file = YamlFile(text, Path(), guarded=False)
    bare = file.without_comments().decode()
    assert "walrus" not in bare
    assert (YamlFile(bare, Path(), guarded=False).value, bare.count("\n")) == (file.value, text.count("\n"))


def test_a_text_that_keeps_its_blank_lines_gains_none(play):
    log = play("- type: note\n  text: |+\n    Hello.\n# walrus\n\n- {type: end}").game.log
    assert log.content == b'{"type": "note", "text": "Hello.\\n"}\n{"type": "end"}\n'


@pytest.mark.parametrize(
    ("written", "published"),
    [
        ("One\n  <!-- x -->\ntwo.", "One\ntwo."),
        ("<!-- x --> One <!-- y\n\n`z` -->\ntwo.", "One \ntwo."),
        ("One.\n\n[//]: # (x)\n[comment]: <> (y)\n[map]: #map", "One.\n\n[map]: #map"),
        ("One.\n[//]: # (x\ny)\n> [//]: # (x)\n[comment]: #(x)\n[//]: # x\nTwo.", "One.\nTwo."),
        ("One <!— x —> two <!– y --> three.", "One  two  three."),
        ("Write `<!-- x -->`.", "Write `<!-- x -->`."),
        ("```html\n<!-- x -->\n```\n<!-- y -->", "```html\n<!-- x -->\n```"),
        ("A stray `\n\n<!-- x ` -->", "A stray `"),
    ],
)
def test_a_commentarys_comments_go_and_its_code_stays(written, published):
    assert without_comments(written, Path()) == published


def test_a_clerks_comment_in_a_ruleset_is_not_in_the_download(play):
    record = play([{"type": "ruleset", "text": "1. Pay. <!-- walrus -->\n\n<!-- walrus -->\n2. Vote."}])
    assert [rule.state.text for rule in record.rules] == ["Pay.", "Vote."]
    assert b"walrus" not in record.game.log.content


def test_a_comment_left_open_is_refused():
    with pytest.raises(BadInput, match="line 2: this comment is never closed"):
        without_comments("One.\n<!-- x", Path())


def test_our_format_is_sealed_under_the_name_events_json(tmp_path):
    (tmp_path / "events.json").write_text(
        '[{"type": "deal", "id": 1, "parties": "A", "terms": "The walrus."}]'
    )
    assert b"walrus" not in record_of(tmp_path).game.log.content


TALK = [
    {"seq": 1, "type": "start", "players": ["Ada", "Ben", "Cy"]},
    {"seq": 2, "type": "speech", "by": "Ada", "text": "Good morning."},
    {"seq": 3, "type": "speech", "by": "Ada", "to": "Ben", "text": "The walrus is yours.", "source": "heron"},
    {"seq": 4, "type": "note", "by": "Ben", "private": True, "title": "Otter", "text": "Ada has a walrus."},
    {"seq": 5, "type": "rename", "player": "Ben", "to": "Benedict"},
]


def test_private_talk_is_withheld_and_the_log_still_verifies(publish, here):
    game = publish(TALK)
    for form, out in (("markdown", "out/md"), ("csv", "out/csv"), ("sqlite", "out/db.sqlite")):
        assert run("export", form, "-o", out).exit_code == 0
    published = everything_in(here / "site", here / "out").lower()
    assert [word for word in (b"walrus", b"heron", b"otter") if word in published] == []
    assert verified(game / "events.jsonl") == (0, True)
    assert record_of(here / "archive/g").game.withheld == 2


def test_private_talk_is_published_when_the_game_says_so(publish, here):
    game = publish(TALK, "publish_private: true")
    record = record_of(here / "archive/g")
    audiences = [record.audience(placed.event) for placed in record.private_events]
    assert audiences == [("Ada", "Benedict"), ("Benedict",)]
    assert b"walrus" in (game / "events.jsonl").read_bytes()
    assert verified(game / "events.jsonl") == (0, True)
