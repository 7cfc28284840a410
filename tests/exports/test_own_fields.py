"""An experiment's own fields, and the tables of events."""

import csv
import sqlite3
from contextlib import closing

import pytest

import statutebook
from tests.support import run, write_game

LOG = """
- {type: start, players: [Ann, Bob]}
- {type: motion, by: Ann, date: 2026-01-02T10:00Z, meta: {tokens: 12, 'a "b"': =1+1}}
- {type: ballot, by: Bob, choice: aye, meta: {tokens: 3}}
- {type: absence, player: Ann, phase: vote}
- {type: result, threshold: two-thirds, votes: {Bob: aye}, meta: {tokens: 99}}
- {type: ruling, text: It carries.}
- {type: refusal, kind: cap, reason: Too many.}
- {type: deal, id: D, parties: [Ann, Bob], terms: Hush., meta: {prompt: hush}}
"""


@pytest.fixture
def archive(here):
    write_game(here / "archive/a", LOG, "models: {Ann: heron, Bob: marlin}\njudge: Zed")
    write_game(
        here / "archive/b", LOG, "meta: {seed: 18446744073709551615, Seed: 007}\nseats: {Ann: {tools: [a]}}"
    )
    return statutebook.load_archive(here / "archive")


def test_the_api(archive):
    game = archive["a"]
    assert (game.motions[0].meta["tokens"], [each.meta for each in game.ballots]) == (12, [{"tokens": 3}, {}])
    (motion,) = game.table("motions")
    assert (motion["model"], motion["threshold"], motion["time"]) == ("heron", 2 / 3, "2026-01-02T10:00Z")
    assert [(row["model"], row["meta_tokens"]) for row in game.table("ballots")] == [
        ("marlin", 3),
        ("marlin", None),
    ]
    assert [row["meta_seed"] for row in archive.table("games")] == [None, "18446744073709551615"]
    assert (game.table("absences")[0]["model"], game.table("rulings")[0]["judge"]) == ("heron", "Zed")
    assert game.table("refusals")[0]["kind"] == "cap" and "meta_prompt" not in game.table("events")[0]


def test_csv(archive, here):
    run("export", "csv", "-o", "tables")

    def rows(name):
        with (here / f"tables/{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    assert [row["meta_Seed"] for row in rows("games")] == ["", "007"]
    assert (rows("motions")[0]['meta_a "b"'], rows("players")[2]["meta_tools"]) == ("'=1+1", '["a"]')


def test_sqlite_again_and_beside_a_table_of_the_users(archive):
    run("export", "sqlite", "-o", "all.sqlite")
    with closing(sqlite3.connect("all.sqlite")) as database:
        database.executescript("DROP TABLE notes; CREATE TABLE notes AS SELECT 'a' AS game, 1 AS event")
        assert run("export", "sqlite", "-o", "all.sqlite").exit_code == 0
        query = "SELECT meta_seed, meta_Seed_2 FROM games WHERE game = 'b'"
        assert database.execute(query).fetchall() == [("18446744073709551615", "007")]
        assert database.execute("SELECT sum(meta_tokens) FROM events").fetchall() == [(228,)]
        assert database.execute("SELECT * FROM notes").fetchall() == [("a", 1)]
        assert database.execute("SELECT * FROM statutebook_notes").fetchall() == []
