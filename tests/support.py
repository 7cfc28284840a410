"""Helpers that tests share."""

import json
import textwrap
from pathlib import Path

from click.testing import CliRunner

from statutebook.cli import main
from statutebook.readers.archive import find_games
from statutebook.record.loading import load_record

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
REAL_GAMES = SHARED / "nomaic" / "games"
EXAMPLES = ROOT / "archive"


def write_game(folder, events, settings=None):
    """Write a game folder. `events` is YAML text or a list of dicts, and `settings` is game.yml's text."""
    folder.mkdir(parents=True, exist_ok=True)
    if isinstance(events, str):
        (folder / "events.yml").write_text(textwrap.dedent(events).lstrip("\n"), encoding="utf-8")
    else:
        (folder / "events.jsonl").write_text(
            "".join(json.dumps(event) + "\n" for event in events), encoding="utf-8"
        )
    if settings is not None:
        (folder / "game.yml").write_text(textwrap.dedent(settings), encoding="utf-8")
    return folder


def record_of(folder):
    (game,) = find_games(folder)
    return load_record(game)


def rule_of(record, number):
    return next(rule for rule in record.rules if rule.number == number)


def run(*arguments):
    """Run the command line in this process. A traceback fails the test."""
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
