"""Every page that mentions a thing gives it the same status."""

from tests.support import page_text

LOG = """
    - type: start
      players: [Ann, Bo, Cy]
      rules: [{number: 1, text: Each player takes 2 coins.}, {number: 2, text: Tea is at four.}]
    - {type: turn}
    - {type: motion, id: 10, by: Ann, kind: amend, rules: 1, text: Each player takes 3 coins., weights: {Ann: 5}}
    - {type: result, votes: {Ann: aye, Bo: nay, Cy: nay}, outcome: carried}
    - {type: amend}
    - {type: turn}
    - {type: motion, id: 11, by: Bo, kind: enact, text: Bo pours.}
    - {type: result, outcome: carried}
    - {type: enact, rule: 11}
    - {type: appeal, by: Cy}
    - {type: appeal_result, outcome: overturned}
    - {type: revert, rule: 11}
    - {type: revert, rule: 1}
    - {type: turn}
    - {type: repeal, rule: 2}
    - {type: reenact, rule: 2, text: Tea is at five.}
    - {type: deal, id: pact, parties: [Ann, Bo], terms: A cow. A goat.}
    - {type: disclose, deal: pact, terms: A cow.}
    - {type: halt, reason: turn limit reached}
    """

UNTRUE = ["halted (", "§11 restored"]
LABELS = {
    "ran its full length": ["index", "floor", "standings", "../index", "../../index"],
    "carried, then undone": ["floor", "turns/1", "observations"],
    "amended, then overturned": ["rules/1", "observations"],
    "struck out": ["rules/11", "turns/2", "observations", "../../appeals"],
    "by weight": ["floor", "turns/1", "rules/1"],
    "re-enacted in new words": ["rules/2"],
    "partly disclosed": ["standings"],
    "some of the terms": ["turns/3"],
}


def test_all_pages_agree(publish):
    game = publish(LOG)
    texts = {name: page_text(game / f"{name}.html").lower() for names in LABELS.values() for name in names}
    assert [
        (label, name) for label, names in LABELS.items() for name in names if label not in texts[name]
    ] == []
    assert [(label, name) for label in UNTRUE for name in texts if label in texts[name]] == []
