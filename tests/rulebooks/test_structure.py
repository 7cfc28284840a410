"""A document's structure shows its rules, whatever its language."""

import pytest

from statutebook.rulebooks.doubts import doubt_about
from statutebook.rulebooks.proofreading import oddities
from tests.rulebooks.reading import book_of, invented, shape, tree

TEXT = "The members shall meet in the boathouse once in every month of the year."
OTHER = "Dues are paid to the treasurer before the first race of the season."


COUNTING = "čl article art section chapter part artikel artículo"


def articles(form, numbers=(1, 2, 3)):
    return "".join(form.format(number, TEXT) + "\n\n" for number in numbers)


SPELT = ["Primero", "Segundo", "Tercero", "Cuarto", "Quinto", "Sexto", "Séptimo", "Octavo", "Décimo Noveno"]
SHAPES = {
    "a number and its title in two headings": (
        "#### FIRST PART\n\n#### GENERAL\n\n" + articles("#### Čl. {}\n\n#### Name\n\n{}"),
        "1: Name|2: Name|3: Name",
    ),
    "1.0 over 1.1": (
        articles("## {0}.0 AIMS\n\n## {0}.1 Boats\n\n{1}", (1, 2)),
        "1.0: AIMS|1.0 > 1.1: Boats|2.0: AIMS|2.0 > 2.1: Boats",
    ),
    "one heading a level too low": (
        f"## § 1 Name\n\n{TEXT}\n\n### § 2 Seat\n\n{TEXT}\n\n## § 3 Dues\n\n{OTHER}",
        "1: Name|2: Seat|3: Dues",
    ),
    "one heading a level too high": (
        f"## 1 Name\n\n{TEXT}\n\n# 2 Seat\n\n{TEXT}\n\n## 3 Dues\n\n{OTHER}\n\n## 4 End\n\n{OTHER}",
        "1: Name|2: Seat|3: Dues|4: End",
    ),
    "plain titles over articles": (articles("Boats\nArt. {}. {}"), "1: Boats|2: Boats|3: Boats"),
    "an article before the first chapter": (
        articles("ARTICLE {}.\n\n{}", (1,))
        + "".join(f"Chapter {n} - BOATS\n\nARTICLE {n + 1}.\n\n{TEXT}\n\n" for n in (1, 2, 3)),
        "1|Chapter 1: BOATS|Chapter 1 > 2|Chapter 2: BOATS|Chapter 2 > 3|Chapter 3: BOATS|Chapter 3 > 4",
    ),
    "contents with no heading and no page numbers": (
        "Part 1: The boats\nPart 2: The oars\nPart 3: The dues\n\n"
        + "".join(
            f"Part {n} - THE {name}\n\n{TEXT}\n\n" for n, name in enumerate(["BOATS", "OARS", "DUES"], 1)
        ),
        "Part 1: THE BOATS|Part 2: THE OARS|Part 3: THE DUES",
    ),
    "ornament before a heading": (
        articles("// Article {} : les rames\n\n{}"),
        "1: les rames|2: les rames|3: les rames",
    ),
    "clauses in figures under Roman articles": (
        "".join(
            f"<b>Article {n} – Boats</b>\n\n<b>{at}.01 Oars</b>\n\n{TEXT}\n\n"
            for at, n in enumerate(["I", "II"], 1)
        ),
        "I: Boats|I > 1.01: Oars|II: Boats|II > 2.01: Oars",
    ),
    "sections that begin again": (
        "".join(f"## Article {n}: Boats\n\n" + articles("**Section {}.** {}", (1, 2)) for n in ("I", "II")),
        "I: Boats|I > I.1|I > I.2|II: Boats|II > II.1|II > II.2",
    ),
    "a word after its number": (
        "".join(
            f"## {n}. Abschnitt - Boats\n\n" + articles("### § {}\n\n{}", (2 * n - 1, 2 * n)) for n in (1, 2)
        ),
        "Abschnitt 1: Boats|Abschnitt 1 > 1|Abschnitt 1 > 2|Abschnitt 2: Boats|Abschnitt 2 > 3|Abschnitt 2 > 4",
    ),
    "a sign after its number": (articles("## {}.§. Boats\n\n{}"), "1: Boats|2: Boats|3: Boats"),
    "a number with no space after it": (
        f"Part 1 - Boats\n\n1. Name\n\n{TEXT}\n\n2.Seat\n\n{TEXT}\n\nPart 2 - Oars\n\n3. Dues\n\n{OTHER}",
        "Part 1: Boats|Part 1 > 1: Name|Part 1 > 2: Seat|Part 2: Oars|Part 2 > 3: Dues",
    ),
    "a first clause that lost its heading": (
        f"## 1 Name\n\n-----1.1 {TEXT}\n\n### 1.2 Seat\n\n{TEXT}\n\n## 2 Dues\n\n{OTHER}",
        "1: Name|1 > 1.1|1 > 1.2: Seat|2: Dues",
    ),
    "a list does not fill a hole in the count": (
        f"## 1 Name\n\n1. {TEXT}\n2. {OTHER}\n\n## 3 Dues\n\n{OTHER}\n\n## 4 End\n\n{TEXT}",
        "1: Name|3: Dues|4: End",
    ),
    "bold sections between marked headings": (
        articles("## Art. {}\n\n{}", (1,))
        + "".join(
            f"**Secció {n}. Boats**\n\n" + articles("## Art. {}\n\n{}", (2 * n, 2 * n + 1)) for n in (1, 2)
        ),
        "1|Secció 1: Boats|Secció 1 > 2|Secció 1 > 3|Secció 2: Boats|Secció 2 > 4|Secció 2 > 5",
    ),
    "an appendix that counts from one again": (
        "".join(f"# Chapter {n}\n\n" + articles("## Art. {}\n\n{}", (2 * n - 1, 2 * n)) for n in (1, 2, 3))
        + articles("# Appendix A\n\n## Art. {}\n\n{}", (1,)),
        "Chapter 1|Chapter 1 > 1|Chapter 1 > 2|Chapter 2|Chapter 2 > 3|Chapter 2 > 4|Chapter 3|Chapter 3 > 5"
        "|Chapter 3 > 6|Appendix A|Appendix A > Appendix A.1",
    ),
    "bold numbers in one part of a chapter": (
        f"# Chapter 1\n\n## Prizes\n\n**1.** {TEXT}\n\n**2.** {OTHER}\n\n# Chapter 2\n\n{TEXT}",
        "Chapter 1|Chapter 1 > prizes: Prizes|Chapter 2",
    ),
    "a first clause right under its title": (
        f"1. Name\n1.1. {TEXT}\n\n2. Dues\n2.1. {OTHER}\n2.2. {TEXT}",
        "1: Name|1 > 1.1|2: Dues|2 > 2.1|2 > 2.2",
    ),
    "Roman titles in plain text": (
        f"I. Preamble\n\n{TEXT}\n\nII. Boats\n\n" + articles("§ {} Oars\n\n{}", (1, 2)),
        "I: Preamble|II: Boats|II > 1: Oars|II > 2: Oars",
    ),
    "a letter after the number": (articles("## Section {}.\n\n{}", (1, 2, "3A", "3B")), "1|2|3A|3B"),
    "a title in a lower heading": (
        "".join(f"## Rozdział {n}\n\n### Boats\n\n" + articles("#### §{}\n\n{}", (n,)) for n in (1, 2, 3)),
        "Rozdział 1: Boats|Rozdział 1 > 1|Rozdział 2: Boats|Rozdział 2 > 2|Rozdział 3: Boats|Rozdział 3 > 3",
    ),
    "lower headings that are no titles": (
        articles("## Article {0}\n\n### Boats {0}\n\n{1}\n\n### Oars {0}\n\n{1}")
        .replace("s 1", "s")
        .replace("s 2", "s too")
        .replace("s 3", "s again"),
        "1|1 > boats: Boats|1 > oars: Oars|2|2 > boats-too: Boats too|2 > oars-too: Oars too"
        "|3|3 > boats-again: Boats again|3 > oars-again: Oars again",
    ),
    "a title above each number": (
        articles("#### Boats\n\n#### Artikel {}\n\n{}"),
        "1: Boats|2: Boats|3: Boats",
    ),
    "a title on the first line of each item": (
        articles("{}. Boats and oars\n{}"),
        "1: Boats and oars|2: Boats and oars|3: Boats and oars",
    ),
    "a second rulebook under a bare line": (
        articles("ARTICLE {} - BOATS\n\n{}", ("I", "II", "III"))
        + "STANDING ORDERS\n\n"
        + articles("ARTICLE {} - OARS\n\n{}", ("I", "II")),
        "I: BOATS|II: BOATS|III: BOATS|standing-orders: STANDING ORDERS"
        "|standing-orders > standing-orders.I: OARS|standing-orders > standing-orders.II: OARS",
    ),
    "nested lists beside clauses": (
        "## 1. Name\n\n" + "".join(f"**1.{n} Boats**\n\n1.1. {TEXT}\n\n1.2. {OTHER}\n\n" for n in (1, 2, 3)),
        "1: Name|1 > 1.1: Boats|1 > 1.2: Boats|1 > 1.3: Boats",
    ),
    "a title in capitals over a nested list": (
        articles("{}. OUR BOATS\n    1. {}"),
        "1: OUR BOATS|2: OUR BOATS|3: OUR BOATS",
    ),
    "a last heading a level too low": (
        f"## 1. Name\n\n{TEXT}\n\n## 2. Seat\n\n### 2.1 Town\n\n{TEXT}\n\n### 3. Dues\n\n{OTHER}",
        "1: Name|2: Seat|2 > 2.1: Town|3: Dues",
    ),
    "a signature": (articles("Art. {}. {}") + "**Ann Lee**\nPresident", "1|2|3"),
    "headings alone": (
        f"## Boats\n\n{TEXT}\n\n### Oars\n\n{TEXT}\n\n## Dues\n\n{OTHER}",
        "boats: Boats|boats > oars: Oars|dues: Dues",
    ),
}


def read(source, path="bylaws.txt"):
    return book_of(
        source,
        path,
        spare=f"b {COUNTING} {invented(COUNTING)}",
    )


@pytest.mark.parametrize("name", SHAPES)
def test_the_tree(name):
    source, expected = SHAPES[name]
    assert tree(read(source)) == expected.split("|")


@pytest.mark.parametrize("name", SHAPES)
def test_an_invented_language_gives_the_same_tree_or_a_doubt(name):
    source, _ = SHAPES[name]
    foreign = read(invented(source), "olynjf.txt")
    assert shape(foreign) == shape(read(source)) or doubt_about(foreign)


def test_a_number_may_stand_between_a_prefix_and_its_word():
    source = "# 회칙\n\n" + "".join(
        f"{mark} 제{n}장 총칙\n\n" + articles("### 제{}조 (회원)\n\n{}", (2 * n - 1, 2 * n))
        for n, mark in enumerate(["##", "#", "#"], 1)
    )
    book = book_of(source, "a.md", spare=" ".join(f"제{n}조" for n in range(1, 7)))
    assert " ".join(book.rules) == "제1장 1 2 제2장 3 4 제3장 5 6"


@pytest.mark.parametrize("title", ["（目的）\n", "### （目的）\n\n"])
def test_a_title_in_brackets_above_an_article_is_its_own(title):
    source = "第1章 総則\n\n" + articles(title + "第{}条　この法人は、STEAM教育を行う。", (1, 2, 3))
    book = book_of(source, "a.txt", spare="第 条 章")
    assert tree(book)[1:] == [f"第1章 > {n}: 目的" for n in (1, 2, 3)]


def test_a_count_that_is_not_read_is_pointed_out():
    lines = [f"> Stk {n}: {TEXT}\n\n" for n in range(1, 9)]
    book = read(f"# Club\n\n## Boats\n\n{''.join(lines[:4])}## Oars\n\n{''.join(lines[4:])}")
    assert any(each.startswith("8 lines such as 'Stk 1") for each in oddities(book))


def test_a_sign_may_follow_the_marks_of_a_heading_at_once():
    assert tree(book_of(articles("###§{} Oars\n{}"), "a.md")) == ["1: Oars", "2: Oars", "3: Oars"]


def test_numbers_may_be_spelt_out_after_a_word_that_is_known():
    assert list(read(articles("**Artículo {}:** {}", SPELT)).rules) == SPELT
    assert list(read("## Boats\n\n## Oars\n\n" + articles("**The {} shall:** {}", SPELT)).rules) == [
        "boats",
        "oars",
    ]


def test_numbered_rules_beside_the_bylaws_are_rules_too():
    bylaws, orders = (
        articles("## Article {}\n\n{}", ["I", "II", "III", "IV", "V"]),
        articles("## Rule {}\n\n{}", (1, 2)),
    )
    book = book_of(f"# Bylaws\n\n{bylaws}# Convention\n\n{orders}", "club.md", spare="bylaws")
    assert len(book.rules) == 7 and not book.introductions


def test_a_heading_with_an_anchor_keeps_its_number_as_a_label():
    book = book_of(
        f"## I. Name {{#name}}\n\n{TEXT}\n\n## II. Seat\n\n{TEXT}\n\n## III. Dues\n\n{OTHER}", spare="i"
    )
    assert [(rule.number, rule.label) for rule in book.rules.values()] == [
        ("name", "I"),
        ("II", None),
        ("III", None),
    ]


def test_bold_lines_before_groups_of_headings_are_sections():
    names = ["Boats", "Oars", "Dues"]
    groups = (
        f"**{name}**\n\n" + articles("## Art. {}\n\n{}", (2 * n + 1, 2 * n + 2))
        for n, name in enumerate(names)
    )
    rules = list(read("".join(groups)).rules.values())[1::2]
    assert [(rule.section, rule.text) for rule in rules] == [(name, TEXT) for name in names]


@pytest.mark.parametrize("heading", ["Art. {}", "10{}", "Boat {} rows"])
@pytest.mark.parametrize("closed", [(1, 2, 3, 4, 5, 6), (1, 3, 4)])
def test_bold_lines_that_close_rules_are_their_text(heading, closed):
    texts = [
        TEXT + f"\n\n**Proposed by {name}**" * (n in closed)
        for n, name in enumerate(["Ann", "Bo", "Cy", "Di", "Ed", "Fay"], 1)
    ]
    source = "# Club\n\n**Version 3**\n\n" + "".join(
        f"## {heading.format(n)}\n\n{text}\n\n" for n, text in enumerate(texts, 1)
    )
    assert [rule.text for rule in book_of(source, "rules.md", spare="art boat").rules.values()] == texts


@pytest.mark.parametrize("heading", ["{}. Boats and oars", "Rule {}", "Ley {}"])
@pytest.mark.parametrize(
    "line",
    [
        "- Rule 3 (Voting)",
        "Rule 3 (Voting) does not apply.",
        "- 3 Gold for second place",
        "3 March 2020, by Ann",
        "**3 Coins** go to the cox.",
    ],
)
def test_a_repealed_number_that_opens_a_line_is_no_rule(heading, line):
    source = "".join(
        f"## {heading.format(n)}\n\n{TEXT}\n\n" + f"{line}\n\n" * (n == 2) for n in (1, 2, 4, 5, 6)
    )
    assert list(book_of(source, "rules.md", spare="ley").rules) == ["1", "2", "4", "5", "6"]


def test_a_bold_first_line_under_a_marked_heading_is_text():
    book = book_of(articles("## Ley {}\n\n**Propuesta por Ana**\n\n{}"), "rules.md", spare="ley")
    assert tree(book) == ["1", "2", "3"]


def test_an_appendix_leaves_a_list_of_rules_as_it_is():
    book = read(f"# Bylaws\n\n1. {TEXT}\n2. {OTHER}\n\n## Appendix A\n\n{TEXT}")
    assert tree(book) == ["1", "2", "Appendix A"]


def test_a_list_that_counts_on_through_the_parts_is_their_rules():
    source = "".join(
        f"Part {n} - Boats\n\n" + articles("{}. Oars and sails\n\n{}", (2 * n - 1, 2 * n)) for n in (1, 2)
    )
    assert " ".join(read(source).rules) == "Part 1 1 2 Part 2 3 4"


def test_page_numbers_are_no_rules():
    source = "".join(f"Part {n} - Boats\n\n" + articles("{1}\n\n{0}", (2 * n - 1, 2 * n)) for n in (1, 2))
    assert list(read(source).rules) == ["Part 1", "Part 2"]


def test_one_mark_makes_a_heading_only_on_a_line_of_its_own():
    book = book_of(
        f"#Art. 1: Name\n\n{TEXT}\n\n#General is our channel\nfor talk.\n\n#Art. 2: Dues\n\n{OTHER}",
        spare="art",
    )
    assert tree(book) == ["1: Name", "2: Dues"]


@pytest.mark.parametrize(
    "odd",
    [
        "##\u00a0Art. 2: Name",
        "##\u3000**Art. 2: Name**",
        "## Art.2: Name",
        "## Art. 2: Name {: #name .wide}",
        "## [Art. 2: Name](#name) [](notes.md){: .icon}",
    ],
)
def test_a_heading_as_people_type_it(odd):
    source = "".join(f"{heading}\n\n{TEXT}\n\n" for heading in ("## Art. 1: Seat", odd, "## Art. 3: Dues"))
    assert tree(book_of(source)) == ["1: Seat", "2: Name", "3: Dues"]


def test_words_that_bear_an_id_are_only_words():
    book = book_of(articles("## Rule {0}: [Dues]{{#r{0}}}\n\n[All]{{#a{0}}} must pay."))
    assert {(rule.title, rule.text) for rule in book.rules.values()} == {("Dues", "All must pay.")}


def test_words_that_bear_an_id_publish_no_link_to_a_disk():
    source = articles('## Rule {0}\n\n[See <a href="file:///home/ann/x">the plan</a>]{{#a{0}}}')
    assert book_of(source).rules["1"].text == "See <a>the plan</a>"


def test_braces_in_a_sentence_are_text():
    text = "A turn is {: a move} or `{: .a}`."
    assert (
        book_of(articles("## Rule {}\n\n" + text.replace("{", "{{").replace("}", "}}"))).rules["1"].text
        == text
    )


def test_two_marks_underline_a_title_in_plain_text():
    book = book_of("Rowing Club\n==\n\n" + articles("ARTICLE {} NAME\n--\n\n{}"), "bylaws.txt")
    assert (book.title, tree(book)) == ("Rowing Club", ["1: NAME", "2: NAME", "3: NAME"])


def test_a_word_that_only_begins_as_a_name_for_rules_heads_no_other_law():
    source = "".join(
        f"## {topic}\n\n" + articles("### Artikel {}\n\n{}", (number,))
        for number, topic in enumerate(["Naam", "Doel", "Statutenwijziging"], 1)
    )
    assert oddities(book_of(source)) == []


def test_lines_of_a_title_are_no_rules_although_a_divider_follows():
    source = "# Constitution\n\n## Rowing Club\n\n## Spring Edition\n\n---\n\n" + articles(
        "## {}. The Boats\n\n{}"
    )
    assert list(book_of(source).rules) == ["1", "2", "3"]


def test_a_second_rulebook_is_law_although_its_sections_count_as_the_first_ones_do():
    sections = articles("### Section {}\n\n{}", (1, 2))
    first = "".join(f"## Article {n} Boats\n\n{sections}" for n in (1, 2, 3))
    second = "".join(f"## Rule {n}: Races\n\n{sections}" for n in (1, 2))
    book = book_of(f"# Bylaws\n\n{first}# Special Rules of the Regatta\n\n{second}")
    assert [rule.title for rule in book.rules.values()].count("Races") == 2 and not book.introductions


def test_the_only_top_heading_is_the_title_at_any_level():
    book = book_of(f"## Rowing Club\n\nOf Ely.\n\n### Name\n\n{TEXT}\n\n### Dues\n\n{OTHER}")
    assert (book.title, tree(book)) == ("Rowing Club", ["name: Name", "dues: Dues"])


def test_a_title_may_begin_with_a_smaller_line():
    book = book_of("## Bylaws of the\n# Rowing Club\n\n" + articles("## § {}: Boats and oars\n\n{}"))
    assert book.title == "Bylaws of the Rowing Club"
    assert [rule.section for rule in book.rules.values()] == [None] * 3


def test_a_hyphen_after_a_bold_number_is_no_bullet():
    book = book_of(articles("**Art. {}** - {}"))
    assert [rule.text for rule in book.rules.values()] == [TEXT] * 3


def test_a_subtitle_over_all_the_rules_is_no_section():
    book = book_of("# Bylaws\n\n## of the Rowing Club\n\n" + articles("### Article {}: Boats and oars\n\n{}"))
    assert [rule.section for rule in book.rules.values()] == [None] * 3
    assert book.introductions == {None: "## of the Rowing Club"}


@pytest.mark.parametrize("numerals", [("І", "ІІ", "IІI"), ("Ⅰ", "Ⅱ", "Ⅲ")])
def test_roman_numerals_may_be_typed_in_other_letters(numerals):
    book = book_of(articles("## {}. Boats and oars\n\n{}", numerals), spare="і іі iіi ⅰ ⅱ ⅲ")
    assert list(book.rules) == ["I", "II", "III"]


def test_a_heading_may_count_with_a_word_in_small_letters():
    book = book_of(articles("## článek {} Boats and oars\n\n{}", ("I", "II", "III")), spare="článek")
    assert tree(book) == [f"{number}: Boats and oars" for number in ("I", "II", "III")]


def test_a_title_needs_no_blank_line_below_it_where_every_article_has_one():
    book = book_of(articles("§{}\nBoats and oars\n{}"), "bylaws.txt")
    assert [(rule.title, rule.text) for rule in book.rules.values()] == [("Boats and oars", TEXT)] * 3


def test_a_first_heading_that_says_the_name_of_its_file_is_the_title():
    source = "# Stanovy spolku\n\nTak se usnesl spolek.\n\n" + articles("# {}. Boats and oars\n\n{}")
    assert book_of(source, "stanovy.md").title == "Stanovy spolku"
    unsure = book_of(source, "spolek.md")
    assert (unsure.title, list(unsure.rules)) == (None, ["1", "2", "3"])
    assert unsure.introductions[None].startswith("## Stanovy spolku")


def test_a_title_may_be_followed_at_once_by_a_list():
    source = "".join(f"§{number} - Boats and oars\n1. {TEXT}\n2. {OTHER}\n" for number in (1, 2, 3))
    assert tree(book_of(source, "bylaws.txt")) == [f"{number}: Boats and oars" for number in (1, 2, 3)]


def test_a_short_article_with_no_full_stop_is_text_and_no_title():
    book = book_of("§1. The club is called Oars\n\n" + articles("§{}. {}", (2, 3, 4, 5)))
    assert (book.rules["1"].title, book.rules["1"].text) == (None, "The club is called Oars")


def test_articles_whose_word_encloses_their_number_may_be_bulleted():
    source = "".join(f"* 제 {number}조(명칭)\n  * 동아리의 명칭은 보트라 칭한다.\n" for number in (1, 2, 3))
    assert list(book_of(source, spare="제 조 1조 2조 3조").rules) == ["1", "2", "3"]


def test_a_hole_in_a_count_of_chinese_numerals_is_named():
    book = book_of(articles("## 第{}条 名称\n\n{}", "一二四"), spare="第 条")
    assert oddities(book) == ["The count goes from 二 to 四"]


def test_a_comma_may_set_off_a_chinese_number():
    book = book_of("第一条 名称是船会。\n\n第二条，会址在北京。\n\n第三条 会费十元。", spare="第 条")
    assert list(book.rules) == ["一", "二", "三"]


def test_rules_that_a_table_only_sets_out_are_read_as_its_lines():
    def article(n):
        clauses = "".join(f"<tr><td>{n}.{m}<td>{TEXT}" for m in (1, 2))
        return f"<tr><td colspan=2><b>§ {n} Oars and sails</b>{clauses}<tr><td>&nbsp;<td>"

    contents = "".join(f"<tr><td>§{n}<td><a href='#s{n}'>Oars</a>" for n in (1, 2, 3))
    book = book_of(f"<table>{contents}</table><table>{''.join(map(article, (1, 2, 3)))}</table>", "a.html")
    assert tree(book)[:3] == ["1: Oars and sails", "1 > 1.1", "1 > 1.2"] and len(book.rules) == 9
    assert book.rules["3.2"].text == TEXT


def test_a_table_of_facts_stays_a_table_however_long():
    rows = "".join(f"<tr><td>Boat {n}<td>{TEXT}" for n in range(9))
    book = book_of(f"<h2>§ 1 Boats</h2><table>{rows}</table><h2>§ 2 Dues</h2><p>{OTHER}", "a.html")
    assert list(book.rules) == ["1", "2"] and book.rules["1"].text.count("| Boat") == 9


@pytest.mark.parametrize("verb", ["is", "é", "является"])
def test_bold_words_that_a_sentence_goes_on_from_are_no_title(verb):
    book = book_of(articles(f"Art. {{}}. **The Club** {verb} {{}}"), "a.md")
    assert [rule.title for rule in book.rules.values()] == [None] * 3


def test_a_clause_that_lacks_the_word_stands_beside_those_that_have_it():
    source = articles("Section 4.0{}: {}") + articles("4.0{}: {}", (4, 5))
    assert [rule.parent for rule in read(f"## Article 4\n\n{source}").rules.values()] == [None] + ["4"] * 5


def test_the_inner_lists_of_one_list_keep_their_own_numbers():
    def part(numeral):
        inner = "".join(
            f"    {letter}. Post {letter}\n\n        1. Duties\n\n        {TEXT}\n\n" for letter in "ABC"
        )
        return f"{numeral}. Crew\n\n{inner}"

    book = book_of("".join(map(part, ("I", "II", "III"))), "a.txt")
    assert [number for number in book.rules if number.startswith("II.")][-2:] == ["II.C", "II.C.1"]


def test_headings_below_the_depth_of_the_contents_are_rules():
    contents = "".join(f"[Article {n}](#{'i' * n})\n\n" for n in (1, 2, 3))
    body = "".join(
        f"## Article {n} {{#{'i' * n}}}\n\n{OTHER}\n\n### {name}\n\n{TEXT}\n\n"
        for n, name in enumerate(("Oars", "Sails", "Ropes"), 1)
    )
    book = book_of(f"# Club\n\n## Contents\n\n{contents}{body}", "a.md", spare="article 1 2 3")
    assert [rule.title for rule in book.rules.values() if rule.parent] == ["Oars", "Sails", "Ropes"]


def test_comments_in_front_matter_are_no_headings():
    book = book_of(
        "---\n# Add your own fields.\n\nlayout: page\ntitle: Club\n---\n\n" + articles("## Article {}\n{}"),
        "a.md",
    )
    assert (book.title, book.introductions) == ("Club", {})


def test_a_heading_with_a_text_over_all_the_others_is_pointed_out():
    topics = "".join(f"### {name}\n\n{TEXT}\n\n" for name in ("Oars", "Sails", "Ropes", "Flags"))
    book = book_of(f"# Club\n\n## On the water\n\n{OTHER}\n\n{topics}", "a.md")
    assert oddities(book) == ["'On the water' stands over all the other rules, and may be only a subtitle"]


def test_titles_that_count_are_pointed_out_wherever_their_numbers_stand():
    book = book_of(articles("## （名称）第{}条\n\n{}", (1, 2, 3, 4)), "a.md")
    assert oddities(book) == ["4 lines such as '（名称）第1条' count, but give no rule its number"]


def test_one_long_list_beside_a_stray_heading_is_a_doubt():
    items = "".join(f"{n}. {TEXT}\n" for n in range(1, 9))
    assert "one rule of 8 paragraphs" in doubt_about(
        read(f"## Our club\n\n{items}\n## Contact\n\nWrite.\n", "a.md")
    )


def test_a_line_that_ends_several_rules_is_pointed_out_once():
    source = articles("## Article {}\n\n{}\n\nBack to the top") + articles("## Article {}\n\n{}", range(4, 9))
    assert oddities(read(source, "a.md")) == [
        "3 rules end with 'Back to the top', which may be no part of them"
    ]


@pytest.mark.parametrize("form", ["=={}==", "== {} ==", "== {}=="])
def test_equals_signs_around_a_heading_are_no_part_of_its_title(form):
    source = articles(form.format("Article {}. Dues") + "\n{}", (1, 2))
    assert tree(book_of(source, "bylaws")) == ["1: Dues", "2: Dues"]


def test_a_stamp_in_brackets_is_no_title():
    book = book_of("[DRAFT]\n\n" + articles("Section {}: Dues\n\n{}"), "bylaws.md")
    assert (book.title, book.introductions) == (None, {None: "[DRAFT]"})


def test_a_heading_with_no_number_gets_none_among_those_that_have_theirs():
    source = articles('## {0}. Dues <a name="dues-{0}"></a>\n\n{1}') + f"### Arrears\n\n{OTHER}"
    book = book_of(source, "bylaws.md")
    assert [rule.cited_as for rule in book.rules.values()] == ["1", "2", "3", None]
    assert not book.is_cited_by_position


def test_sections_stand_rightly_under_an_article_whose_number_is_repeated():
    source = "".join(f"## Article 1\n\n### 1.{n} Dues\n\n{TEXT}\n\n" for n in (1, 2))
    assert oddities(book_of(source, "bylaws.md")) == ["More than one rule is numbered 1"]
