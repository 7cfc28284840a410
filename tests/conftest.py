import os
import signal

import pytest
from filelock import FileLock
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


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """Runs a command whose output all the processes of a run share. Tests must leave that output as it is."""
    own = tmp_path_factory.getbasetemp()
    common = own if worker_id == "master" else own.parent

    def output_of(name, *arguments):
        with FileLock(common / f"{name}.lock"):
            if not (common / name / "out").exists():
                (common / name).mkdir(exist_ok=True)
                result = command(*arguments, "-o", "out", cwd=common / name)
                assert (result.returncode, result.stderr) == (0, "")
        return common / name / "out"

    return output_of


@pytest.fixture(scope="session")
def real_site(shared, made_once):
    return made_once("real-site", "build", REAL_GAMES)


@pytest.fixture(scope="session")
def example_site(made_once):
    return made_once("example-site", "build", EXAMPLES)


@pytest.fixture(scope="session")
def example_deposit(made_once):
    return made_once("example-deposit", "export", "deposit", EXAMPLES)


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
