"""A document is read level by level, and the habits of a level settle what one line leaves open."""

import unicodedata

import pytest

from statutebook.rulebooks.cut import Choices
from statutebook.rulebooks.levels.styles import style_like
from statutebook.rulebooks.splitting.guessing import split_by_guess
from tests.importers.clones import HATS, TAXES, TURNS, VOTING, WINNING
from tests.rulebooks.reading import book_of, invented, outline_of, shape, tree

TEXTS = [HATS, TAXES, TURNS, VOTING]
TITLES = ["Hats", "Taxes", "Turns", "Ballots"]
COUNTING = "article section chapter stk"


def read(source, path="bylaws.md", spare="", **choices):
    return book_of(source, path, spare=f"{COUNTING} {invented(COUNTING)} {spare}", **choices)


def articles(form, titles=TITLES):
    parts = enumerate(zip(titles, TEXTS, strict=True), 1)
    return "".join(form.format(n=n, title=title, text=text) + "\n\n" for n, (title, text) in parts)


@pytest.mark.parametrize(
    "example",
    [
        *("Article I", "Article 1", "Section 1.1", "§ 1", "I. kafli", "第1章", "1.1", "1.1.1", "A.", "a)"),
        *("## 1.", "**1.**", "1. 1.", "##", "**Bold**", "CAPITALS", "Plain"),
    ],
)
def test_a_level_is_written_as_an_example_that_reads_back(example):
    assert str(style_like(example)) == example


@pytest.mark.parametrize(
    ("one", "other"), [("ARTICLE IV", "Article I"), ("3.2", "1.1"), ("(b)", "a)"), ("### 7.", "### 1.")]
)
def test_any_part_of_a_level_is_an_example_of_it(one, other):
    assert style_like(one) == style_like(other) is not None


@pytest.mark.parametrize(
    "form",
    [
        "Article {n}. {title}\n\n{text}",
        "Article {n}\n{title}\n\n{text}",
        "## Article {n}\n\n**{title}**\n\n{text}",
        "**{title}**\n\nArticle {n}. {text}",
        "Article {n}. {title}. {text}",
        "Article {n}. {title}: {text}",
        "Article {n}. *{title}* {text}",
        "Article {n} ({title})\n\n{text}",
    ],
)
def test_a_title_is_found_where_its_level_keeps_it(form):
    source = f"# Club\n\nWe row on Sundays.\n\n{articles(form)}"
    book = read(source)
    assert [(rule.title, rule.text) for rule in book.rules.values()] == list(zip(TITLES, TEXTS, strict=True))
    assert shape(read(invented(source))) == shape(book)


def test_one_short_first_sentence_is_no_title_among_parts_that_have_none():
    book = read(articles("Article {n}. {title}{text}", ["", "Pay Up. ", "", ""]))
    assert tree(book) == ["1", "2", "3", "4"]
    assert book.rules["2"].text == f"Pay Up. {TAXES}"


def test_the_words_that_open_a_list_are_no_title():
    source = articles("Article {n}. The duties of the {title} officer are these:\n\n- {text}\n- To row.")
    assert tree(read(source)) == ["1", "2", "3", "4"]


def test_a_word_after_a_counting_word_is_no_spelt_number():
    book = read(articles("## {title}\n\n{text}", ["Name", "Chapter Meetings", "Chapter Officers", "Dues"]))
    assert list(book.rules) == ["name", "chapter-meetings", "chapter-officers", "dues"]


def test_chapters_that_are_each_in_a_code_fence_are_read():
    source = "".join(
        f"## Chapter {n}\n\n```\nArticle {2 * n - 1}\n{HATS}\n\nArticle {2 * n}\n{TAXES}\n```\n\n"
        for n in (1, 2, 3)
    )
    book = read(source)
    assert shape(book) == [None, 0, 0, None, 3, 3, None, 6, 6]
    assert book.rules["4"].text == TAXES


def test_a_struck_number_before_a_new_one_repeals_nothing():
    source = articles("## Article {n}: {title}\n\n{text}").replace("Article 3", "~~Article 4~~ Article 3")
    assert tree(read(source, spare="4")) == ["1: Hats", "2: Taxes", "3: Turns", "4: Ballots"]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("bylaws.md", "Artículo {n}. Título\n\n{text} Año {n}."),
        ("bylaws.txt", "Artículo {n}. Título\n\n{text} Año {n}."),
        ("bylaws.html", "<meta charset=utf-8><p>Artículo {n}. Título<p>{text} Año {n}."),
    ],
)
def test_accents_may_be_saved_apart_from_their_letters(path, form):
    whole, apart = (
        split_by_guess(outline_of(unicodedata.normalize(kind, articles(form)).encode(), path), Choices(), {})
        for kind in ("NFC", "NFD")
    )
    assert tree(whole) == [f"{n}: Título" for n in range(1, 5)] and apart.rules == whole.rules


def test_the_line_under_an_ordinals_letter_is_no_text():
    book = read(
        articles("Article {n}o\u0331 {text}"), spare="1o 2o 3o 4o 1o\u0331 2o\u0331 3o\u0331 4o\u0331"
    )
    assert {number: rule.text for number, rule in book.rules.items()} == dict(zip("1234", TEXTS, strict=True))


def test_articles_that_would_all_be_empty_hold_the_headings_after_them():
    book = read(articles("## Article {n}: {title}\n\n## On {title}\n\n{text}\n\n## More {title}\n\n{text}"))
    assert shape(book) == [None, 0, 0, None, 3, 3, None, 6, 6, None, 9, 9]


def test_headings_in_capitals_need_no_blank_line_above_them():
    source = "".join(
        f"DEL {name}\nOM {name}\nArtikel {2 * n - 1}\n{HATS}\nArtikel {2 * n}\n{TAXES}\n"
        for n, name in enumerate(["ETT", "TVÅ", "TRE"], 1)
    )
    book = read(source, "bylaws.txt", spare="artikel")
    assert [rule.text for rule in book.rules.values()] == [HATS, TAXES] * 3
    assert book.rules["3"].section == "DEL TVÅ: OM TVÅ"


class TestChosenLevels:
    SOURCE = "".join(
        f"## Article {n}\n\nSection 1. {HATS}\n\n(a) {TAXES}\n\n(b) {TURNS}\n\nSection 2. {VOTING}\n\n"
        for n in ("I", "II")
    )

    @pytest.mark.parametrize(
        ("levels", "first_article"),
        [
            (("Article I",), ["I"]),
            (("##",), ["I"]),
            (("Article I", "Section 1"), ["I", "I.1", "I.2"]),
            (("Section 1", "Article I"), ["I", "I.1", "I.2"]),
            (("Article I", "Section 1", "(a)"), ["I", "I.1", "I.1.a", "I.1.b", "I.2"]),
        ],
    )
    def test_those_open_rules_and_no_others(self, levels, first_article):
        numbers = list(read(self.SOURCE, levels=levels).rules)
        assert numbers == [*first_article, *(f"I{number}" for number in first_article)]

    def test_those_that_were_found_give_the_same_rules_when_they_are_chosen(self):
        guess = read(self.SOURCE)
        assert guess.cut.levels == ("Article I", "Section 1")
        assert read(self.SOURCE, levels=guess.cut.levels).rules == guess.rules


class TestWhatIsNoTableOfContents:
    def test_a_short_text_that_several_rules_share(self):
        book = read("".join(f"## Article {n}\n\nReserved\n\n" for n in range(1, 7)))
        assert len(book.rules) == 6 and not book.omissions

    def test_the_first_of_two_rulebooks_with_the_same_numbers(self):
        first = "".join(f"## Article {n}\n\nWe have {n} boats\n\n" for n in range(1, 5))
        book = read(f"# Constitution\n\n{first}# Bylaws\n\n" + articles("## Article {n}\n\n{text}"))
        assert not book.omissions
        assert sum("boats" in f"{rule.title} {rule.text}" for rule in book.rules.values()) == 5

    def test_a_list_of_officers_whose_duties_follow(self):
        duties = "".join(f"### {title}\n\n{WINNING}\n\n" for title in TITLES)
        officers = "".join(f"- {title}\n" for title in TITLES)
        book = read(f"## Officers\n\n{officers}\n{duties}" + articles("## On {title}\n\n{text}\n\n{text}"))
        assert book.rules["officers"].text == officers.strip()


def test_titles_of_one_word_do_not_say_that_longer_ones_are_capitalised():
    titles = ["Hats", "Taxes", "Turns taken", "Ballots"]
    assert [
        rule.title for rule in read(articles("Article {n}. {title}. {text}", titles)).rules.values()
    ] == titles
