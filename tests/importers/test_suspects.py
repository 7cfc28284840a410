"""Headings whose history suggests that they are over no law."""

import pytest

from tests.importers.clones import (
    HATS,
    TAXES,
    TURNS,
    VOTING,
    WINNING,
    changes,
    in_force,
    offers,
    taken,
)
from tests.support import run

TEXTS = {101: VOTING, 102: HATS, 103: TURNS, 104: WINNING, 105: TAXES}


def sorted_rules(*below):
    def rules(numbers):
        return "".join(f"### Rule {number}\n\n{TEXTS[number]}\n\n" for number in numbers)

    above = rules(number for number in TEXTS if number not in below)
    return {"rules.md": f"# Tea Nomic\n\n{above}" + f"## Zyx\n\n{rules(below)}" * bool(below)}


def test_a_heading_that_was_made_for_a_moved_rule_is_asked_about(clone):
    clone.commit(sorted_rules())
    clone.commit(sorted_rules(102))
    with_it, without = offers(clone.run())
    assert changes(taken(without)) == [("repealed", "102")]
    clone.game = clone.game.with_name("other")
    assert len(in_force(taken([*with_it[:-1], clone.game]))) == 5


def test_an_update_points_such_a_heading_out(clone):
    clone.commit(sorted_rules())
    clone.record()
    clone.commit(sorted_rules(102))
    assert "What was moved under 'Zyx' was taken to stay in force" in run("update", clone.game).output


def test_a_heading_over_the_last_rules_only_sorts_them(clone):
    clone.commit(sorted_rules())
    clone.commit(sorted_rules(104, 105))
    assert len(in_force(clone.record())) == 5


def played(clone, ending):
    for turn in range(4):
        rules = f"# Tea Nomic\n\n## Voting\n\n{VOTING}\n\n## Turns\n\n{TURNS}\n\n## Zyx\n\n"
        clone.commit({"rules.md": rules + ending.format(turn)})


def test_figures_that_keep_changing_are_asked_about(clone):
    played(clone, "- Ann: {}\n- Bob: 2\n")
    record = taken(offers(clone.run())[1])
    assert (list(in_force(record)), changes(record)) == (["voting", "turns"], [])


@pytest.mark.parametrize("text", ["Dues are {} acorns a year.\n", "- Adults: ${}\n- Juniors: $1\n"])
def test_a_rule_may_be_amended_in_every_revision(clone, text):
    played(clone, text)
    assert changes(clone.record()) == [("amended", "zyx")] * 3


def test_whoever_has_named_the_file_is_told_and_not_asked_again(clone):
    played(clone, "- Ann: {}\n- Bob: 2\n")
    result = clone.run("--rules", "rules.md")
    assert result.exit_code == 0 and "as a scoreboard does. If it is no law: --leave-out Zyx" in result.output
