import pytest

from tests.pages.support import HARBOUR, GamePages
from tests.support import record_of


@pytest.fixture
def pages(play):
    """The pages of a log."""
    return lambda events, settings=None: GamePages(play(events, settings))


@pytest.fixture(scope="package")
def harbour():
    return GamePages(record_of(HARBOUR))
