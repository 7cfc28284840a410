import importlib
import os
import re
import subprocess
import sys
import textwrap

import pytest

import statutebook
from statutebook.readers.archive import find_games
from statutebook.readers.plugins import installed_readers
from tests.support import contents, record_of, run, write_game

READER = """
    import statutebook

    class Reader(statutebook.Reader):
        version = "1"
        patterns = ("chat.jsonl", "rules/*.md")

        def describe(self):
            return {"title": "Chat", "byline": "Theirs"}

        def events(self):
            for line in self.json_lines(self.files[0]):
                yield {"type": "speech", "by": line["who"], "to": line.get("to"), "text": line["says"]}
"""
CHAT = '{"who": "Ada", "says": "Hello.", "key": "walrus"}\n\n{"who": "Ada", "to": "Ben", "says": "The walrus."}\n'


@pytest.fixture
def install(here, monkeypatch):
    """Installs a reader's source as a package of its own."""
    monkeypatch.syspath_prepend(here / "packages")
    names = []

    def add(source=READER, name="chat"):
        metadata = here / f"packages/{name}_reader-1.dist-info"
        metadata.mkdir(parents=True, exist_ok=True)
        (metadata / "METADATA").write_text(f"Name: {name}-reader\nVersion: 1\n")
        (metadata / "entry_points.txt").write_text(f"[statutebook.readers]\n{name} = {name}_reader:Reader\n")
        (here / f"packages/{name}_reader.py").write_text(textwrap.dedent(source))
        names.append(f"{name}_reader")
        forget()

    def forget():
        for name in names:
            sys.modules.pop(name, None)
        importlib.invalidate_caches()
        installed_readers.cache_clear()

    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (here / "archive/g/rules").mkdir(parents=True)
    (here / "archive/g/chat.jsonl").write_text(CHAT)
    yield add
    forget()


def test_our_own_readers_are_plugins():
    assert {"nomaic", "statutebook"} <= {reader.name for reader in installed_readers()}


def test_only_a_readers_public_events_are_kept(install, here):
    install()
    (here / "archive/g/game.yml").write_text("byline: Mine")
    game = record_of(here / "archive").game
    assert (game.title, game.info.byline, game.places) == ("Chat", "Mine", ("line 1",))
    assert game.log.content == b'{"type": "speech", "by": "Ada", "text": "Hello."}\n{"type": "withheld"}\n'


def test_the_fingerprint_follows_the_version_and_every_claimed_file(install, here):
    def fingerprint():
        return find_games(here / "archive")[0].fingerprint()

    install()
    prints = [fingerprint()]
    (here / "archive/g/prompts.txt").write_text("Not read.")
    assert fingerprint() == prints[0]
    (here / "archive/g/rules/1.md").write_text("Read.")
    prints.append(fingerprint())
    install(READER.replace('"1"', '"2"'))
    assert len({*prints, fingerprint()}) == 3


def test_a_transcript_in_progress(install, here):
    install()
    (here / "archive/g/chat.jsonl").write_text(CHAT + '{"who": "Be')
    with pytest.warns(UserWarning, match="line 4: the last line is half written"):
        assert len(statutebook.load("archive/g").events) == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'line["says"]',
            'line["said"]',
            "chat.jsonl: line 1: the reader 'chat' failed (KeyError: 'said', at line 13 of chat_reader.py)",
        ),
        (
            "in self.json_lines(self.files[0]):",
            "in [*self.json_lines(self.files[0]), {}]:",
            "chat.jsonl: the reader",
        ),
        ('"speech"', '"speach"', "chat.jsonl: line 3: 'speach' is not an event type"),
        ('"byline": "Theirs"', '"publish_private": True', "only game.yml can set publish_private"),
        ('"byline"', '"bylin"', "the game's description: 'bylin' is not a field here"),
        ('"rules/*.md"', '"../good/*"', "which is outside the game's folder"),
    ],
)
def test_a_readers_failure_is_reported_against_its_game(install, here, old, new, message):
    install(READER.replace(old, new))
    write_game(here / "archive/good", "- {type: end}")
    result = run("audit", "archive")
    assert (result.exit_code, result.stdout.startswith("good: ")) == (2, True)
    assert result.stderr.startswith("archive/g") and message in result.stderr


@pytest.mark.parametrize("source", ["import gone", "raise SystemExit(0)", "Reader = None"])
def test_a_reader_that_cannot_be_loaded_stops_the_build_and_its_games_stay_published(install, here, source):
    install()
    write_game(here / "archive/good", "- {type: end}")
    assert run("build").exit_code == 0
    before = contents(here / "site")
    install(source)
    result = run("build", "--keep-going")
    assert (result.exit_code, contents(here / "site")) == (2, before)
    assert result.stderr.count("the reader 'chat' cannot be loaded") == 1
    assert "uninstall 'chat-reader'" in result.stderr


@pytest.mark.parametrize(
    ("recipient", "file", "public", "private"),
    [
        ("__import__('helper').TO", "packages/helper.py", "TO = None", "TO = 'Ben'"),
        ("open('packages/to.txt').read() or None", "packages/to.txt", "", "Ben"),
        ("(self.folder / 'unclaimed.txt').read_text() or None", "archive/g/unclaimed.txt", "", "Ben"),
    ],
)
def test_whatever_makes_a_reader_withhold_a_speech_takes_it_off_the_site(
    install, here, recipient, file, public, private
):
    install(READER.replace('line.get("to")', f'line.get("to") or {recipient}'))
    for content, is_published in ((public, True), (private, False)):
        (here / file).write_text(content)
        assert "(1 rendered anew)" in run("build").stdout
        assert "Nothing has changed" in run("build").stdout
        sys.modules.pop("helper", None)
        assert any(b"Hello." in each for each in contents(here / "site").values()) is is_published


def test_a_build_with_nothing_to_do_imports_no_slow_library(install, here):
    install()
    write_game(here / "archive/good", "- {type: end}")
    line = [sys.executable, "-X", "importtime", "-m", "statutebook", "build"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    first, second = (
        subprocess.run(line, env=environment, capture_output=True, text=True, check=True) for _ in range(2)
    )
    slow = re.compile(r"\| +(pydantic|mkdocs|jinja2)$", re.MULTILINE)
    assert ("Nothing has changed" in second.stdout, slow.findall(second.stderr)) == (True, [])
    assert set(slow.findall(first.stderr)) == {"pydantic", "mkdocs", "jinja2"}


def test_a_cached_warning_names_a_file_in_a_subfolder(install, here):
    install(READER.replace('("chat.jsonl",', '("logs/chat.jsonl",'))
    (here / "archive/g/logs").mkdir()
    (here / "archive/g/logs/chat.jsonl").write_text(CHAT + '{"who": "Be')
    for rendered in (1, 0):
        result = run("build")
        assert f"({rendered} rendered anew)" in result.stdout
        assert "archive/g/logs/chat.jsonl: line 4: the last line is half written" in result.stderr


def test_two_readers_claiming_one_folder_is_an_error_until_one_is_named(install, here):
    install()
    write_game(here / "archive/g", "- {type: end}")
    assert "the readers 'chat' and 'statutebook' each claim this folder" in run("audit", "archive").stderr
    (here / "archive/g/game.yml").write_text("reader: chat")
    assert record_of(here / "archive").game.title == "Chat"


def test_patterns_that_lack_their_comma_are_named(install):
    install(READER.replace(', "rules/*.md"', ""))
    assert "its patterns are not a tuple, such as ('chat.jsonl',)" in run("audit", "archive").stderr


def test_a_file_is_claimed_once_and_a_folder_never(install, here):
    install(READER.replace("rules/*.md", "*"))
    assert [path.name for path in find_games(here / "archive")[0].claim.files] == ["chat.jsonl"]


def test_a_transcript_on_its_own_is_not_taken_for_our_format(install):
    install()
    assert run("audit", "archive/g/chat.jsonl").stderr.endswith("name the folder\n")
