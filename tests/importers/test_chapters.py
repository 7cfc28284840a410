"""Several files that are the chapters of one document."""

import pytest

from tests.importers.clones import HATS, TAXES, TURNS, VOTING, WINNING, changes, gaps, in_force, tops
from tests.support import record_of, run

FIRST = f"# I. Club\n\n## § 1 Hats\n\n{HATS}\n\n## § 2 Taxes\n\n{TAXES}\n"
SECOND = f"# II. Boats\n\n## § 3 Turns\n\n{TURNS}\n"
THIRD = f"# III. End\n\n## § 4 Votes\n\n{VOTING}\n\n## § 5 Wins\n\n{WINNING}\n"
BOOK = {"book/0.md": "We row.\n", "book/1.md": FIRST, "book/2.md": SECOND, "book/3.md": THIRD}


def parents(record):
    return {rule.number: rule.parent for rule in record.start.rules}


def test_the_count_runs_on_through_a_chapter_with_one_section(clone):
    clone.commit(BOOK)
    record = clone.record("--rules", "book")
    assert parents(record) == {
        "I": None,
        "1": "I",
        "2": "I",
        "II": None,
        "3": "II",
        "III": None,
        "4": "III",
        "5": "III",
    }
    assert "We row." in clone.log and clone.plan[0]["split"] == "outline"


def test_an_update_reads_them_in_the_same_way(clone):
    clone.commit(BOOK)
    clone.record("--rules", "book")
    clone.commit({"book/2.md": SECOND.replace(TURNS, f"{TURNS} Row."), "book/4.md": ""})
    assert run("update", clone.game).exit_code == 0
    assert changes(record_of(clone.game)) == [("amended", "3")]


def test_a_chapter_that_cannot_be_read_is_a_gap_and_repeals_nothing(clone):
    clone.commit(BOOK)
    clone.commit({"book/2.md": b"# II. Bo\xe4ts\n"})
    clone.commit({"book/2.md": SECOND})
    record = clone.record("--rules", "book")
    assert ([gap.reason for gap in gaps(record)], changes(record)) == (["book/2.md is not UTF-8 text"], [])


@pytest.mark.parametrize("name", ["book/0-settings.json", "book/9-settings.json"])
def test_data_with_no_rules_takes_the_place_of_no_chapter(clone, name):
    clone.commit(BOOK | {name: '{"label": "Book"}'})
    record = clone.record("--rules", "book/*")
    assert (len(in_force(record)), gaps(record)) == (8, [])


@pytest.mark.parametrize("name", ["book/0-more.json", "book/9-more.json"])
def test_rules_that_come_as_data_among_chapters_stop_an_update(clone, name):
    clone.commit(BOOK)
    clone.record("--rules", "book/*")
    clone.commit({name: '[{"id": 9, "text": "Okapis row."}]'})
    result = run("update", clone.game)
    assert (result.exit_code, f"{name} holds rules as data" in result.output) == (2, True)


def test_a_plan_of_entries_reads_every_file(clone):
    clone.commit(
        {f"law/{name}.json": f'[{{"id": {at}, "text": "{name}"}}]' for at, name in enumerate("ab", 1)}
    )
    clone.configure("import:\n  plan: [{rules: 'law/*.json', split: entries}]")
    assert in_force(clone.record()) == {"1": "a", "2": "b"}


def test_a_file_with_no_heading_does_not_run_on_from_the_last(clone):
    clone.commit(BOOK | {"book/4-oath.md": "I will row.\n"})
    rules = in_force(clone.record("--rules", "book"))
    assert (rules["5"], rules["oath"]) == (WINNING, "I will row.")


def test_a_merged_branch_changes_only_its_own_chapter(clone):
    clone.commit(BOOK)
    clone.git("switch", "--create", "draft")
    clone.commit({"book/3.md": THIRD.replace(VOTING, f"{VOTING} Row.")}, "301: Rowing")
    clone.commit({"book/1.md": FIRST.replace(HATS, f"{HATS} Row.")}, "302: More rowing")
    clone.git("switch", "main")
    clone.commit({"notes.txt": "Later."})
    clone.git("merge", "--no-ff", "draft", "--message", "Merge")
    assert sorted(changes(clone.record("--rules", "book"))) == [("amended", "1"), ("amended", "4")]


def test_files_with_no_numbers_go_by_their_articles(clone):
    names = ["name", "members", "votes", "dues", "boats", "amendments"]
    files = {
        f"law/{name}.md": f"# Article{'s' * (at == 3)} {at}: {name.title()}\n\n## Section 1\n\nThe {name} of the club come {at}th.\n"
        for at, name in enumerate(names, 1)
    }
    clone.commit(files | {"law/preamble.md": "# Preamble\n\nWe row together.\n"})
    assert tops(clone.record()) == ["preamble", *"123456"]
