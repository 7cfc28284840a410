"""The manual is true: its examples run, and nothing public is missing from it."""

import re
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing

import click
import pytest

from statutebook.cli import main
from statutebook.events import EVENT_TYPES, GameInfo
from statutebook.exports.tables import TABLES
from statutebook.site.plugin import PluginConfig
from tests.benchmarks import rivals
from tests.support import EXAMPLES, ROOT, broken_links, law_after, page_text, record_of, run, write_game


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)


def run_lines(script):
    for line in script.splitlines():
        result = run(*shlex.split(line)[1:])
        assert (result.exit_code, result.stderr) == (0, ""), line


def commands(group, words):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from (
            commands(command, [*words, name])
            if isinstance(command, click.Group)
            else [(" ".join([*words, name]), command)]
        )


def test_every_command_option_and_setting_is_documented():
    rows = page("commands").splitlines()
    for name, command in commands(main, ["statutebook"]):
        (row,) = (row for row in rows if row.startswith(f"| `{name}"))
        options = [option for each in command.params for option in each.opts if option.startswith("-")]
        if name.startswith("statutebook import"):
            row += re.search("Every `import`.*", page("commands"))[0]
        assert [option for option in options if f"`{option}`" not in row] == [], name
    assert [key for key in PluginConfig() if f"`{key}`" not in page("commands")] == []


def test_every_type_and_field_is_documented():
    fields = {
        field.alias or name
        for model in (*EVENT_TYPES.values(), GameInfo)
        for name, field in model.model_fields.items()
    }
    assert [
        word
        for word in sorted({*EVENT_TYPES, *fields} - {"type"})
        if not re.search(f"`{word}[`:]", page("log-format"))
    ] == []


def test_the_tutorial_works_at_each_step(here, monkeypatch):
    setup, finish = blocks("tutorial", "sh")
    run_lines(setup.splitlines()[0])
    monkeypatch.chdir("our-nomic")
    log = ""
    for step in blocks("tutorial", "yaml"):
        log += step
        write_game(here / "our-nomic/archive/picnic", log, *blocks("tutorial", 'yaml title="game.yml"'))
        run_lines(finish)
    assert "Whoever brings anything edible gains 5 points." in page_text(
        here / "our-nomic/site/games/picnic/index.html"
    )


def test_the_format_examples_make_a_sound_log(here):
    game = write_game(here / "game", "".join(blocks("log-format", "yaml")))
    assert run("audit", game).exit_code == 0
    record = record_of(game)
    assert [state.text for state in law_after(record, 1)] == ["Each player pays 1 coin each session."]
    assert ([motion.outcome for motion in record.motions], record.terms[0].holder) == (
        ["carried", "overturned", "not chosen", "carried"],
        "Ben",
    )


def test_the_exports_and_their_examples(here, capsys):
    shutil.copytree(EXAMPLES, "archive")
    run_lines("".join(blocks("exports", "sh")))
    exec(*blocks("exports", "python"), {})
    assert "Ottoline" in capsys.readouterr().out
    with closing(sqlite3.connect("games.sqlite")) as database:
        assert ("lighthouse", "203", 4, "Ottoline") in database.execute(*blocks("exports", "sql")).fetchall()
    for table in TABLES:
        columns = ", ".join(f"**{name}**" if name in table.key else name for name in table.columns)
        assert re.search(rf"\| `{table.name}` \|.*\| {re.escape(columns)} \|", page("exports"))


@pytest.mark.parametrize("generator", [rivals.mkdocs, rivals.hugo])
def test_other_generators_build_the_export_with_no_broken_link(here, generator):
    assert run("export", "markdown", EXAMPLES, "-o", "export").exit_code == 0
    (here / "other").mkdir()
    if not (line := generator(here / "export", here / "other")):
        pytest.skip("needs Hugo on the PATH")
    subprocess.run(line, cwd=here / "other", check=True)
    assert "The first player to reach" in page_text(here / "other/site/games/lighthouse/rules/205.html")
    assert broken_links(here / "other/site") == []


def test_the_example_of_joining_a_site(here):
    shutil.copytree(EXAMPLES, "archive")
    (here / "docs").mkdir()
    (here / "docs/index.md").write_text("# Home")
    (here / "mkdocs.yml").write_text(*blocks("publishing", 'yaml title="mkdocs.yml"'))
    run_lines("statutebook build")
    assert "Licence: CC BY 4.0" in page_text(here / "site/nomic/index.html")


def test_this_projects_own_site_builds_without_a_warning_or_broken_link(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    run_lines(f"statutebook build -o {shlex.quote(str(tmp_path / 'site'))}")
    assert broken_links(tmp_path / "site") == []


@pytest.mark.parametrize("path", sorted((ROOT / "docs").glob("*.md")), ids=lambda path: path.name)
def test_each_page_is_in_the_readme_and_the_nav(path):
    assert f"(docs/{path.name})" in (ROOT / "README.md").read_text(encoding="utf-8")
    assert f"- {path.name}" in (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
