"""Words that only pass from one rule to the next are no lawmaking, whatever else their revision changes."""

import pytest

from tests.importers.clones import HATS, TAXES, TURNS, VOTING, WINNING

DEARER = TAXES.replace("three", "two")


def bylaws(second, last):
    return f"# Club\n\n## Article 1: Votes\n\n{VOTING}\n\n{second}\n\n## Article 3: Taxes\n\n{last}\n"


def lawmaking(clone, old, new, message="Update"):
    """Each revision also amends article 3."""
    clone.commit({"bylaws.md": bylaws(old, TAXES)})
    clone.commit({"bylaws.md": bylaws(new, DEARER)}, message)
    entries = (each for each in clone.record("--split", "headings").entries if each.cause)
    return [(each.change, each.state.number) for each in entries if not each.is_editorial]


@pytest.mark.parametrize("order", [1, -1], ids=["split", "merged"])
@pytest.mark.parametrize("line", ["Article 2: Turns\n\n", ""], ids=["mended", "inserted"])
def test_a_heading_that_comes_or_goes_changes_no_law(clone, order, line):
    old, new = (f"{line}{TURNS}", f"## Article 2: Turns\n\n{TURNS}")[::order]
    assert lawmaking(clone, old, new) == [("amended", "3")]


def test_only_the_rule_with_new_words_is_new(clone):
    new = f"## Article 1a: Turns\n\n{TURNS}\n\n## Article 2: Hats\n\n{HATS}"
    assert lawmaking(clone, TURNS, new) == [("amended", "1"), ("enacted", "2"), ("amended", "3")]


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (f"{TURNS}\n\n## Article 2: Again\n\n{TURNS}", [("enacted", "2")]),
        (f"## Article 2: Turns\n\n{TURNS} {WINNING}", [("amended", "1"), ("enacted", "2")]),
    ],
    ids=["copied", "lengthened"],
)
def test_other_new_rules_are_lawmaking(clone, new, expected):
    assert lawmaking(clone, TURNS, new) == [*expected, ("amended", "3")]


def test_what_a_proposal_does_is_lawmaking(clone):
    changes = lawmaking(clone, TURNS, f"## Article 2: Turns\n\n{TURNS}", "Proposal 7: Divide article 1")
    assert changes == [("amended", "1"), ("enacted", "2"), ("amended", "3")]


def test_words_that_stood_in_no_rule_are_enacted(clone):
    rules = f"## Rule 101\n\n{VOTING}\n\n## Rule 102\n\n"
    clone.commit({"rules.md": f"# Game\n\n{HATS}\n\n{rules}{TAXES}\n"})
    clone.commit({"rules.md": f"# Game\n\n{rules}{DEARER}\n\n## Rule 103\n\n{HATS}\n"})
    assert [each.change for each in clone.record().entries if each.cause and each.is_editorial] == []


@pytest.mark.parametrize(
    "text", ["Article {} is suspended.", "{}.5 points are due.", "Article {}, too, is void."]
)
def test_a_number_that_opens_a_sentence_is_one_of_its_words(clone, text):
    clone.commit({"bylaws.md": bylaws(TURNS, text.format(1))})
    clone.commit({"bylaws.md": bylaws(f"## Article 2\n\n{TURNS}", text.format(2))})
    entries = (each for each in clone.record("--split", "headings").entries if each.cause)
    assert [(each.change, each.state.number) for each in entries if not each.is_editorial] == [
        ("amended", "3")
    ]


def test_items_that_become_their_parents_text_are_merged_whatever_the_case_of_its_title(clone):
    def bylaws(title, mark):
        items = "".join(f"{mark.format(at)} {text}\n\n" for at, text in enumerate(["Clerk", HATS], 1))
        return f"## 1. {title}\n\nThere are:\n\n{items}## 2. Turns\n\n{TURNS}\n"

    clone.commit({"rules.md": f"# Club\n\n{bylaws('OFFICERS', '1.{}')}"})
    clone.commit(
        {"rules.md": f"# Club\n\n{bylaws('Officers', '-').replace('## 1. ', '## ').replace('## 2. ', '## ')}"}
    )
    events = clone.record().game.events
    assert {each.rule: each.into for each in events if each.type == "repeal"} == {
        "1.1": "officers",
        "1.2": "officers",
    }


def edited(clone, old, new, *options):
    for text in (old, new):
        clone.commit({"bylaws.md": f"# Club\n\n{text}\n"})
    entries = (each for each in clone.record(*options).entries if each.cause)
    return [(each.change, each.state.number) for each in entries if not each.is_editorial]


def test_a_line_that_becomes_a_sections_heading_amends_nothing(clone):
    rules = f"## Play\n\n### § 1\n\n{VOTING}\n\n### § 2\n\n{TURNS}\n\n{{}}\n\n### § 3\n\n{{}}"
    old, new = rules.format("and so to money", TAXES), rules.format("## And so to money", DEARER)
    assert edited(clone, old, new) == [("amended", "3")]


def test_the_end_of_an_introduction_that_becomes_the_first_rule_is_no_new_law(clone):
    rules = f"{{}}\n\n{VOTING}\n\n## Article 2\n\n{TURNS}\n\n## Article 3\n\n{{}}"
    assert edited(clone, rules.format("", TAXES), rules.format("## Article 1", DEARER)) == [("amended", "3")]


def test_a_heading_that_is_put_over_standing_rules_is_no_new_law(clone):
    rules = f"{{}}### Article 1\n\n{VOTING}\n\n### Article 2\n\n{TURNS}\n\n{{}}### Article 3\n\n{{}}"
    new = rules.format("## Chapter 1: Play\n\n", "## Chapter 2: Money\n\n", DEARER)
    assert edited(clone, rules.format("", "", TAXES), new) == [("amended", "3")]


def test_a_subtitle_that_is_no_longer_taken_for_a_rule_is_not_repealed(clone):
    def bylaws(first, second):
        sections = [
            f"### Section {number}\n\n{text}\n\n"
            for number, text in (("1.1", VOTING), ("1.2", TURNS), ("2.1", TAXES))
        ]
        return f"## A Stock Company\n\n## Contents\n\nPlay……1\n\nMoney……2\n\n## {first}\n\n{''.join(sections[:2])}## {second}\n\n{sections[2]}"

    old, new = bylaws("PLAY", "MONEY"), bylaws("ARTICLE 1 PLAY", "ARTICLE 2 MONEY")
    assert edited(clone, old, new) == []


def test_a_wikis_bold_line_that_becomes_a_heading_amends_nothing(clone):
    rules = f"{{}}\n\n§1.1 {VOTING}\n\n§1.2 {TURNS}\n\n{{}}\n\n§2.1 {TAXES}"
    old, new = rules.format("'''§1. PLAY'''", "'''§2. MONEY'''"), rules.format("## §1. PLAY", "## §2. MONEY")
    assert edited(clone, old, new) == []


def test_a_bare_heading_that_the_introduction_had_named_is_repealed(clone):
    rules = f"No betting\n\nis our motto.\n\n## 1. Votes\n\n{VOTING}\n\n{{}}## 3. Turns\n\n{TURNS}\n\n## 4. Taxes\n\n{TAXES}"
    assert edited(clone, rules.format("## 2. No betting\n\n"), rules.format("")) == [("repealed", "2")]


def test_a_rule_whose_phrases_others_had_already_is_repealed_and_not_merged(clone):
    rules = (
        "## 1. Fees\n\nEach member pays {0}, and pays the fee of the club.\n\n"
        "## 2. Boats\n\nThe club boats are {0} painted in May, for a fee in coin of the realm.\n\n"
        f"## 3. Turns\n\n{TURNS}\n\n{{1}}"
    )
    old = rules.format("gladly", "## 4. Time\n\nEach member pays the club fee in May.")
    assert ("repealed", "4") in edited(clone, old, rules.format("promptly", ""))


def test_one_more_item_of_a_long_list_amends_only_its_rule(clone):
    def bylaws(count):
        items = "".join(
            f"{at}. {text} {text}\n" for at, text in enumerate([VOTING, TURNS, TAXES] * 2, 1) if at <= count
        )
        return f"## Name\n\nIt is Tea.\n\n## Dues\n\nPay them.\n\n## Conduct\n\n{items}"

    assert edited(clone, bylaws(5), bylaws(6)) == [("amended", "conduct")]
