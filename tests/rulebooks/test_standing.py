"""What a document says of its rules besides their words: that they are repealed, what they are called, their past."""

import json

import pytest

from statutebook.rulebooks.proofreading import oddities
from tests.importers.clones import HATS, TAXES, TURNS, VOTING
from tests.rulebooks.reading import book_of
from tests.support import need_pandoc


def listed(second):
    return book_of(f"# Tea Nomic\n\n1. {VOTING}\n2. {second}\n3. {TURNS}\n4. {TAXES}\n")


def headed(second, word="Rule"):
    return book_of(
        f"# Tea Nomic\n\n## {word} 1\n\n{VOTING}\n\n## {word} 2{second}\n\n## {word} 3\n\n{TURNS}\n"
    )


@pytest.mark.parametrize("note", ["", " (repealed 14 May)", " - voted out, at last", " [zyx wvu]"])
def test_an_item_that_is_struck_out_but_for_a_note_is_repealed(note):
    assert list(listed(f"~~{HATS}~~{note}").rules) == ["1", "3", "4"]


@pytest.mark.parametrize(
    "text",
    [
        "~~Red~~ Green hats are worn.",
        "~~Hats are worn.~~ - Caps are worn.",
        "Wear ~~hats~~ (caps)",
        "~~$10 a year~~ – $15 a year",
        "~~10~~ -5 points are scored.",
        "~~Hats are worn.~~ (Caps are worn.)",
    ],
)
def test_struck_words_that_others_replace_stay_in_the_text(text):
    assert listed(text).rules["2"].text == text


@pytest.mark.parametrize("word", ["Rule", "Article"])
@pytest.mark.parametrize(
    "second",
    [
        f"\n\n**This rule was repealed on 30 July.**\n\n{HATS}",
        "\n\n*Aufgehoben durch Antrag 6.*",
        "\n\n(Derogada)",
        "\n\nRepealed 2020-05-03",
        "\n\n**Status:** Repealed by Proposal 304",
        f"\n\n**Status:** ❌ Repealed (Proposal 306)\n\n{HATS}",
        f": Hats ❌ REPEALED\n\n{HATS}",
        ": Repealed",
        " 削除",
    ],
)
def test_a_rule_that_says_it_is_repealed(second, word):
    assert list(headed(second, word).rules) == ["1", "3"]


@pytest.mark.parametrize(
    "second",
    [
        "\n\nThis rule is repealed when the game ends.",
        f"\n\nThis rule was repealed, but came back.\n\n{HATS}",
        f"\n\nThis rule was repealed by proposal 310 and re-enacted by proposal 322.\n\n{HATS}",
        "\n\nThese rules were repealed in round 3: 203 and 207.",
        "\n\nRetired: 5 pounds a year.",
        "\n\nFormer 1st team players pay no dues.",
        "\n\nThese rules were repealed and replaced in 2019, and this text binds all.",
        "\n\nFailed proposals cost 10 points.",
        f": Failed proposals\n\n{HATS}",
    ],
)
def test_a_rule_that_only_speaks_of_repeal(second):
    assert list(headed(second).rules) == ["1", "2", "3"]


@pytest.mark.parametrize("names", [("Votes", "Turns", "Hats"), ("101", "102", "103")])
def test_rules_under_a_notice_that_they_were_repealed(names):
    one, two, three = names
    book = book_of(
        f"# Tea Nomic\n\n## Core\n\n### {one}\n\n{VOTING}\n\n### {two}\n\n{TURNS}\n\n"
        f"## Zyx\n\nThese rules were repealed and no longer apply.\n\n### {three}\n\n{HATS}\n"
    )
    assert [rule.text for rule in book.rules.values() if rule.text] == [VOTING, TURNS]
    assert [(each.name, each.kind) for each in book.omissions] == [("Zyx", "not in force")]


def test_a_saved_game_has_no_law_in_its_history_or_in_its_idle_rules():
    state = {
        "rules": {"101": {"text": VOTING, "active": True}, "201": {"text": TURNS, "active": False}},
        "history": [{"proposal": 301, "text": HATS}],
    }
    assert list(book_of(json.dumps(state), "game.json", spare="active").rules) == ["101"]


@pytest.mark.parametrize(
    ("opening", "path"),
    [
        ("Rule {}/0 (Hats)\n\n    ", "rules.txt"),
        ("**Rule {} (Hats):** ", "rules.md"),
        ("{}. Hats (Immutable)\n------\n\n", "rules.md"),
    ],
)
def test_brackets_are_no_part_of_a_title(opening, path):
    source = "".join(f"{opening.format(number)}{HATS}\n\n" for number in (101, 102, 103))
    rules = book_of(source, path, spare="0").rules.values()
    assert {(rule.title, rule.text, rule.mutable) for rule in rules} == {
        ("Hats", HATS, False if "Immutable" in opening else None)
    }


def test_a_letter_before_each_number_leaves_the_numbers_as_written():
    def items(titles):
        return "".join(f"- **R{number} {title}:** {HATS}\n" for number, title in titles.items())

    first, second = items({1: "Hats", 2: "Caps", 5: "Hoods"}), items({3: "Wigs", 4: "Veils"})
    book = book_of(f"# Tea Nomic\n\n## Indoors\n\n{first}\n## Outdoors\n\n{second}")
    assert list(book.rules) == ["R1", "R2", "R5", "R3", "R4"]


def test_a_title_may_open_like_the_number_of_a_clause():
    assert book_of(f"# 4B nomic\n\n## Rules\n\n1. {VOTING}\n2. {TURNS}\n").title == "4B nomic"


@pytest.mark.parametrize(
    ("path", "title"), [("laws/The Red Pen.md", "The Red Pen"), ("laws/red-pen.md", None)]
)
def test_a_note_is_titled_by_its_name_and_marked_by_its_tags(path, title):
    (rule,) = book_of(f"---\ntags: [law, immutable]\n---\n{HATS}\n", path, alone=False).rules.values()
    assert (rule.title, rule.mutable) == (title, False)


def test_an_org_tag_gives_a_rule_its_standing():
    need_pandoc()
    tags = {101: "immutable", 201: "mutable", 202: "repealed"}
    source = "* Rules\n" + "".join(f"** {number} Hats :{tag}:\n{HATS}\n" for number, tag in tags.items())
    rules = book_of(source, "rules.org").rules.values()
    assert [(rule.mutable, rule.text) for rule in rules] == [(False, HATS), (True, HATS)]


def test_the_terms_of_a_description_may_be_the_numbers_of_rules():
    need_pandoc()
    items = f"\\item[101.] {VOTING}\n\\item[102.] {TURNS}\n"
    book = book_of(
        f"\\begin{{description}}\n{items}\\end{{description}}\n",
        "rules.tex",
        spare="begin end item description",
    )
    assert {number: rule.text for number, rule in book.rules.items()} == {"101": VOTING, "102": TURNS}


def test_a_note_of_a_version_says_what_it_is():
    source = (
        f"Rule 101\n========\n\n{HATS}\n\n.. versionchanged:: 1.2 Was red.\n\nRule 102\n========\n\n{TURNS}\n"
    )
    text = book_of(source, "rules.rst", spare="versionchanged").rules["101"].text
    assert text == f"{HATS}\n\n*Changed in version 1.2:* Was red."


def ruleset(*endings):
    return "".join(f"Rule {number}\n\n{HATS}\n\n{ending}\n\n" for number, ending in enumerate(endings, 101))


@pytest.mark.parametrize(
    "endings", [["History:\nInitial rule"] * 3, ["", "History:\nEnacted, 3 May 2020", ""]]
)
def test_the_history_under_a_rule_is_no_part_of_it(endings):
    assert {rule.text for rule in book_of(ruleset(*endings), "rules.txt").rules.values()} == {HATS}


def test_one_rule_may_have_a_history_that_is_law():
    book = book_of(ruleset("", "History:\nThe Clerk keeps it.", ""), "rules.txt")
    assert book.rules["102"].text.endswith("The Clerk keeps it.")


def test_a_few_words_below_a_line_end_the_document_and_not_its_last_rule():
    book = book_of(ruleset("", "", "* * *\n\nSigned: Ann, Bob"))
    assert (book.rules["103"].text, book.introductions) == (HATS, {None: "Signed: Ann, Bob"})
    assert oddities(book) == ["'Signed: Ann, Bob' stands apart at the end, and was put in the introduction"]


def test_a_line_may_divide_the_last_rule_as_it_does_another():
    book = book_of(ruleset("* * *\n\nExcept in May.", "", "* * *\n\nExcept in June."))
    assert book.rules["103"].text.endswith("Except in June.")


def test_a_title_in_capitals_inside_the_last_rule_is_odd():
    book = book_of(
        f"1) {VOTING}\n2) {TURNS}\n3) {HATS}\n\nSTARS SO FAR\nAnn - 3\n", "rules.txt", split="list"
    )
    assert oddities(book) == [
        "The last rule goes on under 'STARS SO FAR', which may head another part of the document. "
        "If that is no law: --leave-out 'STARS SO FAR...'"
    ]


def test_lasting_numbers_need_not_count():
    assert (
        oddities(
            book_of(
                "".join(f"## Article {number}\n\n{HATS}\n\n" for number in (101, 102, 201, 305)),
                split="outline",
            )
        )
        == []
    )


@pytest.mark.parametrize("heading", ["Players", "Scores", "Points"])
def test_titled_sentences_are_no_list_of_names(heading):
    book = book_of(f"# Rules\n\n## Turns\n\n{TURNS}\n\n## {heading}\n\n- Hats: {HATS}\n- Taxes: {TAXES}\n")
    assert list(book.rules) == ["turns", heading.lower()]


@pytest.mark.parametrize("field", ["**Status:** {}  \n**Origin:** First set", "Type: {}", "**Status: {}**"])
def test_a_field_that_gives_mutability_heads_no_section(field):
    marks = {101: "Immutable", 201: "Mutable"}
    source = "".join(
        f"## Rule {number}\n\n{field.format(mark)}\n\n{HATS}\n\n" for number, mark in marks.items()
    )
    rules = book_of(source).rules.values()
    assert [(rule.mutable, rule.text.endswith(HATS)) for rule in rules] == [(False, True), (True, True)]


@pytest.mark.parametrize(
    "ending",
    [
        "History:\n2019: Ann\n2020: Bob\n\n(a) Read them out",
        "History:\n2019: Ann\n2020: Bob\nThe Clerk reads them out.",
        "* * *\n\nAll that is left goes to the Clerk.",
        "See:\n\nRule 101 (Hats)\n\nRule 102 (Caps)",
    ],
)
def test_what_may_be_law_stays_in_the_last_rule(ending):
    rules = book_of(ruleset("", "", ending)).rules
    assert (list(rules), rules["103"].text) == (["101", "102", "103"], f"{HATS}\n\n{ending}")


def test_a_tariff_of_points_is_law():
    assert "points" in book_of(f"# Rules\n\n## Turns\n\n{TURNS}\n\n## Points\n\n- Win: 3\n- Draw: 1\n").rules


def test_data_beside_the_rules_may_be_more_rules():
    state = {
        "rules": {"101": {"text": VOTING}},
        "proposal_rules": {"201": {"text": TURNS}},
        "minutes": {"text": HATS},
    }
    assert len(book_of(json.dumps(state), "game.json", spare="proposal_rules").rules) == 3


def test_several_org_tags_head_no_section():
    need_pandoc()
    source = "".join(f"* Rule {number} :immutable:core:\n{HATS}\n" for number in (101, 102))
    assert [rule.text.endswith(HATS) for rule in book_of(source, "rules.org").rules.values()] == [True, True]


def test_a_tag_of_several_words_is_only_a_topic():
    source = f"---\ntags: [repealed rules, immutable rules]\n---\n{HATS}\n"
    assert book_of(source, "mutable/301.md", alone=False).rules["301"].mutable is True


def test_a_heading_of_mutability_may_have_a_colon():
    source = f"**Section: Immutable**\n\n101. {VOTING}\n\n**Section: Mutable**\n\n201. {TURNS}\n"
    assert [rule.mutable for rule in book_of(source).rules.values()] == [False, True]


def test_emphasis_that_opens_a_sentence_is_no_title():
    book = book_of("# Rules\n\n- **At most** 2 guests may stay.\n- **Only** Ann may cook.\n")
    assert [rule.title for rule in book.rules.values()] == [None, None]


def test_an_unknown_mark_of_repeal_is_pointed_out():
    book = headed(f"\n\n| Standing | Repealed |\n|-|-|\n| Since | May |\n\n{HATS}")
    (oddity,) = oddities(book)
    assert oddity.startswith("2 was taken to be in force, although it says")
    assert oddities(headed("\n\nA repealed rule may come back.")) == []


def test_the_notice_of_one_rule_does_not_repeal_its_section():
    source = f"# Tea Nomic\n\n## Turns\n\nThis rule was repealed.\n\n202. {TURNS}\n\n## Hats\n\n301. {HATS}\n"
    assert list(book_of(source).rules) == ["202", "301"]


def test_a_column_of_any_name_may_give_mutability():
    table = f"| # | Class | Rule |\n|-|-|-|\n| 101 | Immutable | {HATS} |\n| 201 | Mutable | {TURNS} |\n"
    assert [rule.mutable for rule in book_of(table, spare="class").rules.values()] == [False, True]


def test_a_field_of_restructured_text_may_give_mutability():
    source = "".join(f"Rule {number}\n========\n\n:Type: immutable\n\n{HATS}\n\n" for number in (101, 102))
    assert {(rule.mutable, rule.text) for rule in book_of(source, "rules.rst").rules.values()} == {
        (False, HATS)
    }


def test_a_dot_between_number_and_title_is_no_part_of_either():
    assert headed(f" · Hats\n\n{HATS}").rules["2"].title == "Hats"


def test_a_long_repealed_item_is_listed_by_its_first_words():
    (omission,) = listed(f"~~{HATS} {TAXES}~~").omissions
    assert omission.name == f"2. {HATS} On Mondays the…"


def test_the_name_of_a_repealed_item_never_ends_in_half_an_address():
    (omission,) = listed(f"~~{HATS} Ask ann@rowing-club-of-the-river.org.~~").omissions
    assert omission.name == f"2. {HATS} Ask…"


def signed(legend, marked, unmarked):
    texts = {101: VOTING, 102: TURNS, 103: HATS, 104: TAXES}
    rules = ((marked if number % 2 else unmarked).format(number, text) for number, text in texts.items())
    return book_of("\n\n".join(["# Tea Nomic", legend, *rules]), spare="i m \ufe0f").rules.values()


@pytest.mark.parametrize(
    ("legend", "marked", "unmarked", "title", "otherwise"),
    [
        ("🔒 = immutable, everything else is mutable", "**Rule {}** 🔒 — {}", "**Rule {}** — {}", None, None),
        ("🔒 = immutable", "{}. 🔒 {}", "{}. {}", None, None),
        ("Key: 🔓 mutable · 🔒 immutable", "## 🔒 {}. Tea\n{}", "## 🔓 {}. Tea\n{}", "Tea", True),
        ("- ⛰️ immutable\n- 🌱 mutable", "## Rule {}: Tea ⛰️\n{}", "## Rule {}: 🌱 Tea\n{}", "Tea", True),
        ("[I] = immutable, [M] = mutable", "* **{}** [I] {}", "* **{}** [M] {}", None, True),
        ("(rules marked * are immutable, the rest are mutable)", "{}.* {}", "{}. {}", None, None),
        ("An asterisk marks an immutable rule.", "*{}. {}", "{}. {}", None, None),
        ("Starred rules are immutable.", "* **{}** \\* {}", "* **{}** {}", None, None),
        ("Immutable rules are marked † and mutable rules are not.", "{}†. {}", "{}. {}", None, None),
    ],
)
def test_a_sign_means_what_the_legend_says(legend, marked, unmarked, title, otherwise):
    rules = signed(legend, marked, unmarked)
    assert [(rule.title, rule.text) for rule in rules] == [
        (title, each) for each in (VOTING, TURNS, HATS, TAXES)
    ]
    assert [rule.mutable for rule in rules] == [False, otherwise] * 2


@pytest.mark.parametrize(
    "legend",
    [
        "Have fun 🔒",
        "Rules are immutable unless marked 🔒.",
        "🔒 Mutable rules change often.",
        "Rules 101-199 are immutable. New rules are marked 🔒.",
        "Les règles sans 🔒 sont immuables.",
        "Players trade 🔒 and the first three rules are immutable.",
    ],
)
def test_a_sign_that_is_not_plainly_defined_stays(legend):
    rules = signed(legend, "## Rule {}: Tea 🔒\n{}", "## Rule {}: Tea\n{}")
    assert [(rule.title, rule.mutable) for rule in rules] == [("Tea 🔒", None), ("Tea", None)] * 2


def test_a_marked_heading_opens_a_rule_among_paragraphs_whatever_it_says():
    source = f"# Club\n\nVotes: {VOTING}\n\nTurns: {TURNS}\n\nHats: {HATS}\n\n## 3-way taxes\n\n{TAXES}\n"
    rules = book_of(source, split="paragraphs").rules.values()
    assert [rule.text for rule in rules] == [VOTING, TURNS, HATS, TAXES]


@pytest.mark.parametrize("title", [":game_die: Play", "Play :tada:", "3-player games"])
def test_an_unnumbered_title_keeps_its_words_and_no_emojis_name(title):
    source = f"# Club\n\n## Article 1\n\n{VOTING}\n\n### {title}\n\n{HATS}\n\n### Taxes\n\n{TAXES}\n\n## Article 2\n\n{TURNS}"
    titles = [rule.title for rule in book_of(source, spare="game die tada").rules.values()]
    assert titles == [None, title if title[0].isdigit() else "Play", "Taxes", None]


def test_a_heading_that_ends_in_an_ideographic_stop_is_the_rules_text():
    book = book_of(
        "# 規約\n\n## 第1条 役員を置く。\n\n- 会長\n\n## 第2条 会費\n\n年千円とする。\n", spare="第"
    )
    assert [(rule.title, rule.text[:6]) for rule in book.rules.values()] == [
        (None, "役員を置く。"),
        ("会費", "年千円とする"),
    ]


def test_much_text_under_a_heading_before_the_numbered_rules_is_pointed_out():
    articles = "".join(f"## Article {at}\n\n{TAXES * 12}\n\n" for at in (1, 2, 3))
    book = book_of(f"# Club\n\n## Leagues\n\n### Promotion\n\n{VOTING * 6}\n\n{articles}")
    assert oddities(book) == ["Put in the introduction, for standing before the numbered rules: 'Promotion'"]


@pytest.mark.parametrize(("option", "labels"), [("", [None] * 3), ("   :start: 0\n", ["0", "0.1", "1"])])
def test_sections_are_cited_by_the_numbers_that_sectnum_gives(option, labels):
    sections = f"Play\n====\n\n{VOTING}\n\nHats\n----\n\n{HATS}\n\nDues\n====\n\n{TAXES}\n"
    book = book_of(
        f"######\nClub\n######\n\n.. sectnum::\n{option}\n{sections}", "a.rst", spare="sectnum start 0"
    )
    assert [rule.label for rule in book.rules.values()] == labels
    assert book.is_cited_by_position == (not option)


def test_a_minus_sign_after_a_legends_sign_stays():
    rules = signed("🔒 = immutable", "**Rule {}** 🔒 -5 points. {}", "**Rule {}** {}")
    assert [rule.text for rule in rules if rule.mutable is False] == [
        f"-5 points. {each}" for each in (VOTING, HATS)
    ]
    titled = signed("🔒 = immutable", "## Rule {}: 🔒 -1 for lateness\n{}", "## Rule {}: Tea\n{}")
    assert [rule.title for rule in titled] == ["-1 for lateness", "Tea"] * 2


def test_a_bold_line_with_an_equals_sign_may_head_rules():
    source = f"**Votes = Power**\n\n101. {VOTING}\n\n**Hats = Rank**\n\n201. {HATS}\n"
    rules = book_of(f"# Tea Nomic\n\n{source}").rules.values()
    assert [(rule.section, rule.text) for rule in rules] == [("Votes = Power", VOTING), ("Hats = Rank", HATS)]


def test_tags_may_be_listed_line_by_line():
    book = book_of(f"---\ntags:\n  - law\n  - immutable\n---\n{HATS}\n", "rules/hats.md", alone=False)
    assert book.rules["hats"].mutable is False
