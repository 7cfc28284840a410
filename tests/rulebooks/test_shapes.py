"""Documents and files that name their rules."""

from fractions import Fraction

import pytest

from statutebook.documents.model import Unreadable
from statutebook.rulebooks.rulebook import WrittenRule as Rule
from tests.rulebooks.reading import book_of, read, tree


@pytest.mark.parametrize(
    ("opening", "numbers", "traits"),
    [
        ("## {} (IMMUTABLE)\n", "101 102", {"mutable": False}),
        ("## {}/3 (Mutable)\n", "101 102", {"mutable": True}),
        ("### {}\n\n", "101 102", {}),
        ("###{}\n\n", "101 102", {}),
        ("##### {}.\n", "101 102", {}),
        ("##### {}: Tea Time\n", "101 102", {"title": "Tea Time"}),
        ("# Rule {}: Tea Time\n", "1 2", {"title": "Tea Time"}),
        ("# {}. Tea Time\n", "1 2", {"title": "Tea Time"}),
        ("### Rule {}: Tea (hot)\n", "4E9 4E10", {"title": "Tea (hot)"}),
        ("### Rule {}: Tea Time\n", "1-2 1-3", {"title": "Tea Time"}),
        ("## **Rule {}** - Tea [Power 1.5]\n", "7 8", {"title": "Tea", "power": Fraction(3, 2)}),
        ("**{}** *Tea Time*\n\n", "101 102", {"title": "Tea Time"}),
        ("**{}** *Tea Time* ", "101 102", {"title": "Tea Time"}),
        ("**{}.** ", "101 102", {}),
        ("**{}** ", "1 2", {}),
        ("* **Rule {}** *(Strength=100)*\n", "19 20", {"power": 100}),
        ("{}. ", "101 102", {}),
        ("----------\nRule {}/0 (IMMUTABLE)\n\n", "101 102", {"mutable": False}),
        ("** Rule {}\n", "303 304", {}),
        ("Rule {}: Tea\n=============\n\n", "1 2", {"title": "Tea"}),
    ],
)
def test_each_kind_of_opening(opening, numbers, traits):
    text = "Tea is served:\n\n1. hot,\n2. with milk,\n3. in cups.\n\nNobody may refuse."
    source = "Welcome to our game.\n\n" + "\n\n".join(opening.format(n) + text for n in numbers.split())
    assert read(source, spare="0 3") == [Rule(number, text, **traits) for number in numbers.split()]


def test_other_headings_are_sections_or_nothing():
    rules = read("""
        # Teatime Nomic
        ## Contents
        - 101. Brewing
        - 201. Pouring
        - 202. Stirring
        - 203. Long gone
        ## Players
        1. Ann
        2. Bob
        ## 1. Kitchen
        ### Immutable Rules
        #### 101
        Brew.
        ##### Example
        Like so.
        ### Mutable Rules
        #### 201
        Pour.
        ## 2. Parlour
        ### Manners
        #### 202
        Stir.
        ## Repealed Rules
        #### 203
        Slurp.
        ## Licence
        Free.
    """)
    assert rules == [
        Rule("101", "Brew.\n##### Example\nLike so.", mutable=False, section="1. Kitchen"),
        Rule("201", "Pour.", mutable=True, section="1. Kitchen"),
        Rule("202", "Stir.", section="2. Parlour / Manners"),
    ]


def test_list_items_under_a_heading_in_any_language():
    rules = read("""
        ---
        title: Spiel
        ---
        # Spiel
        ## Unveränderliche Regeln
        - 101. Alle trinken
          Tee.
          - mit Milch
        - 102. Niemand schlürft.

        Stand: heute.
        ## Spieler
        - Anna
        - Bernd
    """)
    assert rules == [
        Rule("101", "Alle trinken\nTee.\n- mit Milch", mutable=False),
        Rule("102", "Niemand schlürft.", mutable=False),
    ]


def test_a_plain_list_counts_only_under_a_heading_for_rules():
    source = "# Game\n## Setup\n1. Fork.\n2. Clone.\n3. Wait.\n## {}\n1. Brew.\n2. Pour.\n"
    assert read(source.format("Rules")) == [Rule("1", "Brew."), Rule("2", "Pour.")]
    assert tree(book_of(source.format("Usage"))) == ["setup: Setup", "usage: Usage"]


def test_a_caption_without_heading_markup_gives_mutability():
    source = "Immutable Rules (100s)\n\n101. Brew.\n\n**Mutable Rules:**\n\n201. Pour."
    assert read(source, spare="100s") == [
        Rule("101", "Brew.", mutable=False),
        Rule("201", "Pour.", mutable=True),
    ]


def test_a_rule_that_is_marked_immutable_is_no_caption():
    source = "Rule 101 (IMMUTABLE)\n\n  Brew.\n\nRule 201\n\n  Pour."
    assert read(source, "rules.txt") == [Rule("101", "Brew.", mutable=False), Rule("201", "Pour.")]


def test_sub_rules_in_data():
    source = '[{"id": 1, "text": "Brew.", "subrules": [{"id": 2, "text": "Pour."}]}]'
    assert read(source, "rules.json") == [Rule("1", "Brew."), Rule("2", "Pour.", parent="1")]


def test_org():
    source = """
        #+TITLE: Game
        * Immutable rules
        ** Rule 101
           :PROPERTIES:
           :CUSTOM_ID: r101
           :END:
           Brew.
        * Mutable rules
        ** Rule 303
           Pour.
    """
    assert read(source, "rules.org") == [
        Rule("101", "Brew.", mutable=False),
        Rule("303", "Pour.", mutable=True),
    ]


def test_restructured_text_without_numbers():
    source = "=====\nGame\n=====\n\nKitchen\n=======\n\nBrewing\n~~~~~~~\nBrew.\n\nPouring\n~~~~~~~\nPour.\n"
    assert read(source, "rules.rst") == [
        Rule("kitchen", "", "Kitchen"),
        Rule("brewing", "Brew.", "Brewing", parent="kitchen"),
        Rule("pouring", "Pour.", "Pouring", parent="kitchen"),
    ]


def test_what_only_looks_like_an_opening():
    text = "Write it so:\n\n```\n## 999\n```\n\n**200** points are due, as\n300. says."
    assert read(
        f"## 101\n{text}\n<!--\n## 102\nHidden.\n-->\n## 103\nPour.\n\n---\n", spare="102 hidden"
    ) == [
        Rule("101", text),
        Rule("103", "Pour."),
    ]


@pytest.mark.parametrize("fence", ["```", "~~~"])
def test_a_fence_may_open_and_close_a_rule(fence):
    assert read(f"## 101\n{fence}\nx\n{fence}\n\n---\n") == [Rule("101", f"{fence}\nx\n{fence}")]


def test_an_unclosed_fence_does_not_swallow_later_rules():
    assert [rule.number for rule in read("## 101\n```\nBrew.\n## 102\nPour.")] == ["101", "102"]


def test_rules_marked_as_repealed_are_left_out():
    source = "## 101\nBrew.\n## 102 (repealed)\nPour.\n## ~~103~~\nStir.\n## 104\n*Repealed by 301.*"
    assert read(source) == [Rule("101", "Brew.")]


def test_a_heading_at_the_wrong_level_is_still_a_rule():
    rules = read("# Rules\n## 101\nBrew.\n# 102\nPour.\n## 103\nStir.\n### 104\nSip.\n## 105\nSigh.")
    assert [(rule.number, rule.section) for rule in rules] == [(str(n), None) for n in range(101, 106)]


def test_a_known_rule_survives_a_mistyped_heading():
    known = [Rule("101", "Brew."), Rule("102", "Pour the tea."), Rule("103", "Stir.")]
    assert read("**101** Brew.\n\n**102 Pour the tea.\n\n**103** Stir.", known=known) == known


def test_a_pattern_for_an_unusual_heading():
    pattern = r"<<(?P<number>[IVX]+)>> (?P<title>.*)"
    assert read("<<I>> Brewing\nBrew.\n\n<<IV>> Pouring\nPour.", pattern=pattern) == [
        Rule("I", "Brew.", "Brewing"),
        Rule("IV", "Pour.", "Pouring"),
    ]


FRONT_MATTER = """\
---
RULE: 309
Author: Ann <ann@example.org>
Status: Draft
Type: Immutable
---

# Rule

Brew.

## How
Slowly.
"""


@pytest.mark.parametrize(
    ("path", "source", "rule"),
    [
        ("rules/rule309.md", FRONT_MATTER, Rule("309", "Brew.\n\n## How\nSlowly.", mutable=False)),
        (
            "314.md",
            "## 314/2\n\n#### Tea:\nBrew.\n##### *History*\nMade in 2019.",
            Rule("314", "#### Tea:\nBrew."),
        ),
        ("314.txt", "Rule 314/2\n\n  Brew.\n\nHistory:\nMade in 2019.", Rule("314", "Brew.")),
        ("immutable/101.txt", "1. Brew.\n2. Pour.\n", Rule("101", "1. Brew.\n2. Pour.", mutable=False)),
        ("mutable/201.txt", "201. Brew.", Rule("201", "Brew.", mutable=True)),
        ("rules/007-tea.md", "# Tea\nBrew.", Rule("007", "Brew.", "Tea")),
        (
            "rules/tea-time.md",
            "# Tea\nBrew.\n## How\nSlowly.",
            Rule("tea-time", "Brew.\n## How\nSlowly.", "Tea"),
        ),
        ("a.yml", "id: 4.10\nname: Tea\npower: 3\ntext: |\n  Brew.\n", Rule("4.10", "Brew.", "Tea", power=3)),
        (
            "a.json",
            '{"id": 7, "summary": "Tea", "content": "Brew.", "mutable": false}',
            Rule("7", "Brew.", "Tea", False),
        ),
        ("rules/12", "id: 11\ntitle: Tea\ntext: Brew.", Rule("12", "Brew.", "Tea")),
    ],
)
def test_one_rule_to_a_file(path, source, rule):
    assert read(source, path, alone=False, spare="2 7") == [rule]


def test_a_file_that_is_a_chapter():
    book = book_of("# Tea\nBrew.\n## Pots\nWarm.\n### Lids\nOn.\n## Tea\nHot.", "rules/tea.md", alone=False)
    assert tree(book) == ["tea: Tea", "tea > pots: Pots", "pots > lids: Lids", "tea > tea (2): Tea"]
    assert book.rules["tea"].text == "Brew."


def test_a_first_line_may_give_the_mutability():
    assert read("## Rule 0\n*Immutable*\n\nBe nice.") == [Rule("0", "Be nice.", mutable=False)]


def test_a_glossary_after_the_rules_is_published():
    assert book_of("## 101\nBrew.\n## Glossary\nTea: a drink.").introductions == {
        None: "## Glossary\n\nTea: a drink."
    }


def test_a_file_that_says_it_is_repealed():
    assert read("---\nstatus: Repealed\n---\nBrew.", "201.md", alone=False) == []


def test_several_rules_in_one_of_several_files():
    assert read("## 101\nBrew.\n## 102\nPour.", "immutable.md", alone=False) == [
        Rule("101", "Brew.", mutable=False),
        Rule("102", "Pour.", mutable=False),
    ]


def test_a_whole_ruleset_as_data():
    source = "immutable:\n- {id: 1, text: Brew.}\nmutable:\n  201: Pour.\nproposals:\n- {id: 3, text: Stir.}"
    assert read(source, "rules.yml") == [
        Rule("1", "Brew.", mutable=False),
        Rule("201", "Pour.", mutable=True),
    ]


@pytest.mark.parametrize(
    ("path", "source", "fault"),
    [
        ("rules.pdf", "%PDF", "is in PDF"),
        ("rules.md", "## 101\nBrew.\n\n<!-- Later:\n## 102\nPour.", "comment at line 4 that is never closed"),
        ("rules.md", "# Rules\nTo be written.", "no recognisable rules"),
        ("rules.md", "## 101\n<<<<<<< HEAD\nBrew.\n=======\nPour.\n>>>>>>> tea", "merge conflict"),
        ("rules.md", " \n", "is empty"),
        ("1.yml", "id: 1\ntext: [", "not valid YAML"),
        ("1.json", '{"id": 1', "not valid JSON"),
    ],
)
def test_unreadable_files(path, source, fault):
    with pytest.raises(Unreadable, match=fault):
        read(source, path)


def test_a_comment_hard_against_its_hash_does_not_spoil_a_rule_file():
    (rule,) = read("id: 7 #was 6\ntext: Tea is at four.\n", "rules/7.yml", alone=False)
    assert (rule.number, rule.text) == ("7", "Tea is at four.")


STYLES = [
    "{}. ",
    "**{}.** ",
    "Rule {}: ",
    "**Rule {}**: ",
    "## Rule {}\n",
    "- {}. ",
    "## New rules\n\n- Rule {} (Ada): ",
]


@pytest.mark.parametrize("usual", STYLES[:-1])
@pytest.mark.parametrize("other", STYLES)
def test_a_rule_that_is_added_in_another_style(usual, other):
    texts = {"101": "Brew.", "102": "Pour.", "103": "Stir."}
    source = "".join(f"{usual.format(number)}{text}\n\n" for number, text in texts.items())
    assert {rule.number: rule.text for rule in read(f"{source}{other.format(301)}Sip.")} == texts | {
        "301": "Sip."
    }


@pytest.mark.parametrize("added", ["301. Sip.", "Rule 301: Sip."])
def test_a_rule_that_is_added_to_a_plain_list(added):
    assert [rule.number for rule in read(f"1. Brew.\n2. Pour.\n3. Stir.\n{added}")] == ["1", "2", "3", "301"]


def test_a_rule_that_is_only_quoted_or_listed_in_another():
    text = "As in:\n\nRule 102: Pour.\n\n500. points, or\n\nRule 7: Sip."
    assert read(f"## 101\n{text}\n## 102\nPour.") == [Rule("101", text), Rule("102", "Pour.")]


@pytest.mark.parametrize(
    "gone", ["102. [REPEALED]", "~~102. Pour.~~ (repealed)", "102. ~~Pour.~~", "~~**102** Pour.~~"]
)
def test_a_rule_that_is_struck_out_in_place(gone):
    known = [Rule("101", "Brew."), Rule("102", "Pour."), Rule("103", "Stir.")]
    assert read(f"101. Brew.\n\n{gone}\n\n103. Stir.", known=known) == known[::2]


@pytest.mark.parametrize(
    "frame", ["{}\n\n---\n_Last updated: round 2_", "```markdown\n{}\n```", "# Rules\n```\n{}\n```\n"]
)
def test_what_stands_around_a_document(frame):
    rules = [Rule("101", "Brew the tea in the morning."), Rule("102", "Pour it in the evening.")]
    assert (
        read(frame.format("\n\n".join(f"{rule.number}. {rule.text}" for rule in rules)), spare="markdown")
        == rules
    )


@pytest.mark.parametrize("text", ["> Pour.", "| a | b |\n|-|-|\n| 1 | 2 |", "```\npour()\n```"])
def test_a_listed_rule_that_begins_with_a_quotation_or_a_table(text):
    source = "101. Brew.\n102. " + text.replace("\n", "\n     ") + "\n103. Stir."
    assert read(source) == [Rule("101", "Brew."), Rule("102", text), Rule("103", "Stir.")]


def test_a_fence_that_is_closed_as_in_a_chat():
    assert read("## 101\n```\nbrew()```\n## 102\n```\npour()\n```") == [
        Rule("101", "```\nbrew()\n```"),
        Rule("102", "```\npour()\n```"),
    ]


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("## 101: Fees of ~~10~~ 15", "Fees of 15"),
        ("## 101: Ten m<sup>2</sup>", "Ten m²"),
        ("**101** *Tea *", "Tea"),
    ],
)
def test_a_title_is_what_its_markup_shows(heading, title):
    assert read(f"{heading}\n\nBrew.", spare="10 2 m") == [Rule("101", "Brew.", title)]


@pytest.mark.parametrize("opening", ["## {}\n\n", "{}. ", "**{}** "])
def test_a_footnote_stays_with_its_rule_and_is_numbered_there(opening):
    source = f"{opening.format(101)}Brew.[^a]\n\n{opening.format(102)}Pour[^b] _it_.\n\n[^b]: Slowly.\n[^a]: In a pot."
    assert read(source, spare="a b") == [
        Rule("101", "Brew.<sup>1</sup>\n\n<sup>1</sup> In a pot."),
        Rule("102", "Pour<sup>1</sup> _it_.\n\n<sup>1</sup> Slowly."),
    ]


def test_a_footnote_in_a_title_follows_the_text():
    assert read("## 101: Tea[^1]\n\nBrew.\n\n[^1]: Or coffee.", spare="1") == [
        Rule("101", "Brew.\n\n<sup>1</sup> Or coffee.", "Tea")
    ]
