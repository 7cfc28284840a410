from types import SimpleNamespace

import pytest

from tests.importers.clones import FIRST_SET, HATS, TAXES
from tests.importers.proposals.forges import branch, merge
from tests.importers.proposals.github_server import TOKEN, GitHub
from tests.importers.web_server import serving


@pytest.fixture
def game(clone):
    """Rules from 1 January 2020, rule 301 by proposal 301 on the 2nd, and rule 302 by no proposal on the 3rd."""
    clone.revise(FIRST_SET)
    clone.hats = clone.revise(FIRST_SET | {"301": HATS}, "Proposal 301 passed")
    clone.taxes = clone.revise(FIRST_SET | {"301": HATS, "302": TAXES}, "Update the rules")
    return clone


@pytest.fixture
def kept(game, tmp_path):
    """Saves a file of proposals, and gives the option that names it."""

    def save(content, name="proposals.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return "--proposals", path

    return save


@pytest.fixture
def forge(clone):
    """No. 1 made rule 301. No. 2 would amend 201 and repeal 202, as they stood before that. No. 3 changes no rule."""
    clone.revise(FIRST_SET)
    branch(clone, 2, {"101": FIRST_SET["101"], "201": TAXES})
    merge(clone, 1, "ann/patch-1", "Hats", FIRST_SET | {"301": HATS})
    branch(clone, 3, FIRST_SET | {"301": HATS})
    return clone


@pytest.fixture
def github(monkeypatch):
    server = GitHub()
    monkeypatch.setattr("statutebook.importers.web.time", SimpleNamespace(sleep=server.waits.append))
    with serving(server.answer) as address:
        monkeypatch.setenv("GITHUB_API_URL", f"{address}/api/v3")
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
