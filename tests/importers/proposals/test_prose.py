"""Clerks' logs, and a file for each proposal. Every log here is invented."""

import random

import pytest

from tests.importers.clones import FIRST_SET, HATS
from tests.importers.proposals.floors import floor, links, motion_of, tally_of

AYE_AYE_NAY = {"Ann": "aye", "Bob": "aye", "Cy": "nay"}
OPENINGS = [
    "## Proposal 301: Hats\n\n**Author:** Ann\n",
    "## Turn 1 — Ann\n\n**Proposal #301:** Hats are worn.\n",
    "## Round 1 — Ann's Turn\n\n- **Proposal 301**: Hats are worn.\n",
    "**Proposal 301** (Ann): Hats are worn.\n",
    '### 📜 #301 · "Hats"\n*Proposed by Ann*\n',
    "### Turn 1\n- **Active player:** Ann\n- **Proposal #:** 301\n",
    "## The Hats Act (Prop. 301)\n\n**Sponsor:** Ann | **Turn:** 1\n",
    '- `10:00:41` Ann submitted proposal 301: "Hats are worn."\n',
    "Ann proposes the following, numbered 301:\n\n> Hats are worn.\n",
    "## T1\n\n| Field | Value |\n|---|---|\n| Proposer | Ann |\n| Proposal | 301 — Hats |\n",
    "## 301. Hats\n\nBy Ann\n",
]
VOTES = [
    "**Vote:** Ann YES, Bob YES, Cy NO",
    "Votes: Ann = for; Bob = for; Cy = against",
    "**Vote:**\n- Ann: yes (verified ✓)\n- Bob: YES ✓\n- Cy: NO ✓",
    "For: Ann, Bob\nAgainst: Cy",
    "Ayes (2): Ann and Bob. Nays (1): Cy.",
    "Ann and Bob voted in favour; Cy voted against.",
    "### Voting\n| Ann | Bob | Cy |\n|---|---|---|\n| 👍 | 👍 | 👎 |",
    "| Player | Hash | Vote | Verified |\n|---|---|---|---|\n| Ann | 3f | for | yes |\n| Bob | 9a | for | yes |\n"
    "| Cy | c0 | against | yes |",
    'Ballots\n- ✅ Ann\n- ✅ Bob\n- ❌ Cy — "too hot, if you ask me"',
    "Votes:\n- [x] Ann\n- [x] Bob\n- [ ] Cy",
    "Votes:\n* FOR --Ann\n* ~~AGAINST~~ FOR, on second thoughts --Bob\n* AGAINST --Cy",
    "Votes: Ann yes, Bob no → yes, Cy no",
    "```\nAnn  commit=8c1f  reveal=yes\nBob  commit=f47a  reveal=yes\nCy  commit=20d6  reveal=no\n```",
    "**For:**\n- Ann\n- Bob\n\n**Against:**\n- Cy",
]
RESULTS = [
    "**Result:** Adopted by simple majority (2-1). Rule 301 enacted. Ann earns 5 for it.",
    "**✅ PASSED (2–1)**",
    "The motion carries, two votes to one.",
    "**Result.** 2-1 majority. **Proposal 301 ADOPTED.**",
    "Proposal 301 passes with 2 YES votes and 1 NO vote.",
]
PLAYERS = "# Log\n\nPlayers: Ann, Bob, Cy\n\n"


@pytest.fixture
def read(game, kept):
    """Imports a log, and gives the record with what the import said."""

    def run(text, *options, name="log.md"):
        result = game.run(*kept(text, name), *options)
        assert result.exit_code == 0, result.output
        return game.record(), result.output

    return run


def test_every_opening_goes_with_every_layout_of_votes_and_results(read):
    chance = random.Random(26)
    mixes = [(opening, votes, chance.choice(RESULTS)) for opening in OPENINGS for votes in VOTES]
    # A log keeps to one way of opening, so each has a log of its own.
    for opening in OPENINGS:
        own = [each for each in mixes if each[0] == opening]
        log = "".join(
            "\n\n".join(each).replace("301", str(401 + at)) + "\n\n---\n\n" for at, each in enumerate(own)
        )
        record, _ = read(PLAYERS + log)
        wrong = [
            (mix, got)
            for got, mix in zip(floor(record), own, strict=True)
            if got[1:] != ("Ann", "carried", AYE_AYE_NAY)
        ]
        assert wrong == []
        assert {tally_of(each) for each in record.motions} == {(2, 1)}


@pytest.mark.parametrize(
    "line",
    [
        "If Cy votes no, the proposal fails.",
        "Cy said she would vote no.",
        "Bonus: Cy +1 (NO voter on proposal 300)",
        "Mutable: yes",
        "Note: proposal 300 was rejected.",
        "> Any proposal on hats is defeated.\n> Cy: no",
        "This proposal fails to mention boats.",
        "Cy voted against 300.",
    ],
)
def test_talk_of_votes_and_results_is_neither(read, line):
    record, _ = read(f"{PLAYERS}## Proposal 401: Hats\n\nHats are worn.\n\n{line}\n")
    assert floor(record) == [("401", None, "undecided", {})]


def test_ballots_that_miss_the_tally_are_reported_and_not_shown(read):
    record, said = read("Proposal 301: Hats\nVotes: Ann yes, Bob yes\nResult: passed 3-1\n")
    assert (floor(record)[0][3], tally_of(record.motions[0])) == ({}, (3, 1))
    assert "proposal 301 (log.md, line 3): 3–1, but Ann aye, Bob aye" in said


def test_some_of_the_ballots_do_not_pass_for_all(read):
    record, said = read(
        f"{PLAYERS}Proposal 301: Hats\n\nVotes:\n- Ann: yes\n- Bob: yes\n- Cy: harrumph\n\nResult: passed\n"
    )
    assert floor(record)[0][2:] == ("carried", {})
    assert "log.md, line 10: 'Cy: harrumph'" in said


def test_a_defeat_is_read_either_way_round_only_by_its_ballots(read):
    log = "Proposal 302: A\nResult: failed 2-1\n\nProposal 303: B\nVotes: Ann yes, Bob no, Cy no\nResult: failed 2-1\n"
    record, said = read(log)
    assert [tally_of(each) for each in record.motions] == [None, (1, 2)]
    assert "does not say which side" in said


def test_what_was_not_understood_is_listed(read):
    log = "Proposal 301: Hats\nResult: sent upstairs\n\n# Later\n\n303 went down.\n\nVote: Ann yes, Bob no\n"
    record, said = read(log)
    assert floor(record) == [("301", None, "carried", {})]  # The commit that applied it says so.
    for line in ("'sent upstairs'", "303, in log.md, line 6", "log.md, line 8: 'Vote: Ann yes, Bob no'"):
        assert line in said


def test_each_proposal_and_ballot_says_where_it_was_read(read):
    record, _ = read("# Log\n\nProposal 301: Hats\n\nFor: Ann, Bob\nAgainst: Cy\n\nResult: passed\n")
    (motion,) = record.motions
    assert motion.event.source == "log.md, line 3"
    assert {vote.placed.event.source for vote in motion.votes} == {"log.md, line 5"}


def test_a_number_that_is_used_again_is_another_proposal(read):
    turn = "## Turn {}\n\nProposal 301 ({}): {}\n\nVotes: Ann {}, Bob {}\n\nResult: {}\n\n"
    record, _ = read(
        turn.format(1, "Ann", "Boats.", "yes", "no", "failed")
        + turn.format(2, "Bob", HATS, "yes", "yes", "passed")
    )
    assert [each[1:3] for each in floor(record)] == [("Ann", "defeated"), ("Bob", "carried")]
    assert record.motions[1].changes and not record.motions[0].changes


def test_text_and_debate_are_kept_and_the_clerks_sums_are_not(read):
    log = f"## Proposal 301: Hats\n\n> {HATS}\n\n**Debate:** Cy is against hats.\n\nResult: passed\n\nDie roll: 4\n"
    (motion,) = read(log)[0].motions
    notes = [each.event.text for each in motion.placed_events if each.event.type == "note"]
    assert (motion.event.title, motion.text, notes) == ("Hats", HATS, ["Cy is against hats."])


def test_a_folder_with_a_file_for_each(game):
    game.commit(
        {
            "props/README.md": "Put proposals here.",
            "props/passed/301-hats.md": f"# Hats\n\n* Author: Ann\n* Entered: 2020-01-01\n\n{HATS}\n\nTitle: Hatter\n",
            "props/failed/302.md": "---\nauthor: Bob\nvotes:\n  Ann: no\n  Bob: yes\n---\nUnlike proposal 301, boats.\n",
            "props/failed/303.txt": "Proposal #303\n\nStatus: passed\n\nNo boats.\n",
        }
    )
    result = game.run("--proposals", "props")
    record = game.record()
    assert floor(record) == [
        ("301", "Ann", "carried", {}),
        ("302", "Bob", "defeated", {"Ann": "nay", "Bob": "aye"}),
        ("303", None, "carried", {}),
    ]
    assert motion_of(record, "301").text == f"{HATS}\n\nTitle: Hatter"
    assert "carried in props/failed/303.txt, line 3, and defeated in the name of the folder" in result.output


def test_a_record_for_each_on_disk_by_a_glob(game, tmp_path):
    for number, status in ((301, "passed"), (302, "failed")):
        (tmp_path / f"{number}.yml").write_text(f"author: Ann\nstatus: {status}\ntext: |\n  One.\n\n  Two.\n")
    game.record("--proposals", tmp_path / "30*.yml")
    assert [(each.id, each.outcome, each.text) for each in game.record().motions] == [
        ("301", "carried", "One.\n\nTwo."),
        ("302", "defeated", "One.\n\nTwo."),
    ]
    assert str(tmp_path) not in game.log


def test_another_language_by_words(game, read):
    game.configure(
        """
        import:
          columns: {author: Von, outcome: Ergebnis, votes: Stimmen}
          words: {proposal: Antrag, aye: ja, nay: nein, carried: angenommen}
        """
    )
    record, _ = read(
        "## Antrag 301: Hüte\n\nVon: Ann\nStimmen: Ann ja, Bob ja, Cy nein\nErgebnis: angenommen\n"
    )
    assert floor(record) == [("301", "Ann", "carried", AYE_AYE_NAY)]


def test_patterns_read_sentences_and_a_dry_run_shows_them(game, kept):
    game.configure(
        r"""
        import:
          patterns:
            - (?P<author>\w+) wanted (?P<title>\w+) \((?P<number>\d+)\), and it was (?P<outcome>\w+)
            - (?P<voter>\w+) cried "(?P<vote>\w+)"
        """
    )
    option = kept(
        'Ann wanted hats (301), and it was adopted.\n\nBob cried "aye", and Cy cried "yes".\n', "log.txt"
    )
    assert "log.txt, line 3: voter 'Cy', vote 'yes'" in game.run(*option, "--dry-run").output
    assert floor(game.record(*option)) == [("301", "Ann", "carried", {"Bob": "aye", "Cy": "aye"})]


@pytest.mark.parametrize(
    ("pattern", "words"), [("(?P<autor>.)", "did you mean 'author'"), ("x", "no named group")]
)
def test_a_bad_pattern_is_located(game, pattern, words):
    game.configure(f"import:\n  patterns: ['{pattern}']\n")
    assert "line 2" in (refusal := game.refusal()) and words in refusal


def test_a_file_with_no_proposal_is_refused(game, kept):
    assert "no proposals are recognised" in game.refusal(*kept("We had tea.\n", "log.md"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "cfj-1.md",
            "# CFJ 1\n\n- Judge: Cy\n- Called by: Ann\n- Finding: TRUE\n\nStatement:\nRule 101 binds.\n",
        ),
        (
            "log.md",
            "## Turn 2\n\n### CFJ 1\nCaller: Ann | Judge: Cy\nQuestion: Rule 101 binds.\nVerdict: TRUE\n",
        ),
        ("cases.csv", "Case,Caller,Judge,Statement,Verdict,Secret\nCFJ 1,Ann,Cy,Rule 101 binds.,TRUE,psst\n"),
        (
            "cases.md",
            "| CFJ | Caller | Judge | Question | Verdict |\n|-|-|-|-|-|\n| 1 | Ann | Cy | Rule 101 binds. | TRUE |\n",
        ),
        (
            "cases.json",
            '[{"id": 1, "caller": "Ann", "judge": "Cy", "question": "Rule 101 binds.", "verdict": "TRUE"}]',
        ),
    ],
)
def test_judgements(game, kept, name, text):
    (case,) = game.record("--judgements", kept(text, name)[1]).cases
    assert (case.caller, case.judge, case.event.question, case.event.verdict) == (
        "Ann",
        "Cy",
        "Rule 101 binds.",
        "TRUE",
    )
    assert case.id.endswith(" 1") and "psst" not in game.log


def test_a_judgement_within_a_turn_leaves_the_vote_to_the_proposal(read):
    log = "## Turn 1\n\nProposal 301: Hats.\n\nJudgement 1: Is a cap a hat?\nJudge: Cy\nRuling: No\n\nVotes: Ann yes, Bob yes\nResult: passed\n"
    record, _ = read(log)
    assert floor(record) == [("301", None, "carried", {"Ann": "aye", "Bob": "aye"})]
    assert [(case.judge, case.event.verdict) for case in record.cases] == [("Cy", "No")]


def test_a_change_is_linked_by_a_quoted_title(game, kept):
    game.revise(FIRST_SET | {"301": HATS, "302": "Tea is at five."}, 'Enacted "Later tea"')
    game.revise(FIRST_SET | {"301": HATS, "302": "Tea is at six."}, 'Fix a typo in "Later tea"')
    record = game.record(*kept("Title,Author,Result\nLater Tea,Ann,Passed\n"))
    assert links(record) == [("302", "1", False)]


def test_a_proposals_own_file(game, kept):
    text = "# Boats\n\nProposed by Cy on 2020-02-03.\nPhone: +1 555 0100\n\n## Summary\n\nShort one.\n\nBoats float.\n"
    (motion,) = game.record(*kept(text, "301-boats.md")).motions
    assert (motion.by, str(motion.event.date), motion.text) == (
        "Cy",
        "2020-02-03",
        "Short one.\n\nBoats float.",
    )


@pytest.mark.parametrize("result", ["passed, then vetoed", "niet aangenomen"])
def test_a_result_that_may_be_reversed_is_not_guessed(game, kept, result):
    game.game.mkdir(parents=True, exist_ok=True)
    (game.game / "game.yml").write_text("import:\n  words: {carried: [aangenomen]}\n")
    output = game.run(*kept(f"## Proposal 340: Geese\n\nResult: {result}\n", "log.md")).output
    assert result in output and game.record().motions[0].division is None


def test_judgements_told_in_sentences_and_appealed(game, kept):
    text = (
        "## CFJ 1\n\nJudge: Eve\nRuling: TRUE\n\n### Appeal\n\nJudge: Ann\nRuling: FALSE\n\n"
        "## CFJ 2\n\nCalled by Cy on 2020-02-03. Judged by Dee.\n\nStatement: Ann has won.\n\nI judge this TRUE, of course.\n"
    )
    cases = {case.id: case.event for case in game.record("--judgements", kept(text, "cases.md")[1]).cases}
    first, second = cases["CFJ 1"], cases["CFJ 2"]
    assert (first.verdict, first.text, first.appeals[0].verdict) == ("TRUE", None, "FALSE")
    assert (second.caller, second.by, second.question, second.verdict) == (
        "Cy",
        "Dee",
        "Ann has won.",
        "TRUE",
    )
    assert str(second.called) == "2020-02-03"
