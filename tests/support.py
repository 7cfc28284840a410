"""Helpers that tests share."""

import json
import re
import resource
import shutil
import signal
import subprocess
import sys
import textwrap
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from click.testing import CliRunner

from statutebook.cli import main
from statutebook.readers.archive import find_games
from statutebook.record.loading import load_record
from statutebook.text.order import natural_key

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
REAL_GAMES = SHARED / "nomaic" / "games"
EXAMPLES = ROOT / "archive"


def need_pandoc():
    if not shutil.which("pandoc"):
        pytest.skip("needs Pandoc")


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


def command(*arguments, cwd, module="statutebook"):
    """Run a command in a process of its own."""
    line = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(line, cwd=cwd, capture_output=True, text=True, check=False)


def disk_full_at(size):
    """A `preexec_fn` under which no file can grow past `size` bytes."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def text_of(html):
    """The words of some HTML, as a reader sees them."""
    spaced = re.sub(r"</(p|li|td|th|div|dt|dd|h\d|b|summary)>", " ", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", spaced)).split())


def page_text(path):
    return text_of(path.read_text(encoding="utf-8").partition("<body")[2])


def broken_links(site):
    """Links that lead nowhere or out of the site, and ids that a page has twice."""
    pages = {
        f"/site/{path.relative_to(site)}": path.read_text(encoding="utf-8") for path in site.rglob("*.html")
    }
    pages.pop("/site/404.html", None)  # It is served at any depth, so its links are absolute.
    ids = {name: re.findall(r'<[^>]* id="([^"]*)"', html) for name, html in pages.items()}
    files = {f"/site/{path.relative_to(site)}" for path in site.rglob("*") if path.is_file()}
    files |= {name.removesuffix(".js") for name in files if name.endswith(".bin.js")}  # In a site for a disk.
    broken = [f"{name}: an id is repeated" for name, found in ids.items() if len(set(found)) < len(found)]
    for name, html in pages.items():
        for link in set(re.findall(r' (?:href|src|action|data-law|data-source)="([^"]*)"', html)):
            target = urlsplit(urljoin(name, unescape(link)))
            path = unquote(target.path) + "index.html" * target.path.endswith("/")
            if not target.scheme and (
                path not in files or (target.fragment and unquote(target.fragment) not in ids[path])
            ):
                broken.append(f"{name}: {link}")
    return broken


def law_after(record, turn):
    """The state of each rule in force after a turn, in the order of their numbers."""
    states = ([entry.state for entry in rule.history if entry.turn <= turn] for rule in record.rules)
    return sorted(
        (each[-1] for each in states if each and each[-1].in_force),
        key=lambda state: natural_key(state.number),
    )
