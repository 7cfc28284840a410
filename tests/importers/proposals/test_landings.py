"""A pull request is one change, at its merge, however it was merged."""

import datetime

import pytest

from tests.importers.clones import FIRST_SET, HATS, TAXES, TURNS, changes, in_force
from tests.importers.proposals.floors import floor, links, motion_of
from tests.importers.proposals.forges import branch, from_file, listed, merge, said

MERGED = "2020-02-01T12:00:00Z"
FINAL = FIRST_SET | {"301": HATS}


def drafted(clone, number=1, versions=(FIRST_SET | {"301": TAXES}, FINAL), start="main"):
    clone.git("switch", "--detach", start)
    clone.git("config", "commit.cleanup", "verbatim")
    drafts = [
        clone.revise(rules, "Draft\r\n\r\nTyped in a browser", GIT_AUTHOR_NAME="Ann") for rules in versions
    ]
    clone.git("update-ref", f"refs/pull/{number}/head", drafts[-1])
    clone.git("switch", "main")
    return drafts


def land(clone, drafts, how, when=MERGED, **variables):
    variables["GIT_COMMITTER_DATE"] = when
    if how == "rebase":
        clone.git("cherry-pick", "--cleanup=whitespace", *drafts, **variables)
    elif how == "fast-forward":
        clone.git("merge", "--ff-only", drafts[-1])
    else:
        clone.git("merge", "--squash" if how == "squash" else "--no-ff", "--no-commit", drafts[-1])
        clone.git("commit", "-m", "Merge branch 'main' of github.com:ann/game", **variables)
    return clone.git("rev-parse", "HEAD")


def stated(commit, head, when=MERGED):
    return {"closedAt": when, "headRefOid": head, "mergeCommit": {"oid": commit}}


def assert_one_change(record):
    assert changes(record) == [("enacted", "301")] and in_force(record) == FINAL
    (enactment,) = [event for event in record.game.events if event.type == "enact"]
    assert enactment.date == datetime.date(2020, 2, 1)


@pytest.fixture
def drafts(clone):
    clone.revise(FIRST_SET)
    return drafted(clone)


@pytest.mark.parametrize("has_refs", [True, False])
@pytest.mark.parametrize("source", ["api", "file"])
@pytest.mark.parametrize("how", ["merge", "squash", "rebase", "fast-forward"])
def test_with_a_list(clone, drafts, github, how, source, has_refs):
    fields = stated(land(clone, drafts, how), drafts[-1]) | {
        "title": "301: Hats" if how == "rebase" else "Hats"
    }
    commits = [{"authoredDate": clone.git("show", "-s", "--format=%aI", each)} for each in drafts]
    if not has_refs:
        clone.git("update-ref", "-d", "refs/pull/1/head")
    github.comment(
        github.pull(1, "MERGED", commits=[{"commit": each} for each in commits], **fields), "cy", "+1"
    )
    saved = listed(1, "MERGED", [said("cy", "+1", 2)]) | fields
    if how == "fast-forward":
        assert "Fast-forwarded" in clone.run(*from_file(clone, saved)).output
        saved["commits"] = commits
    record = clone.record(
        *(from_file(clone, saved) if source == "file" else ("--pull-requests", "owner/game"))
    )
    assert_one_change(record)
    number = "301" if how == "rebase" else "1"
    assert floor(record) == [(number, "bob", "carried", {"cy": "aye"})]
    assert links(record) == [("301", number, False)]


def test_a_rebase_with_git_alone(clone, drafts):
    clone.git("switch", "--detach", drafts[-1])
    clone.git("update-ref", "refs/pull/1/head", clone.commit({}, "An empty commit, which a rebase drops"))
    clone.git("switch", "main")
    land(clone, drafts, "rebase")
    assert "2 commits, pull request 1" in clone.run().output
    record = clone.record()
    assert_one_change(record)
    assert (floor(record), links(record)) == ([("1", "Ann", "carried", {})], [("301", "1", False)])


@pytest.mark.parametrize(("email", "count"), [("noreply@github.com", 1), ("clerk@example.org", 2)])
def test_with_no_other_evidence_only_a_forges_rebase_is_one_change(clone, drafts, email, count):
    land(clone, drafts, "rebase", GIT_COMMITTER_EMAIL=email)
    clone.git("update-ref", "-d", "refs/pull/1/head")
    assert len(changes(clone.record())) == count


def test_squashes_from_a_merge_queue_stay_apart(clone):
    clone.revise(FIRST_SET)
    queue = {"GIT_COMMITTER_EMAIL": "noreply@github.com", "GIT_COMMITTER_DATE": MERGED}
    clone.revise(FINAL, "Hats (#1)", **queue)
    clone.revise(FINAL | {"302": TAXES}, "Taxes (#2)", **queue)
    assert links(clone.record()) == [("301", "1", False), ("302", "2", False)]


def test_a_branch_that_sets_out_from_another_has_only_its_own_commits(clone, drafts):
    more = drafted(clone, 2, [FINAL | {"302": TURNS + HATS}, FINAL | {"302": TAXES}], start=drafts[-1])
    land(clone, drafts, "rebase")
    land(clone, more, "rebase", "2020-02-05T12:00:00Z")
    assert links(clone.record()) == [("301", "1", False), ("302", "2", False)]


def test_a_branch_that_copies_the_main_line_was_not_merged(clone, drafts):
    clone.git("merge", drafts[-1])
    clone.git("switch", "--detach", "main~2")
    clone.git("update-ref", "refs/pull/1/head", land(clone, drafts, "rebase"))
    clone.git("switch", "main")
    record = clone.record()
    assert len(changes(record)) == 2 and not record.motions


def test_an_update_that_learns_of_the_merge_drops_the_drafts(clone, drafts):
    fields = stated(land(clone, drafts, "rebase"), drafts[-1])
    clone.git("update-ref", "-d", "refs/pull/1/head")
    clone.record()
    assert_one_change(clone.record(*from_file(clone, listed(1, "MERGED") | fields)))


@pytest.mark.parametrize("base", [{"baseRefName": "side"}, {}])
@pytest.mark.parametrize("then", ["kept", "deleted", "merged"])
def test_one_merged_into_a_side_branch_did_not_carry(clone, drafts, base, then):
    clone.git("switch", "-c", "side")
    commit = land(clone, drafts, "merge")
    clone.git("switch", "main")
    if then == "merged":
        clone.git("merge", "--no-ff", "side", "-m", "Merge pull request #2 from cy/side\n\nAll of it")
    fields = stated("f" * 40 if then == "deleted" else commit, drafts[-1]) | base
    record = clone.record(*from_file(clone, listed(1, "MERGED") | fields))
    motion = motion_of(record, "1")
    assert (motion.outcome, [edit.rule for edit in motion.event.edits]) == ("closed", ["301"])
    assert links(record) == ([("301", "2", False)] if then == "merged" else [])


def test_a_clone_that_is_behind_and_a_branch_that_was_renamed(clone, drafts):
    first = stated(land(clone, drafts, "squash"), drafts[-1]) | {"baseRefName": "master"}
    later = stated("f" * 40, branch(clone, 2, FINAL | {"302": TAXES})) | {"baseRefName": "main"}
    options = from_file(clone, listed(1, "MERGED") | first, listed(2, "MERGED") | later)
    assert "fetch it):\n  pull request 2" in clone.run(*options).output
    assert [each.outcome for each in clone.record(*options).motions] == ["carried", "carried"]


def test_the_list_knows_better_than_a_number_in_a_message(clone):
    clone.revise(FIRST_SET)
    commit = clone.revise(FINAL, "Hats, as asked in (#7)")
    record = clone.record(*from_file(clone, listed(8, "MERGED") | stated(commit, "f" * 40)))
    assert links(record) == [("301", "8", False)] and len(record.motions) == 1


def test_a_commit_that_merged_two_belongs_to_the_one_that_it_names(clone):
    clone.revise(FIRST_SET)
    merge(clone, 1, "ann/hats", "Hats", FINAL)
    fields = stated(clone.git("rev-parse", "HEAD"), "f" * 40)
    record = clone.record(*from_file(clone, listed(1, "MERGED") | fields, listed(2, "MERGED") | fields))
    assert links(record) == [("301", "1", False)] and motion_of(record, "2").outcome == "carried"
