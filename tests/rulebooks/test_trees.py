"""Documents whose rules nest: games with named rules, bylaws, constitutions, regulations."""

import json

import pytest

from statutebook.rulebooks.doubts import doubt_about
from statutebook.rulebooks.rulebook import positions
from tests.rulebooks.reading import book_of, tree

PROSE = "The members shall meet in the spring, and shall then decide whatever needs deciding."


def test_every_heading_is_a_rule_and_the_contents_give_their_labels():
    book = book_of("""
        # Teanauts 7 — Rules
        ## Table of contents
        * [**1. Meta rules**](#meta)
            * [**1.1. #rules**](#rules-channel)
        * [**2. Players**](#players)
        * [**3. Proposal #15**](#p15)
        ## <a name='meta'/> Meta rules
        ### <a name='rules-channel'/> #rules
        1. Post them.
        2. Pin them.
        ## <a name='players'/> Players
        - Ann
        ## <a name='p15'/> Proposal #15
        It failed.
    """)
    assert tree(book) == [
        "meta: Meta rules",
        "meta > rules-channel: #rules",
        "players: Players",
        "p15: Proposal #15",
    ]
    assert (book.title, book.is_cited_by_position, book.rules["meta"].text) == (
        "Teanauts 7 — Rules",
        True,
        "",
    )
    assert positions(book.rules)["rules-channel"] == "1.1"
    assert [each.kind for each in book.omissions] == ["contents"]


def test_labels_that_skip_are_stated():
    book = book_of(
        "# Rules\n- [1. Tea](#tea)\n- [2. Pots](#pots)\n- [5. Cake](#cake)\n## Tea\nA.\n## Pots\nB.\n## Cake\nC."
    )
    assert [rule.label for rule in book.rules.values()] == [None, None, "5"]
    assert not book.introductions


def test_what_only_looks_like_a_list_or_a_record_is_law():
    book = book_of("""
        # Ruleset
        Welcome.
        ## Players
        - Anybody may join by saying so.
        - Anybody may leave.
        ## Building
        A player may build a hut.
        ### Example
        Ann builds.
        ## Proposals
        ### Failed proposals
        They cost a point.
        ### Example
        Bob fails.
        ## Current players
        - Ann
        - Bob
        ## Licence
        Free.
    """)
    assert list(book.rules) == [
        "players",
        "building",
        "example",
        "proposals",
        "failed-proposals",
        "example (2)",
        "licence",
    ]
    assert book.introductions == {None: "Welcome."}
    assert [each.name for each in book.omissions] == ["Current players"]


def test_a_readme_holds_rules_only_under_their_heading():
    book = book_of(
        "# Tea\n## About\nA game.\n## Rules\n### Brewing\nBrew.\n### Pouring\nPour.\n## Thanks\nTo all."
    )
    assert tree(book) == ["brewing: Brewing", "pouring: Pouring"]
    assert book.introductions == {None: "## About\n\nA game.\n\n## Thanks\n\nTo all."}


BYLAWS = [
    "I: Name",
    "II: Members",
    "II > II.1: Dues",
    "II > II.2",
    "IX: Meetings",
    "IX > IX.1: Annual Meeting",
    "X: Repeal",
]


@pytest.mark.parametrize(
    ("article", "section", "bare"),
    [
        ("## Article {}: {}\n", "### Section {}. {}\n", "### Section {}\n"),
        ("## ARTICLE {} – {}\n", "**Section {}. {}.** ", "**Section {}.** "),
        ("# Article {}. {}\n", "# Section {}: {}\n", "# Section {}\n"),
        ("**Article {} - {}**\n\n", "**Section {}.** *{}.* ", "**Section {}.** "),
        ("**ARTICLE {}**\n\n**{}**\n\n", "Section {}. {}\n\n", "Section {}.\n\n"),
        ("          ARTICLE {}\n          {}\n\n", "Section {}. {}. ", "Section {}. "),
        ("Article {}—{}\n\n", "Sec. {}. {}.\n", "Sec. {}. "),
        ("Art. {}: {}\n", "§ {} {}\n", "§{} "),
    ],
)
def test_bylaws_however_they_are_set(article, section, bare):
    clauses = f"{PROSE} See Article II,\nSection 2. It holds.\n\n1. Pay.\n2. Smile.\n\n(a) Or not."
    source = (
        f"Bylaws of the Tea Club\n\n{article.format('I', 'Name')}{PROSE}\n\n{article.format('II', 'Members')}\n"
        f"{section.format(1, 'Dues')}{PROSE}\n\n{bare.format(2)}{PROSE}\n\n{article.format('IX', 'Meetings')}\n"
        f"{section.format(1, 'Annual Meeting')}{clauses}\n\n{article.format('X', 'Repeal')}{PROSE}\n\nLast amended 1 May 2020\n"
    )
    book = book_of(source, "bylaws.txt")
    assert tree(book) == BYLAWS
    assert [rule.text for rule in book.rules.values()] == [PROSE, "", PROSE, PROSE, "", clauses, PROSE]
    assert book.title == "Bylaws of the Tea Club"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("## 1. Name\nA.\n## 2. Members\n### 2.1 Dues\nB.\n### Notes\nC.", "1: Name|2: Members|2 > 2.1: Dues|2 > notes: Notes"),
        ("## 1 Name\n1.1 It is Tea.\n\n1.2 It stays.\n\n1.2.1 For ever.\n## 2 End\nB.", "1: Name|1 > 1.1|1 > 1.2|1.2 > 1.2.1|2: End"),
        ("1. NAME\n\n1.1 It is Tea.\n\n2. MEMBERS\n\n2.1 All may join.\n\n2.2 Or go.", "1: NAME|1 > 1.1|2: MEMBERS|2 > 2.1|2 > 2.2"),
        ("1. Name\n\n1.1. It is Tea.\n\n2. Members\n\n2.1. All may join.", "1: Name|1 > 1.1|2: Members|2 > 2.1"),
        ("## Article IV\n### Section 4.01 Dues\nA.\n### Section 4.02\nB.", "IV|IV > 4.01: Dues|IV > 4.02"),
        ("## Article One: Name\nA.\n## Article Two\nB.", "One: Name|Two"),
        ("## I. Name\n### A. Short\nA.\n### B. Long\nB.\n## II. End\n### A. When\nC.", "I: Name|I > I.A: Short|I > I.B: Long|II: End|II > II.A: When"),
        ("# Chapter 1: Us\n## Article 1\nA.\n## Article 2\nB.\n# Chapter 2\n## Article 3\nC.", "Chapter 1: Us|Chapter 1 > 1|Chapter 1 > 2|Chapter 2|Chapter 2 > 3"),
        ("Article I\n\nSection 1. We are.\n\nSection 2. We meet.\n\nAmendment I\n\nNo tea.\n\nAmendment II\n\nSection 1. Tea is back.", "I|I > I.1|I > I.2|Amendment I|Amendment II|Amendment II > Amendment II.1"),
        ("## Article 1\nA.\n## Article 2\nB.\n## Article 3\nC.\n## Standing orders\n### Rule 1\nD.", "1|2|3|standing-orders: Standing orders|standing-orders > Rule 1"),
        ("## Tea\n### 1. Brew\nA.\n### 2. Pour\nB.\n## Cake\n### 1. Bake\nC.", "tea: Tea|tea > tea.1: Brew|tea > tea.2: Pour|cake: Cake|cake > cake.1: Bake"),
        ("## Article A: Speed\n- A1) Go.\n    - A1a) Fast.\n    - A1a1) Very.\n- A2) Stop.\n## Article 10: End\n- 10a) Done.\n- 10a+) Truly.", "A: Speed|A > A1|A1 > A1a|A1a > A1a1|A > A2|10: End|10 > 10a|10a > 10a+"),
        ("## Rule 1\nA.\n### Rule 1.1\nB.\n## Rule 1a\nC.", "1|1 > 1.1|1a"),
        ("## Law 1\n### 1. Grass\nA.\n#### Notes\nB.\n## Law 2\n### 1. Round\nC.", "1|1 > 1.1: Grass|2|2 > 2.1: Round"),
        ("### 100. General\n100.1. We play.\n\n100.1a Two may.\n\n100.2. Deal.\n### 101\nA.", "100: General|100 > 100.1|100.1 > 100.1a|100 > 100.2|101"),
        ("PREAMBLE\n\nWe are.\n\nPART ONE: US\n\nArticle 1. Name\nIt is Tea.", "preamble: PREAMBLE|Part ONE: US|Part ONE > 1: Name"),
        ("**ARTICLE I**\n\n*Section 1.* All join.\n\n_Section 2: Dues._ All pay.", "I|I > I.1|I > I.2: Dues"),
        ("### Article premier - Nom\nA.\n### Article 2\nB.\n### Article 2 bis - But\nC.", "premier: Nom|2|2 bis: But"),
        ("**Artículo 1º.-** Somos.\n\n**Artículo 2.º** Votamos.", "1|2"),
        ("## 1 § Namn\nA.\n## 2 § Syfte\nB.\n## 3 § (weggefallen)", "1: Namn|2: Syfte"),
        ("## Rule 1\nA.\n## Rule -1: Minus\nB.\n## Rule π\nC.", "1|-1: Minus|π"),
        ("[101] Brew.\n\n[102] Pour.", "101|102"),
        ("> **Rule 101** — Brew.\n\n> **Rule 102** — Pour.", "101|102"),
        ("<details>\n<summary>101. Tea</summary>\n\nBrew.\n</details>\n<details><summary>102</summary>\nPour.", "101: Tea|102"),
        ("# Rules [![Build](a.svg)](b)\n## Dormancy [Inactive]\nA.", "dormancy: Dormancy [Inactive]"),
        ("## Pledge\nWe pledge to be kind.\n## Steps\n### 1. Warn\nA.\n### 2. Ban\nB.\n## Scope\nIt holds everywhere.", "pledge: Pledge|steps: Steps|steps > 1-warn: 1. Warn|steps > 2-ban: 2. Ban|scope: Scope"),
        ("## Edict 1: Tea\nA.\n## Edict 2: Cake\nB.", "1: Tea|2: Cake"),
        ("§ 1 Name\n\n(1) Der Verein heißt Tee.\n\n§ 2 Zweck\n\nTee trinken.", "1: Name|2: Zweck"),
        ("第1章 総則\n\n第1条 本会は茶会と称する。\n\n第2条 茶を飲む。", "第1章: 総則|第1章 > 1|第1章 > 2"),
        ("TEA CLUB RULES\n\nMEMBERSHIP\n\nAll may join.\n\nMEETINGS\n\nWe meet.", "membership: MEMBERSHIP|meetings: MEETINGS"),
        ("**Joining**\n\nAll may join.\n\n**Voting**\n\nAll may vote.", "joining: Joining|voting: Voting"),
        ("# Rules\n## Turns\n### 1. Dawn\nA.\n## Hats\nB.\n## Cake\nC.", "turns: Turns|turns > 1-dawn: 1. Dawn|hats: Hats|cake: Cake"),
        ("# Rules\n1. Brew:\n   1. hot,\n   2. strong.\n2. Pour.", "1|2"),
        ("# Rules\n## Tea\n1. Brew.\n2. Pour.\n## Cake\n1. Bake.\n2. Slice.", "tea: Tea|cake: Cake"),
        ("# Rules\n## Tea\n1. Brew.\n2. Pour.\n## Cake\n3. Bake.", "1|2|3"),
    ],
)  # fmt: skip
def test_ways_of_numbering(source, expected):
    assert tree(book_of(source, "rules.md", spare="edict 第 条 1º º")) == expected.split("|")


def test_unnumbered_headings_before_the_articles_are_the_introduction():
    book = book_of(
        f"# Regulations\n## Notes\n### Wording\nPlain.\n## Article 1: Tea\n{PROSE}\n## Article 2\nB.\n## Signatures\nUs."
    )
    assert book.introductions == {None: "## Notes\n\n## Wording\n\nPlain."}
    assert [(rule.number, rule.section) for rule in book.rules.values()] == [
        ("1", None),
        ("2", None),
        ("signatures", None),
    ]


@pytest.mark.parametrize("heading", ["TABLE OF CONTENTS\n\n", ""])
def test_a_plain_contents_list_makes_no_rules(heading):
    titles = {"I": "Name", "II": "Members", "III": "End"}
    contents = "".join(f"Article {number} - {title} ........ 2\n" for number, title in titles.items())
    articles = "".join(
        f"\nARTICLE {number}\n{title.upper()}\n\n{PROSE}\n" for number, title in titles.items()
    )
    book = book_of(f"BYLAWS\n\n{heading}{contents}{articles}", "bylaws.txt")
    assert ([rule.text for rule in book.rules.values()], book.introductions) == ([PROSE] * 3, {})


def test_a_section_keeps_its_introduction():
    book = book_of("# Rules\n## Tea\nAbout tea.\n### Rule 1\nA.\n## Cake\n### Rule 2\nB.")
    assert book.introductions == {"Tea": "About tea."}


def test_links_that_are_defined_at_the_foot_work_in_their_rule():
    book = book_of(
        "## 101\nSee [the map][m] and [1].\n## 102\nPour.\n\n[m]: https://example.org/map\n",
        spare="m https example org map",
    )
    assert [rule.text for rule in book.rules.values()] == [
        "See [the map](https://example.org/map) and [1].",
        "Pour.",
    ]


def test_a_title_that_holds_an_address_gives_none_to_the_number():
    assert list(book_of("# Rules\n## Ask cy@example.org\nDo.").rules) == ["ask-address-withheld"]


@pytest.mark.parametrize(
    "data",
    [
        {"rules": {"root": {"title": None, "content": None, "child_tags": ["tea", "proposals"]},
                   "proposals": {"title": "Proposals", "content": "Ask.", "parent_tag": "root"},
                   "pots": {"title": "Pots", "content": "Warm.", "parent_tag": "tea"},
                   "tea": {"title": "Tea", "content": "", "child_tags": ["pots"]}}},
        [{"id": "tea", "name": "Tea", "text": ""}, {"id": "proposals", "name": "Proposals", "text": "Ask."},
         {"id": "pots", "name": "Pots", "text": "Warm.", "parent": "tea"}],
        {"title": "Rules", "sections": [{"title": "Tea", "children": [{"title": "Pots", "body": "Warm."}]},
                                        {"title": "Proposals", "body": "Ask."}]},
    ],
)  # fmt: skip
def test_trees_kept_as_data(data):
    assert tree(book_of(json.dumps(data), "rules.json")) == [
        "tea: Tea",
        "tea > pots: Pots",
        "proposals: Proposals",
    ]


def test_entries_that_are_each_others_parent_are_both_kept():
    data = [{"id": 1, "text": "A.", "parent": 2}, {"id": 2, "text": "B.", "parent": 1}]
    assert tree(book_of(json.dumps(data), "rules.json")) == ["2", "2 > 1"]


class TestDoubts:
    def test_one_rule_that_holds_a_document(self):
        source = "## Rule 7\n" + "".join(
            f"### Part {name}\n{PROSE}\n" for name in ("uno", "dos", "tres", "más")
        )
        assert "rule '7' would hold most" in doubt_about(book_of(source))
        assert len(book_of(source, split="headings").rules) == 5

    def test_rules_whose_openings_were_not_recognised(self):
        source = "".join(f"<<{count}>> {PROSE}\n\n" for count in range(50)) + "101. Brew.\n\n102. Pour."
        assert "only in the introduction" in doubt_about(book_of(source))

    def test_much_text_in_no_rule(self):
        source = f"## 101\nBrew.\n## 102\nPour.\n## Customs\n{PROSE * 12}"
        assert "in no rule" in doubt_about(book_of(source))
        assert doubt_about(book_of(source, leave_out=frozenset({"customs"}))) is None


@pytest.mark.parametrize(
    "typed",
    [
        "# Big news\nRead it.",
        "Total\n---\nTen.",
        "```\nno end",
        "101. A.\n102. B.\n103. C.\n104. D.",
    ],
)
def test_what_players_type_into_a_bots_rule_stays_its_text(typed):
    book = book_of(
        "# Game 9 — Rules\n## Table of contents\n* [**1. A**](#a)\n* [**2. Contents**](#b)\n\n"
        f"## <a name='a'/> A\n\n{typed}\n\n## <a name='b'/> Contents\n\n```\nx\n```\n"
    )
    assert (tree(book), book.rules["a"].text) == (["a: A", "b: Contents"], typed)


@pytest.mark.parametrize("head", ["# Tea\nA game.\n## Rules\n", "# Rules of Tea\n"])
def test_a_bulleted_list_of_rules(head):
    book = book_of(f"{head}Obey.\n- Brew it\n  slowly.\n- Pour:\n  - gently\n")
    assert {number: rule.text for number, rule in book.rules.items()} == {
        "1": "Brew it\nslowly.",
        "2": "Pour:\n- gently",
    }


def test_paragraphs_under_one_heading_are_not_taken_for_one_rule():
    assert "would be one rule" in doubt_about(book_of("# Tea\n## Rules\n" + f"{PROSE}\n\n" * 5))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Constitution\n# Article I\nA.\n# Article II\nB.", "I|II"),
        ("# Tea Club\n## Name\nA.\n# Appendix A\nB.\n# Licence\nC.", "name: Name|appendix-a: Appendix A|licence: Licence"),
        ("<h1 align=center>Rules</h1>\n\n<h2>Tea</h2>\n\nA.\n\n<h3>Licence</h3>\n\nB.", "tea: Tea|tea > licence: Licence"),
        ("# Rules\n## Scores\nPlayers gain these.\n\n| Deed | Points |\n|-|-|\n| Tea | 1 |", "scores: Scores"),
        ("Rule 101/3 (Power=3)\nThe Game\n\n  It is.\n\n-----\nRule 7/0\nFora\n\n  They are.", "101: The Game|7: Fora"),
        ("# Spiel\n## Züge\nJeder zieht einmal.\n## Sieg\nWer zuerst fertig wird.", "züge: Züge|sieg: Sieg"),
    ],
)  # fmt: skip
def test_further_shapes(source, expected):
    book = book_of(source, spare="0 3")
    assert (tree(book), doubt_about(book)) == (expected.split("|"), None)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Tea\n## Rules\n### 101\nA.\n## Proposals\n### 301\nAll must.\n## Judgements\n### 1\nC.", "101"),
        ("# Tea\n## Rule 1\nA.\n## Rule 2\nB.\n# Players\n## Ann\n3\n## Bob\n4\n# Turn order\nAnn", "1|2"),
        ("# Rules\n## 101\nA.\n# Proposals\n## 102\nB.\n# Points\n## 103\nC.", "101|102|103"),
        (
            "# Tea\n## Rule 110\nA.\n## Rule 34\nB.\n## Proposals\nThey pass.\n## Players\nAll are.\n## End\nIt ends.",
            "rule-110|rule-34|proposals|players|end",
        ),
        ("# Tea\n## Turns\n### 101\nA.\n### 102\nB.\n## Proposals\n### 201\nC.", "101|102|201"),
        (
            "# Tea\n## Rules\nObey.\n## Proposals\nAnyone proposes, and all the others vote.",
            "rules|proposals",
        ),
    ],
)
def test_a_record_of_play_beside_the_rules_is_not_law(source, expected):
    assert list(book_of(source, "rules.md").rules) == expected.split("|")


def test_a_word_processors_export_with_its_contents_and_anchors():
    book = book_of(
        "# **BYLAWS** {#bylaws}\n\n[**ARTICLE I. NAME\t2**](#article-i.-name)\n\n"
        "[Section 1\\. Short\t2](#section-1.-short)\n\n[**ARTICLE II. END\t2**](#article-ii.-end)\n\n"
        "# **ARTICLE I. NAME** {#article-i.-name}\n\n## Section 1\\. Short {#section-1.-short}\n\nTea.\n\n"
        "# **ARTICLE II. END** {#article-ii.-end}\n\nNever.\n"
    )
    assert tree(book) == ["I: NAME", "I > I.1: Short", "II: END"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Rules\n\n1\\. Players brew.\n\n2\\. Players pour.", "1|2"),
        ("# Rules\n## 2.1 Start\nA.\n## 2.1(a) Again\nB.\n## 2.2 End\nC.", "2.1: Start|2.1 > 2.1(a): Again|2.2: End"),
        ("Rule 1 (Power=3) - Tea\nIt is.\n\nRule 2 (Power=1) - Cake\nSo is it.", "1: Tea|2: Cake"),
        ("# Rules\n## 🎲 Rule 1 — Dice\nA.\n## :tophat: Rule 2 — Hats\nB.", "1: Dice|2: Hats"),
        ("# Rules\n## I-1\nPlayers obey.\n## M-10: Hats\nPlayers wear them.", "I-1|M-10: Hats"),
        ("# Rules\n(101) Obey.\n\n[102](#102). Vote.\n\n<a id=x></a>103. Win.", "101|102|103"),
        ("# Rules\n101 All obey.\n\n102 All vote, and gain\n100 Points.\n\n201 All win.", "101|102|201"),
        ("# Name {.unnumbered}\nPlayers.\n# Dues {#pay .big}\nPlayers.", "name: Name|pay: Dues"),
        ("Article 1\n\nSec. 1. There is a clerk, see\nArticle 2 below.\n\nSec. 2. Two.", "1|1 > 1.1|1 > 1.2"),
        (
            "RULE 1: The Field\n\nSection 1. Lines\n\nArticle 1. White.\n\nArticle 2. Straight.\n\n"
            "RULE 2: The Ball\n\nSection 1. Size\n\nArticle 1. Small.",
            "1: The Field|1 > 1.1: Lines|1.1 > 1.1.1|1.1 > 1.1.2|2: The Ball|2 > 2.1: Size|2.1 > 2.1.1",
        ),
        (
            "## Part I\n### 1 Name\nA.\n### 2 Aims\nA.\n## Part II\n### Division 1\n#### 3 Dues\nA.\n#### 3A Fees\nA.",
            "Part I|Part I > 1: Name|Part I > 2: Aims|Part II|Part II > Division 1|Division 1 > 3: Dues|"
            "Division 1 > 3A: Fees",
        ),
        ("# Code of Conduct\n## Pledge\nIt is to be kind.\n## Scope\nIt is the hall.", "pledge: Pledge|scope: Scope"),
        (
            "# Constitution\n## Article I\nA.\n## Article II\nB.\n# Bylaws\n## Article I\nC.",
            "constitution: Constitution|constitution > I|constitution > II|bylaws: Bylaws|bylaws > bylaws.I",
        ),
    ],
)  # fmt: skip
def test_numbers_and_titles_as_they_are_typed(source, expected):
    book = book_of(source, spare="tophat")
    assert (tree(book), doubt_about(book)) == (expected.split("|"), None)


def test_an_anchor_above_a_rule_is_not_the_text_of_the_one_before():
    book = book_of('<a name="a"></a>\n## Rule 1\nObey.\n\n<a name="b"></a>\n## Rule 2\nVote.')
    assert (book.rules["1"].text, book.introductions) == ("Obey.", {})


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.org", "* Rule 1\nSee [[https://example.org][the list]]."),
        ("a.rst", "Rule 1\n======\n\nSee `the list <https://example.org>`_."),
        ("a.adoc", "== Rule 1\n\nSee https://example.org[the list]."),
        ("a.md", "## Rule 1\n{: .big}\n\nSee [the list](https://example.org)."),
    ],
)
def test_links_and_marks_of_other_markups(path, source):
    assert (
        book_of(source, path, spare="https example org big").rules["1"].text
        == "See [the list](https://example.org)."
    )


def test_fields_at_the_top_of_a_rule():
    (rule,) = book_of(
        "## Rule 1\n**Title:** Tea\n**Proposed by:** Ann\n- Type: Immutable\n- Power: 2\n\nBrew.\n"
        "## Rule 2\nStatus: Repealed\n\nPour."
    ).rules.values()
    assert (rule.title, rule.mutable, rule.power, rule.text) == (
        "Tea",
        False,
        2,
        "**Proposed by:** Ann\n\nBrew.",
    )


def test_groups_of_rules_and_texts_in_paragraphs_in_json():
    book = book_of(
        '{"parts": [{"title": "Tea", "rules": [{"id": 1, "body": ["Brew.", "Pour."]}]}]}', "a.json"
    )
    assert (tree(book), book.rules["1"].text) == (["tea: Tea", "tea > 1"], "Brew.\n\nPour.")


def test_a_wikis_template_for_a_rule():
    book = book_of(
        "{{Rule|number=1|title=Tea|mutable=no|text=It costs {{Coins|n=5}} here.}}\n"
        "== Rule 2 ==\n{{Rule|number=2|text=Pour it.}}",
        "rules.wiki",
    )
    assert [(each.number, each.title, each.mutable, each.text) for each in book.rules.values()] == [
        ("1", "Tea", False, "It costs 5 here."),
        ("2", None, None, "Pour it."),
    ]
