"""The course of a case, in the many layouts of the Arbitor's files. All are invented."""

import pytest

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.importers.agora.case_files import case_file
from tests.importers.agora.files import ENACTED, RULES, entry, index, rule
from tests.importers.clones import HATS, TURNS, Clone
from tests.support import rule_of

LINE = "=" * 72


def regular(parties, *history, statement="Tea is hot."):
    steps = "\n".join(
        f"{step}:   {day:02} Feb 2004 14:18:51 GMT" for day, step in enumerate(("Called by Cy", *history), 1)
    )
    return f"==== CFJ 5 ====\n\n{statement}\n\n{LINE}\nCaller: Cy\n{parties}\n{LINE}\nHistory:\n\n{steps}\n{LINE}\n"


def old(head, *history):
    steps = "\n".join(
        f"  {step}, Mon, {day} Feb 96 09:21:08 EST" for day, step in enumerate(("Called by Cy", *history), 1)
    )
    return f"JUDGEMENT CFJ 5\n\nTea is\n hot.\n\n{LINE}\n{head}\nEligible: Dee\nCaller: Cy\n{LINE}\nHistory:\n{steps}\n{LINE}\n"


def appeal(decision):
    return f"==== Appeal 5a ====\n\nPanelist: Dee\n{LINE}\nHistory:\n\nFinal decision ({decision}):  20 Feb 2004 20:41:16 GMT\n"


@pytest.fixture
def judged(agora, tmp_path):
    def read(files):
        cases = Clone(tmp_path / "cases", None)
        cases.commit(files)
        return agora.record("--cases", cases.path, kind="agora")

    return read


TRUE = "Judge: Ann\nJudgement: TRUE"
APPEALED = regular(TRUE, "Judged TRUE by Ann", "Appealed by Bob", "Appeal 5a")
JUSTICES = ("Judged TRUE by Ann", "Appealed by Bob", "Judged FALSE by Dee", "Judged FALSE by Eve")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"5": regular("Judge: Ann\nJudgement: NOT GUILTY", "Judged NOT GUILTY by Ann")},
            ("judged", "NOT GUILTY", "Ann"),
        ),
        ({"5": regular("Judge: Ann", "Judged FALSE by Ann")}, ("judged", "FALSE", "Ann")),
        ({"5": regular("Judge: Ann\nJudgement:", "Judged  by Ann")}, ("judged", None, "Ann")),
        ({"5": regular("Judge: Ann\nJudgement:", "Assigned to Ann")}, ("unjudged", None, "Ann")),
        ({"5": regular("Judge: Ann or Bob\nJudgement: TRUE")}, ("judged", "TRUE", None)),
        ({"5": regular(TRUE, "Judged TRUE by Ann", "Appealed by Bob")}, ("appealed", "TRUE", "Ann")),
        ({"5": APPEALED, "5a": appeal("OVERRULE/FALSE")}, ("overturned", "FALSE", "Ann")),
        ({"5": APPEALED, "5a": appeal("REVERSE")}, ("overturned", "FALSE", "Ann")),
        ({"5": APPEALED, "5a": appeal("SUSTAIN")}, ("upheld", "TRUE", "Ann")),
        ({"5": APPEALED, "5a": appeal("REMIT")}, ("set-aside", None, "Ann")),
        (
            {"5": old("Final Judgement: FALSE\nOriginal Judgement: TRUE", *JUSTICES)},
            ("overturned", "FALSE", "Ann"),
        ),
        ({"5": old(TRUE, *JUSTICES)}, ("appealed", "TRUE", "Ann")),
        (
            {"5": old("Judge: Ann\nJudgement: FALSE", *JUSTICES[:2], "Dee REVERSES")},
            ("overturned", "FALSE", "Ann"),
        ),
        (
            {"5": old("Judge: Eve\nJudgement: FALSE", *JUSTICES[:2], "Dee OVERTURNS", JUSTICES[3])},
            ("judged", "FALSE", "Eve"),
        ),
        ({"5": old(TRUE, "Judged by Ann")}, ("judged", "TRUE", "Ann")),
        ({"5": old("Judge: Ann\nJudgement:", "Assigned to Ann")}, ("unread", None, "Ann")),
    ],
)
def test_how_a_case_stands(judged, files, expected):
    ((case, verdict),) = GameAnalysis(judged(files)).case_law.verdicts.items()
    assert (verdict.code, verdict.word, case.judge) == expected
    assert case.event.question == "Tea is hot." and not verdict.is_inferred


def test_a_verdict_in_the_judges_words_is_marked_as_inferred(judged):
    text = "CFJ 5 (Cy) 3 Aug 93\n\nSTATEMENT:\nTea is hot.\n\nReturn TRUE, FALSE or UNDECIDED.\n\nI find it to be FALSE.\n"
    (case,) = judged({"5": text}).cases
    assert (case.event.verdict, case.event.verdict_inferred) == ("FALSE", True)
    assert case.event.date_note == "about 3 August 1993"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Tea that was\n  poured by Ann is\n\nhot.", "Tea that was poured by Ann is hot."),
        (
            "Both hold:\n(a) tea is\nhot; and\n(b) cups break.",
            "Both hold:\n(a) tea is hot; and\n(b) cups break.",
        ),
        ("It is under Rule\n5. So is tea.\n\nCups break.", "It is under Rule 5. So is tea.\n\nCups break."),
    ],
)
def test_a_statement_is_rejoined(written, read):
    assert case_file(regular(TRUE, statement=written).encode()).statement == read


def test_an_early_judge_does_not_take_a_later_players_new_name(agora, judged):
    agora.commit({"name_replacement_data": "Oldname:Newname\n"})
    early = old("Judge: Oldname Jones\nJudgement: TRUE", "Judged TRUE by Oldname Jones")
    record = judged({"5": early, "6": regular("Judge: Oldname\nJudgement: TRUE")})
    assert [case.judge for case in record.cases] == ["Oldname Jones", "Newname"]


def test_spellings_are_joined_and_likely_pairs_offered(agora, judged, tmp_path):
    names = ("V.J. Oak", "V.J. Oak", "v.j oak", "Marlowe", "Marlowe", "Marlwoe")
    record = judged({str(n): regular(f"Judge: {name}\nJudgement: TRUE") for n, name in enumerate(names, 1)})
    assert list(record.players) == ["V.J. Oak", "Cy", "Marlowe", "Marlwoe"]
    assert '  "Marlowe": ["Marlwoe"]\n' in agora.run(kind="agora").stdout


def test_a_rule_that_a_judgement_struck_out_was_never_law(agora):
    text = rule(HATS, entry("enactment", "2020-01-02", "8000"), id=6)
    agora.commit({f"{RULES}6": text} | index(5, 6))
    struck = "".join(f"# {line}" for line in text.splitlines(keepends=True))
    agora.commit({f"{RULES}6": struck} | index(5), "Implement ruling in CFJ 44")
    enacted, voided = rule_of(agora.record(kind="agora"), "6").history
    assert (enacted.undone_by, voided.cause, voided.placed.event.authority) == (voided, "judgement", "CFJ 44")


def test_an_amendment_that_was_struck_from_the_history_is_undone(agora):
    agora.commit({f"{RULES}5": rule(TURNS, ENACTED)})
    agora.commit({f"{RULES}5": rule(HATS, ENACTED, entry("amendment", "2020-01-03", "8000"))})
    agora.commit({f"{RULES}5": rule(TURNS, ENACTED)}, "It failed")
    *_, struck, reversal = rule_of(agora.record(kind="agora"), "5").history
    assert (struck.proposal, struck.undone_by, reversal.state.text) == ("8000", reversal, TURNS)
