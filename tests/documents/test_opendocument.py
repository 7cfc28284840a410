"""OpenDocument texts. What LibreOffice can judge is in test_against_writer.py."""

import pytest

from statutebook.documents.model import Aside, Hidden, Unreadable
from statutebook.documents.opendocument import open_document
from tests.documents.open_files import entry, fodt, list_style, open_level, open_style, p, text
from tests.documents.word_files import unread, written, zipped

MATH = '<math xmlns="http://www.w3.org/1998/Math/MathML"><semantics>{}<annotation>SECRET</annotation></semantics></math>'


def shown(*body, **parts):
    document = open_document(fodt(*body, **parts))
    assert "SECRET" not in repr(document)
    return written(document)


def frame(content):
    return f"<draw:frame>{content}</draw:frame>"


def test_comments_and_deletions_are_counted_wherever_they_are_kept():
    about = "<office:change-info><dc:creator>SECRET</dc:creator></office:change-info>"
    changes = text(
        "tracked-changes",
        text("changed-region", text("deletion", about, p("SECRET a")), id="aside"),
        text("changed-region", text("deletion", about), id="here"),
        text("changed-region", text("insertion", about), id="new"),
    )
    comment = f"<office:annotation><dc:creator>Ann</dc:creator>{p('SECRET a b')}</office:annotation>"
    body = [
        p(
            "a",
            text("change", change_id="aside"),
            text("change-start", change_id="new"),
            "b",
            text("change-end", change_id="new"),
        ),
        p(text("change-start", change_id="here"), "SECRET"),
        p(text("change-end", change_id="here"), "c", comment),
    ]
    document = open_document(fodt(changes, *body))
    assert written(document) == "ab\n\nc"
    assert document.hidden == (
        Hidden("tracked deletions", 2),
        Hidden("tracked deletions", 1),
        Hidden("comments", 3),
    )


def test_a_field_hides_only_its_own_paragraph():
    hidden = p("SECRET", text("span", text("hidden-paragraph", condition="ooow:1")))
    note = text("note", text("note-citation", "7"), text("note-body", hidden, p("b")))
    assert shown(p("a", note)) == "a<sup>1</sup>\n\n<sup>1</sup> b"


def test_styles_links_and_spaces():
    styles = (
        open_style("Title", "paragraph", 'fo:font-weight="bold"')
        + open_style("S", "text", 'style:text-line-through-style="solid"')
        + open_style("Up", "text", 'style:text-position="33% 58%"')
        + open_style("Level", "text", 'style:text-position="0% 100%"')
    )
    link = '<text:a xlink:href="https://example.org/">map</text:a>'
    words = [
        "\n  ",
        text("span", "10", style_name="S"),
        text("s", c=999_999_999),
        "m",
        text("span", "2", text("span", ".", style_name="Level"), style_name="Up"),
    ]
    body = [p("Rules", style_name="P1"), p(*words, text("line-break"), link)]
    automatic = open_style("P1", "paragraph", parent_style_name="Title")
    assert (
        shown(*body, styles=styles, automatic=automatic)
        == "# Rules\n\n~~10~~ m<sup>2</sup>.  \n[map](https://example.org/)"
    )


def test_a_relative_link_leads_to_the_authors_disk_and_loses_its_target():
    assert shown(p('<text:a xlink:href="../../SECRET/plan.odt">plan</text:a>')) == "plan"


def test_numbered_paragraphs_and_a_list_with_no_style():
    numbered = text("numbered-paragraph", text("number", "9."), p("a"), list_id="l", style_name="L")
    bullets = text("list", entry("b", text("list", entry("c"))))
    styles = list_style("L", open_level(1, "1", suffix="."))
    assert shown(numbered, numbered, p("-"), bullets, styles=styles) == "1. a\n2. a\n\n-\n\n- b\n  - c"


def test_a_restart_with_no_number_begins_at_the_first():
    styles = list_style("Outline", open_level(1, "1", "§ ", tag="outline-level-style"), tag="outline-style")
    first = text("h", "a", outline_level=1, restart_numbering="true", start_value=-1)
    assert shown(first, text("h", "b", outline_level=1), styles=styles) == "## § 1 a\n\n## § 2 b"


def test_a_table_of_contents_gives_its_saved_lines():
    source = text("table-of-content-source", text("index-title-template", "SECRET"))
    assert (
        shown(text("table-of-content", source, text("index-body", p("Dues", text("tab"), "2")))) == "Dues\t2"
    )


def test_merged_and_repeated_cells():
    covered = f"<table:covered-table-cell>{p('SECRET')}</table:covered-table-cell>"
    rows = (
        f'<table:table-row><table:table-cell table:number-rows-spanned="2" table:number-columns-spanned="2">{p("a")}</table:table-cell>{covered}<table:table-cell>{p("b")}</table:table-cell></table:table-row>'
        f"<table:table-row>{covered * 2}<table:table-cell>{p('c')}</table:table-cell></table:table-row>"
        f'<table:table-row><table:table-cell table:number-columns-repeated="3">{p("d")}</table:table-cell></table:table-row>'
    )
    assert (
        shown(f"<table:table>{rows}</table:table>")
        == "| a |  | b |\n| --- | --- | --- |\n| a |  | c |\n| d | d | d |"
    )


def test_frames():
    image = "<draw:image><office:binary-data>SECRET</office:binary-data></draw:image>"
    document = open_document(
        fodt(
            p(
                "a",
                frame(f"<draw:text-box>{p('box')}</draw:text-box>"),
                frame(f"{image}<svg:desc>map</svg:desc>"),
            ),
            p(frame(f"<draw:object-ole/>{image}")),
        )
    )
    assert written(document).strip() == "a map\n\nbox\n\n[…]"
    assert unread(document) == [
        ("a picture", "paragraph 1", False),
        ("an embedded object", "paragraph 2", True),
    ]


def test_an_equation_in_a_flat_file_and_in_a_package():
    equation = MATH.format(
        "<mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><msup><mi>c</mi><mn>2</mn></msup></mfrac>"
    )
    package = zipped(
        {
            "content.xml": fodt(p(frame('<draw:object xlink:href="./Object 1"/>'))),
            "Object 1/content.xml": equation,
        }
    )
    assert (
        shown(p(frame(f"<draw:object>{equation}</draw:object>")))
        == written(open_document(package))
        == "(a + b)/c<sup>2</sup>"
    )


def test_only_the_headers_and_footers_that_are_shown_are_asides():
    pages = (
        f'<style:master-page style:name="Standard"><style:footer>{p("Tea")}</style:footer><style:header style:display="false">{p("SECRET")}</style:header></style:master-page>'
        f'<style:master-page style:name="Unused"><style:header>{p("SECRET")}</style:header></style:master-page>'
    )
    assert open_document(fodt(p("a"), pages=pages)).asides == (Aside("footer", "Tea"),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK", "is not an OpenDocument text"),
        (fodt().replace(b"office:text", b"office:spreadsheet"), "is not an OpenDocument text"),
        (fodt(p("a"))[:-9], "is damaged at line 1"),
        (b'<!DOCTYPE a [<!ENTITY b SYSTEM "rules.txt">]><a>&b;</a>', "is damaged at line 1"),
        (zipped({"META-INF/manifest.xml": "<a><b><encryption-data/></b></a>"}), "is encrypted"),
        (
            fodt('<table:table><table:table-row table:number-rows-repeated="999999999"/></table:table>'),
            "repeats too much",
        ),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_refused(content, message):
    with pytest.raises(Unreadable, match=message):
        open_document(content)
