"""Exit status 1 means a contradiction and nothing else, and no failure of the surroundings gives a traceback."""

import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from statutebook.cli import audit
from tests.support import run, write_game

STRANGER = [
    {"type": "start", "players": ["Ann"]},
    {"type": "motion"},
    {"type": "ballot", "by": "孟子", "choice": "aye"},
]


def statutebook(*arguments, stdout=subprocess.PIPE, **environment):
    line = [sys.executable, "-m", "statutebook", *map(str, arguments)]
    return subprocess.run(
        line, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment, check=False
    )


@pytest.mark.parametrize(
    ("failure", "status"),
    [
        (KeyboardInterrupt(), 130),
        (RuntimeError("A bug."), 70),
        (click.ClickException("No."), 2),
        (SystemExit(1), 2),
        (SystemExit("No."), 2),
    ],
)
def test_no_failure_passes_for_a_contradiction_and_json_is_always_printed(
    tmp_path, monkeypatch, failure, status
):
    def fail(record):
        raise failure

    monkeypatch.setattr(audit, "audit", fail)
    result = run("audit", write_game(tmp_path, STRANGER), "--format", "json")
    assert result.exit_code == status
    assert json.loads(result.stdout)["problems"][0]["what"] == "the audit broke off"


def test_a_console_that_cannot_print_a_name(tmp_path):
    result = statutebook("audit", write_game(tmp_path, STRANGER), PYTHONIOENCODING="cp1252")
    assert (result.returncode, result.stderr) == (1, b"")
    assert rb"\u5b5f\u5b50" in result.stdout


@pytest.mark.parametrize("arguments", [["schema"], ["--version"]])
def test_a_closed_pipe(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        result = statutebook(*arguments, stdout=pipe)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_the_report(tmp_path):
    with Path("/dev/full").open("wb") as full:
        result = statutebook("audit", write_game(tmp_path, STRANGER), stdout=full)
    assert (result.returncode, result.stderr) == (2, b"statutebook: No space left on device\n")


def test_a_failed_copy_names_the_file_that_could_not_be_written(tmp_path, monkeypatch):
    def fail(record):
        raise OSError(28, "No space left on device", "theme/icon.png", None, "site/icon.png")

    monkeypatch.setattr(audit, "audit", fail)
    assert run("audit", write_game(tmp_path, STRANGER)).stderr == "site/icon.png: No space left on device\n"
