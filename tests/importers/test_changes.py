import datetime

import pytest

from statutebook.importers.messages import read_message
from statutebook.importers.sources.revision import Revision
from tests.importers.clones import (
    FIRST_SET,
    HATS,
    TAXES,
    TURNS,
    VOTING,
    WINNING,
    changes,
    document,
    gaps,
    in_force,
    rule_files,
)
from tests.support import rule_of

SHORTER_TURNS = "Turns pass clockwise around the table, but a sleepy player forfeits theirs after one hour."


def test_each_kind_of_change(clone):
    clone.revise({"101 (IMMUTABLE)": VOTING, "201: Order": TURNS, "202": WINNING})
    clone.revise({"101": VOTING, "201: Order": TURNS, "202": WINNING})
    clone.revise({"101": VOTING, "201: Turns": SHORTER_TURNS, "202": WINNING})
    clone.revise({"101": VOTING, "201: Turns": SHORTER_TURNS, "301": HATS})
    clone.revise({"101": VOTING, "201: Turns (Power 2)": SHORTER_TURNS, "301": HATS, "202": WINNING})
    record = clone.record()
    assert changes(record) == [
        ("transmuted", "101"),
        ("amended", "201"),
        ("retitled", "201"),
        ("repealed", "202"),
        ("enacted", "301"),
        ("reclassified", "201"),
        ("reenacted", "202"),
    ]
    assert [entry.state.mutable for entry in rule_of(record, "101").history] == [False, True]
    assert [turn.number for turn in record.turns] == [1, 2, 3, 4]


def test_a_number_used_again_for_another_rule(clone):
    for rules in (FIRST_SET | {"301": HATS}, FIRST_SET, FIRST_SET | {"301": TAXES}):
        clone.revise(rules)
    assert changes(clone.record()) == [("repealed", "301"), ("enacted", "301")]


def test_only_what_git_shows_is_claimed(clone):
    clone.revise(FIRST_SET)
    commit = clone.revise(FIRST_SET | {"301": HATS}, "301: Hats", GIT_AUTHOR_NAME="Ann")
    record = clone.record()
    (entry,) = rule_of(record, "301").history
    event = entry.placed.event
    assert (entry.proposal, event.proposal_title, entry.by) == ("301", "Hats", None)
    assert (event.source, event.recorded_by, event.date) == (commit, "Clerk", datetime.date(2020, 1, 2))
    assert not record.motions and not record.players and not record.ledgers


def test_the_number_of_a_rule_or_a_year_is_no_proposal(clone):
    clone.revise(FIRST_SET)
    clone.revise(FIRST_SET | {"101": HATS}, "101: fix typo")
    clone.revise(FIRST_SET, "2020: happy new year")
    clone.revise({"101": VOTING, "201": TURNS}, "301: No winners")
    clone.revise(FIRST_SET, "202: restore")
    assert [entry.proposal for entry in clone.record().entries if entry.cause] == [None, None, "301", None]


def test_a_commit_made_in_a_browser_is_recorded_by_its_user(clone):
    forge = {"GIT_COMMITTER_NAME": "Forge", "GIT_COMMITTER_EMAIL": "noreply@example.org"}
    clone.revise(FIRST_SET, GIT_AUTHOR_NAME="Ann", **forge)
    assert clone.record().start.recorded_by == "Ann"


def test_a_merge_is_one_change_and_its_branch_is_not_walked(clone):
    clone.revise(FIRST_SET)
    clone.git("switch", "--create", "hats")
    clone.revise(FIRST_SET | {"301": "A draft."})
    clone.revise(FIRST_SET | {"301": HATS})
    clone.git("switch", "main")
    clone.git("merge", "--no-ff", "hats", "--message", "Merge pull request #9 from ann/hats\n\n301: Hats")
    (entry,) = rule_of(clone.record(), "301").history
    assert (entry.state.text, entry.proposal) == (HATS, "301")


@pytest.mark.parametrize(
    ("message", "proposal", "title"),
    [
        ("383: Fewer hats (#12)", "383", "Fewer hats"),
        ("Proposal 341", "341", None),
        ('Apply proposal #341 "Hats"', "341", "Hats"),
        ("RCP 303 passed", "303", None),
        ("P301: Hats", "301", "Hats"),
        ("P1: an urgent bug", None, None),
        ("Implement proposal no. 303", "303", None),
        ("Adopt motion 2024-07", "2024-07", None),
        ("Proposal 311 (Bob): Kites", "311", "Kites"),
        ('Proposal #312 - "Lamps" by Cy, passed 3-1', "312", "Lamps"),
        ("Mend proposal 311's spelling", None, None),
        ("NP-12 adopted: Hats", "12", "Hats"),
        ("propose(303): Hats", "303", "Hats"),
        ("amend(203): Hats", None, "amend(203): Hats"),
        ("Rule 320: Hats", "320", "Hats"),
        ("Rule 201: fix a typo", None, None),
        ("[201] Fix a typo", None, None),
        ("Proposal 201: Hats", "201", "Hats"),
        ("Update rules.md\n\nProposal 329", "329", None),
        ("Fix a typo\n\nIt came in with proposal 329", None, None),
        ("Merge pull request #5 from ann/proposal-301\n\nHats", "301", "Hats"),
        ("Merge pull request #5 from ann/hats\n\nHats", None, None),
        ("Proposals 301 and 302", None, None),
        ('Revert "Proposal 301"', None, None),
        ("Proposal 301 failed", None, None),
        ("Ann added new rule section `%proposal-4`", None, None),
        ("", None, None),
    ],
)
def test_the_proposal_in_a_message(message, proposal, title):
    read = read_message(
        Revision(id="", date=None, message=message, parents=("a", "b") * message.startswith("Merge")), {"201"}
    )
    assert (read.proposal, read.title) == (proposal, title)


def test_rewrapping_and_line_ends_are_no_amendment(clone):
    rules = FIRST_SET | {"203": "> A well-made rule is short.\n\n全員が規則に従う。"}
    clone.revise(rules)
    wrapped = {number: text.replace(" ", "\n", 3) for number, text in FIRST_SET.items()}
    clone.revise(wrapped | {"203": "> A well-\n> made rule\n> is short.\n\n全員が規\n則に従う。"})
    clone.commit({"rules.md": b"\xef\xbb\xbf" + document(rules).replace("\n", "\r\n").encode()})
    record = clone.record()
    assert (in_force(record), record.turns) == (rules, [])


def test_a_whitespace_clean_up_that_changes_the_meaning(clone):
    clone.revise(FIRST_SET)
    clone.revise(
        {"101": VOTING.replace(" ", "  "), "201": TURNS.replace("nobody", "anybody"), "202": WINNING}
    )
    assert changes(clone.record()) == [("amended", "201")]


def test_a_new_style_of_heading_changes_nothing(clone):
    clone.revise(FIRST_SET)
    clone.commit({"rules.md": "".join(f"**{number}** {text}\n\n" for number, text in FIRST_SET.items())})
    assert changes(clone.record()) == []


class TestRenumbering:
    def succeed(self, clone, text, message="Update"):
        clone.revise(FIRST_SET)
        clone.revise({"101": VOTING, "202": WINNING, "301": text}, message)

    def test_is_inferred_and_labelled(self, clone):
        self.succeed(clone, SHORTER_TURNS)
        clone.revise({"101": VOTING, "202": WINNING, "305": SHORTER_TURNS})
        rule = rule_of(clone.record(), "305")
        assert rule.former_numbers == ["201", "301"]
        assert [entry.change for entry in rule.history] == ["enacted", "renumbered", "amended", "renumbered"]
        assert rule.history[1].placed.event.inferred

    def test_is_not_inferred_from_everyday_words(self, clone):
        clone.revise(FIRST_SET | {"203": "Each player may have one boat in the game at any time."})
        clone.revise(FIRST_SET | {"301": "Each player must have a hat if the game is to end."})
        assert changes(clone.record()) == [("repealed", "203"), ("enacted", "301")]

    def test_is_not_inferred_where_the_message_says_repeal(self, clone):
        self.succeed(clone, SHORTER_TURNS, "Repeal rule 201")
        assert changes(clone.record()) == [("repealed", "201"), ("enacted", "301")]

    def test_can_be_forbidden(self, clone):
        self.succeed(clone, SHORTER_TURNS)
        clone.configure("import: {renumberings: {forbid: {201: 301}}}")
        assert changes(clone.record()) == [("repealed", "201"), ("enacted", "301")]

    def test_can_be_confirmed_however_unlike(self, clone):
        self.succeed(clone, HATS)
        clone.configure("import: {renumberings: {confirm: {201: 301}}}")
        renumbering = rule_of(clone.record(), "301").history[1]
        assert renumbering.change == "renumbered" and not renumbering.placed.event.inferred

    def test_a_confirmation_that_fits_no_commit_is_located(self, clone):
        self.succeed(clone, HATS)
        clone.configure("import:\n  renumberings:\n    confirm:\n      301: 201\n")
        assert "game.yml: line 4: in no revision does rule '301' leave" in clone.refusal()

    def test_numbers_that_shift_along(self, clone):
        clone.revise({"Rule 1": VOTING, "Rule 2": TURNS, "Rule 3": WINNING})
        clone.revise({"Rule 1": VOTING, "Rule 2": HATS, "Rule 3": TURNS, "Rule 4": WINNING})
        assert changes(clone.record()) == [("renumbered", "4"), ("renumbered", "3"), ("enacted", "2")]

    def test_numbers_that_are_traded(self, clone):
        clone.revise(FIRST_SET)
        clone.revise(traded := {"101": VOTING, "201": WINNING, "202": TURNS})
        assert in_force(clone.record()) == traded

    def test_a_number_given_twice_loses_neither_rule(self, clone):
        clone.revise(FIRST_SET)
        clone.revise({"201 ": HATS} | FIRST_SET)
        clone.revise({"301": HATS} | FIRST_SET)
        assert changes(clone.record()) == [("enacted", "201 (2)"), ("renumbered", "301")]


class TestGaps:
    @pytest.mark.parametrize(
        "broken",
        [
            None,
            "",
            "Back soon.",
            document(FIRST_SET).encode("utf-16"),
            document({"101": VOTING}),
            document(FIRST_SET).replace("## 201", "<<<<<<< HEAD\n## 201"),
            "# Rules\n## Sorry\nWe broke it.\n## Help\nPlease wait.",
        ],
    )
    def test_a_broken_revision_repeals_nothing(self, clone, broken):
        clone.revise(FIRST_SET)
        commit = clone.commit({"rules.md": broken})
        assert in_force(clone.record("--rules", "rules.md")) == FIRST_SET
        clone.revise(FIRST_SET | {"301": HATS})
        record = clone.record()
        assert changes(record) == [("enacted", "301")]
        assert [gap.source for gap in gaps(record)] == [commit]

    def test_one_broken_file_holds_only_its_own_rule(self, clone):
        clone.commit({f"rules/{number}.yml": f"text: {text}" for number, text in FIRST_SET.items()})
        clone.commit({"rules/201.yml": "text: [", "rules/202.yml": f"text: {HATS}"})
        record = clone.record()
        assert in_force(record) == FIRST_SET | {"202": HATS}
        assert [gap.reason for gap in gaps(record)] == ["rules/201.yml is not valid YAML at line 2"]

    def test_a_stub_before_the_rules_is_no_gap_but_an_unknown_form_of_them_is(self, clone):
        clone.commit({"rules.md": "Coming soon."})
        unknown = clone.commit({"rules.md": " ".join(FIRST_SET.values())})
        clone.revise(FIRST_SET)
        assert [gap.source for gap in gaps(clone.record())] == [unknown]

    @pytest.mark.parametrize("evidence", ["message", "setting", "persistence"])
    def test_a_real_mass_repeal(self, clone, evidence):
        clone.commit(rule_files("rules/", FIRST_SET))
        message = "Repeal the mutable rules" if evidence == "message" else "Tidy"
        commit = clone.commit(rule_files("rules/", {"201": None, "202": None}), message)
        if evidence == "setting":
            clone.configure(f"import: {{accept: [{commit[:7]}]}}")
        if evidence == "persistence":
            assert gaps(clone.record("--rules", "rules"))
            clone.commit(rule_files("rules/", {"101": HATS}))
            clone.commit(rule_files("rules/", {"101": TAXES}))
        record = clone.record("--rules", "rules")
        assert (list(in_force(record)), gaps(record)) == (["101"], [])
        assert rule_of(record, "201").removal.placed.event.source == commit


def test_a_tag_in_a_title_is_law(clone):
    for title in ("Hats [Inactive]", "Hats [Active]"):
        clone.commit(
            {"rules.md": f"# Rules\n## Turns\nPlayers take turns.\n## {title}\nPlayers wear hats.\n"}
        )
    change = clone.record().entries[-1].placed.event
    assert (change.type, change.editorial) == ("retitle", False)


def test_a_legend_that_explains_the_signs_amends_nothing(clone):
    rules = f"101. [I] {VOTING}\n\n201. [M] {TURNS}\n"
    for legend in ("Welcome.", "[I] = immutable, [M] = mutable"):
        clone.commit({"rules.md": f"# Game\n\n{legend}\n\n{rules}"})
    record = clone.record()
    assert [rule.state.mutable for rule in record.rules] == [False, True]
    assert all(entry.is_editorial for entry in record.entries if entry.cause)


def test_a_place_in_a_long_list_is_no_lasting_number(clone):
    texts = [f"Whoever holds token t{at} may open gate g{at} with key k{at}." for at in range(103)]

    def commit(texts):
        clone.commit(
            {"rules.md": "# Rules\n\n" + "".join(f"{at}. {text}\n" for at, text in enumerate(texts, 1))}
        )

    commit(texts)
    commit([*texts[:100], "Hats are green.", *texts[100:]])
    renumberings = [each for each in clone.record().game.events if each.type == "renumber"]
    assert [(each.editorial, each.inferred) for each in renumberings] == [(True, False)] * 3
