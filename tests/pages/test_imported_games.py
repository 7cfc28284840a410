"""Nested statutes, proposals, cases and private talk."""

import re

import pytest

from statutebook.pages.naming import rule_head
from tests.pages.support import start
from tests.support import page_text, run


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("index", "These rules bind every boat."),
        ("index", "§1 Mooring §1.1 Flags Every boat flies a flag."),
        ("index", "Amended in revision 2, probably by Ines"),
        ("rules/fees", "Starting rule · §1 Mooring §1.3 Fees"),
        (
            "rules/fees",
            "probably Proposal 7 “Dearer berths” inferred · moved by Ines · carried, 3 aye · 1 nay by weight",
        ),
        ("rules/fees", "inferred These words took the place of quite different ones, and may be a new rule."),
        ("rules/mooring", "Under it §1.1 Flags §1.2 Berths §1.3 Fees §1.4 Anchors"),
        ("rules/anchors", "moved editorially Revision 4"),
        ("rules/anchors", "Now under §1 Mooring."),
        (
            "rules/berths",
            "1 case on this rule Case 1 by Kit · 2 April 2025 TRUE upheld on appeal A raft may have a berth.",
        ),
        ("turns/1", "Source: 012345678"),
        ("turns/2", "§1.2 Fees amended"),
        ("turns/3", "Kit privately, to Ines Sell me your raft."),
        ("turns/3", "Kit private note, which nobody else saw Nobody has noticed"),
        ("proposals/7", "Proposal 7: Dearer berths carried 3–1 by weight · Moved by Ines · Pull request 12"),
        ("proposals/7", "Jory Fish are scarce this year."),
        ("proposals/7", "Adoption index: 1.5. These ballots were read from reviews"),
        ("proposals/13", "Pull request 13: No anchors closed"),
        ("proposals/13", "of its time: Anchors Anchors are weighed at dawn"),
        ("proposals/14", "This proposal was deleted, and its text is not published."),
        ("proposals/index", "3 proposals, 1 carried."),
        (
            "cases/Case-1",
            "TRUE upheld on appeal · Called by Jory on 20 March 2025 · Judged by Kit · Revision 2 · 2 April 2025",
        ),
        (
            "cases/Case-1",
            "Concerns §1.1 Berths, as it read then The rule still reads so. A raft may have a berth.",
        ),
        ("cases/Case-1", "Appeal 1a Upheld (AFFIRM) Heard by Ines (AFFIRM)."),
        ("cases/index", "Case 1 A raft is a boat. Kit · 2 April 2025 TRUE"),
        ("floor", "Revision 2 Amended §1.2 Fees, probably by Proposal 7"),
        ("proposals/7", "aye Ines ×3 nay Jory ×1"),
        ("floor", "Kit to Ines Sell me your raft. private"),
    ],
)
def test_a_page_says(harbour, page, words):
    assert words in harbour.text(page)


def test_the_contents_are_nested_and_lead_to_the_rules(harbour):
    assert "- [§1 Mooring](#r-mooring)\n    - [§1.1 Flags](#r-flags)\n" in harbour.markdown("index")
    assert re.findall(r"^(#+) <span class=\"mark\">\[§(\S+)\]", harbour.markdown("index"), re.MULTILINE)[
        1:3
    ] == [
        ("###", "1"),
        ("####", "1.1"),
    ]


def test_proposals_cases_and_rules_lead_to_one_another(harbour):
    assert "(../proposals/7.md)" in harbour.markdown("rules/fees")
    assert "(../rules/fees.md#v2)" in harbour.markdown("proposals/7")
    assert "(../cases/Case-1.md)" in harbour.markdown("rules/berths")
    assert "(../rules/berths.md#v1)" in harbour.markdown("cases/Case-1")
    assert "(https://forge.example/commit/0123)" in harbour.markdown("turns/1")


def test_a_turn_only_links_to_a_proposals_debate(harbour):
    assert "Fish are scarce" not in harbour.text("turns/1")
    assert "[Proposal 7](../proposals/7.md)" in harbour.markdown("turns/1")


def test_motions_that_crowd_a_turn_get_pages(pages):
    def with_motions(count):
        return pages([{"type": "turn"}, *({"type": "motion", "text": "Sing."} for _ in range(count))]).views

    assert "proposals/index" not in with_motions(12)
    assert "proposals/no-13" in with_motions(13)


def test_proposals_and_their_story_go_by_their_own_dates(pages):
    proposal = {"type": "motion", "id": 1, "by": "Ann", "prose": True, "text": "Sing.", "date": "2020-03-09"}
    result = {"type": "result", "ayes": 1, "nays": 1, "outcome": "defeated", "date": "2020-03-11"}
    revision = [{"type": "turn", "date": "2020-02-01"}, {"type": "amend", "rule": 1, "text": "One more."}]
    game = pages([start("One."), *revision, proposal, result], "period: revision")
    assert "1 Feb 2020 Amended §1 Revision 1 9 Mar 2020 Ann Proposal 1 Sing." in game.text("floor")
    assert "Moved by Ann · 9 March 2020" in game.text("proposals/1")
    assert "11 Mar 2020 Ann’s proposal 1 is defeated 1–1" in game.text("observations")


@pytest.mark.parametrize(
    ("change", "heading"),
    [
        ({"type": "amend", "rule": 1, "text": "Two."}, "The last amendment"),
        ({"type": "enact", "rule": 2, "text": "Two."}, "The last enactment"),
        ({"type": "repeal", "rule": 1}, "The last repeal"),
    ],
)
def test_a_statute_calls_its_last_change_what_it_was(pages, change, heading):
    assert f"## {heading}\n" in pages([start("One."), {"type": "turn"}, change]).markdown("index")


def test_withheld_talk_is_counted(pages):
    game = pages(
        [start("One."), {"type": "turn"}, {"type": "speech", "by": "A", "to": ["B"], "text": "Psst."}]
    )
    assert all("1 private message is withheld." in game.text(page) for page in ("index", "floor"))
    assert 'name="seen"' not in game.html("floor")


def test_a_game_whose_log_is_being_written_says_so(here, publish):
    game = publish([start("One."), {"type": "turn"}])
    with (here / "archive/g/events.jsonl").open("a") as log:
        log.write('{"type": "spe')
    assert run("build").exit_code == 0
    assert "This game is in progress." in page_text(game / "index.html")


@pytest.mark.parametrize(
    ("number", "title", "label", "head"),
    [
        ("101", "Voting", None, ("101", "Voting")),
        ("101", "Rule 101", None, ("101", None)),
        ("4E10", None, None, ("4E10", None)),
        ("XIV", "Treaties", None, ("XIV", "Treaties")),
        ("IV.2", None, None, ("IV.2", None)),
        ("1e1a", "Scrambles", None, ("1e1a", "Scrambles")),
        ("constitution", "Constitution", None, (None, "Constitution")),
        ("constitution", "Basic law", None, (None, "Basic law")),
        ("constitution", None, None, (None, "constitution")),
        ("24-hour-rule", "24-hour rule", None, (None, "24-hour rule")),
        ("voting-2", "Voting", None, (None, "Voting")),
        ("editing-proposals", "Editing proposals", "5.4", ("5.4", "Editing proposals")),
    ],
)
def test_no_heading_repeats_itself(number, title, label, head):
    assert rule_head(number, title, label) == head


def test_a_revisions_source_and_message_are_given_once(pages):
    commit = {"source": "abc123", "recorded_by": "Kit"}
    changes = [{"type": "enact", "rule": rule, "text": "A.", "reason": "Tidy up"} | commit for rule in (1, 2)]
    game = pages([{"type": "turn", "title": "Tidy up"} | commit, *changes])
    assert [game.text("turns/1").count(words) for words in ("abc123", "Tidy up")] == [1, 1]
    assert all(words in game.text("rules/2") for words in ("abc123", "Tidy up"))


def test_each_vote_on_a_motion_put_again_has_its_heading(pages):
    ballots = [{"type": "ballot", "by": name, "choice": "aye"} for name in "ABC"]
    ballots[2]["reason"] = "At last."
    failed = {"type": "result", "inquorate": True}
    text = pages(
        [{"type": "motion", "id": 1}, ballots[0], failed, *ballots, {"type": "result", "outcome": "carried"}]
    ).text("turns/1")
    assert "The division aye A failed quorum" in text
    assert "Put to the vote again aye A, B, C C aye At last. carried" in text


def test_a_revision_has_one_line_for_its_lawmaking_and_one_for_its_tidying(pages):
    changes = [{"type": "amend", "rule": rule, "text": "New.", "editorial": rule == 2} for rule in (1, 2, 3)]
    text = pages([start("A.", "B.", "C."), {"type": "turn"}, *changes]).text("floor")
    assert "Amended §1, §3 Turn 1 Editorially amended §2" in text


def test_changes_that_a_line_leaves_out_are_not_taken_for_its_last_kind(pages):
    repeals = [{"type": "repeal", "rule": rule} for rule in range(1, 9)]
    game = pages(
        [start(*"ABCDEFGHI"), {"type": "turn"}, *repeals, {"type": "amend", "rule": 9, "text": "New."}]
    )
    assert "§7, §8, with 1 other change" in game.text("floor")


def test_a_last_amendment_that_fills_screens_is_only_linked_to(pages):
    def statute(words):
        return pages([start("Old."), {"type": "amend", "rule": 1, "text": "New word. " * words}]).html(
            "index"
        )

    assert ["<ins>" in statute(words) for words in (10, 300)] == [True, False]
    assert "Read this change" in statute(300)


@pytest.mark.parametrize(("editorial", "origin"), [(False, "Made in play"), (True, "Added editorially")])
def test_a_rule_says_how_it_came_to_be(pages, editorial, origin):
    enact = {"type": "enact", "rule": 2, "text": "Two.", "editorial": editorial}
    assert f"{origin} §2" in pages([start("One."), {"type": "turn"}, enact]).text("rules/2")
