import random

import pytest

from statutebook.documents.model import Aside, Heading, Unread, Unreadable
from tests.documents.pandoc.reading import headings, needs_pandoc, read, text, unreads, written

SHOWN = [
    (
        ".adoc",
        "Rules\n=====\n\n[[f]]\n1. Fees\n-------\nSee <<f>>.\n\n----\n// x\n----",
        "# Rules\n\n## 1. Fees\n\nSee 1. Fees.\n\n```\n// x\n```",
    ),
    (".adoc", "== A\n\nx\n[[b]]\n== B\n\ny\n[[c]]\nSee <<b>>.", "## A\n\nx\n\n## B\n\ny\n\nSee B."),
    (".adoc", "[start=3]\n. a\n.. b\n... c\n. d", "3. a\n   a. b\n      i. c\n4. d"),
    (".adoc", "[loweralpha,start=27]\n. x\n. y", "aa. x\nab. y"),
    (".typ", '#set enum(numbering: "a.")\n27. x\n28. y', "aa. x\nab. y"),
    (".adoc", "101. a\na. b\n* c\n105. d\n1. e", "101. a\n     a. b\n        - c\n105. d\n106. e"),
    (".adoc", ":chair: pass:q[_Chair_]\n\nThe {chair} pays in\n1990. So", "The *Chair* pays in\n1990. So"),
    (".adoc", "= A\n\n= Part\n\n=== Deep ===\nx", "# A\n\n# Part\n\n### Deep\n\nx"),
    (
        ".org",
        "#+title: T\n* A\n:PROPERTIES:\n:CUSTOM_ID: a\n:END:\n[[#a]] top_score\n***** B",
        "# T\n\n## A\n\nA top_score\n\n###### B",
    ),
    (".org", "101. a\n     1) b\n     1) c\n105. d", "101. a\n     1) b\n     2) c\n105. d"),
    (".org", "* A\nx[fn:1]\n* Footnotes :noexport:\n[fn:1] y", "# A\n\nx<sup>1</sup>\n\n<sup>1</sup> y"),
    (
        ".typ",
        '#set enum(numbering: "1.a)")\n+ a\n  + b\n\nx\n5. c\n9. d\n+ e',
        "1) a\n   a) b\n\nx\n\n5) c\n9) d\n10) e",
    ),
    (
        ".typ",
        '#set heading(numbering: "I.")\n#show heading: it => strong(it.body)\n@b, @b[Rule] x\n= A\ny \\\n= B <b>',
        "Section II, Rule II x\n\n# A\n\ny\n\n# B",
    ),
    (
        ".typ",
        '#let c = counter("r")\n#let r = [#c.step() Rule #context c.display("I")]\n#r, #r',
        "Rule I, Rule II",
    ),
    (
        ".typ",
        '#let t(body) = {\n  set page(footer: context here().page())\n  set enum(numbering: "(a)")\n  body\n}\n#show: t\n+ a',
        "(a) a",
    ),
    (".typ", "#show outline.entry.where(\n  level: 1,\n): it => it.fill\nWe row.", "We row."),
    (".typ", 'We include "guests". $2/3$', "We include “guests”. 2/3"),
    (
        ".dbk",
        "<article><title>T</title><section><title>A</title><para>See <xref linkend='i'/>.</para><orderedlist><title>L</title><listitem><para>a</para><orderedlist><listitem id='i'><para>b</para></listitem></orderedlist></listitem></orderedlist></section></article>",
        "# T\n\n## A\n\nSee a.\n\nL\n\n1. a\n   a. b",
    ),
]
SHOWN_BY_DOCUTILS = [
    (
        "Rule 1\n===\n\nx [#]_\n\nRule 2\n====\n\ny\n\n.. [#] z",
        "# Rule 1\n\nx <sup>1</sup>\n\n# Rule 2\n\ny\n\n<sup>1</sup> z",
    ),
    (
        "Aaaa\n====\n\nBbbb\n----\n\nCccc\n====\n\nDddd\n~~~~\n\nx",
        "# Aaaa\n\n## Bbbb\n\n# Cccc\n\n## Dddd\n\nx",
    ),
    (
        ".. contents::\n.. _fees:\n\nThe fees\n========\n\n:ref:`fees` :math:`\\frac{2}{3}`",
        "# The fees\n\nThe fees 2/3",
    ),
    ("x\n\n  (c) a\n\n      i. b", "x\n\n(c) a\n    i. b"),
    ("+---+---+\n| a | b |\n+   +---+\n|   | c |\n+---+---+", "| a | b |\n| --- | --- |\n| a | c |"),
    (".. only:: html\n\n   x\n\n.. include:: <isonum.txt>\n\n|copy|", "x\n\n©"),
]


@needs_pandoc
@pytest.mark.parametrize(("suffix", "source", "expected"), SHOWN)
def test_what_each_program_shows(suffix, source, expected):
    document = read(source, suffix)
    assert written(document) == expected
    assert not unreads(document)


@pytest.mark.parametrize(("source", "expected"), SHOWN_BY_DOCUTILS)
def test_restructured_text_needs_no_pandoc_and_survives_slips(source, expected, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert text(source, ".rst") == expected


def test_an_unknown_directive_is_named_and_its_words_are_not_published():
    document = read("x\n\n.. aside::\n\n   SECRET", ".rst")
    assert unreads(document) == [Unread("the directive aside", "line 3", True)]
    assert "SECRET" not in repr(document)


def test_a_role_of_one_document_has_no_effect_on_the_next():
    assert text(".. role:: x(raw)\n   :format: latex\n\na :x:`b`", ".rst") == "a"
    assert text("a :x:`b`", ".rst") == "a b"


@needs_pandoc
def test_the_header_of_asciidoc_is_no_part_of_the_text():
    document = read("= Rules\nThe Club\n1.3, 2013-08-07\n:sectnums:\n\n== A\nx", ".adoc")
    assert headings(document) == [(1, "Rules"), (2, "A")]
    assert document.fields == {"title": "Rules", "date": "2013-08-07"}
    assert document.asides[0] == Aside("the author and the revision", "The Club")
    assert document.shows_positions


@needs_pandoc
def test_the_day_of_typesetting_is_not_made_up():
    document = read("On #datetime.today().display()", ".typ")
    assert written(document) == "On"
    assert [each.what for each in unreads(document)] == ["the date of typesetting"]


@needs_pandoc
@pytest.mark.parametrize(
    ("suffix", "source", "message"),
    [
        (".adoc", "== A\n\n----\nx\n\n== B", "a block at line 3 that is never closed"),
        (".typ", "a\n\n#SECRET[b]", "cannot be read by Pandoc at line 3$"),
        (".typ", '\n#import "@preview/law:1.0.0": rule\n#rule[a]', "not in the source, at line 2"),
        (".dbk", "<article>\n<para></article>", "is not valid XML at line 2"),
        (".dbk", "<a>" * 5000 + "</a>" * 5000, "nested too deeply"),
    ],
    ids=["listing", "function", "package", "tag", "depth"],
)
def test_what_cannot_be_trusted_is_refused(suffix, source, message):
    with pytest.raises(Unreadable, match=message):
        read(source, suffix)


@needs_pandoc
def test_a_damaged_document_is_read_or_refused():
    chance, outcomes = random.Random(1), set()
    for suffix, source, _ in [*SHOWN, *((".rst", *each) for each in SHOWN_BY_DOCUTILS)]:
        start = chance.randrange(len(source))
        try:
            outcomes.add(type(read(source[:start] + source[start + chance.randint(1, 9) :], suffix)).__name__)
        except Unreadable:
            outcomes.add("Unreadable")
    assert outcomes == {"Document", "Unreadable"}


def test_a_typst_heading_may_decline_the_number_of_its_template():
    template = '#let whole(body) = {\n  set heading(numbering: "1")\n  body\n}\n#show: whole\n'
    document = read(template + "#heading([Group], numbering: none)\n= Name\n", ".typ")
    assert [block.label for block in document.blocks] == ["", "1"]


def test_numbers_that_a_typst_function_makes_are_named_as_unread():
    document = read('#set heading(numbering: (..n) => "§")\n= Name\n', ".typ")
    assert [(each.what, each.holds_words) for each in unreads(document)] == [
        ("the numbers of the headings, which a function makes", False)
    ]


@needs_pandoc
@pytest.mark.parametrize(
    ("source", "labels"),
    [
        (":sectnums:\n\n== A\n\n=== B\n\n== C", ["1", "1.1", "2"]),
        (":sectnums:\n\n[preface]\n== A\n\n=== B\n\n== C", [None, None, "1"]),
        (":sectnums:\n\n== A\n\n[appendix]\n== B\n\n=== C", ["1", "A", "A.1"]),
        (":sectnums:\n\n== A\n\n:sectnums!:\n\n== B\n\n:sectnums:\n\n== C", ["1", None, "2"]),
        (
            ":sectnums:\n:sectnumlevels: 1\n\n== A\n\n=== B\n\n[discrete]\n== C\n\n== D",
            ["1", None, None, "2"],
        ),
    ],
)
def test_a_section_has_the_number_that_asciidoctor_gives_it(source, labels):
    assert [
        block.label or None for block in read(source, ".adoc").blocks if isinstance(block, Heading)
    ] == labels
