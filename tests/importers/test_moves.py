import pytest

from tests.importers.clones import (
    FIRST_SET,
    HATS,
    TAXES,
    VOTING,
    changes,
    document,
    gaps,
    in_force,
    rule_files,
)

LATER_SET = FIRST_SET | {"301": HATS}
LAYOUTS = {
    "document": ("{}rules.md", lambda folder, rules: {f"{folder}rules.md": document(rules)}),
    "files": ("{}*.md", rule_files),
}


def removed(files):
    return dict.fromkeys(files)


@pytest.fixture(params=LAYOUTS.values(), ids=LAYOUTS)
def layout(request):
    return request.param


@pytest.mark.parametrize("named", ["old/", "new/"])
def test_a_move_is_followed_from_either_end(clone, layout, named):
    glob, files = layout
    clone.commit(files("old/", FIRST_SET))
    clone.commit(files("old/", LATER_SET))
    clone.commit(removed(files("old/", LATER_SET)) | files("new/", LATER_SET))
    clone.commit(files("new/", LATER_SET | {"302": TAXES}))
    record = clone.record("--rules", glob.format(named))
    assert (changes(record), gaps(record)) == ([("enacted", "301"), ("enacted", "302")], [])


def test_a_move_with_an_amendment_in_the_same_commit(clone, layout):
    glob, files = layout
    clone.commit(files("old/", FIRST_SET))
    clone.commit(removed(files("old/", FIRST_SET)) | files("new/", FIRST_SET | {"101": f"{VOTING} Or two."}))
    assert changes(clone.record("--rules", glob.format("new/"))) == [("amended", "101")]


@pytest.mark.parametrize("order", [1, -1], ids=["copy first", "remove first"])
def test_a_move_made_in_two_commits(clone, layout, order):
    glob, files = layout
    clone.commit(files("old/", FIRST_SET))
    clone.commit(files("old/", LATER_SET))
    for step in [files("new/", LATER_SET), removed(files("old/", LATER_SET))][::order]:
        clone.commit(step)
    assert changes(clone.record("--rules", glob.format("new/"))) == [("enacted", "301")]


def test_a_rule_repealed_before_its_folder_moved(clone):
    clone.commit(rule_files("rule", LATER_SET) | {"README.md": "Hello.", "NOTES.md": "Bring tea."})
    clone.commit({"rule301.md": None})
    clone.commit(removed(rule_files("rule", FIRST_SET)) | rule_files("rules/", FIRST_SET))
    record = clone.record("--rules", "rules/*.md")
    assert (changes(record), in_force(record)) == ([("repealed", "301")], FIRST_SET)


def test_files_moved_one_commit_at_a_time(clone):
    clone.commit(rule_files("", FIRST_SET))
    for number, text in FIRST_SET.items():
        clone.commit({f"{number}.md": None} | rule_files("rules/", {number: text}))
    record = clone.record("--rules", "rules/*.md")
    assert (record.turns, in_force(record)) == ([], FIRST_SET)


def test_moves_into_and_out_of_the_rules_are_enactment_and_repeal(clone):
    clone.commit(rule_files("rules/", FIRST_SET))
    clone.commit(rule_files("proposals/", {"301": HATS}))
    adoption = clone.commit({"proposals/301.md": None} | rule_files("rules/", {"301": HATS}))
    clone.commit({"rules/101.md": None} | rule_files("repealed/", {"101": VOTING}))
    record = clone.record()
    assert changes(record) == [("enacted", "301"), ("repealed", "101")]
    assert record.entries[-2].placed.event.source == adoption


def test_a_move_between_folders_is_a_transmutation(clone):
    clone.commit({"immutable/101.txt": VOTING, "immutable/102.txt": HATS, "mutable/201.txt": TAXES})
    clone.commit({"immutable/102.txt": None, "mutable/102.txt": HATS})
    assert changes(clone.record()) == [("transmuted", "102")]


@pytest.mark.parametrize("order", [1, -1], ids=["split", "merged"])
def test_a_document_split_into_files_and_the_reverse(clone, order):
    (_, before), (glob, after) = list(LAYOUTS.values())[::order]
    clone.commit(before("old/", FIRST_SET))
    clone.commit(before("old/", LATER_SET))
    clone.commit(removed(before("old/", LATER_SET)) | after("new/", LATER_SET))
    assert changes(clone.record("--rules", glob.format("new/"))) == [("enacted", "301")]


def test_rules_moved_out_of_the_readme_and_over_it(clone):
    clone.commit({"README.md": document(FIRST_SET)})
    clone.commit({"README.md": "See the rules.", "RULES.md": document(LATER_SET)})
    assert changes(clone.record()) == [("enacted", "301")]
    clone.commit({"README.md": document(LATER_SET), "RULES.md": None})
    assert changes(clone.record("--rules", "README.md")) == [("enacted", "301")]


@pytest.mark.parametrize("steps", ["one commit", "move, then begin", "copy, then reset"])
@pytest.mark.parametrize("folder", ["play/", "archive/1/"])
def test_a_path_that_a_later_game_reuses(clone, layout, steps, folder):
    glob, files = layout
    clone.commit(files("play/", FIRST_SET))
    clone.commit(files("play/", LATER_SET))
    shelved, cleared = files("archive/1/", LATER_SET), removed(files("play/", LATER_SET))
    begun = files("play/", FIRST_SET)
    for step in {
        "one commit": [shelved | cleared | begun],
        "move, then begin": [shelved | cleared, begun],
        "copy, then reset": [shelved, cleared | begun],
    }[steps]:
        clone.commit(step)
    clone.commit(files("play/", FIRST_SET | {"305": TAXES}))
    record = clone.record("--rules", glob.format(folder))
    assert (changes(record), gaps(record)) == ([("enacted", "305" if folder == "play/" else "301")], [])


def test_a_snapshot_does_not_end_the_game(clone, layout):
    glob, files = layout
    clone.commit(files("play/", FIRST_SET))
    clone.commit(files("play/", LATER_SET) | files("initial/", FIRST_SET))
    clone.commit(files("snapshot/", LATER_SET))
    clone.commit(files("play/", LATER_SET | {"302": TAXES}))
    assert changes(clone.record("--rules", glob.format("play/"))) == [("enacted", "301"), ("enacted", "302")]


def test_a_document_may_take_the_name_of_one_that_was_removed(clone):
    clone.commit({"README.md": "Hello", "bylaws.md": document(FIRST_SET)})
    clone.commit({"README.md": None, "bylaws.md": document(LATER_SET)})
    clone.commit({"README.md": document(LATER_SET), "bylaws.md": None})
    assert changes(clone.record()) == [("enacted", "301")]


def test_a_game_that_begins_as_another_is_put_away(clone, layout):
    glob, files = layout
    clone.commit(files("play/", FIRST_SET))
    clone.commit(files("play/", LATER_SET))
    clone.commit(removed(files("play/", LATER_SET)) | files("one/", LATER_SET) | files("two/", FIRST_SET))
    assert changes(clone.record("--rules", glob.format("two/"))) == []
