import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support import ROOT, broken_links, contents, disk_full_at, page_text, run


def test_a_new_archive_builds_and_passes_its_audit(here, monkeypatch):
    assert run("init", "club").exit_code == 0
    monkeypatch.chdir(here / "club")
    result = run("build")
    assert (result.exit_code, result.stderr, run("audit").exit_code) == (0, "", 0)
    assert "About this archive" in page_text(here / "club/site/about.html")
    assert broken_links(here / "club/site") == []


def test_nothing_is_overwritten(here):
    run("init")
    for path in filter(lambda path: path.is_file(), here.rglob("*")):
        path.write_text("site_name: Mine")
    before = contents(here)
    result = run("init")
    assert (result.exit_code, contents(here)) == (0, before)
    assert "Wrote" not in result.output


def test_beside_another_site_it_says_what_to_add_and_nothing_is_built_until_then(here):
    (here / "docs").mkdir()
    (here / "docs/index.md").write_text("# Our club")
    config = "site_name: Club\ntheme: material\n"
    (here / "mkdocs.yml").write_text(config)
    advice = run("init").stdout
    assert (run("build").exit_code, (here / "site").exists()) == (2, False)
    (here / "mkdocs.yml").write_text(config + re.search(r"^plugins:(\n .*)+", advice, re.MULTILINE)[0])
    result = run("build")
    assert (result.exit_code, result.stderr) == (0, "")
    assert {"index.html", "nomic/games/first-game/index.html"} <= contents(here / "site").keys()


def test_the_first_game_goes_where_the_settings_look_for_games(here):
    (here / "mkdocs.yml").write_text("site_name: A\nplugins: [statutebook: {archive: games}]\n")
    run("init")
    assert [(here / name / "first-game").is_dir() for name in ("games", "archive")] == [True, False]


def test_the_wheel_holds_no_path_of_this_machine(here):
    run("init")
    with zipfile.ZipFile(here / (here / "requirements.txt").read_text().splitlines()[-1]) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    assert "statutebook/overrides/archive/statutebook/page.html" in files
    places = [f"{place}/".encode() for place in (ROOT, here, sys.prefix)]
    assert [name for name, content in files.items() if any(place in content for place in places)] == []


@pytest.mark.parametrize(
    ("listed", "is_ours_needed"),
    [
        ("mkdocs-material\nstatutebook-reader\n#   ./statutebook-VERSION-py3-none-any.whl\n", True),
        ("statutebook @ git+https://example.org/club/statutebook\n", False),
        ("./statutebook-0.0.9-py3-none-any.whl\n", False),
    ],
)
def test_requirements_that_lack_statutebook_get_a_wheel_and_the_line_to_add(here, listed, is_ours_needed):
    (here / "requirements.txt").write_text(listed)
    last_line = run("init").stdout.splitlines()[-1]
    assert list(here.glob(".github/*.whl")) == [here / last_line] * is_ours_needed
    assert (here / "requirements.txt").read_text() == listed


def test_the_workflows_pass_actionlint(here):
    run("init", "--schedule", "weekly")
    workflows = sorted((here / ".github/workflows").iterdir())
    assert [path.name for path in workflows] == ["pages.yml", "update.yml"]
    assert 'cron: "23 4 * * 1"' in workflows[1].read_text()
    result = subprocess.run(
        [Path(sys.executable).with_name("actionlint"), *workflows],
        capture_output=True,
        text=True,
        check=False,
    )
    assert (result.returncode, result.stdout) == (0, "")


def test_a_full_disk_leaves_no_half_written_file(here):
    line = [sys.executable, "-B", "-m", "statutebook", "init"]
    result = subprocess.run(line, capture_output=True, preexec_fn=disk_full_at(100), check=False)
    assert (result.returncode, contents(here)) == (2, {})
