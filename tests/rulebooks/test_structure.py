"""A document's structure shows its rules, whatever its language."""

import pytest

from statutebook.rulebooks.doubts import doubt_about
from tests.rulebooks.reading import book_of, invented, shape, tree

TEXT = "The members shall meet in the boathouse once in every month of the year."
OTHER = "Dues are paid to the treasurer before the first race of the season."


def articles(form, numbers=(1, 2, 3)):
    return "".join(form.format(number, TEXT) + "\n\n" for number in numbers)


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
    "plain titles over articles": (articles("Boats and oars\nArt. {}. {}", (1, 2, 3, 4)), "1|2|3|4"),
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
    "headings alone": (
        f"## Boats\n\n{TEXT}\n\n### Oars\n\n{TEXT}\n\n## Dues\n\n{OTHER}",
        "boats: Boats|boats > oars: Oars|dues: Dues",
    ),
}


def read(source, path="bylaws.txt"):
    return book_of(
        source,
        path,
        spare=f"čl article art section chapter part b {invented('čl article art section chapter part')}",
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


def test_an_appendix_leaves_a_list_of_rules_as_it_is():
    book = read(f"# Bylaws\n\n1. {TEXT}\n2. {OTHER}\n\n## Appendix A\n\n{TEXT}")
    assert tree(book) == ["1", "2", "Appendix A"]


def test_a_list_that_counts_on_through_the_parts_is_their_rules():
    source = "".join(f"Part {n} - Boats\n\n" + articles("{}. Oars\n\n{}", (2 * n - 1, 2 * n)) for n in (1, 2))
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
