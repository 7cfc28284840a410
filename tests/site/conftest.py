import shutil

import pytest

from tests.support import EXAMPLES


@pytest.fixture
def project(here):
    """The current folder, with a copy of the example games in archive/."""
    shutil.copytree(EXAMPLES, here / "archive")
    (here / "docs").mkdir()
    return here
