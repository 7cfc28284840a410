import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.importers.clones import Clone


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "clone", tmp_path / "game")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def served(tmp_path):
    """The address of the test's folder, from which git can fetch."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def cloned(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")

    def clone(name):
        if not (folder / name).exists():
            subprocess.run(
                ["git", "clone", "--quiet", shared / "records" / f"{name}.bundle", name],
                cwd=folder,
                check=True,
            )
        return folder / name

    return clone
