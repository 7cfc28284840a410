"""Word files. What LibreOffice can judge is in test_against_writer.py."""

import pytest

from statutebook.documents.model import Aside, Hidden, Table, Unreadable
from statutebook.documents.word import word_document
from tests.documents.word_files import (
    NAMESPACES,
    cell,
    citation,
    deleted,
    docx,
    field,
    field_mark,
    instruction,
    item,
    level,
    listed,
    members,
    note,
    paragraph,
    relations,
    restart,
    row,
    run,
    scheme,
    style,
    table,
    tags,
    tracked,
    unread,
    written,
    zipped,
)

CLAUSES = scheme(
    1, level(0, "decimal", "%1."), level(1, "lowerLetter", "(%2)"), level(2, "lowerRoman", "(%3)")
)


def shown(*body, **parts):
    document = word_document(docx(*body, **parts))
    assert "SECRET" not in repr(document)
    return written(document)


def labels(places, numbering, **parts):
    lines = shown(*(paragraph("x", own=item(*place)) for place in places), numbering=numbering, **parts)
    return [line.strip().removesuffix(" x") for line in lines.split("\n")]


@pytest.mark.parametrize(
    ("case", "passage"),
    [
        (
            "word-hidden-text",
            "one plot.\n\n## 2. Water\n\nHoses may be used before nine in the morning.\n\n## 3.",
        ),
        ("word-simple-field", "The chair is chosen under section 1 each spring."),
        ("word-equation", "changed by 3/4 of the members"),
        ("word-footnotes", "Singers join after one audition.<sup>1</sup>"),
        ("word-list-style", "## Rule 103. Points"),
        ("word-tracked-move", "here.\n\n## Rule 103. Points\n\nThe mover gains five."),
        ("word-local-path", "Dues are set by rule 102\n"),
        ("table-rowspan", "| Adult | Winter | 30 |"),
    ],
)
def test_the_cases(shared, case, passage):
    latest = max(shared.glob(f"cases/documents/{case}/copies/*.docx"))
    assert passage in written(word_document(latest.read_bytes()))


def test_two_styles_that_hide_cancel_out_and_direct_formatting_decides():
    styles = style("P", vanish=True) + style("Q", based_on="P") + style("C", "character", vanish=True)
    runs = [run("SECRET"), run("both ", rStyle="C"), run("direct", vanish="false")]
    assert shown(paragraph(*runs, style="Q"), styles=styles) == "both direct"


def test_the_defaults_and_the_style_of_a_table_can_hide():
    defaults = (
        f"<w:docDefaults><w:rPrDefault><w:rPr>{tags(vanish=True)}</w:rPr></w:rPrDefault></w:docDefaults>"
    )
    assert (
        shown(paragraph("SECRET"), paragraph("a", style="S"), styles=defaults + style("S", vanish=0)) == "a"
    )
    usual = style("N", vanish=True).replace("w:type", 'w:default="1" w:type')
    assert shown(paragraph("SECRET", run("a", vanish=0)), styles=usual) == "a"
    hidden = table(row("SECRET", "SECRET"), own=tags(tblStyle="T"))
    assert shown(hidden, paragraph("a"), styles=style("T", "table", vanish=True)) == "a"


def test_what_is_passed_over_is_counted():
    cited = run('<w:footnoteReference w:id="1"/>', vanish=True)
    document = word_document(
        docx(
            paragraph("a", run("SEC", vanish=True), run("RET two", vanish=True), deleted("SECRET"), cited),
            footnotes=note(1, paragraph("SECRET b c")),
            comments=f"<w:comment>{paragraph('SECRET')}{paragraph('b')}</w:comment>",
        )
    )
    assert written(document) == "a"
    assert sorted(document.hidden) == [
        Hidden("comments", 2),
        Hidden("hidden passages", 2),
        Hidden("hidden passages", 3),
        Hidden("tracked deletions", 1),
    ]


def test_a_hidden_paragraph_is_counted_and_a_deleted_one_is_not():
    body = [
        paragraph("a", own=item(1)),
        paragraph(run("SECRET", vanish=True), own=item(1), mark=tags(vanish=True)),
        paragraph(deleted("SECRET"), own=item(1), mark=tracked("del")),
        paragraph("b", own=item(1)),
    ]
    assert shown(*body, numbering=CLAUSES + listed(1)) == "1. a\n3. b"


def test_paragraphs_join_where_a_mark_is_hidden_or_deleted():
    heading = tags(outlineLvl=0)
    assert shown(paragraph("a ", own=heading, mark=tags(vanish=True)), paragraph("b")) == "## a b"
    assert shown(paragraph("a ", own=heading, mark=tracked("del")), paragraph("b")) == "## a b"
    assert shown(paragraph("a", mark=tags(vanish=True)), paragraph("b", own=heading)) == "a\n\n## b"
    assert (
        shown(paragraph("a", own=heading, mark=tags(vanish=True, specVanish=True)), paragraph("b"))
        == "## a\n\nb"
    )
    last = paragraph("a", mark=tracked("del"))
    assert shown(last, table(row("b", "c")), last) == "a\n\n| b | c |\n| --- | --- |\n\na"


def test_a_dropped_capital_begins_its_word_and_is_not_lowered():
    assert (
        shown(paragraph(run("D", position=-9), own='<w:framePr w:dropCap="drop"/>'), paragraph("ues"))
        == "Dues"
    )


def test_former_formatting_does_not_apply():
    before = (
        f"<w:r><w:rPr><w:rPrChange><w:rPr>{tags(vanish=True)}</w:rPr></w:rPrChange></w:rPr><w:t>a</w:t></w:r>"
    )
    assert (
        shown(paragraph(before, own=f"<w:pPrChange><w:pPr>{tags(outlineLvl=0)}</w:pPr></w:pPrChange>")) == "a"
    )


def test_struck_raised_and_lowered_words():
    runs = [
        run("10", dstrike=True),
        "15 m",
        run("2", position=6),
        " H",
        run("2", vertAlign="subscript"),
        run("O", position=1),
    ]
    assert shown(paragraph(*runs)) == "~~10~~ 15 m<sup>2</sup> H<sub>2</sub>O"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            field(
                instruction("IF ") + field("REF a", run("SECRET")) + instruction(' = 1 "SECRET" "b"'),
                run("b"),
            ),
            "b",
        ),
        (
            field(r'HYPERLINK \o "SECRET" "https://example.org/a" \l "b"', run("c", u="single")),
            "[c](https://example.org/a#b)",
        ),
        (field(r'HYPERLINK \l "b"', field("PAGEREF b", run("2"))), "[2](#b)"),
        (field(r'HYPERLINK "C:\\Users\\ann\\a.docx"', run("c")), "c"),
        (
            field(
                instruction("HYPERLINK ")
                + tracked("del", instruction("SECRET "))
                + instruction("https://example.org/"),
                run("c"),
            ),
            "[c](https://example.org/)",
        ),
        (field('SET a "SECRET"') + field('XE "SECRET"'), ""),
        (field(r'SYMBOL 179 \f "Symbol"') + field("SYMBOL 0xA7"), "≥§"),
        (field("MACROBUTTON NoMacro Your name"), "Your name"),
        (
            field_mark(
                "begin", f"<w:ffData><w:checkBox>{tags(default=0, checked=True)}</w:checkBox></w:ffData>"
            )
            + field_mark("end"),
            "☒",
        ),
        (
            field_mark(
                "begin",
                f"<w:ffData><w:ddList>{tags(result=1, listEntry='SECRET')}{tags(listEntry='May')}</w:ddList></w:ffData>",
            )
            + field_mark("end"),
            "May",
        ),
        (run('<w:sym w:font="Symbol" w:char="F0A3"/><w:sym w:font="Wingdings" w:char="F0FC"/>'), "≤✓"),
        ('<w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>p\uf0b4</w:t></w:r>', "π×"),
        (
            run("a\xa0b\xadc")
            + run("<w:tab/><w:tab/><w:t>d</w:t><w:noBreakHyphen/><w:softHyphen/><w:t>e</w:t>"),
            "a bc d-e",
        ),
        (run(f"<w:ruby><w:rt>{run('かい')}</w:rt><w:rubyBase>{run('会')}</w:rubyBase></w:ruby>"), "会(かい)"),
        (
            f"<w:sdt><w:sdtPr>{tags(showingPlcHdr=True, alias='SECRET')}</w:sdtPr><w:sdtContent>{run('Name')}</w:sdtContent></w:sdt>",
            "Name",
        ),
    ],
)
def test_fields_symbols_and_controls(content, words):
    assert shown(paragraph(content)) == words


def test_a_table_of_contents_keeps_the_tab_before_each_page_number():
    tab = run("<w:tab/>")
    opening = field_mark("begin") + instruction("TOC") + field_mark("separate")
    body = [
        paragraph(opening, "1.", tab, "Dues", tab, "2"),
        paragraph("Fines", tab, "3", field_mark("end")),
        paragraph("Fee", tab, "30"),
    ]
    assert shown(*body) == "1. Dues\t2\n\nFines\t3\n\nFee 30"


def math(tag, *content, **settings):
    own = "".join(f'<m:{name} m:val="{value}"/>' for name, value in settings.items())
    parts = "".join(each if each.startswith("<") else f"<m:r><m:t>{each}</m:t></m:r>" for each in content)
    return f"<m:{tag}><m:{tag}Pr>{own}</m:{tag}Pr>{parts}</m:{tag}>"


def fraction(above, below):
    return math("f", math("num", above), math("den", below))


def power(base, exponent):
    return math("sSup", math("e", base), math("sup", exponent))


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ([fraction("a+b", "c")], "(a + b)/c"),
        ([fraction("1", "2n")], "1/(2n)"),
        (["1", fraction("1", "2")], "1 1/2"),
        ([fraction(fraction("1", "2"), "3")], "(1/2)/3"),
        (["y=-", power("x", "2")], "y = -x<sup>2</sup>"),
        ([power("2", power("n", "2"))], "2^(n<sup>2</sup>)"),
        ([math("rad", math("deg"), math("e", "n+1"))], "√(n + 1)"),
        ([math("d", math("e", fraction("n", "2")), begChr="⌈", endChr="⌉"), "+1"], "⌈n/2⌉ + 1"),
        (
            [math("nary", math("sub", "i=1"), math("sup", "n"), math("e", "i"), chr="∑")],
            "∑<sub>i=1</sub><sup>n</sup> i",
        ),
        ([math("func", math("fName", "log"), math("e", "n"))], "log n"),
        ([math("m", math("mr", math("e", "1"), math("e", "2")), math("mr", math("e", "3")))], "1, 2; 3"),
        (["a", tracked("del", fraction("SECRET", "2")), math("phant", math("e", "SECRET"), show=0)], "a"),
        (["a", f"<m:r><m:rPr/><w:rPr>{tags(vanish=True)}</w:rPr><m:t>SECRET</m:t></m:r>"], "a"),
        (["a", f"<m:r>{tracked('del', '<m:t>SECRET</m:t>')}</m:r>"], "a"),
    ],
)
def test_equations(parts, words):
    assert shown(paragraph(math("oMath", *parts))) == words


def test_a_typed_digit_does_not_join_a_fraction():
    assert shown(paragraph("1", math("oMath", fraction("1", "2")), " hours")) == "1 1/2 hours"


def test_a_note_with_a_mark_of_its_own():
    cited = run('<w:endnoteReference w:customMarkFollows="1" w:id="1"/><w:t>†</w:t>')
    notes = note(1, paragraph("†", " Or less."), kind="endnote") + note(
        2, paragraph("SECRET"), kind="endnote"
    )
    assert shown(paragraph("a", cited, " b"), endnotes=notes) == "a<sup>1</sup> b\n\n<sup>1</sup> Or less."


def test_restarts_and_overrides():
    other = f'<w:lvlOverride w:ilvl="0">{level(0, "upperRoman", "%1)")}</w:lvlOverride>'
    numbering = CLAUSES + listed(1) + listed(2, 1, restart(0, 1)) + listed(3, 1, other)
    places = [(1, 1), (1, 0), (1, 1), (3, 0), (2, 0), (2, 0), (1, 0), (0, 0)]
    assert labels(places, numbering) == ["(a)", "2.", "(a)", "III)", "1.", "2.", "3.", "", "x"]


def test_legal_numbering_and_a_level_that_never_restarts():
    levels = scheme(
        1, level(0, "upperRoman", "Article %1"), level(1, "decimalZero", "%1.%2", isLgl=True, lvlRestart=0)
    )
    assert labels([(1, 0), (1, 1), (1, 0), (1, 1)], levels + listed(1)) == [
        "Article I",
        "1.01",
        "Article II",
        "2.02",
    ]


def test_labels_that_are_words_or_have_a_custom_format():
    custom = level(2, "custom", "%3").replace('"custom"', '"custom" w:format="001, 002, 003, ..."')
    levels = scheme(1, level(0, "none", "WHEREAS%1,"), level(1, "bullet", "o"), custom)
    assert labels([(1, 0), (1, 1), (1, 2)], levels + listed(1)) == ["WHEREAS,", "-", "001"]


@pytest.mark.parametrize(("numerals", "language"), [("hebrew1", "en-GB"), ("ordinalText", "de-DE")])
def test_numerals_that_cannot_be_written_are_digits_and_are_reported(numerals, language):
    numbering = scheme(1, level(0, numerals, "%1.")) + listed(1)
    document = word_document(docx(paragraph("a", own=item(1), mark=tags(lang=language)), numbering=numbering))
    assert (written(document), [each[1:] for each in unread(document)]) == ("1. a", [("paragraph 1", False)])


def test_lists_nest_as_they_are_indented():
    numbering = CLAUSES + scheme(2, level(0, "bullet", "•", indent=1440)) + listed(1) + listed(2)
    body = [
        paragraph("a", own=item(1)),
        paragraph("b", own=item(2)),
        paragraph("c", own='<w:ind w:left="0.5in"/>'),
    ]
    assert (
        shown(*body, paragraph("d", own=item(1)), paragraph("e"), numbering=numbering)
        == "1. a\n   - b\n\n   c\n2. d\n\ne"
    )


def test_headings_are_known_by_their_outline_level_and_take_their_styles_numbers():
    styles = (
        style("A", name="Artikel", own=f"<w:numPr>{tags(numId=1)}</w:numPr>" + tags(outlineLvl=1), b=True)
        + style("B", based_on="A")
        + style("C", based_on="A", own=item(0) + tags(outlineLvl=9), b=0)
    )
    numbering = scheme(1, level(0, "none", ""), level(1, "decimal", "§ %2", pStyle="A")) + listed(1)
    body = [paragraph("a ", run("b", i=True), style="A"), paragraph(style="B"), paragraph("c", style="C")]
    assert shown(*body, styles=styles, numbering=numbering) == "### § 1 a *b*\n\n### § 2\n\nc"


def test_merged_skipped_hidden_and_deleted_cells():
    rows = [
        row(cell("a", vMerge="restart"), cell("b", hMerge="restart"), cell("SECRET", hMerge=True)),
        row("SECRET", own=tags(hidden=True)),
        row(cell("SECRET", vMerge=True), "c", "d"),
        row("SECRET", own=tracked("del")),
        row("e", own=tags(gridBefore=2)),
    ]
    assert shown(table(*rows)) == "| a | b |  |\n| --- | --- | --- |\n| a | c | d |\n|  |  | e |"


def test_a_first_row_is_a_header_if_it_is_marked_or_drawn_as_one():
    bold = cell(paragraph(run("a", b=True)))
    firsts = [row("a", "a"), row("a", "a", own=tags(tblHeader=True)), row(bold, bold)]
    document = word_document(docx(*(table(first, row("b", "c")) for first in firsts)))
    assert [block.has_header for block in document.blocks if isinstance(block, Table)] == [False, True, True]
    assert "*" not in written(document)


def test_a_table_that_only_sets_the_page_out_is_no_table():
    rule = paragraph("Dues", own=tags(outlineLvl=0)) + paragraph("Pay.")
    assert shown(table(row("Menu", cell(rule)))) == "Menu\n\n## Dues\n\nPay."
    assert (
        shown(table(row("Menu", cell(paragraph("1. Pay.") + paragraph("2. Play.")))))
        == "Menu\n\n1. Pay.\n\n2. Play."
    )


def test_a_text_box_is_read_once_and_a_hidden_one_is_not_read():
    def box(words, about="", look=""):
        content = f"<w:txbxContent>{paragraph(words)}</w:txbxContent>"
        older = f'<w:pict><v:shape style="{look}"><v:textbox>{content}</v:textbox></v:shape></w:pict>'
        newer = f"<w:drawing><x:anchor><x:docPr {about}/><x:wsp><x:txbx>{content}</x:txbx></x:wsp></x:anchor></w:drawing>"
        both = f"<mc:AlternateContent><mc:Choice>{newer}</mc:Choice><mc:Fallback>{older}</mc:Fallback></mc:AlternateContent>"
        return run(older if look else both)

    assert (
        shown(
            paragraph(
                "a", box("c"), box("SECRET", 'hidden="1"'), box("SECRET", look="visibility:hidden"), "b"
            )
        )
        == "ab\n\nc"
    )


def test_what_cannot_be_read_is_named_with_its_place():
    def picture(description):
        return run(
            f'<w:drawing><x:inline><x:docPr descr="{description}"/><x:pic><x:blip/></x:pic></x:inline></w:drawing>'
        )

    body = [
        paragraph("See", picture("the map"), picture(r"C:\Users\ann\map.png"), citation(1)),
        paragraph(
            run(
                '<w:object><v:shape><v:imagedata/></v:shape><x:OLEObject ProgID="Excel.Sheet.12"/></w:object>'
            )
        ),
        '<w:altChunk r:id="a"/>',
        paragraph(field("LISTNUM"), citation(9), run('<w:sym w:font="Webdings" w:char="F021"/>')),
        paragraph(tracked("del", picture("SECRET"))),
    ]
    document = word_document(docx(*body, footnotes=note(1, paragraph("b"))))
    assert written(document).startswith("See the map <sup>1</sup>")
    assert unread(document) == [
        *[("a picture", "paragraph 1", False)] * 2,
        ("an embedded object", "paragraph 2", True),
        ("an inserted document", "paragraph 3", True),
        ("a field of the kind LISTNUM", "paragraph 4", True),
        ("a note whose text is missing", "paragraph 4", True),
        ("a symbol", "paragraph 4", False),
    ]


def test_only_the_headers_and_footers_that_are_shown_are_asides():
    references = '<w:headerReference w:type="first" r:id="header1"/><w:headerReference w:type="even" r:id="header2"/><w:footerReference r:id="footer"/>'
    parts = {"header1": paragraph("Draft"), "header2": paragraph("SECRET"), "footer": paragraph("Tea Club")}
    for own, asides in (("", []), (tags(titlePg=True), [Aside("header", "Draft")])):
        document = word_document(docx(paragraph("a"), f"<w:sectPr>{references}{own}</w:sectPr>", **parts))
        assert (written(document), list(document.asides)) == ("a", [*asides, Aside("footer", "Tea Club")])


def test_the_strict_edition_with_its_parts_in_other_places():
    strict = NAMESPACES.replace(
        "schemas.openxmlformats.org/wordprocessingml/2006", "purl.oclc.org/ooxml/wordprocessingml"
    )
    body = paragraph('<w:hyperlink r:id="a">' + run("a", rStyle="B") + "</w:hyperlink>")
    parts = {
        "_rels/.rels": relations([("a", "officeDocument", "/Text/main.xml")]),
        "text/main.xml": f"<w:document {strict}><w:body>{body}</w:body></w:document>".encode("utf-16"),
        "text/_rels/main.xml.rels": relations(
            [("a", "hyperlink", "https://example.org/"), ("b", "styles", "../s.xml")]
        ),
        "s.xml": f"<w:styles {strict}>{style('B', 'character', b='on')}</w:styles>",
    }
    assert written(word_document(zipped(parts))) == "[**a**](https://example.org/)"


COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1")
REFUSED = {
    "is not a Word document": lambda: docx(paragraph("a"))[:-30],
    "is not a Word document that": lambda: zipped({"xl/workbook.xml": "<a/>"}),
    "old .doc format": lambda: COMPOUND,
    "is encrypted": lambda: COMPOUND + "EncryptedPackage".encode("utf-16-le"),
    r"damaged at line 2, column \d+ of its part word/document.xml": lambda: docx("\n<w:p>"),
    "word/styles.xml is missing": lambda: zipped(
        {k: v for k, v in members(styles="").items() if "styles" not in k}
    ),
    "the field at paragraph 1 never ends": lambda: docx(paragraph(field_mark("begin")), paragraph("a")),
    "nested too deeply": lambda: docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000),
    "more than 256 columns at paragraph 2": lambda: docx(table(row("a", cell("b", gridSpan=999_999_999)))),
    "repeats too much": lambda: docx(paragraph(citation(1) * 999), footnotes=note(1, paragraph("a " * 999))),
    "too large": lambda: docx(" " * 101 * 2**20),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_that_cannot_be_read_is_refused(message):
    with pytest.raises(Unreadable, match=message):
        word_document(REFUSED[message]())


def test_the_damaged_case(shared):
    (path,) = shared.glob("cases/documents/word-damaged/copies/*")
    with pytest.raises(Unreadable, match=r"word/comments\.xml cannot be unpacked"):
        word_document(path.read_bytes())
