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


def query(statement):
    with closing(sqlite3.connect("games.db")) as database, database:
        return database.execute(statement).fetchall()


def export(here, events, settings=None):
    write_game(here / "archive/g", events, settings)
    return run("export", "sqlite", "-o", "games.db")


def speeches(*texts):
    return [{"type": "speech", "by": "A", "text": text} for text in texts]


def test_what_the_user_added_to_the_database_stays_and_what_was_withdrawn_goes(here):
    export(here, speeches("The walrus. " * 2000))
    query("PRAGMA journal_mode = WAL")
    query("DROP TABLE labels")
    query("CREATE TABLE labels AS SELECT 'bluff' AS label")
    query("CREATE VIEW said AS SELECT text FROM speeches")
    query("CREATE INDEX by_player ON Speeches (player)")
    assert export(here, speeches("Hello")).exit_code == 0
    assert query("SELECT * FROM labels, said") == [("bluff", "Hello")]
    assert query("SELECT count(*) FROM sqlite_master WHERE name = 'by_player'") == [(1,)]
    assert b"walrus" not in (here / "games.db").read_bytes()


def test_a_column_that_the_user_added_is_not_lost(here):
    export(here, speeches("Hello"))
    query("ALTER TABLE speeches ADD COLUMN label DEFAULT 'bluff'")
    result = export(here, speeches("Goodbye"))
    assert (result.exit_code, "the table 'speeches'" in result.stderr) == (2, True)
    assert query("SELECT text, label FROM speeches") == [("Hello", "bluff")]


def test_a_first_export_that_fails_leaves_no_file(here):
    assert export(here, [{"type": "nope"}]).exit_code == 2
    assert [path.name for path in here.iterdir()] == ["archive"]


def test_full_text_search_finds_words_in_scripts_without_spaces(here):
    export(
        here,
        speeches(
            "我支持这条规则，玩家获得100分。",
            "Nomic游戏的规定",
            "プレイヤーは投票する",
            "ผู้เล่นต้องลงคะแนน",
            "A lamp.",
        ),
    )
    words = {
        "规则": [0],
        "规": [0, 1],
        "支持 玩家": [0],
        "100": [0],
        "nomic": [1],
        "规则玩家": [],
        "プレイヤー": [2],
        "ผู้เล่น": [3],
        "lam": [],
    }
    for word, events in words.items():
        found = query(
            f"SELECT rowid - 1, snippet(speeches_fts, 0, '', '', '', 9) FROM speeches_fts('{word}')"
        )
        assert [event for event, _ in found] == events, word
    assert query("PRAGMA integrity_check") == [("ok",)]


def test_judgements_private_talk_and_sources_have_tables_of_their_own(here):
    log = """
        - {type: start, rules: [{number: 1, text: One.}]}
        - {type: motion, id: 7, by: Ada, pull_request: 12, prose: yes, text: Amend it.}
        - {type: speech, by: Ada, to: [Ben, Cy], text: Psst.}
        - {type: ballot, by: Ben, choice: aye, from_comment: yes}
        - {type: result, outcome: carried}
        - {type: amend, rule: 1, motion: 7, text: Two., link_inferred: yes}
        - {type: judgement, id: CFJ 1, by: Cy, caller: Ben, verdict: "TRUE", rules: 1, arguments: [{text: Plainly.}]}
    """
    assert export(here, log, "publish_private: yes").exit_code == 0
    assert query("SELECT id, caller, judge, verdict, rules, arguments FROM judgements") == [
        ("CFJ 1", "Ben", "Cy", "TRUE", "1", "Plainly.")
    ]
    assert query("SELECT player, recipients, text FROM private_messages") == [("Ada", "Ben, Cy", "Psst.")]
    assert query("SELECT * FROM speeches") == []
    assert query("SELECT motion, pull_request, ballots_from_comments FROM motion_sources") == [(1, "12", 1)]
    assert query("SELECT rule, entry, motion FROM inferred_links") == [("1", 2, 1)]
