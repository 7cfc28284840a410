"""Bundles, bare repositories and hash functions, under any of git's settings."""

import os
import shutil

import pytest

from statutebook.importers.sources.git import repository
from tests.importers.clones import FIRST_SET, HATS, TAXES, changes
from tests.support import record_of, run


def imported(source, game):
    result = run("import", "git", source, "-o", game)
    assert result.exit_code == 0, result.output
    return changes(record_of(game))


def refusal(source):
    result = run("import", "git", source, "--dry-run")
    assert result.exit_code == 2, result.output
    return result.stderr


def with_history(clone, object_format="sha1"):
    shutil.rmtree(clone.path / ".git")
    clone.git("init", "--initial-branch=main", f"--object-format={object_format}")
    clone.revise(FIRST_SET)
    clone.revise(FIRST_SET | {"301": HATS})
    return [("enacted", "301")]


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
@pytest.mark.parametrize("source", ["clone", "bare", "history", "file://bare", "http"])
def test_every_form_of_repository(clone, tmp_path, served, monkeypatch, object_format, source):
    (tmp_path / "config").write_text("[safe]\nbareRepository = explicit\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    expected = with_history(clone, object_format)
    clone.git("update-server-info")
    clone.git("clone", "--bare", ".", tmp_path / "bare")
    clone.git("bundle", "create", tmp_path / "history", "--all")
    addresses = {"file://bare": (tmp_path / "bare").as_uri(), "http": f"http://{served}/clone/.git"}
    assert imported(addresses.get(source, tmp_path / source), clone.game) == expected
    assert run("update", clone.game).stdout == "game: nothing new.\n"


def test_a_repository_that_changes_its_hash_function(clone, tmp_path):
    for object_format in ("sha1", "sha256"):
        expected = with_history(clone, object_format)
        clone.git("bundle", "create", tmp_path / "a.bundle", "HEAD")
        assert imported(tmp_path / "a.bundle", clone.game) == expected


@pytest.fixture
def branched(clone):
    with_history(clone)
    clone.git("branch", "law")
    clone.git("tag", "--annotate", "--message=First", "v1")
    clone.git("switch", "--create", "draft")
    clone.revise(FIRST_SET | {"302": TAXES})
    return clone


@pytest.mark.parametrize("refs", [["main"], ["law"], ["v1"], ["law", "v1"], ["draft", "main"]], ids=str)
def test_a_bundle_with_no_head(branched, tmp_path, refs):
    branched.git("bundle", "create", tmp_path / "a.bundle", *refs)
    assert imported(tmp_path / "a.bundle", branched.game) == [("enacted", "301")]


def test_a_bundle_of_several_branches_asks_which(branched, tmp_path):
    branched.git("bundle", "create", bundle := tmp_path / "a.bundle", "draft", "law")
    message = refusal(bundle)
    assert "several branches" in message and "--branch law" in message
    assert run("import", "git", bundle, "--branch", "law", "-o", branched.game).exit_code == 0
    assert changes(record_of(branched.game)) == [("enacted", "301")]


def test_a_bundle_that_cannot_be_used_gets_advice_that_works(branched, tmp_path):
    branched.git("bundle", "create", bundle := tmp_path / "a.bundle", "main..draft")
    message = refusal(bundle)
    assert "only the end of a history" in message
    advised = message.partition("with 'git ")[2].partition("'")[0]
    branched.git("switch", "law")
    branched.git(*advised.replace("FILE", str(bundle)).split())
    assert imported(bundle, branched.game) == [("enacted", "301")]


def test_a_bare_repository_whose_head_names_no_branch(clone, tmp_path):
    expected = with_history(clone)
    clone.git("init", "--bare", "--initial-branch=trunk", bare := tmp_path / "bare")
    assert "has no commits, push" in refusal(bare.as_uri())
    clone.git("push", bare, "main")
    assert imported(bare.as_uri(), clone.game) == expected
    assert "--branch main" in refusal(bare)


def test_what_is_no_whole_repository(clone, tmp_path):
    with_history(clone)
    clone.git("clone", "--depth=1", clone.path.as_uri(), tmp_path / "shallow")
    assert "shallow clone" in refusal((tmp_path / "shallow").as_uri())
    assert "no git bundle" in refusal(clone.path / "rules.md")


def test_a_repository_that_another_user_owns(clone, monkeypatch):
    with_history(clone)
    monkeypatch.setattr(repository, "_CONFIG_VARIABLES", ("GIT_CONFIG", "GIT_TEST_"))
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    assert f"--add safe.directory {clone.path}" in refusal(clone.path)


def test_a_fetch_that_was_killed_does_not_block_the_next(clone, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    clone.revise(FIRST_SET)
    imported(clone.path.as_uri(), clone.game)
    (copy,) = (tmp_path / "cache").glob("*/clones/*/")
    (copy / "refs/heads/main.lock").touch()
    clone.revise(FIRST_SET | {"301": HATS})
    assert imported(clone.path.as_uri(), clone.game) == [("enacted", "301")]
