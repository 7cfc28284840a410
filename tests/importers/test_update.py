import shutil

import pytest

from statutebook.importers.sources.git.repository import Repository
from tests.importers.clones import FIRST_SET, HATS, TAXES, Clone, changes, document
from tests.support import contents, record_of, run


@pytest.fixture
def games(tmp_path):
    clones = [Clone(tmp_path / name, tmp_path / "archive" / name) for name in ("one", "two")]
    for clone in clones:
        clone.commit({"a.md": document(FIRST_SET), "b.md": document(FIRST_SET)})
        clone.record("--rules", "a.md")
    return clones


def test_update_says_what_is_new(games, tmp_path):
    games[0].commit({"a.md": document(FIRST_SET | {"301": HATS, "302": TAXES})})
    assert (
        run("update", tmp_path / "archive").stdout
        == "one: 1 new revision, 2 new changes.\ntwo: nothing new.\n"
    )


def test_a_source_that_fails_leaves_its_game_and_the_others_go_on(games, tmp_path):
    before = contents(games[0].game)
    shutil.rmtree(games[0].path)
    games[1].commit({"a.md": document(FIRST_SET | {"301": HATS})})
    result = run("update", tmp_path / "archive")
    assert (result.exit_code, contents(games[0].game)) == (2, before)
    assert "no such folder" in result.stderr and "two: 1 new revision" in result.stdout


def test_an_archive_that_moves_with_its_clones_still_updates(games, tmp_path_factory, tmp_path):
    assert str(tmp_path).encode() not in b"".join(contents(tmp_path / "archive").values())
    moved = shutil.move(tmp_path, tmp_path_factory.mktemp("elsewhere") / "all")
    assert run("update", f"{moved}/archive").exit_code == 0


def test_a_game_whose_source_was_not_remembered(games, tmp_path):
    (games[0].game / "imported.yml").unlink()
    assert "run 'statutebook import' for it once more" in run("update", tmp_path / "archive").stderr


def test_an_address_is_fetched_and_remembered_without_its_password(clone, served):
    clone.revise(FIRST_SET)
    clone.git("update-server-info")
    assert run("import", "git", f"http://ann:secret@{served}/clone/.git", "-o", clone.game).exit_code == 0
    assert b"secret" not in b"".join(contents(clone.game).values())
    clone.revise(FIRST_SET | {"301": HATS})
    clone.git("update-server-info")
    assert "1 new change" in run("update", clone.game).stdout
    shutil.rmtree(clone.path)
    assert "git cannot fetch this" in run("update", clone.game).stderr


def test_a_clone_that_is_gone_is_made_from_its_origin(clone, served, tmp_path):
    clone.revise(FIRST_SET)
    clone.git("update-server-info")
    clone.git("clone", f"http://{served}/clone/.git", tmp_path / "mine")
    run("import", "git", tmp_path / "mine", "-o", clone.game)
    shutil.rmtree(tmp_path / "mine")
    clone.revise(FIRST_SET | {"301": HATS})
    clone.git("update-server-info")
    run("update", clone.game)
    assert changes(record_of(clone.game)) == [("enacted", "301")]


def test_importing_again_reads_only_what_is_new_and_gives_the_same_log(clone, monkeypatch, tmp_path):
    def revise(count):
        clone.commit({"s.md": f"Player|Points\n-|-\nbob@{count % 2}.org|{count}"})
        clone.revise(FIRST_SET | {"301": f"Wear {count} hats."}, f"Proposal {count}")

    for count in range(12):
        revise(count)
    clone.record("--scores", "s.md")
    revise(99)
    read, reads = Repository.read, []
    monkeypatch.setattr(Repository, "read", lambda self, blob: reads.append(blob) or read(self, blob))
    clone.record()
    older = {clone.git("rev-parse", f"HEAD~{back}:rules.md") for back in range(2, 22, 2)}
    assert reads and older.isdisjoint(reads)
    resumed, clone.game = clone.log, tmp_path / "afresh"
    clone.record("--scores", "s.md")
    assert clone.log == resumed


def test_a_mailmap_that_arrives_later_changes_the_past(clone):
    for count in range(10):
        clone.revise(FIRST_SET | {"301": f"Wear {count} hats."})
    clone.record()
    clone.commit({".mailmap": "Vera <clerk@example.org>"})
    clone.record()
    assert "Clerk" not in clone.log
