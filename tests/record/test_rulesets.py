import pytest

from statutebook import events as ev
from statutebook.record import replay
from statutebook.text.sameness import wording_key
from tests.importers.clones import FIRST_SET, HATS, TAXES, TURNS, VOTING, changes, document, in_force
from tests.support import rule_of

START = {"type": "start", "players": ["Ann", "Bob"]}
FORMS = {"text": document, "rules": dict}


@pytest.fixture(params=FORMS)
def ruleset(request):
    return lambda rules, **fields: {"type": "ruleset", request.param: FORMS[request.param](rules), **fields}


def decided(outcome="carried", **motion):
    return [{"type": "motion", "by": "Ann", **motion}, {"type": "result", "outcome": outcome}]


def credits(record):
    return [(entry.state.number, entry.proposal) for entry in record.entries if entry.cause]


@pytest.mark.parametrize("before", [[], [START], [START, {"type": "turn"}, {"type": "motion", "by": "Ann"}]])
def test_the_first_gives_the_starting_rules(play, ruleset, before):
    record = play([*before, ruleset(FIRST_SET)])
    assert all(rule.is_starting for rule in record.rules)
    assert [each.entry.state.number for each in record.statute_after(0)] == list(FIRST_SET)


def test_changes_are_worked_out_and_credited_to_the_motion_just_carried(play, ruleset):
    later = {"101": f"{VOTING} Or two.", "301": f"{TURNS} Be quick.", "302": HATS}
    record = play([START, ruleset(FIRST_SET), *decided(id="7"), ruleset(later), ruleset(later)])
    assert changes(record) == [
        ("repealed", "202"),
        ("renumbered", "301"),
        ("amended", "101"),
        ("amended", "301"),
        ("enacted", "302"),
    ]
    assert in_force(record) == later
    assert {entry.by for entry in record.motions[0].changes} == {"Ann"} and len(
        record.motions[0].changes
    ) == 5


def test_a_defeated_or_applied_motion_gets_no_credit(play, ruleset):
    record = play(
        [
            *(START, ruleset(FIRST_SET), *decided(id="1"), ruleset(FIRST_SET | {"301": HATS})),
            *(*decided("defeated", id="2"), ruleset(FIRST_SET | {"301": HATS, "302": TAXES})),
        ]
    )
    assert credits(record) == [("301", "1"), ("302", None)]


def test_of_several_motions_each_gets_what_it_names(play, ruleset):
    motions = [*decided(id="A", text=HATS), *decided(id="B", kind="repeal", rules="202")]
    later = {"101": VOTING, "201": "Turns pass to the left.", "301": HATS}
    record = play([START, ruleset(FIRST_SET), *motions, ruleset(later)])
    assert credits(record) == [("202", "B"), ("201", None), ("301", "A")]


def test_a_clerk_may_act_in_the_next_turn(play, ruleset):
    turn = {"type": "turn"}
    record = play(
        [START, ruleset(FIRST_SET), turn, *decided(id="1"), turn, ruleset(FIRST_SET | {"301": HATS})]
    )
    assert credits(record) == [("301", "1")]


def test_other_changes_may_stand_between(play, ruleset):
    record = play([ruleset(FIRST_SET), {"type": "repeal", "rule": "202"}, ruleset(FIRST_SET)])
    assert changes(record) == [("repealed", "202"), ("reenacted", "202")]


def test_a_title_stays_until_an_empty_one_is_given(play, ruleset):
    titled = [
        {"type": "ruleset", "rules": [{"number": 101, "text": VOTING, "title": title}]}
        for title in ("Votes", "")
    ]
    record = play([titled[0], ruleset({"101": VOTING}), titled[1]])
    assert [entry.state.title for entry in record.entries] == ["Votes", None]
    assert record.entries[1].placed.order == 2


def test_a_nested_document(play):
    texts = [
        "# Rules\nWelcome.\n## Tea\n### Pouring\nPour.\n## Cake\nSlice.",
        "# Rules\n## Cake\nSlice.\n### Pouring\nPour.",
    ]
    record = play([{"type": "ruleset", "text": text} for text in texts])
    assert [(each.rule.number, each.depth) for each in record.statute_after(0)] == [
        ("tea", 0),
        ("pouring", 1),
        ("cake", 0),
    ]
    assert record.parent_of(rule_of(record, "pouring")).number == "cake"
    assert record.arrangement.introductions == {}


def test_text_in_no_rule_is_kept_with_the_introduction(play):
    record = play([{"type": "ruleset", "text": f"{document(FIRST_SET)}\n## Notes\nBe kind."}])
    assert record.arrangement.introductions == {None: "## Notes\n\nBe kind."}


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({}, "either 'text' or 'rules'"),
        ({"text": "Back soon."}, "no recognisable rules"),
        ({"rules": ["Vote."]}, "a rule has no number"),
        (
            {"rules": [{"number": 1, "text": "A."}, {"number": 1, "text": "B."}]},
            "two rules have the number '1'",
        ),
        ({"rules": [{"number": 1, "text": "A.", "parent": 2}]}, "'2' is not listed before"),
    ],
)
def test_mistakes(problems, fields, complaint):
    (problem,) = problems([START, {"type": "ruleset", **fields}])
    assert "line 2" in problem and complaint in problem


def law(record, turn):
    states = (each.entry.state for each in record.statute_after(turn))
    return [(state.number, wording_key(state.text), state.mutable, state.title) for state in states]


def as_document(states):
    marks = {True: " (Mutable)", False: " (Immutable)", None: ""}
    return "\n\n".join(f"# Rule {state.number}{marks[state.mutable]}\n\n{state.text}" for state in states)


def as_list(states):
    return [
        {"number": each.number, "text": each.text, "mutable": each.mutable, "title": each.title}
        for each in states
    ]


@pytest.mark.parametrize(("form", "step"), [("rules", 1), ("text", 6)])
def test_real_games_replayed_as_snapshots_have_the_same_law_after_every_turn(real_records, form, step):
    for record in list(real_records.values())[::step]:
        turns, events = [0, *(turn.number for turn in record.turns if turn.number)], []
        for turn in turns:
            states = [each.entry.state for each in record.statute_after(turn)]
            events += [ev.NewTurn(number=turn)] * bool(turn)
            events.append(ev.Ruleset(**{form: as_list(states) if form == "rules" else as_document(states)}))
        again = replay(ev.Game("again", ev.GameInfo(), events=tuple(events), places=("",) * len(events)))
        for turn in turns:
            assert law(again, turn) == law(record, turn), (record.game.id, turn)


@pytest.mark.parametrize(
    ("motion", "expected"),
    [
        ({"kind": "amend", "rules": 101}, [("101", "7", False), ("102", None, False)]),
        ({"kind": "amend", "rules": 103}, [("101", None, False), ("102", None, False)]),
        ({"text": TAXES}, [("101", None, False), ("102", "7", False)]),
        ({"text": "Tidy the law.", "prose": True}, [("101", "7", True), ("102", "7", True)]),
        ({}, [("101", "7", True), ("102", "7", True)]),
    ],
)
def test_only_evidence_makes_a_credit_a_fact(play, motion, expected):
    old, new = {101: TURNS, 102: VOTING, 103: "Tea."}, {101: HATS, 102: TAXES, 103: "Tea."}
    record = play(
        [{"type": "ruleset", "rules": old}, *decided(id=7, **motion), {"type": "ruleset", "rules": new}]
    )
    changed = [entry for entry in record.entries if entry.cause]
    assert [(entry.state.number, entry.proposal, entry.link_inferred) for entry in changed] == expected


@pytest.mark.parametrize("remark", ["(formerly 202)", "(formerly 150/202, amended by Proposal 303)"])
def test_a_former_number_is_a_renumbering_and_no_title(play, remark):
    first = "### 201\n\nPlayers take turns.\n\n### 202\n\nThrow one die."
    second = f"### 201 (amended by Proposal 302)\n\nPlayers take turns.\n\n### 303 {remark}\n\nDraw a card instead."
    record = play([{"type": "ruleset", "text": text} for text in (first, second)])
    assert [(each.change, each.state.number) for each in record.entries[2:]] == [
        ("renumbered", "303"),
        ("amended", "303"),
    ]
    assert not record.entries[2].placed.event.inferred and {rule.state.title for rule in record.rules} == {
        None
    }
