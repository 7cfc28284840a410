"""The audit on untouched real logs, beside the findings that their engine published."""

import hashlib
import json
import re
from collections import Counter

import pytest

from statutebook.analysis.audit import audit
from statutebook.pages.reports.words import say
from tests.support import REAL_GAMES

OUR_CODES = {
    "procedure_consistency": "threshold-changed",
    "missing_award": "missing-award",
    "voting_rule_authority": "threshold-uncited",
    "unclaimed_win": "unclaimed-win",
    "proposal_numbering": "proposal-number",
    "score_delta_bound": "score-jump",
    "voting_rule_vocabulary": "threshold-unreachable",
}


@pytest.fixture(scope="module")
def reports(real_records):
    return {game: audit(record) for game, record in real_records.items()}


def published(game):
    manifest = json.loads((REAL_GAMES / game / "manifest.json").read_text(encoding="utf-8"))
    for finding in manifest["audit"]["findings"]:
        seq, turn, kind = re.match(r"\[(?:seq=(\d+), )?turn=(\d+)\] (\w+)", finding).groups()
        yield OUR_CODES[kind], int(turn), f"event {seq}"


def test_no_untouched_log_is_at_odds_with_itself(reports):
    assert len(reports) == 59
    assert {game: each.contradictions for game, each in reports.items() if each.contradictions} == {}


def test_their_findings_are_ours_too_unless_a_transmutation_explains_them(reports, real_records):
    tally = Counter()
    for game, report in reports.items():
        ours = Counter((finding.code, finding.turn) for finding in report.findings)
        voted = [motion for motion in real_records[game].motions if motion.division]
        for code, turn, place in published(game):
            if ours[code, turn]:
                ours[code, turn] -= 1
                tally["matched"] += 1
                continue
            if (game, code, place) == ("017", "score-jump", "event 217"):
                tally["taken back on appeal"] += 1
                continue
            index = [motion.division.placed.place for motion in voted].index(place)
            assert code == "threshold-changed"
            (transmutation,) = (each for each in voted[index - 1 : index + 1] if each.kind == "transmute")
            assert transmutation.division.threshold.share == 1
            tally["explained"] += 1
    assert tally == {"matched": 149, "explained": 97, "taken back on appeal": 1}


@pytest.mark.parametrize(
    ("game", "code", "turn", "place"),
    [
        ("037", "unrelated-reversal", 128, "event 3321"),
        ("075", "unrelated-reversal", 39, "event 1168"),
        ("072", "text-differs", 1, "event 29"),
        ("032", "repealed-twice", 70, "event 1870"),
        ("032", "immutable-changed", 162, "event 4418"),
        ("026", "not-applied", 21, "event 380"),
        ("021", "no-ending", 29, "event 563"),
        ("054", "unclaimed-win", 30, "event 813"),
    ],
)
def test_remarks_that_their_audit_missed(reports, game, code, turn, place):
    assert (code, turn, place) in [(each.code, each.turn, each.place) for each in reports[game].remarks]


def test_the_report_counts_what_is_in_the_file(reports):
    content = (REAL_GAMES / "067" / "events.json").read_bytes()
    kinds = Counter(entry["type"] for entry in json.loads(content))
    assert reports["067"].sha256 == hashlib.sha256(content).hexdigest()
    assert {
        f"{kinds['vote_cast']} ballots",
        f"{kinds['appeal_vote_cast']} appeal ballots",
        f"{kinds['vote_result'] + kinds['appeal_result']} tallies",
        f"{kinds['draw']} dice",
        f"{kinds.total():,} sequence numbers",
    } <= set(map(say, reports["067"].checked))
