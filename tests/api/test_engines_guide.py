"""The examples of "Connect your engine" are run as they are printed."""

import os
import re
import subprocess
import sys
import zipfile

import pytest

import statutebook
from tests.support import ROOT, contents, page_text

GUIDE = (ROOT / "docs/engines.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r'^```\w+ title="(.*?)"\n(.*?)^```', GUIDE, re.MULTILINE | re.DOTALL))
SCRIPTS = re.findall(r"^```sh\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)


@pytest.fixture
def python(here):
    def run(*arguments, cwd=here):
        environment = os.environ | {"PYTHONPATH": str(here / "installed")}
        line = [sys.executable, *arguments]
        result = subprocess.run(line, cwd=cwd, env=environment, capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stderr
        return result

    return run


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(FILES[name], encoding="utf-8")


def test_the_toy_engine(here, python):
    write(here, "engine.py")
    python("engine.py")
    for line in SCRIPTS[0].splitlines():
        assert python("-m", *line.split()).stderr == ""
    game = statutebook.load("archive/toy")
    assert [(step.by, step.proposal, step.text[-9:]) for step in game.rules["102"].history] == [
        (None, None, "5 points."),
        ("Ada", "301", "6 points."),
        ("Ben", "302", "7 points."),
    ]
    assert (game.scores, game.audit.findings) == ({"Ada": 6, "Ben": 7, "Cleo": 0}, ())


def test_from_a_run_to_a_comparison(here, python):
    write(here, "experiment.py")
    python("experiment.py")
    for line in SCRIPTS[2].splitlines():
        assert python("-m", *line.split()).stderr == ""
    page = page_text(here / "site/compare/index.html")
    assert "Compare by ballot" in page and "These groups never met" in page and "10 games, 90 motions" in page
    assert "meta_ballot,meta_seed" in (here / "tables/games.csv").read_text(encoding="utf-8")


def test_the_reader_installed_as_its_own_package(here, python):
    write(here, *(name for name in FILES if name != "engine.py"))
    assert FILES["arena-reader/arena_reader.py"].count("\n") < 60
    python("-m", "hatchling", "build", "-t", "wheel", cwd=here / "arena-reader")
    with zipfile.ZipFile(*(here / "arena-reader/dist").iterdir()) as wheel:
        wheel.extractall(here / "installed")
    for line in SCRIPTS[1].splitlines():
        assert python("-m", *line.split()).stderr == ""
    game = here / "site/games/run-1"
    assert "Five points win." in page_text(game / "index.html")
    assert "A short game is a good game." in page_text(game / "proposals/1.html")
    published = b"".join(contents(here / "site").values())
    assert [
        word for word in (b"sk-not", b"/sandbox/", b"You are Ada", b"first point") if word in published
    ] == []
