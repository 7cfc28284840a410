"""A game whose additions.yml has changed since its import is not published as if it had not."""

import pytest

from tests.importers.clones import FIRST_SET, HATS, Clone
from tests.support import contents, record_of, run

NOTE = "- type: note\n  revision: 1\n  text: Boats count as hats.\n"
PRIVATE = "- {type: note, private: true, text: Nobody is to know.}\n"


@pytest.fixture
def imported(here):
    """Imports a game with the given additions, and returns the path of its additions.yml."""

    def make(additions):
        clone = Clone(here / "clone", here / "archive/g")
        clone.revise(FIRST_SET)
        clone.revise(FIRST_SET | {"301": HATS})
        clone.game.mkdir(parents=True)
        if additions:
            (clone.game / "additions.yml").write_text(additions)
        clone.record()
        return clone.game / "additions.yml"

    return make


@pytest.mark.parametrize(
    ("before", "after"),
    [(None, NOTE), (NOTE, NOTE.replace("Boats", "Carts")), (NOTE, "# None"), (NOTE, None)],
)
def test_a_change_stops_the_build_until_the_game_is_updated(imported, here, before, after):
    path = imported(before)
    assert run("build").exit_code == 0
    site = contents(here / "site")
    path.write_text(after) if after else path.unlink()
    result = run("build")
    assert (result.exit_code, contents(here / "site")) == (2, site)
    assert "archive/g/additions.yml: this was" in result.stderr and "statutebook update" in result.stderr
    assert run("update").exit_code == 0
    assert (run("build").stderr, contents(here / "site") != site) == ("", True)


def test_comments_line_ends_and_file_times_are_no_change(imported):
    path = imported(NOTE)
    path.write_text(f"# From the minutes.\n{NOTE}", newline="\r\n")
    settings = path.with_name("imported.yml")
    settings.write_text(settings.read_text(), newline="\r\n")
    assert record_of(path.parent).game.warnings == ()


def test_an_import_that_left_no_receipt_builds_and_names_each_event_that_its_log_lacks(imported):
    path = imported(NOTE + PRIVATE)
    settings = path.with_name("imported.yml")
    settings.write_text(settings.read_text().partition("# The log holds")[0])
    result = run("build")
    assert (result.exit_code, result.stderr) == (0, "")
    path.write_text(NOTE + PRIVATE + "- type: end\n")
    result = run("build")
    assert result.exit_code == 0
    assert "additions.yml: line 5: this event does not seem to have been imported" in result.stderr
