"""Our reading of a page, held against the HTML that MediaWiki makes of it.

Words, styles, headings, lists' labels and tables must all agree. These differences are accepted:

- We put the page's title first, so each heading is one level deeper, and we give no table of contents.
- We keep the lines of a paragraph as the author wrapped them, and our links lead elsewhere.
- A table that holds a heading is read as layout, and a heading of nothing but equals signs as empty.
- Lines that begin with a space are a paragraph with line breaks, where MediaWiki has a <pre>.
- The letters after a link are not part of it, and "[[ a|b" keeps its space. No page here depends on either.
- A footnote stays where it is cited, and has no number. Footnotes are therefore compared by themselves.
- A link without words gives its address, a picture its description, and a missing template a stand-in. The generated
  pages have none of these.
"""

import re
import time
from xml.etree import ElementTree

import pytest

from statutebook.documents.html import html_document
from statutebook.documents.lines import lines_of, shown_text, spans_in
from statutebook.documents.model import Code, Heading, List, Paragraph, Quote, Table
from statutebook.documents.wikitext import wikitext_document
from statutebook.documents.wikitext.blocks import INDENTED
from tests.documents.wiki_pages import OTHER_PAGES, generated_page
from tests.importers.mediawiki import HOME, running_wiki

pytestmark = pytest.mark.external
SETTINGS = """
wfLoadExtensions( [ 'ParserFunctions', 'Cite', 'Poem' ] );
$wgNamespacesWithSubpages[NS_MAIN] = true;
$wgAPIMaxResultSize = 8000000;
$wgHooks['InterwikiLoadPrefix'][] = function ( $prefix, &$data ) {
    if ( !in_array( $prefix, [ 'de', 'fr' ] ) ) { return true; }
    $data = [ 'iw_prefix' => $prefix, 'iw_url' => "https://$prefix.example.org/$1" ];
    return false;
};
"""


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    if not HOME.is_dir():
        pytest.skip("needs Debian's mediawiki, php-cli and php-sqlite3")
    with running_wiki(tmp_path_factory.mktemp("wiki")) as wiki:
        with (wiki.folder / "LocalSettings.php").open("a") as settings:
            settings.write(SETTINGS)
        # PHP takes a moment to notice that the settings have changed.
        for _ in range(100):
            if "#expr" not in shown_html(wiki, "{{#expr:1}}"):
                break
            time.sleep(0.1)
        for title, text in OTHER_PAGES.items():
            wiki.edit(title, text=text)
        yield wiki


def shown_html(wiki, source):
    options = dict.fromkeys(("disabletoc", "disableeditsection", "disablelimitreport"), 1)
    return wiki.post(action="parse", title="Rules", text=source, prop="text", **options)["parse"]["text"]["*"]


def styled_words(texts):
    marked = (
        "".join(f"{each}/{span.style}" if span.style and each != " " else each for each in span.text)
        for text in texts
        for span in (*text.spans, *(span._replace(text=" ") for span in text.spans[-1:]))
    )
    return " ".join("".join(marked).split())


def shape(blocks, deeper=0):
    found = []
    for block in blocks:
        match block:
            case Heading():
                found.append((min(block.level + deeper, 6), styled_words([block.text])))
            case Paragraph():
                found.append(styled_words(block.lines))
            case Code():
                found.append(("code", block.text.split()))
            case Quote():
                found.append(("quote", shape(block.blocks, deeper)))
            case List():
                found += [(item.label, shape(item.blocks, deeper)) for item in block.items]
            case Table():
                found += [
                    [(each.rows, each.columns, shape(each.blocks, deeper)) for each in row]
                    for row in block.rows
                ]
    return list(filter(None, found))


def both_readings(wiki, source):
    ours = wikitext_document(source, "Rules", "https://example.org/$1", OTHER_PAGES.get)
    html = re.sub(r"(?s)<pre>(.*?)</pre>", rf"{INDENTED}\1</div>", shown_html(wiki, source))
    theirs = html_document(f"<style>dt {{ font-weight: bold }}</style>{html}")
    return shape(ours.blocks[1:]), shape(theirs.blocks, deeper=1)


def test_generated_pages(wiki):
    for seed in range(100):
        ours, theirs = both_readings(wiki, source := generated_page(seed))
        assert ours == theirs, source


@pytest.mark.parametrize(
    "case", ["wiki-markup", "wiki-unclosed-li", "wiki-indented-table", "wiki-language-links"]
)
def test_every_revision_in_the_cases(wiki, shared, case):
    texts = ElementTree.parse(shared / "cases/documents" / case / "dump.xml").findall(".//{*}text")
    assert texts
    for text in texts:
        ours, theirs = both_readings(wiki, text.text)
        assert ours == theirs


@pytest.mark.parametrize(
    "source",
    [
        "{{{{{1|Echo}}}|a}} {{{{Echo|Echo}}|b}} {{{Echo|c}}} {{Echo|{{{x|d}}}}} {{Echo|e}}} {{Echo|f",
        "{{Echo|[[Tea|a=b]]}} {{Echo|a=b}} {{Echo|a{{=}}b}} {{Pair|x|1=y}} {{Echo|\n== a | b ==\n}}",
        "{{subst:Echo|a}} {{safesubst:Echo|b}} {{Template:echo|c}} {{template: Echo_|d}} {{}} {{a<b}}",
        "a {{Clause|b}} c\n# d\n<!-- x --> <!-- y -->\n# e\n<!-- z --> f\n<!-- never closed\n== g ==",
        "{{#switch:b|a=1|#default=2|c}} {{#switch:x|#default|a=3|b=4}} {{#switch:1.0|1=5}} {{#switch:|=6}}",
        "{{#expr:-2^2}} {{#expr:1/3}} {{#expr:2e3}} {{#expr:-7 mod 3}} {{#expr:2.5 round 0}} {{#expr:1250 round -2}}",
        "{{#expr:floor 2.7 + 1}} {{#expr:(1<2) = 1}} {{#expr:2^50}} {{#expr:1/200000}} {{#expr:}} {{#expr:2^3^2}}",
        "{{#titleparts:a/b/c|2}} {{#titleparts:a/b/c|1|2}} {{#titleparts:a/b/c|-1}} {{#titleparts:a/b/c||-1}}",
        "{{PAGENAME:Help:a b}} {{BASEPAGENAME:a/b/c}} {{SUBPAGENAME:a/b}} {{TALKPAGENAME}} {{PAGENAMEE:a b}}",
        "{{plural:1|a|b}} {{plural:0|a|b}} {{plural:3|a|3=c|b}} {{urlencode:a b&c}} {{padright:a|3}} {{lc:ÉA}}",
        "{{#ifexist:Help:Fees|a|b}} {{#ifexist:No such|a|b}} {{#iferror:a|b}} {{#iferror:a|b|c}} {{DEFAULTSORT:x}}",
        "{{#time:j F Y, H:i|2021-03-04 05:06}} {{#time:l d/m/y M n D|2021-03-04}}",
        "l'''amour'' x\n\n''''a'''' ''''''b''''''\n\n'''''a''' b''\n\n'''''a'' b'''\n\n''a '''b'' c'''",
        '<span style="display:none"/>a\n\nb <div style="display:none;background:url(x)">c</div>',
        '</div>a<div style="display:none">\n== b ==\nc\n== d ==\n</div>\n== e ==',
        '{|\n| bgcolor="black" | <font color="white">a</font> || [[b|c]] || d | e | f\n|}',
        "= a =\n====== b ======\n======= c =======\n== d == e\n==\n== f ==\n[[Category:G]] h",
        "; http://a.example/b : c\n; [[Help:Fees]] : d\n;e\n:f\n;g\n:* h\n;; i : j",
    ],
)
def test_awkward_markup(wiki, source):
    ours, theirs = both_readings(wiki, source)
    assert ours == theirs


def test_footnotes(wiki):
    source = (
        "A<ref name=x/> b<ref>{{Echo|two}} ''2''</ref> c<ref name='x'>one</ref> d<ref name=y />"
        "{{#tag:ref|four}}\n<references><ref name=y>three</ref></references>"
    )
    document = wikitext_document(source, "Rules", page_text=OTHER_PAGES.get)
    notes = dict.fromkeys(span.note for span in spans_in(lines_of(document.blocks)) if span.note)
    theirs = re.findall(r'class="reference-text">(.*?)</span>', shown_html(wiki, source))
    assert len(theirs) == 4
    assert [shown_text(lines_of(note)) for note in notes] == [re.sub("<.*?>", "", each) for each in theirs]
