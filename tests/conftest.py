import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from statutebook.problems import BadInput
from statutebook.readers.archive import find_games
from statutebook.record.loading import load_record
from tests.support import EXAMPLES, REAL_GAMES, SHARED, command, record_of, run, write_game

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background jobs ignore Ctrl-C and hand that down, but some tests interrupt the commands that they start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("STATUTEBOOK_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps builds out of the cache of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shared():
    if not REAL_GAMES.is_dir():
        pytest.skip("needs the reference material in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def real_records(shared):
    """The record of every real game that has a log, by id."""
    records = map(load_record, find_games(REAL_GAMES))
    return {record.game.id: record for record in records if record.game.log}


@pytest.fixture
def play(tmp_path):
    """Replays a log given as YAML text or as a list of events."""
    return lambda events, settings=None: record_of(write_game(tmp_path / "game", events, settings))


def _built(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    result = command("build", archive, "-o", "site", cwd=folder)
    assert (result.returncode, result.stderr) == (0, "")
    return folder / "site"


@pytest.fixture(scope="session")
def real_site(shared, tmp_path_factory):
    return _built(REAL_GAMES, tmp_path_factory)


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    return _built(EXAMPLES, tmp_path_factory)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty current folder, so that this project's own mkdocs.yml is not picked up."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def publish(here):
    """Builds one log as the game "g", and returns that game's folder in the site."""

    def build(events, settings=None):
        write_game(here / "archive" / "g", events, settings)
        result = run("build")
        assert result.exit_code == 0, result.output
        return here / "site" / "games" / "g"

    return build


@pytest.fixture
def problems(play):
    """The messages that a bad log gets, without the folder's path."""

    def of(events, settings=None):
        with pytest.raises(BadInput) as raised:
            play(events, settings)
        return [str(problem).partition("/game/")[2] for problem in raised.value.problems]

    return of
