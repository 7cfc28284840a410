import csv
import sqlite3
from contextlib import closing

from statutebook.exports.tables import TABLES
from tests.support import REAL_GAMES, run, write_game

COUNTS = {
    "games": 73,
    "ballots": 13_376,
    "speeches": 35_039,
    "rule_history": 3_081,
    "appeals": 104,
    "appeal_ballots": 508,
}


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_row_counts_equal_the_logs_and_full_text_search_works(shared, here):
    assert run("export", "csv", REAL_GAMES, "-o", "tables").exit_code == 0
    assert run("export", "sqlite", REAL_GAMES, "-o", "games.db").exit_code == 0
    with closing(sqlite3.connect("games.db")) as database:
        counts = {
            table.name: database.execute(f"SELECT count(*) FROM {table.name}").fetchone()[0]
            for table in TABLES
        }
        query = "SELECT count(DISTINCT text) FROM rule_history_fts WHERE rule_history_fts MATCH 'treasury'"
        assert database.execute(query).fetchone() == (23,)
        query = "SELECT sum(change), typeof(game) FROM scores WHERE game = '030' AND player = 'Rousseau'"
        assert database.execute(query).fetchone() == (-416, "text")
    assert counts == {name: len(read_csv(here / "tables" / f"{name}.csv")) for name in counts}
    assert COUNTS.items() <= counts.items()


def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers(here):
    texts = ["=1+1", "+1", "-1", "@A1", "\t=1", "'quoted'", 'a,"b"\nc']
    events = [{"type": "speech", "by": "A", "text": text} for text in texts]
    write_game(here / "archive/g", [*events, {"type": "award", "to": "A", "amount": -2.5}])
    assert run("export", "csv", "-o", "out").exit_code == 0
    assert [row["text"] for row in read_csv(here / "out/speeches.csv")] == [
        *(f"'{text}" for text in texts[:-1]),
        texts[-1],
    ]
    assert read_csv(here / "out/players.csv")[0]["score"] == "-2.5"


def test_an_export_replaces_only_an_earlier_export_and_only_when_whole(here):
    write_game(here / "archive/g", [{"type": "note", "text": "Hello"}])
    (here / "mine.db").write_text("precious")
    assert run("export", "sqlite", "-o", "mine.db").exit_code == 2
    assert (here / "mine.db").read_text() == "precious"
    assert [run("export", "sqlite", "-o", "ours.db").exit_code for _ in range(2)] == [0, 0]
    before = (here / "ours.db").read_bytes()
    write_game(here / "archive/h", [{"type": "nope"}])
    assert run("export", "sqlite", "-o", "ours.db").exit_code == 2
    assert (here / "ours.db").read_bytes() == before
