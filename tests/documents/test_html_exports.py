"""HTML as word processors, converters and wikis write it."""

import pytest

from statutebook.documents.html import html_document
from statutebook.documents.lines import lines_of, spans_in
from statutebook.documents.model import Hidden
from tests.documents.html_reading import read

CASES = {
    "html-1252": "Dues are £5 – paid at the café.",
    "html-gdocs-strike": "Dues are ~~10~~ 15 pounds a year. Members may ~~not~~ bring guests.\n\n"
    "## Article 2 Tents\n\nA tent covers 6 m<sup>2</sup> at most.",
    "html-gdocs-lists": "1. A leader must carry:\n   a. a map;\n   b. a whistle.\n2. A leader counts heads",
    "html-hidden-text": "## Rule 101\n\nDues are ten.\n\n## Rule 102\n\nMeet monthly.",
    "html-unclosed-li": "1. Be kind.\n2. Vote weekly.\n3. Pay dues.",
}
NOTES = {
    "Google Docs": (
        "<sup><a href=#ftnt1 id=ftnt_ref1>[1]</a></sup>",
        "<hr><div><p><a href=#ftnt_ref1 id=ftnt1>[1]</a><span>&nbsp;In cash.</span></p></div>",
    ),
    "Word": (
        "<a href=#_ftn1 name=_ftnref1><span class=MsoFootnoteReference><![if !supportFootnotes]>[1]<![endif]></span></a>",
        "<div><br clear=all><hr><div id=ftn1><p><a href=#_ftnref1 name=_ftn1><span>[1]</span></a> In cash.</div></div>",
    ),
    "LibreOffice": (
        "<a name=sdendnote1anc href=#sdendnote1sym><sup>i</sup></a>",
        "<div id=sdendnote1><p><a name=sdendnote1sym href=#sdendnote1anc>i</a>In cash.</p></div>",
    ),
    "Pandoc": (
        "<a href=#fn1 id=fnref1 role=doc-noteref><sup>1</sup></a>",
        "<section><hr><ol><li id=fn1><p>In cash.<a href=#fnref1>↩︎</a></p></li></ol></section>",
    ),
    "Sphinx": (
        "<a href=#f1 id=id1 role=doc-noteref><span>[</span>1<span>]</span></a>",
        "<aside><aside id=f1><span><span>[</span><a href=#id1>1</a><span>]</span></span><p>In cash.</aside></aside>",
    ),
    "older Sphinx": (
        "<a class=brackets href=#f1 id=id1>1</a><style>.brackets:before{content:'['}</style>",
        "<dl><dt id=f1><span><a href=#id1>1</a></span></dt>\n<dd><p>In cash.</p></dd></dl>",
    ),
    "older Docutils": (
        "<a href=#f1 id=id1>[1]</a>",
        "<table id=f1><tr><td><a href=#id1>[1]</a><td>In cash.</table>",
    ),
    "MediaWiki": (
        "<sup id=cite_ref-1><a href=#cite_note-1>[note 1]</a></sup>",
        "<ol><li id=cite_note-1><span>↑ <sup><a href=#cite_ref-1>1.0</a></sup></span> <span>In cash.</span></ol>",
    ),
    "an author": ("<sup>(<a href=#n>1</a>)</sup>", "<p id=n>1. In cash.</p>"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_cases(shared, case):
    (file,) = shared.glob(f"cases/documents/{case}/copies/*")
    assert CASES[case] in read(file.read_bytes())


@pytest.mark.parametrize("origin", NOTES)
def test_a_footnote_stays_with_the_words_that_cite_it(origin):
    mark, note = NOTES[origin]
    document = html_document(f"<p>Pay.{mark}</p><h2>Two</h2><p>Meet.</p>{note}")
    cited, _, last = document.blocks
    (body,) = cited.lines[0].spans[-1].note
    assert [block.lines[0].shown for block in (cited, body, last)] == ["Pay.", "In cash.", "Meet."]


def test_a_note_may_have_two_paragraphs_and_be_cited_twice():
    source = """<p>a<sup id=r1><a href=#n>1</a></sup> b<sup id=r2><a href=#n>1</a></sup></p>
        <div><p><a name=n></a>^ <a href=#r1>a</a> <a href=#r2>b</a> One.</p><p>Two.</p></div>"""
    assert read(source) == "a<sup>1</sup> b<sup>1</sup>\n\n<sup>1</sup> One.\n\nTwo."


@pytest.mark.parametrize(
    "source",
    [
        "<p>See <a href=#b id=a>2</a>.<p id=b>2. Pay, as in <a href=#a>1</a>.",
        "<p>See<sup><a href=#b>2</a></sup>.<p id=b>2. Pay.<h2>More</h2>",
        "<p><a href=#b id=a>[2]</a><h2 id=b><a href=#a>Pay</a></h2>",
    ],
)
def test_a_link_to_another_rule_is_no_footnote(source):
    cited, other, *_ = lines = [line for line in lines_of(html_document(source).blocks) if line.shown]
    assert "2" in cited.shown and "Pay" in other.shown
    assert not any(span.note for span in spans_in(lines))


def test_google_docs():
    source = b"""<body class=doc-content><div><p>Page header</p></div><p class="c1 title">Rules</p>
        <p><span><a href=#h.1>Name</a></span><span>&nbsp;&nbsp;&nbsp;&nbsp;</span><span><a href=#h.1>2</a></span></p>
        <h1 id=h.1><span style="font-weight:700">Name</span></h1>
        <p>We are <span style="text-decoration:underline"><a href="https://www.google.com/url?q=https://example.org/?a%3D1&amp;ust=17"
        >Tea</a></span>.<sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p>
        <div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a>SECRET</p><p>SECRET</p></div>"""
    assert read(source) == (
        "# Rules\n\n[Name](#h.1)\t[2](#h.1)\n\n## Name\n\nWe are [Tea](https://example.org/?a=1)."
    )
    assert [each.what for each in html_document(source).hidden] == ["comments"]
    assert html_document(source).asides == (("header or footer", "Page header"),)


def test_google_docs_lists_nest_as_they_are_shown(shared):
    text = read((shared / "formats/google-docs/lists.html").read_bytes())
    labels = [line[: len(line) - len(line.lstrip())] + line.split()[0] for line in text.split("\n") if line]
    start = labels.index("1.")
    assert labels[start : start + 9] == [
        "1.",
        "2.",
        "3.",
        "   a.",
        "   b.",
        "      i.",
        "      ii.",
        "          -",
        "4.",
    ]


def test_words_reviewers():
    source = b"""<!--[if gte mso 9]><xml><o:Author>SECRET</o:Author></xml><![endif]-->
        <style>span.msoIns{text-decoration:underline}</style><p class=MsoTitle>Rules<o:p></o:p></p>
        <p><span class=MsoCommentReference>Pay</span> <span class=msoDel><del cite="mailto:SECRET">SECRET</del></span><span class=msoIns><ins
        cite="mailto:SECRET">ten</ins></span><span style="mso-hide:all"> SECRET</span>.<span
        class=MsoCommentReference><a class=msocomanchor href=#_msocom_1>[SECRET1]</a></span></p>
        <div><hr class=msocomoff><div class=msocomtxt><p class=MsoCommentText>SECRET too</p></div></div>"""
    assert read(source) == "# Rules\n\nPay ten."
    assert html_document(source).hidden == (
        Hidden("deleted passages", 1),
        Hidden("hidden passages", 1),
        Hidden("comments", 2),
    )


@pytest.mark.parametrize(
    "label",
    [
        "<![if !supportLists]><span style='{font}'><span style='mso-list:\nIgnore'>{mark}{spacer}</span></span><![endif]>",
        "<span style='{font}'>{mark}{spacer}</span>",
        "<span style='{font}'>{spacer}{mark}{spacer}</span>",
    ],
    ids=["full", "filtered", "aligned right"],
)
def test_words_lists_nest_as_they_are_shown(label):
    spacer = """<span style='font:7.0pt "Times New Roman"'>&nbsp;&nbsp; </span>"""
    items = [
        (1, "101.", "", "A"),
        (2, "(o)", "", "B"),
        (3, "o", 'font-family:"Courier New"', "C"),
        (1, "102.", "", "D"),
    ]
    source = "\n".join(
        f"<p style='margin-left:{level / 2}in;text-indent:-.25in'>{label.format(mark=mark, font=font, spacer=spacer)}{text}</p>"
        for level, mark, font, text in items
    )
    assert read(source) == "101. A\n     (o) B\n         - C\n102. D"
