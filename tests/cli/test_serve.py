import os
import pty
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support import EXAMPLES, command, write_game


def wait_for(address, words):
    for _ in range(300):
        with suppress(OSError), build_opener(ProxyHandler({})).open(address, timeout=30) as response:
            if words in response.read().decode():
                return
        time.sleep(0.1)
    pytest.fail(f"{words!r} never appeared")


def rule(text):
    return f"- {{type: enact, rule: 1, text: {text}}}"


@pytest.mark.parametrize(
    "line",
    [["statutebook", "serve", "--port", "{}"], ["mkdocs", "serve", "--livereload", "-a", "127.0.0.1:{}"]],
)
def test_serve_shows_a_draft_follows_edits_and_survives_a_broken_log(here, line):
    game = write_game(here / "archive/g", rule("First words"), "draft: true")
    (here / "docs").mkdir()
    (here / "mkdocs.yml").write_text("site_name: A\ntheme: material\nplugins: [statutebook]\n")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"http://127.0.0.1:{port}/games/g/"
    with subprocess.Popen(
        [sys.executable, "-m", *(word.format(port) for word in line)], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            wait_for(address, "First words")
            write_game(game, "- type: enakt")
            wait_for(address, "is not an event type")
            wait_for(address, "First words")
            write_game(game, rule("Second words"))
            wait_for(address, "Second words")
        finally:
            server.send_signal(signal.SIGINT)
        messages = server.communicate(timeout=60)[1]
    assert "line 1: 'enakt' is not an event type" in messages
    assert "Traceback" not in messages


def test_a_busy_port_is_reported_before_anything_is_served(here):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = command("serve", EXAMPLES, "--port", busy.getsockname()[1], cwd=here)
    assert (result.returncode, result.stdout) == (2, "")
    assert "the port cannot be used (address already in use), choose another with --port" in result.stderr


def test_progress_shows_on_a_terminal_only(here):
    line = [sys.executable, "-m", "statutebook", "build", EXAMPLES]
    ours, theirs = pty.openpty()
    subprocess.run([*line, "--cache-dir", "a"], stderr=theirs, check=True)
    assert b"Rendering games: 1 of " in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    piped = subprocess.run([*line, "--cache-dir", "b"], capture_output=True, text=True, check=True)
    assert (piped.stderr, len(piped.stdout.splitlines())) == ("", 1)
