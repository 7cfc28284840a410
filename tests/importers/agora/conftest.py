import pytest

from tests.importers.agora.files import AMENDED, ENACTED, RULES, entry, index, rule
from tests.importers.clones import TURNS, VOTING


@pytest.fixture
def agora(clone):
    first = rule(VOTING, entry("initial", "1993-06-30", id=1, mutability="immutable"), id=1)
    clone.commit({f"{RULES}1": first, f"{RULES}5": rule(TURNS, ENACTED, AMENDED)} | index(5))
    return clone
