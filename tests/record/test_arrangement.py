import pytest

from tests.support import rule_of

NESTED = """
- type: start
  cited_by_position: true
  source: abc
  link: https://example.org/commit/abc
  rules:
  - {number: tea, text: ""}
  - {number: pouring, parent: tea, text: Pour.}
  - {number: brewing, parent: tea, text: Brew.}
  - {number: cake, text: Slice.}
- {type: turn}
"""


def statute(record, turn):
    return [(each.label, each.entry.state.number, each.depth) for each in record.statute_after(turn)]


def test_rules_stand_as_their_author_set_them(play):
    record = play(NESTED + "- {type: enact, rule: cups, before: pouring, text: Warm them.}")
    assert statute(record, 0) == [
        ("1", "tea", 0),
        ("1.1", "pouring", 1),
        ("1.2", "brewing", 1),
        ("2", "cake", 0),
    ]
    assert statute(record, 1)[1:4] == [("1.1", "cups", 1), ("1.2", "pouring", 1), ("1.3", "brewing", 1)]
    assert [rule.number for rule in record.rules] == ["tea", "cups", "pouring", "brewing", "cake"]
    assert len(rule_of(record, "brewing").history) == 1


def test_a_label_means_the_rule_that_had_it_then(play):
    record = play(NESTED + "- {type: repeal, rule: pouring}\n- {type: relabel, labels: {cake: IV}}")
    cited = [
        record.rule_cited(label, order) for label, order in [("1.1", 0), ("1.1", 2), ("2", 2), ("IV", 3)]
    ]
    assert [entry.state.number for entry in cited] == ["pouring", "brewing", "cake", "cake"]
    assert record.rule_cited("1.2", 2) is None


def test_a_rule_moves_with_those_under_it(play):
    record = play(NESTED + "- {type: place, rule: tea, parent: cake, editorial: true}")
    assert statute(record, 1) == [
        ("1", "cake", 0),
        ("1.1", "tea", 1),
        ("1.1.1", "pouring", 2),
        ("1.1.2", "brewing", 2),
    ]
    move = rule_of(record, "tea").history[-1]
    assert (move.change, move.is_adoption, record.turns[0].is_editorial) == ("moved", False, True)


def test_rules_that_outlive_their_parent_take_its_place_until_it_returns(play):
    record = play(NESTED + "- {type: repeal, rule: tea}\n- {type: turn}\n- {type: reenact, rule: tea}")
    assert statute(record, 1) == [("1", "pouring", 0), ("2", "brewing", 0), ("3", "cake", 0)]
    assert statute(record, 2) == statute(record, 0)


def test_a_log_that_places_no_rule_goes_by_number(play):
    record = play("""
        - {type: start, rules: [{number: 10, text: A.}, {number: 9, text: B.}]}
        - {type: turn}
        - {type: renumber, rule: 9, to: 11}
    """)
    assert statute(record, 0) == [(None, "9", 0), (None, "10", 0)]
    assert [rule.number for rule in record.rules] == ["10", "11"]


def test_rules_trade_numbers(play):
    record = play(
        NESTED
        + "- {type: renumber, rule: tea, to: cake, displaces: true}\n- {type: renumber, rule: cake, to: tea}"
    )
    assert (rule_of(record, "tea").state.text, rule_of(record, "cake").former_numbers) == ("Slice.", ["tea"])


def test_introductions_and_links(play):
    record = play(NESTED + "- {type: introduction, text: Welcome., source: abc}")
    assert record.arrangement.introductions == {None: "Welcome."}
    assert record.source_link(record.game.events[-1]) == "https://example.org/commit/abc"


@pytest.mark.parametrize(
    ("events", "complaint"),
    [
        ("- {type: place, rule: tea, parent: brewing}", "would be under itself"),
        ("- {type: place, rule: cake, parent: cake}", "would be under itself"),
        ("- {type: enact, rule: x, text: X., parent: tee}", "did you mean 'tea'?"),
        ("- {type: enact, rule: x, text: X., parent: tea, before: cake}", "'cake' is not under rule 'tea'"),
        (
            "- {type: renumber, rule: tea, to: cake, displaces: true}\n- {type: repeal, rule: cake}",
            "displaced",
        ),
        ("- {type: note, text: x, link: 'https://ann:pw@example.org/'}", "not a public web address"),
    ],
)
def test_mistakes(problems, events, complaint):
    (problem,) = problems(NESTED + events)
    assert complaint in problem
