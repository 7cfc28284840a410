"""The small histories in ../shared/cases/histories, against the results that its README gives."""

import pytest

from statutebook.text.layout import lay_out
from tests.importers.clones import changes, in_force, offers, taken, tops
from tests.support import need_pandoc, record_of, rule_of, run


@pytest.fixture
def tried(shared, tmp_path):
    def result(name, *options):
        return run("import", "git", shared / "cases/histories" / f"{name}.bundle", *options, "-o", tmp_path)

    return result


@pytest.fixture
def imported(tried, tmp_path):
    def record(name, *options):
        result = tried(name, *options)
        assert result.exit_code == 0, result.output
        return record_of(tmp_path)

    return record


def lawmaking(record):
    entries = (entry for entry in record.entries if entry.cause and not entry.is_editorial)
    return [(str(entry.placed.event.date), entry.change) for entry in entries]


def test_sibling_folders_are_one_ruleset(imported):
    record = imported("two-rule-folders")
    assert (len(in_force(record)), rule_of(record, "301").former_numbers) == (4, ["102"])
    assert changes(record) == [("renumbered", "301"), ("transmuted", "301")]


def test_a_readme_gives_way_to_the_statutes(imported):
    need_pandoc()
    assert list(in_force(imported("readme-instead-of-typst"))) == ["namn", "avgift"]


@pytest.mark.parametrize(
    ("name", "numbers"),
    [("readme-instead-of-code", ["allow", "block"]), ("code-rules", ["0.1-allow", "0.2-block", "0.3-late"])],
)
def test_rules_that_are_code(tried, name, numbers):
    rules = in_force(taken(offers(tried(name))[0]))
    assert list(rules) == numbers
    assert all(text.startswith("```python\n") and text.endswith("\n```") for text in rules.values())


def test_a_program_is_refused(tried):
    result = tried("software-readme")
    assert (offers(result), "this is a program" in result.stderr) == ([], True)


def test_a_main_file_is_read_with_its_chapters(imported):
    need_pandoc()
    assert " ".join(in_force(imported("includes"))) == "pitch size lines ball colour weight"


def test_a_listing_is_part_of_its_rule(imported):
    need_pandoc()
    rules = in_force(imported("asciidoc-listing"))
    assert len(rules) == 3 and "```" in rules["joining"]


def test_a_history_runs_through_conversions(imported):
    record = imported("history-lost-at-conversion", "--rules", "satzung.md")
    assert (str(record.start.date), lawmaking(record)) == ("2020-01-01", [("2020-02-01", "amended")])


def test_editions_do_not_read_a_generated_copy(imported):
    record = imported("tags-read-generated-copy", "--rules", "satzung.md", "--tags", "*")
    assert (tops(record), changes(record)) == (["1", "2", "3"], [])


def test_a_move_in_a_merge(imported):
    record = imported("moved-in-merge", "--rules", "gov/rules.md")
    assert (str(record.start.date), len(changes(record))) == ("2020-01-01", 2)
    assert "10" in rule_of(record, "2").history[0].state.text


def test_a_rename_amends_nothing(imported):
    need_pandoc()
    assert changes(imported("rename-makes-amendments")) == []


def test_a_new_heading_repeals_no_list(imported):
    assert in_force(imported("heading-repeals-list")).keys() >= {"1", "2", "3", "4"}


def test_a_rule_may_be_only_a_title(imported):
    record = imported("title-only-rule")
    assert (len(in_force(record)), rule_of(record, "304").state.title) == (4, "Solemn Silence")


def test_a_struck_title_shows_no_tildes(imported):
    assert {entry.state.title for entry in imported("tildes-in-titles").entries} == {
        "Oars",
        "Dusk",
        "Bridge",
        None,
    }


def test_repeated_marks_are_counted(imported):
    blocks = lay_out(in_force(imported("repeated-list-marks"))["name"])
    assert [block.path for block in blocks] == [("i",), ("ii",), ("iii",)]


def test_a_rewritten_rule_keeps_its_history_under_a_new_number(imported):
    assert rule_of(imported("votes-in-merge-message"), "305").former_numbers == ["103"]


@pytest.mark.parametrize("name", ["failed-proposal-credited", "two-proposals-one-credited"])
def test_a_message_that_names_no_one_carried_proposal_is_only_a_reason(imported, name):
    events = [entry.placed.event for entry in imported(name).entries if entry.cause]
    assert events and all(event.proposal is None and "304" in event.reason for event in events)


def test_votes_in_a_merge_message(imported):
    (motion,) = imported("votes-in-merge-message").motions
    assert {vote.by.lower(): vote.choice for vote in motion.votes} == {
        "ann": "aye",
        "bob": "aye",
        "cy": "abstain",
    }
    assert motion.event.title is None
