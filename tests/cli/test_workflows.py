"""The workflows that `init` writes, run from a fresh repository."""

import shutil
import subprocess
import threading
from base64 import b64encode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from tests.cli.runner import SITE_ADDRESS, Runner
from tests.importers.clones import FIRST_SET, HATS, Clone
from tests.support import broken_links, page_text, run

TOKEN = "sources-token"


@pytest.fixture(scope="module")
def actions(tmp_path_factory):
    return Runner(tmp_path_factory.mktemp("runner"))


@pytest.fixture
def repository(here, actions):
    """A new archive, whose origin is a bare repository."""
    shutil.rmtree(actions.cache, ignore_errors=True)
    repository = Clone(here / "club", None)
    assert run("init", "club", "--schedule", "daily").exit_code == 0
    repository.origin = here / "origin.git"
    repository.git("init", "--bare", "--initial-branch=main", repository.origin)
    return repository


def push(repository):
    repository.commit({})
    repository.git("push", repository.origin, "main")


class PrivateFiles(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] == f"Basic {b64encode(f'x-access-token:{TOKEN}'.encode()).decode()}":
            return super().do_GET()
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="forge"')
        return self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def forge(here):
    """The address at which a host serves the current folder to those who have the token."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PrivateFiles, directory=here)) as server:
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
        thread.join()


def imported_source(here, origin):
    """Imports a clone that the runner will not have, and then adds rule 301 at its origin."""
    source = Clone(here / "source", here / "club/archive/g")
    source.revise(FIRST_SET)
    source.git("remote", "add", "origin", origin)
    source.record()
    source.revise(FIRST_SET | {"301": HATS})
    source.git("clone", "--bare", ".", here / "rules.git")
    source.git("-C", here / "rules.git", "update-server-info")


def test_the_first_push_publishes(repository, actions):
    push(repository)
    assert actions.run(repository.origin, "pages.yml", {}), actions.log
    assert "The first game" in page_text(actions.site / "games/first-game/index.html")
    assert f"{SITE_ADDRESS}/games/" in (actions.site / "sitemap.xml").read_text()
    assert broken_links(actions.site) == []


@pytest.mark.parametrize("is_private", [False, True])
def test_a_private_source_is_updated_and_is_cached_only_in_private(
    repository, actions, forge, here, is_private
):
    host = forge.partition("//")[2]
    imported_source(here, f"{forge}/rules.git" if is_private else f"ssh://git@{host}/rules.git")
    push(repository)
    context = {
        "github.server_url": forge,
        "secrets.SOURCES_TOKEN": TOKEN,
        "github.event.repository.private": is_private,
    }
    assert actions.run(repository.origin, "update.yml", context), actions.log
    assert HATS in page_text(actions.site / "games/g/index.html")
    assert "green hat" in repository.git("-C", repository.origin, "show", "main:archive/g/events.yml")
    assert actions.cache.exists() is is_private
    files = [path for path in actions.home.rglob("*") if path.is_file()]
    assert [path for path in files if TOKEN.encode() in path.read_bytes()] == []

    # This only asks git what it would send, and reaches no host.
    def credential(address):
        variables = actions.variables | {"GITHUB_TOKEN": TOKEN, "GIT_TERMINAL_PROMPT": "0"}
        line, question = ["git", "credential", "fill"], f"url={address}\n"
        return subprocess.run(
            line, input=question, env=variables, capture_output=True, text=True, check=False
        ).stdout

    assert [TOKEN in credential(address) for address in (forge, "https://example.org")] == [True, False]


@pytest.mark.parametrize("is_published", [True, False])
def test_a_run_that_fails_keeps_its_cache(repository, actions, forge, here, is_published):
    imported_source(here, f"{forge}/rules.git")
    if not is_published:
        (repository.path / "archive/first-game/events.yml").write_text("- type: unheard-of")
    push(repository)
    assert not actions.run(repository.origin, "update.yml", {"github.server_url": forge})
    assert "g: failed, and stays as it was" in actions.log
    assert (actions.site is not None, any(actions.cache.iterdir())) == (is_published, True)


def test_the_archives_own_repository_can_be_the_source(repository, actions, forge):
    repository.game = repository.path / "archive/g"
    repository.revise(FIRST_SET)
    repository.record("--rules", "rules.md")
    repository.revise(FIRST_SET | {"301": HATS})
    push(repository)
    assert actions.run(repository.origin, "update.yml", {"github.server_url": forge}), actions.log
    assert HATS in page_text(actions.site / "games/g/turns/1.html")


def test_the_update_may_read_proposals(repository):
    permissions = yaml.safe_load((repository.path / ".github/workflows/update.yml").read_text())[
        "permissions"
    ]
    assert (permissions["pull-requests"], permissions["issues"]) == ("read", "read")
