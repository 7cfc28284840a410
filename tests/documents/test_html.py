"""What the HTML reader makes of each kind of element and style."""

import random

import pytest

from statutebook.documents.html import html_document
from statutebook.documents.lines import lines_of, spans_in
from statutebook.documents.model import Aside, Hidden, Unread, Unreadable
from statutebook.documents.writing import markdown_of
from tests.documents.html_pages import generated_page
from tests.documents.html_reading import read

LINES = {
    "<p>One\n  <b> two </b> three<br>four<br><br>five<br></p>": "One **two** three  \nfour\n\nfive",
    "non&shy;member&nbsp;fee *1* &lt;b&gt;": r"nonmember fee \*1\* \<b>",
    "<div style='white-space:pre-line'>a  b\nc</div>": "a b  \nc",
    "<b style='font-weight:normal'>plain</b> <ins>new</ins> <code>x</code>": "plain <u>new</u> `x`",
    "<s>a <span style='text-decoration:none'>b</span></s>": "~~a b~~",
    "<style>sup{vertical-align:baseline;position:relative;top:-.5em}</style>m<sup>2</sup>": "m<sup>2</sup>",
    "H<span style='vertical-align:sub'>2</span>O": "H<sub>2</sub>O",
    "a <span style='position:relative;top:2pt'>b</span>": "a b",
    "<div style='display:flex'><span>10</span><span>15</span></div>": "10 15",
    "<span style='display:inline-block;width:2em'>1.</span>Pay": "1. Pay",
    "<span style='float:left'>T</span>he club": "The club",
    "<p style='color:color();font:;display:{}'>Dues</p>": "Dues",
    "<q>a <q>b</q></q>": "“a ‘b’”",
    "<p style='text-transform:uppercase'>Dues</p>": "Dues",
    "<a href='a b.html'><u>x</u></a> <a href='javascript:go()'>y</a> <a href='#z'>z</a>": "[x](a%20b.html) y [z](#z)",
    "<h2><b>Dues</b><br>and <s>fees</s></h2>": "## Dues and ~~fees~~",
    "<h2>Dues<p>Pay ten.</p><p>Or more.": "## Dues\n\nPay ten.\n\nOr more.",
    "<details><summary>More</summary>Words</details>": "More\n\nWords",
    "<a data-toggle=collapse href=#p>More</a><div id=p style='display:none'>Words</div>": "[More](#p)\n\nWords",
    "<b aria-expanded=false aria-controls=p>More</b><p id=p hidden>Words<i hidden>SECRET</i>": "**More**\n\nWords",
    "<b role=tab aria-controls=p>More</b><p id=p style='max-height:0;overflow:hidden'>Words": "**More**\n\nWords",
    "Shown<b hidden data-toggle=collapse data-target=#p></b><p id=p hidden>SECRET": "Shown",
    "<a href=#p>Shown</a><p id=p hidden>SECRET": "[Shown](#p)",
    "<dl><dt>Term<dd>Meaning</dl><blockquote>Said</blockquote><hr>": "Term\n\nMeaning\n\n> Said\n\n---",
    "<pre><code class=language-py>\nif a:\n  <b>b</b>\n</code></pre>": "```py\nif a:\n  b\n```",
    "<pre>Dues: <s>10</s> 15\nPay.</pre>": "Dues: ~~10~~ 15  \nPay.",
    "<input type=checkbox checked> Paid <input value=5> <select><option>a<option selected>b</select>": "☑ Paid 5 b",
}
LISTS = {
    "<ol type=a start=26><li>x<li>y<li>z</ol>": "z. x\naa. y\nab. z",
    "<ol reversed><li>x<li hidden>SECRET<li>y</ol>": "2. x\n1. y",
    "<ol><li>x<li value=7>y<li style='visibility:hidden'>SECRET<li>z</ol>": "1. x\n7. y\n9. z",
    "<ol><li>x</li><ol type=i><li>y</ol><li>z</ol>": "1. x\n   i. y\n2. z",
    "<ol><li><p>x</p><p>y</p><li></ol><ul><li>z<li></ul>": "1. x\n\n   y\n2.\n\n- z",
    "<ol><li><h2>Dues</h2>Pay.</ol>": "## 1. Dues\n\n   Pay.",
    "<ol style='list-style:none'><li>(a) x</ol>": "  (a) x",
    "<style>li::marker{content:'§' counter(list-item)}</style><ol start=4><li>x</ol>": "§4 x",
    "<style>@counter-style c{system:extends lower-alpha;prefix:'(';suffix:') '}</style><ol style='list-style:c'><li>x</ol>": "(a) x",
    "<style>ol{counter-reset:n}li{display:block}li:before{counter-increment:n;content:counters(n,'.')' '}</style>"
    "<ol><li>x<ol><li>y<li>z</ol><li>w</ol>": "1 x\n  1.1 y\n  1.2 z\n2 w",
    "<style>body{counter-reset:r 100}h2:before{counter-increment:r;content:'Rule ' counter(r) ': '}</style>"
    "<h2>A</h2><h2>B</h2>": "## Rule 101: A\n\n## Rule 102: B",
}
TABLES = {
    "<table><caption>Fees</caption><tfoot><tr><td>e<td>f<tbody><tr><td rowspan=0>c<td>d<tr><td>g"
    "<thead><tr><th><b>a</b><th>b</table>": "Fees\n\n| a | b |\n| --- | --- |\n| c | d |\n| c | g |\n| e | f |",
    "<table><tr><td colspan=999>a<tr><td>b<td hidden>SECRET<td>c</table>": "| a |  |\n| --- | --- |\n| b | c |",
    "<table><tr><td style='opacity:0'>SECRET<td>a<br>b</table>": "|  | a<br>b |\n| --- | --- |",
}
MATHS = {
    "<mn>1</mn><mfrac><mn>2</mn><mn>3</mn></mfrac>": "1 2/3",
    "<mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mrow><mn>2</mn><mi>c</mi></mrow></mfrac>": "(a + b)/(2c)",
    "<mo>-</mo><msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>": "-x<sub>i</sub><sup>2</sup>",
    "<semantics><msqrt><mi>n</mi></msqrt><annotation>SECRET</annotation></semantics>": "√n",
}
FRAGMENTS = LINES | LISTS | TABLES | {f"<math>{source}</math>": text for source, text in MATHS.items()}


@pytest.mark.parametrize("source", FRAGMENTS)
def test_a_fragment_reads_as_it_is_shown(source):
    assert read(source) == FRAGMENTS[source]


@pytest.mark.parametrize(
    ("declaration", "encoding"),
    [
        ("", "utf-8"),
        ("", "cp1252"),
        ("", "utf-16"),
        ("", "utf-8-sig"),
        ("<meta charset=macintosh>", "mac_roman"),
    ],
)
def test_bytes_are_decoded_as_a_browser_would(declaration, encoding):
    assert read(f"{declaration}<p>£5 – at the café".encode(encoding)) == "£5 – at the café"


def test_what_is_hidden_is_counted_and_machinery_is_not():
    source = """<style>p{}</style><script>SECRET</script><p>a<!-- SECRET two --><comment>SECRET</comment>
        <template><b>SECRET</b> b c</template><a hidden href=SECRET><img alt=SECRET></a>
        <a style="opacity:0" href=SECRET><img alt=SECRET></a><input type=hidden value=SECRET>"""
    assert read(source) == "a"
    counts = [("comments", 2), ("comments", 1), ("hidden passages", 3), ("hidden passages", 1)]
    assert html_document(source).hidden == tuple(Hidden(*each) for each in counts)


def test_linked_sheets_come_only_from_the_same_source():
    files = {"site/css/a.css": b"@import url(b.css); @import '/top.css'; @import 'a.css' print;"}
    files |= {"site/css/b.css": b".b{display:none}", "top.css": b".top{text-decoration:line-through}"}
    asked = []
    links = ["css/a.css?v=2", "../../out.css", "https://example.org/a.css", "//example.org/a.css"]
    source = "".join(f"<link rel=stylesheet href='{link}'>" for link in links)
    source += "<p class=b>SECRET<p class=top>old"
    assert read(source, lambda path: asked.append(path) or files.get(path), "site/rules.html") == "~~old~~"
    assert asked == list(files)


def test_a_sheet_that_imports_itself_ends():
    sheet = b"@import 'a.css'; @import 'a.css'; p{--a:var(--a) var(--a);color:var(--a)} i{display:none}"
    assert read("<link rel=stylesheet href=a.css><p>a<i>SECRET", lambda path: sheet) == "a"


def test_white_words_are_kept_where_a_missing_sheet_may_have_darkened_the_page():
    assert read("<link rel=stylesheet href=dark.css><p style='color:white'>Dues") == "Dues"


def test_what_cannot_be_read_is_named_with_its_line():
    source = "<p><img alt='The pitch'>\n<img alt='C:\\SECRET\\a.png'>\n<iframe srcdoc='Words'></iframe>"
    assert read(source) == "The pitch  […]"
    assert [span.unread for span in spans_in(lines_of(html_document(source).blocks)) if span.unread] == [
        Unread("a picture", "line 1"),
        Unread("a picture", "line 2"),
        Unread("an embedded page", "line 3", holds_words=True),
    ]


def test_a_page_keeps_its_surroundings_apart():
    source = b"""<title> Club\nrules | Our site</title><header>Club</header><nav>Home <span hidden>SECRET</span></nav>
        <main><h1>Rules<a class=headerlink href=#r>#</a></h1><blockquote>Be kind<footer>Ann</footer></blockquote></main>
        <div><footer>Since 1990</footer></div>"""
    assert read(source) == "# Rules\n\n> Be kind\n>\n> Ann"
    document = html_document(source)
    assert document.fields == {"title": "Club rules"}
    assert document.asides == (
        Aside("navigation", "Home"),
        Aside("footer", "Since 1990"),
        Aside("around the main content", "Club"),
    )


def test_only_a_whole_page_has_tables_for_layout():
    source = "<nav>Menu</nav><table><tr><td>Home<td><b>Rules</b><br><br>Be kind to all.</table>"
    assert read(source.encode()) == read(f"<html>{source}") == "Home\n\n**Rules**\n\nBe kind to all."
    assert read(source) == "Menu\n\n| Home | **Rules**<br>Be kind to all. |\n| --- | --- |"


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [
        ("<h2><a name=dues></a>What we pay</h2>", "dues"),
        ("<h2 id=dues>What we pay</h2>", None),
        ("<h2><a name=_Toc123>What we pay</a></h2>", None),
        ("<h2><a name=what-we-pay></a>What we pay</h2>", None),
        (b"<h2><a name=dues></a>Rule 101</h2>", None),
    ],
)
def test_an_anchor_is_a_name_that_an_author_chose_in_a_fragment(heading, anchor):
    assert html_document(heading).blocks[0].anchor == anchor


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("<div>" * 5000, "is nested too deeply at line 1"),
        ("<blockquote>a" * 60, "is nested too deeply at line 1"),
        ("<ul>" + "".join(f"<li style='margin-left:{at}0px'>a" for at in range(60)), "is nested too deeply"),
        ("<style>" + "a{" * 5000, "is nested too deeply"),
        ("\n<frameset><frame src=a.html></frameset>", "has only frames at line 2"),
        ("<table><tr>" + "<td>a" * 1000 + "<tr><td>b" * 1000, "has a table at line 1"),
        (b"<p hidden>Words", "is empty$"),
        (b"<div id=app></div><script>draw()</script>", "is empty unless its scripts are run"),
        (f"<p style='margin:{'9' * 5000}px'>a", "has styles that cannot be read"),
    ],
    ids=range(9),
)
def test_a_page_that_cannot_be_trusted_is_refused(source, message):
    with pytest.raises(Unreadable, match=message):
        html_document(source)


def test_hundreds_of_tags_that_were_left_open_are_read():
    assert read("<font size=2>a " * 400).split() == ["a"] * 400


def test_a_page_with_pieces_cut_out_is_still_read():
    chance, sources = random.Random(1), [*FRAGMENTS, *map(generated_page, range(20))]
    for _ in range(600):
        source = chance.choice(sources)
        for _ in range(3):
            at = chance.randrange(len(source) + 1)
            source = source[:at] + source[at + chance.randint(1, 8) :]
        document = html_document(f"<p>First</p>{source}".encode())
        assert document.hidden or "First" in markdown_of(lines_of(document.blocks))


def test_what_slides_in_as_the_page_is_scrolled_is_shown():
    waiting = "opacity:0; transform:translateY(20px); transition:opacity 1s"
    assert (
        read(f"<p style='{waiting}'>a</p><p style='{waiting}; position:absolute'>SECRET</p>".encode()) == "a"
    )


def test_a_heading_that_was_left_open_over_pages_of_text_keeps_only_its_first_line():
    text = "We row. " * 50
    assert read(f"<h2>Oars<div>{text}</div></h2>".encode()) == f"## Oars\n\n{text.strip()}"


def test_a_panel_inside_something_unseen_is_not_unfolded():
    toggle = "<b role=tab aria-controls=p>Tab</b>"
    assert read(f"{toggle}<div style='visibility:hidden'><p id=p>SECRET") == "**Tab**"
    assert read(f"{toggle}<p id=p style='visibility:hidden'>Words") == "**Tab**\n\nWords"
