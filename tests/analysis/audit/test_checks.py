"""Each check on a small log. A line that should draw findings names their codes in a comment."""

import json
import random
import re
import textwrap

import pytest

from statutebook.analysis.audit import CODES, Checked, audit
from statutebook.analysis.winning import winning_score
from statutebook.pages.reports.words import say
from tests.support import ROOT, record_of

START = """\
- type: start
  players: [Ann, Bo, Cy]
  officials: [Clerk]
  rules:
    - {number: 1, text: Obey the rules., mutable: false}
    - {number: 2, text: A majority decides., mutable: true}
    - {number: 3, text: The first player to reach 20 points wins., mutable: true}
- {type: turn}
"""
AMENDED = """
    - {type: motion, id: 301, by: Ann, kind: amend, rules: 2, text: Ann decides.}
    - {type: result, outcome: carried}
    - {type: amend}"""

CASES = {
    "tallies count weights, fractions too": """
    - {type: motion, weights: {Ann: 1/3, Bo: 2}}
    - {type: result, votes: {Ann: aye, Bo: nay, Cy: aye}, ayes: 4/3, nays: 2, outcome: defeated}
    - {type: motion, weights: {Ann: 3}}
    - {type: result, votes: {Ann: aye, Bo: nay}, ayes: 1, nays: 1, outcome: defeated}  # tally-mismatch
    - {type: motion}
    - {type: result, votes: {Ann: aye, Bo: abstain}, abstentions: 0, outcome: carried}  # tally-mismatch
    """,
    "outcomes at the edge of a threshold": """
    - {type: motion, threshold: two-thirds}
    - {type: result, ayes: 2, nays: 1, outcome: carried}
    - {type: motion, threshold: more than 2/3}
    - {type: result, ayes: 2, nays: 1, outcome: carried}  # outcome-mismatch
    - {type: motion, threshold: majority}
    - {type: result, ayes: 2, nays: 1, outcome: defeated}  # outcome-mismatch
    """,
    "nothing carries with no aye, unless the game says so": """
    - {type: motion}
    - {type: result, votes: {Ann: nay, Bo: abstain}, outcome: carried}  # no-aye
    - {type: motion}
    - {type: result, ayes: 0, nays: 0, outcome: carried}  # no-aye
    - {type: motion, threshold: {label: without objection}}
    - {type: result, ayes: 0, nays: 0, outcome: carried}
    """,
    "quorum counts heads, and needs no threshold": """
    - {type: motion, quorum: 2, weights: {Ann: 9}}
    - {type: result, votes: {Ann: aye}, outcome: carried}  # no-quorum
    - {type: motion, quorum: 2, threshold: majority}
    - {type: result, votes: {Ann: aye, Bo: abstain}, outcome: carried}
    - {type: motion, quorum: 3, threshold: majority}
    - {type: result, ayes: 2, outcome: defeated}
    """,
    "a ruling against the vote": """
    - {type: motion}
    - {type: result, outcome: defeated}
    - {type: ruling, text: Adopted., outcome: carried}  # ruling-mismatch
    """,
    "weights that follow a currency": """
    - {type: scores, currency: gold, balances: {Ann: 2, Bo: 5}}
    - {type: motion, weighted_by: gold, threshold: majority}
    - {type: ballot, by: Ann, choice: aye, weight: 6}  # weight-mismatch
    - {type: ballot, by: Bo, choice: nay, weight: 5}
    - {type: result}
    """,
    "a seat is needed when the ballot is cast": """
    - {type: motion, threshold: majority}
    - {type: ballot, by: Bo, choice: aye}
    - {type: leave, player: Bo}
    - {type: ballot, by: Dee, choice: aye}  # unseated-voter
    - {type: join, player: Dee}
    - {type: ballot, by: Clerk, choice: aye}  # unseated-voter
    - {type: result}
    - {type: motion, threshold: majority}
    - {type: result, votes: {Bo: aye, Dee: aye}}  # unseated-voter
    """,
    "a new name gives no second vote": """
    - {type: motion, threshold: majority}
    - {type: ballot, by: Ann, choice: aye}
    - {type: rename, player: Ann, to: Queen}
    - {type: ballot, by: Queen, choice: aye}  # double-vote
    - {type: result}
    """,
    "a change of mind is no contradiction": """
    - {type: motion, threshold: majority}
    - {type: ballot, by: Ann, choice: aye, date: 2020-01-01}
    - {type: ballot, by: Bo, choice: aye}
    - {type: ballot, by: Ann, choice: nay, date: 2020-01-02}  # changed-vote
    - {type: ballot, by: Bo, choice: nay, reason: Ann has a point.}  # changed-vote
    - {type: result, nays: 2, outcome: defeated}
    """,
    "ballots may be lost in a gap": """
    - {type: motion}
    - {type: ballot, by: Ann, choice: aye}
    - {type: gap}
    - {type: result, ayes: 3, outcome: carried}
    """,
    "a weight is right if it was the balance when the ballot was cast": """
    - {type: scores, currency: gold, balances: {Ann: 2, Bo: 5}}
    - {type: motion, weighted_by: gold, threshold: majority}
    - {type: ballot, by: Ann, choice: aye, weight: 2}
    - {type: transfer, currency: gold, from: Ann, to: Bo, amount: 1}
    - {type: ballot, by: Bo, choice: nay, weight: 5}  # weight-mismatch
    - {type: result}
    """,
    "building on a vetoed change does not undo it": AMENDED
    + """  # change-without-mandate
    - {type: veto, by: Clerk}
    - {type: amend, rule: 2, text: Ann decides all., cause: judgement}
    """,
    "an official reaches no winning score": """
    - {type: award, to: Clerk, amount: 50}
    """,
    "a result may repeat a ballot, and a motion may be put again": """
    - {type: motion, threshold: majority}
    - {type: ballot, by: Ann, choice: aye, reason: It is mine.}
    - {type: result, votes: {Ann: aye, Bo: nay}}
    - {type: ballot, by: Ann, choice: aye}
    - {type: result, votes: {Ann: nay, Bo: aye}}  # double-vote
    - {type: ballot, by: Cy, choice: aye}  # late-ballot
    """,
    "failed motions that change the law": """
    - {type: motion, kind: amend, rules: 2, text: One.}
    - {type: result, outcome: defeated}
    - {type: amend}  # change-without-mandate
    - {type: motion, kind: amend, rules: 2, text: Two.}
    - {type: withdraw}
    - {type: amend}  # change-without-mandate
    - {type: motion, kind: amend, rules: 2, text: Three.}
    - {type: result, outcome: carried}
    - {type: veto, by: Clerk}
    - {type: amend}  # change-without-mandate
    - {type: amend, rule: 2, text: Three!, cause: correction}
    """,
    "a veto after the change": AMENDED
    + """  # change-without-mandate
    - {type: veto, by: Clerk}
    """,
    "a veto that is given effect": AMENDED
    + """
    - {type: veto, by: Clerk}
    - {type: revert, rule: 2, motion: 301}
    """,
    "a defeat overturned and a veto overridden": """
    - {type: motion, kind: amend, rules: 2, text: One.}
    - {type: result, outcome: defeated}
    - {type: appeal, by: Ann}
    - {type: appeal_result, outcome: overturned}
    - {type: amend}
    - {type: motion, kind: amend, rules: 2, text: Two.}
    - {type: veto, by: Clerk}
    - {type: result, outcome: carried}
    - {type: amend}
    """,
    "appeals are counted like motions": AMENDED
    + """
    - {type: appeal, by: Bo}
    - {type: appeal_ballot, by: Bo, choice: overturn}
    - {type: appeal_ballot, by: Bo, choice: overturn}  # double-vote
    - type: appeal_result  # tally-mismatch outcome-mismatch
      overturn: 2
      threshold: majority
      outcome: upheld
    - {type: revert}  # reversal-without-mandate
    - {type: set_aside, rules: [2, 3]}  # reversal-without-mandate reversal-missing
    """,
    "a reversal to other words": AMENDED
    + """
    - {type: appeal, by: Bo}
    - {type: appeal_result, outcome: overturned}
    - {type: revert, text: Bo decides.}  # reversal-mismatch
    """,
    "a reversal that strikes an amended rule": AMENDED
    + """
    - {type: revert, rule: 2, in_force: false}  # reversal-mismatch
    """,
    "a reversal that only re-wraps": AMENDED
    + """
    - {type: appeal, by: Bo}
    - {type: appeal_result, outcome: overturned}
    - {type: revert, text: "A majority\\n  decides."}
    - {type: set_aside, rules: 2}
    """,
    "a reversal of the wrong change": AMENDED
    + """
    - {type: motion, kind: enact, id: 302, text: Be kind.}
    - {type: result, outcome: carried}
    - {type: enact}
    - {type: appeal, by: Bo}
    - {type: appeal_result, outcome: overturned}  # overturned-change-stands
    - {type: revert, rule: 2}  # unrelated-reversal
    """,
    "what is applied is what was moved": """
    - {type: motion, kind: amend, rules: 2, text: Ann decides.}
    - {type: result, outcome: carried}
    - {type: amend, text: Ann always decides.}  # text-differs
    - {type: motion, kind: amend, rules: 2, replace: always, with: never}
    - {type: result, outcome: carried}
    - {type: amend, text: Ann never decides.}
    - {type: motion, kind: amend, rules: [2, 3], text: "2: Bo decides. 3: Nobody wins."}
    - {type: result, outcome: carried}
    - {type: amend, rule: 2, text: Bo decides.}
    - {type: amend, rule: 3, text: Bo wins.}  # text-differs
    - {type: motion, kind: transmute, rules: 2}
    - {type: result, outcome: carried}
    - {type: amend, text: Cy decides.}  # change-differs
    - {type: motion, kind: repeal, rules: 2}
    - {type: result, outcome: carried}
    - {type: repeal, rule: 3}  # change-differs
    - {type: motion, kind: repeal, rules: 2}
    - {type: result, outcome: carried}  # not-applied
    - {type: turn}
    - {type: motion, kind: enact, text: More.}
    - {type: result, outcome: carried}
    - {type: refusal, kind: rule cap, reason: The book is full.}
    """,
    "changes that a rule cannot take": """
    - {type: amend, rule: 1, text: Obey the Rules., cause: correction}
    - {type: amend, rule: 1, text: Obey Ann.}  # immutable-changed
    - {type: transmute, rule: 1}
    - {type: repeal, rule: 1}
    - {type: repeal, rule: 1}  # repealed-twice
    """,
    "thresholds are compared within a kind of law": """
    - {type: motion, kind: enact, law: edict, threshold: majority}
    - {type: result, ayes: 0}
    - {type: motion, kind: enact, law: charter, threshold: two-thirds}
    - {type: result, ayes: 0}
    - {type: motion, kind: enact, law: edict, threshold: unanimous}
    - {type: result, ayes: 0}  # threshold-changed
    - {type: amend, rule: 2, text: Edicts need a majority., cause: judgement}
    - {type: motion, kind: enact, law: edict, threshold: majority}
    - {type: result, ayes: 0}
    """,
    "thresholds that rest on nothing": """
    - {type: motion, threshold: {share: 1/2, rule: 2}}
    - {type: repeal, rule: 2, cause: judgement}
    - {type: result, ayes: 1}
    - {type: motion, threshold: {share: 1/2, rule: 2}}
    - {type: result, ayes: 1}  # threshold-rule-not-in-force
    - {type: motion, threshold: more than 100%}
    - {type: result, ayes: 3}  # threshold-unreachable
    """,
    "a sound election": """
    - type: election
      office: Speaker
      weights: {Ann: 2}
      rounds:
        - {votes: {Ann: Ann, Bo: Bo, Cy: Cy}, tally: {Ann: 2, Bo: 1, Cy: 1}, eliminated: Cy, tie_break: Lot}
        - {votes: {Ann: Ann, Bo: Bo, Cy: Bo}, tie_break: Seniority.}
      winner: Bo
    """,
    "unsound elections": """
    - {type: election, rounds: [{votes: {Ann: Bo, Bo: Bo}, tally: {Bo: 3, Cy: 0}}]}  # election-count-mismatch
    - {type: election, rounds: [{tally: {Ann: 1, Bo: 2}}], winner: Ann}  # election-winner-mismatch
    - {type: election, candidates: [Ann, Bo], winner: Cy}  # election-winner-mismatch
    - {type: election, rounds: [{tally: {Ann: 1, Bo: 1}}], winner: Ann}  # election-tie
    - {type: election, rounds: [{tally: {Ann: 1, Bo: 1, Cy: 2}, eliminated: Bo}]}  # election-tie
    - {type: election, rounds: [{tally: {Ann: 1, Bo: 2}, eliminated: Bo}]}  # election-elimination
    - {type: election, rounds: [{votes: {Clerk: Ann}}]}  # unseated-voter
    - type: election  # election-ineligible
      rounds: [{tally: {Ann: 2, Bo: 1}, eliminated: Bo}, {votes: {Ann: Ann, Cy: Ann, Bo: Bo}}]
    """,
    "one missed payment is reported once": """
    - {type: award, currency: Gold, to: [Ann, Bo], amount: 1/3}
    - {type: statement, currency: gold, balances: {Ann: 1/3, Bo: 1/3, Cy: 0}}
    - {type: statement, currency: gold, balances: {Ann: 4/3}}  # balance-mismatch
    - {type: transfer, currency: gold, from: Ann, to: Bo, amount: 1}
    - {type: statement, currency: gold, balances: {Ann: 1/3, Bo: 4/3}}
    - {type: transfer, currency: gold, from: Cy, to: Bo, amount: 1}  # overdraft
    - {type: scores, currency: gold, balances: {Ann: 5}}
    - {type: statement, currency: gold, balances: {Ann: 6}}  # balance-mismatch
    """,
    "an admitted gap contradicts nothing": """
    - {type: note, text: Before., seq: 1}
    - {type: gap}
    - {type: statement, balances: {Ann: 7}, seq: 9}
    - {type: award, to: Ann, amount: 1}
    - {type: statement, balances: {Ann: 8}}
    - {type: statement, balances: {Ann: 9}}  # balance-mismatch
    """,
    "sequence numbers": """
    - {type: note, text: One., seq: 1}
    - {type: note, text: Unnumbered.}
    - {type: note, text: Two., seq: 2}
    - {type: note, text: Two again., seq: 2}  # sequence-gap
    - {type: note, text: Four., seq: 4}  # sequence-gap
    """,
    "dice without a seed": """
    - {type: roll, value: 6}
    - {type: roll, value: 7}  # die-out-of-range
    - {type: roll, value: 7, sides: 20}
    """,
    "a win counts at the end of the turn, by the target then": """
    - {type: award, to: Ann, amount: 25}
    - {type: award, to: Ann, amount: -10}
    - {type: turn}
    - {type: amend, rule: 3, replace: 20, with: 15}  # unclaimed-win
    - {type: turn}
    - {type: award, to: Ann, amount: 1}
    - {type: repeal, rule: 3}
    - {type: award, to: Bo, amount: 99}
    """,
    "only those who arrive before the winner have a claim": """
    - {type: award, to: Ann, amount: 20}  # unclaimed-win
    - {type: turn}
    - {type: award, to: Bo, amount: 30}
    - {type: turn}
    - {type: award, to: Cy, amount: 21}
    - {type: turn}
    - {type: end, winners: Bo}
    """,
    "people are not held to an engine's conventions": """
    - {type: motion, id: 7, kind: amend, rules: 2, text: Ann decides., threshold: majority}
    - {type: result, ayes: 2}
    - {type: amend}
    - {type: turn}
    - {type: award, to: Bo, amount: -1000}
    """,
}


def expected_in(log):
    return sorted(
        (f"line {number}", code)
        for number, line in enumerate(log.splitlines(), 1)
        for code in line.partition("  # ")[2].split()
    )


@pytest.mark.parametrize("name", CASES)
def test_findings_stand_on_the_marked_lines(play, name):
    log = START + textwrap.dedent(CASES[name]).strip()
    report = audit(play(log))
    assert sorted((finding.place, finding.code) for finding in report.findings) == expected_in(log)
    assert all(re.fullmatch(r"\S+( \S+)+\.", say(finding)) for finding in report.findings)
    assert [each.order for each in report.findings] == sorted(each.order for each in report.findings)


def test_a_finding_says_what_differs_and_where(play):
    log = START + "- {type: turn}\n- {type: motion, id: 301, weights: {Ann: 2.5}}\n"
    (finding,) = audit(play(log + "- {type: result, votes: {Ann: aye}, ayes: 1, outcome: carried}")).findings
    assert (finding.severity, finding.turn, finding.place) == ("contradiction", 2, "line 11")
    assert (
        say(finding) == "The tally of motion 301 is given as 1–0, but the weighted ballots add up to 2.5–0."
    )


@pytest.mark.parametrize("seed", [42, -7, "midsummer"])
def test_dice_replay_from_the_seed_until_a_gap(play, seed):
    source = random.Random(seed)
    rolls = [
        {"type": "roll", "sides": sides, "value": source.randint(1, sides)} for sides in (6, 20, 1000, 6)
    ]
    rolls[1]["value"] = rolls[1]["value"] % 20 + 1
    report = audit(play([{"type": "start", "seed": seed}, *rolls, {"type": "gap"}, rolls[2]]))
    assert [(finding.code, finding.place) for finding in report.findings] == [("die-mismatch", "line 3")]
    assert "4 dice" in map(say, report.checked)
    assert any(say(each).startswith("1 die could not be replayed") for each in report.unchecked)


@pytest.mark.parametrize("missing", [1, 3])
def test_missing_throws_are_reported_once(play, missing):
    source = random.Random(5)
    rolls = [{"type": "roll", "sides": 20, "value": source.randint(1, 20)} for _ in range(30)]
    del rolls[4 : 4 + missing]
    report = audit(play([{"type": "start", "seed": 5}, *rolls]))
    assert [(finding.code, finding.place) for finding in report.findings] == [("die-mismatch", "line 6")]


def test_a_history_of_rules_alone_has_nothing_to_check(play):
    report = audit(play(START + "- {type: amend, rule: 2, text: Ann decides.}"))
    assert (report.code, say(report)) == ("nothing-to-check", "Nothing to check")


def test_merged_proposals_alone_leave_nothing_to_check(play):
    start = "- {type: start, unrecorded: [defeats, ballots], rules: [{number: 2, text: Vote.}]}"
    assert audit(play(start + textwrap.dedent(AMENDED))).code == "nothing-to-check"


def test_a_record_is_not_blamed_for_what_it_never_held(play):
    log = """
        - {type: start, unrecorded: %s, rules: [{number: 1, text: The first player to reach 5 points wins.}]}
        - {type: join, player: Ann}
        - {type: motion, kind: repeal, rules: 1, threshold: majority}
        - {type: result, votes: {Bo: aye}, ayes: 3, outcome: carried}
        - {type: motion, threshold: majority}
        - {type: result, votes: {Ann: nay}, outcome: carried}
        - {type: award, to: Ann, amount: 9}
        - {type: motion}
        - {type: result, votes: {Ann: aye}, nays: 0, ayes: 0, outcome: defeated}
        """
    blamed = {"unseated-voter", "tally-mismatch", "not-applied", "outcome-mismatch", "unclaimed-win"}
    assert {finding.code for finding in audit(play(log % "[]")).findings} == blamed
    (finding,) = audit(play(log % "[roster, ballots, links]")).findings
    assert say(finding).endswith("is given as 0–0, but the ballots add up to 1–0.")


def test_what_the_replay_derived_is_not_claimed_as_checked(play):
    report = audit(
        play("""
        - {type: motion, threshold: majority}
        - {type: result, votes: {Ann: aye, Bo: aye}}
        - {type: motion}
        - {type: result, ayes: 3, nays: 1, outcome: carried}
        """)
    )
    assert report.checked == (Checked(2, "ballots"),)
    unchecked = " ".join(map(say, report.unchecked))
    for words in ("no list of players", "1 tally could not", "1 outcome had to", "no sequence numbers"):
        assert words in unchecked


def test_a_game_without_a_log_is_not_called_sound(tmp_path):
    (tmp_path / "game.yml").write_text("title: Lost")
    report = audit(record_of(tmp_path))
    assert (report.sha256, report.checked, len(report.unchecked)) == (None, (), 1)


def test_an_engines_log_is_held_to_its_conventions(tmp_path):
    def vote(number, kind, rule):
        yield "proposal_made", {"player": "Ann", "kind": kind, "targets": [1], "proposal_num": number}
        yield "vote_result", {"ayes": 0, "nays": 1, "passed": False, "voting_rule": rule}

    majority = {"type": "fraction", "value": 0.5, "authority": 1}
    entries = [
        ("game_started", {"players": ["Ann"], "ruleset": [{"num": 1, "text": "Play.", "mutable": True}]}),
        ("turn_started", {"turn": 1}),
        *vote(301, "amend", majority),
        *vote(302, "transmute", {"type": "unanimous"}),
        *vote(304, "repeal", majority | {"value": 0.75}),
        ("proposal_made", {"player": "Ann", "kind": "repeal", "targets": [1], "proposal_num": 305}),
        ("vote_result", {"ayes": 1, "nays": 0, "passed": True}),
        ("rule_changed", {"op": "repeal", "num": 1}),
        ("turn_started", {"turn": 2}),
        ("debate_round", {}),
        ("scores_updated", {"scores": {"Ann": -26}}),
    ]
    log = [
        {"seq": seq + (seq > 12), "type": name, "data": data} for seq, (name, data) in enumerate(entries, 1)
    ]
    (tmp_path / "events.json").write_text(json.dumps(log))
    assert [(finding.code, finding.place) for finding in audit(record_of(tmp_path)).findings] == [
        ("threshold-uncited", "event 6"),
        ("proposal-number", "event 7"),
        ("threshold-changed", "event 8"),
        ("missing-award", "event 11"),
        ("score-jump", "event 15"),
        ("sequence-gap", "event 15"),
        ("no-ending", "event 15"),
    ]


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("The winner is the first player to achieve 200 (positive) points.", 200),
        ("Be fair. The first to score\n1,000 or more points wins.", 1000),
        ("The first player who reaches a total of fifty (50) points wins.", 50),
        ("The first player to reach 10 points takes the chair. Nobody wins.", None),
        ("The first player to reach 2.5 points wins.", None),
        ("The first player to reach 10 points wins, provided that they hold an office.", None),
        ("The winner gains 10 points.", None),
    ],
)
def test_the_winning_score_is_read_only_from_plain_words(text, score):
    assert winning_score(text) == score


def test_the_manual_lists_each_code_under_its_severity():
    sections = (ROOT / "docs" / "audit.md").read_text(encoding="utf-8").split("\n## ")
    documented = {
        code: severity
        for severity in ("contradiction", "remark")
        for section in sections
        if section.lower().startswith(severity)
        for code in re.findall(r"^\| `([a-z-]+)` \|", section, re.MULTILINE)
    }
    assert documented == CODES


@pytest.mark.parametrize(("unrecorded", "codes"), [("[debate]", ["unclaimed-win"]), ("[roster]", [])])
def test_a_note_on_coverage_hides_no_unclaimed_win(play, unrecorded, codes):
    log = START.replace("  officials:", f"  unrecorded: {unrecorded}\n  officials:")
    record = play(log + "- {type: award, to: Ann, amount: 20}\n", "coverage: The debate was not kept.")
    assert [finding.code for finding in audit(record).findings] == codes
