"""Ways in which bylaws are really typeset."""

import pytest

from statutebook.documents.formats import read_document
from tests.documents.pandoc.reading import headings, needs_pandoc, read, text, unreads, written
from tests.rulebooks.reading import book_of, tree

pytestmark = needs_pandoc


def latex(body, preamble=""):
    return f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.mark.parametrize(
    ("preamble", "body", "expected"),
    [
        (r"\usepackage[ngerman]{babel}", r"""Pr"ufer "`gr"o"ser"' Sch\"utze""", "Prüfer „größer“ Schütze"),
        ("", r"the \nth{43} and \nth{12}, 5\texteuro, \textnumero~3", "the 43rd and 12th, 5€, № 3"),
        ("", r"\og club\fg{} \uv{klub}", "« club » „klub“"),
        (r"\newacronym{gm}{GM}{general meeting}", r"\gls{gm}, \gls{gm}", "general meeting (GM), GM"),
        ("", r"\begin{tblr}{colspec={ll}}a&b\\c&d\end{tblr}", "| a | b |\n| --- | --- |\n| c | d |"),
        ("", "x}\ny", "x\ny"),
    ],
)
def test_what_latex_shows(preamble, body, expected):
    assert text(latex(body, preamble), ".tex").replace("\xa0", " ") == expected


def test_an_unknown_sign_is_words_that_cannot_be_read():
    assert [each.holds_words for each in unreads(read(latex(r"\section{A}5 \textdoubloon"), ".tex"))] == [
        True
    ]


def test_latex_may_be_run_from_the_folder_above():
    assert text(latex(r"\input{law/dues}"), ".tex", {"law/dues.tex": "Pay."}) == "Pay."


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            r"\title{Club}\maketitle\section*{Preamble}We row.\begin{contract}\Clause{title=Name}Oars.\Clause{title=Dues}Pay.\end{contract}",
            ["preamble: Preamble", "name: Name", "dues: Dues"],
        ),
        (
            r"\section{Name}\subsection{}Oars.\section{Dues}\subsection{}Pay.",
            ["name: Name", "name > 1.1", "dues: Dues", "dues > 2.1"],
        ),
        (
            r"\begin{enumerate}[I.]"
            + "".join(
                rf"\item {name}\begin{{enumerate}}\item Row.\end{{enumerate}}"
                for name in ("NAME", "DUES", "END")
            )
            + r"\end{enumerate}",
            ["I: NAME", "II: DUES", "III: END"],
        ),
    ],
)
def test_typeset_numbers_give_the_tree(body, expected):
    assert tree(book_of(latex(body), "")) == expected


def test_a_typst_document_may_open_with_a_heading():
    assert headings(read("= Name\nOars.\n= Dues\nPay.", ".typ")) == [(1, "Name"), (1, "Dues")]


def test_a_typst_style_under_a_false_condition_hides_nothing():
    source = '#show link: set text(fill: red) if false\nSee #link("https://example.org")[the list].'
    assert text(source, ".typ") == "See [the list](https://example.org)."


def test_words_that_a_typst_counter_makes_are_missed():
    source = "#let count = counter(<article>)\n#count.display(n => [Article #n])"
    assert [each.holds_words for each in unreads(read(source, ".typ"))] == [True]


def test_a_list_under_an_asciidoc_term_ends_at_the_next():
    document = read("== One\n\n(1):: a\n* b\n(2):: c\n\n== Two\n\nd", ".adoc")
    assert [title for _, title in headings(document)] == ["One", "Two"] and "\n(2)" in written(document)


def test_the_pages_of_a_sphinx_project_are_one_document():
    index = "Rules\n=====\n\n.. toctree::\n   :hidden:\n\n   Fire <fire>\n   guests\n"
    files = {
        "law/fire.rst": "Fire\n----\n\nNone. [#]_\n\n.. [#] Ever.\n",
        "law/guests.rst": "Guests\n======\n\nTwo.\n\n.. toctree::\n\n   dogs\n",
        "law/dogs.rst": "Dogs\n====\n\nNone.\n",
    }
    document = read(index, ".rst", files)
    assert headings(document) == [(1, "Rules"), (2, "Fire"), (2, "Guests"), (3, "Dogs")]
    assert "Ever." in written(document)


@pytest.mark.parametrize("opening", [b"---\n", b"\xef\xbb\xbf---\r\n", b"--- \n"])
@pytest.mark.parametrize("closing", [b"---\n", b"--- \r\n"])
def test_a_page_does_not_show_its_front_matter(opening, closing):
    page = opening + b"layout: SECRET\n" + closing + b"<p>Row.</p>"
    assert written(read_document(page, ".html", "rules.html", lambda _: None)) == "Row."


def test_sections_may_count_straight_through_the_chapters():
    preamble = r"\let\counterwithout\relax\def\thesection{§ \arabic{section}}\usepackage{chngcntr}"
    source = latex(
        r"\chapter{A}\section{B}x\chapter{C}\section{D}y", preamble + r"\counterwithout*{section}{chapter}"
    )
    assert [
        rule.label for rule in book_of(source.replace("article", "report"), ".tex").rules.values()
    ] == list("1122")


def test_a_margin_that_a_class_sets_is_no_lost_word():
    assert not unreads(read(latex(r"\makeatletter\@totalleftmargin\leftmargin\makeatother Tea."), ".tex"))
