"""A folder of rule files is taken whole, with the files that it has lost and those that it will gain."""

import pytest

from tests.importers.clones import (
    FIRST_SET,
    HATS,
    TAXES,
    TURNS,
    VOTING,
    WINNING,
    changes,
    gaps,
    in_force,
    offers,
    rule_files,
    taken,
)

REPEAL = [("repealed", "301")]


def test_a_note_among_the_rules_costs_them_neither_past_nor_future(clone):
    clone.commit(
        rule_files("rules/", FIRST_SET | {"301": HATS}) | {"rules/notes.md": "# Notes\n\nBring tea.\n"}
    )
    clone.commit(rule_files("rules/", {"301": None}))
    offer = offers(clone.run())[0]
    assert changes(taken(offer)) == REPEAL
    clone.commit(rule_files("rules/", {"302": TAXES}))
    assert in_force(taken(offer)) == FIRST_SET | {"302": TAXES}


def test_an_emptied_file_is_a_gap_and_not_a_rule_that_never_was(clone):
    clone.commit(rule_files("rules/", FIRST_SET | {"301": HATS}))
    clone.commit({"rules/301.md": ""})
    assert [gap.reason for gap in gaps(clone.record())] == ["rules/301.md is empty"]


def test_a_template_is_no_rule(clone):
    clone.commit(
        rule_files("rules/", FIRST_SET) | {"rules/000-template.md": "# Rule NNN\n\nText goes here.\n"}
    )
    assert in_force(clone.record()) == FIRST_SET


@pytest.mark.parametrize("name", ["301.markdown", "Rule 301.md"])
def test_a_file_that_is_named_otherwise_goes_on_with_the_count(clone, name):
    clone.commit(rule_files("rules/", FIRST_SET) | {f"rules/{name}": f"## 301\n\n{HATS}\n"})
    assert in_force(clone.record()) == FIRST_SET | {"301": HATS}


def test_a_folder_inside_the_rules_is_offered_with_them(clone):
    clone.commit(rule_files("rules/", FIRST_SET) | rule_files("rules/extra/", {"301": HATS, "302": TAXES}))
    assert len(in_force(taken(offers(clone.run())[0]))) == 5


def test_a_topic_whose_last_rule_is_repealed_keeps_its_past(clone):
    clone.commit(rule_files("rules/core/", FIRST_SET) | rule_files("rules/dress/", {"301": HATS}))
    clone.commit(rule_files("rules/dress/", {"301": None}))
    assert changes(clone.record()) == REPEAL


def test_a_translation_that_was_given_up_is_no_part_of_the_past(clone):
    clone.commit(rule_files("rules/en/", FIRST_SET) | rule_files("rules/xx/", {"101": HATS, "201": TAXES}))
    clone.commit(rule_files("rules/xx/", {"101": None, "201": None}))
    assert changes(clone.record()) == []


def test_drafts_beside_the_rules_are_no_law(clone):
    clone.commit(rule_files("rules/core/", FIRST_SET) | rule_files("rules/drafts/", {"301": HATS}))
    assert in_force(clone.record()) == FIRST_SET


def test_unnumbered_rules_in_two_halves_are_one_ruleset(clone):
    files = {"immutable/voting.md": VOTING, "mutable/turns.md": TURNS, "mutable/winning.md": WINNING}
    clone.commit(files | {"immutable/hats.md": HATS})
    clone.commit({"immutable/hats.md": None, "mutable/hats.md": HATS})
    record = clone.record()
    assert (len(in_force(record)), changes(record)) == (4, [("transmuted", "hats")])


def test_what_is_later_put_beside_two_halves_is_no_law(clone):
    halves = {"immutable.md": {"101": VOTING, "102": HATS}, "mutable.md": {"201": TURNS, "202": WINNING}}
    clone.commit({name: "\n".join(rule_files("", rules).values()) for name, rules in halves.items()})
    law = in_force(clone.record())
    clone.commit({"ideas.md": f"## 301\n\n{TAXES}\n"})
    assert in_force(clone.record()) == law


def test_files_whose_rules_can_no_longer_be_told_apart_raise_a_question(clone):
    def files(opening):
        texts = {
            "core": {101: VOTING, 102: TURNS, 103: HATS},
            "more": {104: WINNING, 105: TAXES, 106: HATS[2:]},
        }
        return {
            f"rules/{name}.md": "".join(
                f"{opening.format(number)}\n\n{text}\n\n" for number, text in rules.items()
            )
            for name, rules in texts.items()
        }

    clone.commit(files("## Rule {}"))
    clone.commit(files("~ no. {} ~"))
    assert "of the 6 rules cannot be found" in clone.refusal("--rules", "rules/*.md")
