"""Where rules begin and end, and what is said of the text outside them."""

import pytest

from tests.importers.clones import HATS, TURNS, VOTING, changes, in_force

WRAPPED = "The winner is the first to reach\n200. After that play stops."


def left_out(clone):
    return [f"{each.name}: {each.note}" for each in clone.record().game.info.sources.left_out]


@pytest.mark.parametrize("heading", ["Notes", "History", "References", "Copyright"])
@pytest.mark.parametrize("opening", ["## Rule {}\n", "**{}** "])
def test_a_deeper_heading_is_part_of_its_rule(clone, opening, heading):
    for fine in (5, 50):
        text = f"Vote.\n\n### {heading}\nKeep them or lose {fine} points."
        clone.commit({"rules.md": f"{opening.format(101)}{text}\n\n{opening.format(102)}Pour."})
    record = clone.record()
    assert (in_force(record), changes(record)) == ({"101": text, "102": "Pour."}, [("amended", "101")])


def test_text_that_is_in_no_rule_is_kept_with_the_introduction(clone):
    rules = "# Rules\n## Rule 105\nBrew.\n### Notes\nSlowly.\n## Rule 106\nScoring is so:\n"
    clone.commit({"rules.md": f"{rules}## Gone\nSoon."})
    clone.commit({"rules.md": f"Welcome.\n{rules}## Bonus\nIt is 5 points.\n## Empty\n"})
    assert left_out(clone) == []
    assert clone.record().arrangement.introductions == {
        None: "Welcome.\n\n## Bonus\n\nIt is 5 points.\n\n## Empty"
    }


def test_rule_files_lose_only_their_boilerplate(clone):
    text = "Brew.\n## Notes\nSlowly."
    files = {f"rules/{number}.md": f"# Rule\n{text}\n# Copyright\nOurs." for number in range(101, 105)}
    clone.commit(files | {"rules/105.txt": "105. Pour.\n\nHistory:\n2019", "rules/tips.md": "Smile."})
    record = clone.record("--rules", "rules")
    assert (in_force(record)["101"], record.arrangement.introductions) == (text, {None: "Smile."})
    assert left_out(clone) == [
        "Copyright: about the document, 8 words in 4 places",
        "History: about the document, 2 words",
    ]


@pytest.mark.parametrize("separator", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "rules",
    [
        {"101": "Brew.", "102": WRAPPED, "103": "Pour."},
        {"101": "Brew.", "102": WRAPPED, "103": "Pour.", "200": "Stir."},
        {"101": "Brew.", "102": "Obey rule\n101. Always.", "103": "Pour."},
        {"101": "Brew.", "102": "Obey rule\n103. Always.", "103": "Pour."},
        {"101": "Brew.", "102": "Pour it\nslowly", "103": "Stir.", "104": "Sip", "201": "Sigh."},
        {"101": "Brew", "305": "Pour", "103": "Stir"},
    ],
)
def test_a_number_in_mid_sentence_opens_a_rule_only_if_it_fits(clone, rules, separator):
    items = [f"{number}. {text}" for number, text in rules.items()]
    clone.commit({"rules.txt": separator.join(["RULES", *items])})
    assert in_force(clone.record()) == rules


@pytest.mark.parametrize("ending", [".\n", "\n", ".\n\n"])
def test_a_list_numbered_one_throughout(clone, ending):
    for texts in ([VOTING, TURNS], [VOTING, HATS, TURNS]):
        items = "".join(f"1. {text[:-1]}{ending}" for text in texts)
        clone.commit({"README.md": f"# Game\n## Setup\n1. Fork.\n1. Clone.\n## Rules\n{items}"})
    record = clone.record()
    assert in_force(record)["1"].startswith(VOTING[:-1])
    assert changes(record) == [("renumbered", "3"), ("enacted", "2")]


@pytest.mark.parametrize(
    ("head", "numbers"),
    [
        ("# Game\n| No. | Rule |\n|-|-|\n", ("101", "102")),
        ("# Game\n| Rule | Description |\n|-|-|\n", ("1", "2")),
        ("# Rules\n", ("101", "102")),
    ],
)
def test_a_table_of_rules(clone, head, numbers):
    for text in ("Pour.", r"Pour \| *stir*.<br>Sip."):
        clone.commit({"README.md": f"{head}| {numbers[0]} | Brew. |\n| **{numbers[1]}** | {text} |\n\nBye."})
    record = clone.record()
    assert in_force(record) == dict(zip(numbers, ["Brew.", "Pour | *stir*.\nSip."], strict=True))
    assert changes(record) == [("amended", numbers[1])]


def test_the_other_columns_of_a_table(clone):
    rows = [
        "No. | Title | Text | Status | Power | Remark",
        "-|-|-|-|-|-",
        "101 | Tea | Brew. | Immutable | 3 | Hot",
        "102 | Cups | Pour. | Mutable | 1 |",
    ]
    clone.commit({"README.md": "\n".join(rows)})
    state = clone.record().rules[0].state
    assert (state.title, state.text, state.mutable, state.power) == ("Tea", "Brew.", False, 3)
    assert left_out(clone) == ["Remark: about the document, 1 word"]


@pytest.mark.parametrize("opening", ["## {}. Tea\n", "{}01. "])
def test_a_table_inside_a_rule_is_its_text(clone, opening):
    text = "Prices:\n\n| No. | Item |\n|-|-|\n| 100 | Cup |\n| 200 | Pot |\n| 300 | Urn |"
    clone.commit({"rules.md": f"# Rules\n{opening.format(1)}{text}\n\n{opening.format(2)}Pour."})
    assert list(in_force(clone.record()).values()) == [text, "Pour."]
