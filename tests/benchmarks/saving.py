"""How long someone who runs `serve` waits after a save."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import urlopen

from tests.benchmarks.measuring import SHARE, report


@contextmanager
def served(archive, project):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    line = [sys.executable, "-m", "statutebook", "serve", archive, "--port", str(port)]
    environment = os.environ | {"XDG_CACHE_HOME": str(project / "cache")}
    with subprocess.Popen(line, cwd=project, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(said for said in server.stdout if said.startswith("Serving at")).split()[-1]
        finally:
            server.send_signal(signal.SIGINT)


def saves(name, log, project, amendment, pages, cold_seconds):
    """`amendment` gives the text to add to the log, so that a word comes into the law that each of `pages` shows.

    Every save but the first comes while the one before it is still being built.
    """
    with served(log.parent, project) as address:
        for number, page in enumerate(pages):
            word = f"zebra{number}"
            with log.open("a", encoding="utf-8") as file:
                file.write(amendment(word))
            saved = time.perf_counter()
            with urlopen(address + page) as answer:
                if word.encode() not in answer.read():
                    sys.exit(f"{page} is from before the save")
            seconds = time.perf_counter() - saved
            measure = f"{name}: from a save to {page.split('/', 2)[2]} ({seconds:.1f} s), over cold"
            report(measure, seconds / cold_seconds, SHARE, at_most=0.2)
