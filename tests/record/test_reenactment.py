import pytest

from tests.support import rule_of

START = "- {type: start, players: [Ada], rules: [{number: 1, text: Pay 2 coins.}]}\n"


@pytest.mark.parametrize(
    ("motion", "text"),
    [
        ("kind: reenact, rules: 1, text: Pay 9 coins.", "Pay 9 coins."),
        ("kind: reenact, text: Pay 9 coins.", "Pay 9 coins."),
        ("kind: reenact, rules: 1, replace: '2', with: '7'", "Pay 7 coins."),
        ("kind: reenact, rules: 1", "Pay 2 coins."),
        ("kind: reenact, rules: [1, 5], text: Bring both back.", "Pay 2 coins."),
    ],
)
def test_a_reenactment_reads_as_it_was_voted_on(play, motion, text):
    record = play(
        f"{START}- {{type: repeal, rule: 1}}\n- {{type: motion, by: Ada, {motion}}}\n"
        "- {type: result, outcome: carried}\n- {type: reenact, rule: 1}\n"
    )
    assert rule_of(record, "1").state.text == text


def test_a_reenactment_drops_an_old_expiry(play):
    record = play(
        f"{START}- {{type: turn}}\n- {{type: enact, rule: 2, text: Hats., lapses: 3}}\n- {{type: turn}}\n"
        "- {type: repeal, rule: 2}\n- {type: reenact, rule: 2}\n- {type: turn}\n"
    )
    assert [entry.change for entry in rule_of(record, "2").history] == ["enacted", "repealed", "reenacted"]


@pytest.mark.parametrize("when", ["next", "Next turn", "next session"])
def test_a_rule_lapses_next(play, when):
    record = play(
        f"{START}- {{type: turn}}\n- {{type: enact, rule: 2, text: Hats., lapses: {when}}}\n- {{type: turn}}"
    )
    assert rule_of(record, "2").history[-1].change == "expired"


@pytest.mark.parametrize("when", ["next year", "next Tuesday", "nextish"])
def test_another_time_is_not_taken_for_next(problems, when):
    (problem,) = problems(f"{START}- {{type: enact, rule: 2, text: Hats., lapses: {when}}}")
    assert "line 2" in problem and "neither a turn's number nor 'next'" in problem
