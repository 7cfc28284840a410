import subprocess
import sys
from pathlib import Path

from tests.support import broken_links, contents, page_text, run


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


def test_the_workflow_passes_actionlint(here):
    run("init")
    result = subprocess.run(
        [Path(sys.executable).with_name("actionlint"), ".github/workflows/pages.yml"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert (result.returncode, result.stdout) == (0, "")
