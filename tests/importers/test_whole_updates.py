"""An update is whole, or it does not happen."""

import itertools
import os
import shutil
import subprocess
import sys

import pytest

from statutebook.cli import update
from statutebook.importers.settings import load_settings
from tests.importers.clones import FIRST_SET, HATS, TAXES, VOTING, Clone, document, in_force
from tests.support import contents, disk_full_at, record_of, run

SECRET = "The door code is hunter2."
KILLED = 9


def killed_at(step, *arguments):
    """Runs a command in a child that dies, with no chance to tidy up, at its `step`th change to a game's folder."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == KILLED
    steps = itertools.count()

    def watch(event, details):
        is_change = event in ("os.rename", "os.mkdir", "os.rmdir", "os.remove") or (
            event == "open" and "w" in (details[1] or "")
        )
        if is_change and "/game" in str(details[0]) and next(steps) == step:
            os._exit(KILLED)

    try:
        sys.addaudithook(watch)
        run(*arguments)
    finally:
        os._exit(0)


def state_of(game):
    """What `build` and `update` each take the game to be."""
    if not (game / "events.yml").exists():
        return None
    record = record_of(game)
    return len(in_force(record)), record.game.info.title, load_settings(game).options.rules


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("is_first", [True, False])
def test_a_kill_at_any_step_leaves_the_old_game_or_the_new(clone, tmp_path, is_first):
    clone.commit({"a.md": document(FIRST_SET)})
    clone.configure("# The title is left to the import.")
    if not is_first:
        clone.record("--rules", "a.md")
    old = state_of(clone.game)
    shutil.copytree(clone.game, tmp_path / "before")
    clone.commit({"a.md": None, "b.md": document(FIRST_SET)})
    clone.commit({"b.md": document(FIRST_SET | {"301": HATS}).replace("# Rules", "# Hat Nomic")})
    clone.record("--rules", "b.md")
    new, whole, states = state_of(clone.game), contents(clone.game), set()
    assert is_first or all(was != now for was, now in zip(old, new, strict=True))
    for step in itertools.count():
        shutil.rmtree(clone.game)
        shutil.copytree(tmp_path / "before", clone.game)
        if not killed_at(step, "import", "git", clone.path, "--rules", "b.md", "-o", clone.game):
            break
        states.add(state := state_of(clone.game))
        assert (run("update", clone.game) if state == new else clone.run("--rules", "b.md")).exit_code == 0
        assert contents(clone.game) == whole
    assert states == {old, new}


def test_a_full_disk_is_named_and_changes_nothing(clone):
    clone.revise(FIRST_SET)
    clone.record()
    before = contents(clone.game)
    clone.revise(FIRST_SET | {"301": HATS * 50})
    line = [sys.executable, "-m", "statutebook", "update", clone.game]
    done = subprocess.run(line, capture_output=True, text=True, preexec_fn=disk_full_at(2000), check=False)
    assert (done.returncode, contents(clone.game)) == (2, before)
    assert done.stderr.startswith(f"{clone.game / 'events.yml'}: this cannot be written (File too large)")


def test_a_crash_in_one_game_does_not_stop_the_others(tmp_path, monkeypatch):
    clones = [Clone(tmp_path / name, tmp_path / "archive" / name) for name in ("a", "b", "c")]
    for clone in clones:
        clone.revise(FIRST_SET)
        clone.record()
        clone.revise(FIRST_SET | {"301": HATS})
    shutil.rmtree(clones[1].path)
    before, real = contents(clones[0].game), update.import_again
    monkeypatch.setattr(
        update, "import_again", lambda own, memory: 1 / 0 if own.folder.name == "a" else real(own, memory)
    )
    result = run("update", tmp_path / "archive")
    assert (result.exit_code, contents(clones[0].game)) == (70, before)
    assert "c: 1 new revision" in result.stdout
    assert all(each in result.stderr for each in ("ZeroDivisionError", str(clones[0].game), "no such folder"))


def test_each_new_gap_is_named_with_its_file_and_cause(clone):
    clone.revise(FIRST_SET)
    clone.commit({"rules.md": b"\xff"})
    clone.record("--rules", "rules.md")
    empty, cut = clone.commit({"rules.md": ""}), clone.revise({"101": VOTING})
    clone.revise(FIRST_SET)
    assert run("update", clone.game).stdout.splitlines()[1:] == [
        f"  Gap on 2020-01-03 (revision {empty[:9]}): rules.md is empty",
        f"  Gap on 2020-01-04 (revision {cut[:9]}): rules.md: 2 of the 3 rules cannot be found",
    ]


def retold(clone, *history, later=0):
    """Gives the clone a new history, whose commits all have new ids."""
    shutil.rmtree(clone.path)
    clone.__init__(clone.path, clone.game)
    clone.day = clone.day.replace(year=2020 + later)
    for rules in history:
        clone.revise(rules, "Retold")


WITH_HATS, WITH_BOTH = FIRST_SET | {"301": HATS}, FIRST_SET | {"301": HATS, "302": TAXES}
LEAK = {"101": f"{VOTING} {SECRET}"}


@pytest.mark.parametrize(
    ("before", "after", "later"),
    [
        ([FIRST_SET, WITH_HATS], [FIRST_SET, WITH_HATS], 1),
        ([FIRST_SET | LEAK], [FIRST_SET], 0),
        ([FIRST_SET, FIRST_SET | LEAK], [FIRST_SET], 0),
        ([FIRST_SET | LEAK, WITH_HATS | LEAK, WITH_BOTH], [FIRST_SET, WITH_HATS, WITH_BOTH], 0),
        ([FIRST_SET, WITH_HATS | LEAK], [FIRST_SET, WITH_HATS, {"301": HATS}], 0),
    ],
    ids=["other dates", "the only revision", "a whole revision", "the first revision", "before a gap"],
)
def test_a_rewritten_history_updates_and_its_secret_leaves_every_copy(
    clone, tmp_path, monkeypatch, before, after, later
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache := tmp_path / "cache"))
    for rules in before:
        clone.revise(rules)
    clone.git("bundle", "create", bundle := tmp_path / "rules.bundle", "HEAD", "main")
    assert run("import", "git", bundle, "--rules", "rules.md", "-o", clone.game).exit_code == 0
    retold(clone, *after, later=later)
    clone.git("bundle", "create", bundle, "HEAD", "main")
    assert "some earlier events have changed" in run("update", clone.game).stdout
    (copy,) = cache.glob("*/clones/*/")
    objects = subprocess.check_output(
        ["git", "--git-dir", copy, "cat-file", "--batch", "--batch-all-objects"]
    )
    assert b"clockwise" in objects
    assert b"hunter2" not in b"".join([objects, *contents(cache).values(), *contents(clone.game).values()])


def test_the_copy_of_a_source_that_was_replaced_is_removed(clone, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache := tmp_path / "cache"))
    clone.revise(FIRST_SET)
    clone.git("bundle", "create", bundle := tmp_path / "rules.bundle", "HEAD")
    run("import", "git", bundle, "-o", clone.game)
    assert list(cache.glob("*/clones/*/"))
    clone.record()
    assert not list(cache.glob("*/clones/*/"))


@pytest.mark.parametrize(
    ("other", "later"),
    [
        ([{"101": VOTING, "102": "Nobody whistles on a bridge after dark."}], 0),
        ([FIRST_SET, FIRST_SET | {"301": "Nobody whistles on a bridge after dark."}], 0),
        ([FIRST_SET, FIRST_SET | {"301": "Nobody whistles on a bridge after dark."}], 1),
    ],
    ids=["other rules", "the same initial set", "the same initial set, a year later"],
)
def test_another_games_history_is_refused(clone, other, later):
    for rules in (FIRST_SET, WITH_HATS, WITH_BOTH):
        clone.revise(rules)
    clone.record()
    before = contents(clone.game)
    retold(clone, *other, later=later)
    result = run("update", clone.game)
    assert (result.exit_code, contents(clone.game)) == (2, before) and "another game" in result.stderr


@pytest.fixture
def copies(tmp_path):
    (folder := tmp_path / "copies").mkdir()
    (folder / "2020-01-01.md").write_text(document(FIRST_SET))
    (folder / "2020-02-01.md").write_text(document(WITH_HATS))
    assert run("import", "files", folder, "-o", tmp_path / "game").exit_code == 0
    return folder


def test_renamed_copies_update(copies, tmp_path):
    for path in list(copies.iterdir()):
        path.rename(copies / f"Bylaws of {path.name}")
    assert run("update", tmp_path / "game").exit_code == 0
    assert record_of(tmp_path / "game").game.events[0].source == "Bylaws of 2020-01-01.md"


def test_another_games_copies_are_refused_even_under_the_same_names(copies, tmp_path):
    for path in copies.iterdir():
        path.write_text(document({"101": TAXES, "102": "Nobody whistles on a bridge after dark."}))
    assert "another game" in run("update", tmp_path / "game").stderr
