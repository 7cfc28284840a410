"""Writing a log by hand, with the page open beside it."""

import signal
import socket
import subprocess
import sys

from playwright.sync_api import expect

from tests.cli.test_serve import wait_for
from tests.support import run, write_game

LOG = """
- {type: start, players: [Ada, Ben, Cleo], rules: [{number: 101, text: Everyone follows the rules.}]}
- {type: turn, player: Ada}
- {type: motion, id: 301, by: Ada, text: Whoever brings the sandwiches gains 5 points.}
- {type: result, threshold: majority, votes: {Ada: yes, Ben: no, Cleo: yes}}
- {type: enact}
"""
REBUILD = 60_000


def test_a_mistake_shows_over_the_open_page_and_the_next_save_recovers(browser, here):
    assert run("init", "ours").exit_code == 0
    game = write_game(here / "ours/archive/picnic", LOG)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    line = [sys.executable, "-m", "statutebook", "serve", "--port", str(port)]
    with subprocess.Popen(line, cwd=here / "ours") as server, browser.new_page() as page:
        try:
            wait_for(f"http://127.0.0.1:{port}/games/picnic/", "sandwiches")
            page.goto(f"http://127.0.0.1:{port}/games/picnic/")
            page.get_by_role("link", name="§301").first.click()
            rule, mistakes = page.locator(".law.present"), page.locator("#mistakes")
            expect(rule).to_contain_text("5 points")

            write_game(game, LOG.replace("Cleo: yes", "Cloe: yes"))
            expect(mistakes).to_contain_text("events.yml: line 4", timeout=REBUILD)
            expect(mistakes).to_contain_text("Cleo")
            expect(mistakes).to_be_in_viewport()
            expect(rule).to_contain_text("5 points")

            write_game(game, LOG.replace("5 points", "6 points"))
            expect(rule).to_contain_text("6 points", timeout=REBUILD)
            expect(mistakes).to_have_count(0)
        finally:
            server.send_signal(signal.SIGINT)
