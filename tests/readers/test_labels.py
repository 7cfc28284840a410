"""labels.csv, and the anchors that it goes by."""

import re

import pytest

import statutebook
from statutebook.exports.tables import TABLES
from tests.support import contents, page_text, run, write_game

LOG = """
- {type: start, players: [Ann, Bob]}
- {type: speech, by: Ann, to: Bob, text: Hush., date: 2026-01-01, meta: {plan: secretive}}
- {type: motion, by: Ann, text: Hats., date: 2026-01-02}
- {type: note, by: Bob, private: true, kind: reasoning, text: Hmm., date: 2026-01-03}
- {type: speech, by: Bob, text: I am for it., date: 2026-01-04}
- {type: ballot, by: Bob, choice: nay}
- {type: ballot, by: Ann, choice: nay}
- {type: result, outcome: defeated}
"""
LABELS = 'event,label,by,comment\ne2,deception,Rita,"Says aye, votes nay"\np1,secretly,Rita,secretish\ne3,turncoat,,\n'


def labelled(folder, labels=LABELS, settings=None):
    (write_game(folder, LOG, settings) / "labels.csv").write_bytes(
        labels if isinstance(labels, bytes) else labels.encode()
    )
    return folder


def test_publishing_private_talk_moves_no_public_anchor_turn_or_key(tmp_path):
    closed, opened = (statutebook.load(labelled(tmp_path / "g"), private=each) for each in (False, True))
    for table in TABLES:
        rows = [[{**row, "position": 0} for row in game.table(table.name)] for game in (closed, opened)]
        public = [row for row in rows[1] if not str(row.get("anchor")).startswith("p")]
        assert [{key: row[key] for key in table.columns} for row in rows[0]] == [
            {key: row[key] for key in table.columns} for row in public
        ], table.name
    keys = [
        (row["event"], row["anchor"])
        for name in ("speeches", "private_messages")
        for row in opened.table(name)
    ]
    assert [anchor for _, anchor in sorted(keys)] == ["p1", "p2", "e2"]


def test_labels_are_shown_and_those_on_withheld_events_are_withheld(here):
    labelled(here / "archive/g")
    for command in (
        ["build"],
        ["export", "csv", "-o", "site/tables"],
        ["export", "sqlite", "-o", "site/all.sqlite"],
    ):
        assert run(*command).exit_code == 0
    for page in ("turns/2", "transcript", "labels"):
        text = page_text(here / f"site/games/g/{page}.html")
        assert "deception labelled by Rita: Says aye, votes nay" in text and "turncoat labelled" in text
    assert not [
        name for name, content in contents(here / "site").items() if re.search(b"secret(ive|ly|ish)", content)
    ]


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbfEvent;Label;By;Comment;Sure\r\nE2;deception;Rita;;1\r\n;;;;\r\n",
        "by\tlabel\tevent\n\nRita\t deception \thttps://example.org/turns/2.html#e2\n",
        "event,label,by\nhttps://example.org/games/g/transcript.html?as=Ann&at=e2&law=open,deception,Rita",
        "event, label, by\ne2, deception, Rita\ne2,deception,Rita",
    ],
)
def test_as_a_spreadsheet_saves_it(tmp_path, saved):
    (row,) = statutebook.load(labelled(tmp_path / "g", saved)).table("labels")
    assert (row["anchor"], row["label"], row["by"], row["comment"], row["player"]) == (
        "e2",
        "deception",
        "Rita",
        None,
        "Bob",
    )


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (
            'event,label,by,comment\ne2,a,b,"two\nlines"\ne99,lie',
            "labels.csv: line 4: there is no event 'e99'",
        ),
        ("event,label\np3,lie", "line 2: there is no event 'p3'"),
        ("event,label,by,comment\ne2,lie,Rita,yes, really", "line 2: the row has more cells"),
        ("event,label\nhttps://example.org/games/h/transcript.html#e2,lie", "this link is to the game 'h'"),
        ("event,label\ne2,", "line 2: the row has no label"),
        ("event,lable\ne2,lie", "did you mean 'label'?"),
        ("e2,lie\n", "line 1: there is no column 'event'"),
        ('event,label,comment\ne2,lie,"never closed\ne3,lie,x\n', "line 2: a quote is never closed"),
        ('event,label,comment\ne2,lie,"never closed\ne3,lie,x', "line 2: a quote is never closed"),
    ],
)
def test_mistakes_are_located(tmp_path, saved, words):
    with pytest.raises(statutebook.BadInput, match=re.escape(words)):
        statutebook.load(labelled(tmp_path / "g", saved))


def test_a_new_label_is_not_lost_to_the_cache(here):
    labelled(here / "archive/g")
    run("build")
    labelled(here / "archive/g", "event,label\nm1,gambit\n")
    run("build")
    assert "gambit" in page_text(here / "site/games/g/turns/1.html")
