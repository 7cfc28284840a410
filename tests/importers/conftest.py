import pytest

from tests.importers.clones import Clone


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "clone", tmp_path / "game")
