import pytest

from tests.importers.clones import FIRST_SET, HATS, TAXES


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
