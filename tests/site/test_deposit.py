import shutil
import subprocess
import sys

import pytest
import yaml

from statutebook.exports.meanings import meaning_of
from statutebook.exports.tables import TABLES
from tests.pages.support import HARBOUR
from tests.support import EXAMPLES, REAL_GAMES, broken_links, contents, run, write_game

SECRETIVE = """
# SECRET comment
- {type: start, players: [Ada, Ben], rules: [{number: 1, text: Be kind.}]}
- {type: turn}
- {type: speech, by: Ada, text: In the open.}
- {type: speech, by: Ada, to: Ben, text: SECRET whisper}
- {type: deal, id: d, parties: [Ada, Ben], sealed: true, terms: SECRET terms}
"""


def export(*arguments):
    result = run("export", *arguments)
    assert result.exit_code == 0, result.output


def test_every_column_is_explained():
    assert all(meaning_of(table.name, column).endswith(".") for table in TABLES for column in table.columns)


def test_frictionless_accepts_the_tables_and_the_checksums_cover_every_file(example_deposit):
    line = [sys.executable, "-m", "frictionless", "validate", "datapackage.json"]
    result = subprocess.run(line, cwd=example_deposit, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
    checked = subprocess.check_output(["sha256sum", "--check", "SHA256SUMS"], cwd=example_deposit, text=True)
    files = {name for name in contents(example_deposit) if not name.endswith((".statutebook", "SHA256SUMS"))}
    assert {line.removesuffix(": OK") for line in checked.splitlines()} == files
    assert broken_links(example_deposit / "site") == []


def test_it_holds_nothing_private_and_does_not_depend_on_the_day_or_the_folder(here, monkeypatch):
    game = write_game(here / "one/archive/g", SECRETIVE, "# SECRET\ntitle: Quiet\nimport: {rules: SECRET.md}")
    (game / "observations.md").write_text("Seen. <!-- SECRET note -->")
    (game / "labels.csv").write_text("event,label,comment,mine\ne2,=open,,SECRET\np1,plot,SECRET remark,\n")
    write_game(here / "one/archive/draft", "- {type: enact, rule: 1, text: SECRET draft}", "draft: true")
    (here / "one/docs").mkdir()
    (here / "one/docs/about.md").write_text("# About")
    (here / "one/mkdocs.yml").write_text(
        "site_name: Ours\nsite_author: Ada\nsite_url: https://example.org/\ntheme: material\nplugins: [statutebook]"
    )
    shutil.copytree(here / "one", here / "two")
    for folder, day in (("one", "1000000000"), ("two", "1700000000")):
        monkeypatch.chdir(here / folder)
        monkeypatch.setenv("SOURCE_DATE_EPOCH", day)
        export("deposit", "-o", "deposit")
    made = contents(here / "one/deposit")
    assert made == contents(here / "two/deposit")
    assert [name for name, content in made.items() if b"SECRET" in content or bytes(here) in content] == []
    assert made["logs/g/labels.csv"].decode().splitlines()[1:] == ["e2, =open,,"]
    assert b"example.org/about.html" not in made["site/about.html"]  # The public site has it at about/.
    citation = yaml.safe_load(made["CITATION.cff"])
    assert (citation["title"], citation["authors"]) == ("Ours", [{"name": "Ada"}])
    assert "Made by Statutebook 0." in citation["abstract"]


@pytest.mark.parametrize("kind", ["invented", "real"])
def test_its_own_logs_give_the_same_tables_and_the_same_statutes(here, request, kind):
    if kind == "real":
        request.getfixturevalue("shared")
        for game in ("001", "049", "067"):
            shutil.copytree(REAL_GAMES / game, here / "archive" / game)
    else:
        shutil.copytree(EXAMPLES, here / "archive")
        shutil.copytree(HARBOUR, here / "archive/harbour")
    export("deposit", "-o", "deposit")
    export("deposit", "deposit/logs", "-o", "again")
    first, again = contents(here / "deposit"), contents(here / "again")
    compared = [
        name for name in first if name.startswith(("tables/", "logs/")) or name.endswith("statute.md")
    ]
    assert len(compared) > len(TABLES)
    assert [name for name in compared if first[name] != again[name]] == []


def test_an_imported_text_that_looks_like_a_typing_slip_can_be_read_again(here):
    log = "# Written by `statutebook import`\n- type: enact\n  rule: 1\n  text: |-\n    Be kind.\n    title: Kindness\n"
    write_game(here / "archive/g", log)
    export("deposit", "-o", "deposit")
    export("deposit", "deposit/logs", "-o", "again")
    assert contents(here / "deposit/logs") == contents(here / "again/logs")
    assert "title: Kindness" in (here / "again/tables/rule_history.csv").read_text()


def test_a_bad_log_leaves_the_last_deposit_as_it_was(here):
    game = write_game(here / "archive/g", "- {type: enact, rule: 1, text: Be kind.}")
    export("deposit", "-o", "deposit")
    before = contents(here / "deposit")
    write_game(game, "- type: enakt")
    result = run("export", "deposit", "-o", "deposit")
    assert (result.exit_code, "'enakt' is not an event type" in result.output) == (2, True)
    assert contents(here / "deposit") == before
