"""What the reader of wikitext does where MediaWiki cannot be the judge."""

import random
from xml.etree import ElementTree

import pytest

from statutebook.documents.lines import lines_of, spans_in
from statutebook.documents.model import Unread, Unreadable
from statutebook.documents.wikitext import sections, transcluded, wikitext_document
from statutebook.documents.writing import markdown_of
from tests.documents.wiki_pages import OTHER_PAGES, generated_page


def read(source, others=None, pages=None):
    return wikitext_document(source, "Rules", pages, (OTHER_PAGES | (others or {})).get)


def written(source, others=None, pages=None):
    """The paragraphs after the title, as Markdown."""
    text = markdown_of(lines_of(read(source, others, pages).blocks[1:]))
    return [part.strip("\n") for part in text.split("\n\n") if part.strip()]


def unread(source, others=None):
    return [span.unread for span in spans_in(lines_of(read(source, others).blocks)) if span.unread]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("wiki-markup", ["### Rule 102: Tea", "Tea is at five.", "### Rule 301: Prices", "| Item | Buy | Sell |\n| --- | --- | --- |\n| Tea | 1 | 2 |\n| Tea | 3 | 4 |", "### Rule 302: Dues", "Pay 5.", "4. Dues fall in May.\n5. Late dues are doubled."]),
        ("wiki-unclosed-li", ["a. Each member has a key.\nb. Keys are not lent.", "### Tools", "Tools go back on the wall."]),
        ("wiki-indented-table", ["| Tool | Fee |\n| --- | --- |\n| Lathe | 5 |\n| Laser | 8 |", "### Keys", "Each member has a key."]),
        ("wiki-language-links", ["### Keys", "Each member has a key."]),
    ],
)  # fmt: skip
def test_how_each_case_ends(shared, case, expected):
    pages = ElementTree.parse(shared / "cases/documents" / case / "dump.xml").findall("{*}page")
    texts = {page.findtext("{*}title"): page.findall(".//{*}text")[-1].text for page in pages}
    assert written(texts["Rules"], texts)[-len(expected) :] == expected


def test_the_title_stands_above_the_headings():
    document = read('= A =\n== <span id="x">B</span> ==')
    assert [(each.level, each.text.shown, each.anchor) for each in document.blocks] == [
        (1, "Rules", None),
        (2, "A", None),
        (3, "B", None),
    ]
    assert document.shows_positions and not read("__NOTOC__").shows_positions


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("101. One\n102. Two", ["101. One\n102. Two"]),
        (" 101. '''One'''\n 102. Two", ["101. **One**  \n102. Two"]),
        ("{|\n|\n== A ==\nb\n|\n== C ==\nd\n|}", ["### A", "b", "### C", "d"]),
        ("a<ref>''b''</ref>\n== C ==\nd\n<references/>", ["a<sup>1</sup>", "### C", "d", "<sup>1</sup> *b*"]),
        ("a<ref name=x group=n/><references group=n><ref name=x>* b</ref></references>", ["a<sup>1</sup>", r"<sup>1</sup> \* b"]),
        (r"<math>\frac{a + b}{2} \le x^{2}</math>", ["(a + b)/2 ≤ x<sup>2</sup>"]),
        (r"<math>1\frac12</math> <math>\binom{n}{k}</math>", [r"1 1/2 <code>\binom{n}{k}</code>"]),
        ("<syntaxhighlight lang=c>\na &lt; ''b''\n</syntaxhighlight>", ["```\na &lt; ''b''\n```"]),
        ("[[File:A.png|thumb|left|200px|A [[pot]]]] b", ["A pot", "b"]),
        ("a [[Datei:A.jpg|mini|links]] [[Image:B|alt=two cups]]", ["a  two cups"]),
        ("<gallery>\nA.png|A pot\nFile:B.png\n</gallery>", ["A pot"]),
        ("a\n[[Kategorie:B]] [[De:C]] [[zh-min-nan:D]] [[ast:E]]", ["a"]),
        ("[[:de:A]], [[rfc:2119]], [[No: 5]], [[wp:B|b]]", ["de:A, rfc:2119, No: 5, b"]),
        ("[https://example.org/a] __NAME__", [r"https://example.org/a \_\_NAME\_\_"]),
        ("<languages/><translate>\n== A == <!--T:1-->\nb</translate>", ["### A", "b"]),
    ],
)  # fmt: skip
def test_markup(source, expected):
    assert written(source) == expected


def test_where_links_lead():
    assert written("[[rules#Tea pots|a]] [[help:a b#C d|b]] [[/Core]]", pages="https://w.example/$1") == [
        "[a](#tea-pots) [b](https://w.example/Help:A_b#C_d) [/Core](https://w.example/Rules/Core)"
    ]


class TestMissingTemplates:
    def test_they_keep_the_words_that_they_stand_for(self):
        source = "{{Header|dynasty=12}}\n== Votes ==\n{{Flair|Ducks|Duck.png}}All {{Player}}s vote {{for}}\n{{Footer}}"
        assert written(source) == ["### Votes", "Ducks All Players vote for"]
        assert unread(source)[:2] == [
            Unread("the template Header", "line 1"),
            Unread("the template Flair", "line 3"),
        ]
        assert not any(each.holds_words for each in unread(source))

    def test_named_arguments_are_kept_only_if_they_show_several_words(self):
        source = "{{Box|a=[[Tea pot|x]]|b=<b class=c>x</b>|c=[https://example.org x]|[[File:A.png|x x]]|d=<nowiki>Pay up</nowiki>}}"
        assert written(source) == ["Pay up"]

    def test_one_for_a_rule(self):
        assert written(
            "{{Rule|number=1|title=Tea|mutable=no|text=It costs {{Coins|n=5}} here.|note=SECRET note}}\n"
            "== Rule 2 ==\n{{Rule|number=2|text=Pour it.}}\n{{Rule|id=3|name=Old|status=Repealed|content=Go.}}"
        ) == [
            "###### Rule 1: Tea (immutable)",
            "It costs 5 here.",
            "### Rule 2",
            "Pour it.",
            "###### Rule 3: Old (repealed)",
            "Go.",
        ]

    @pytest.mark.parametrize(
        "call", ["{{Template:X}}", "{{Vorlage:X}}", "{{SORTIERUNG:x}}", "{{CURRENTYEAR}}"]
    )
    def test_they_stop_nothing(self, call):
        assert [each.holds_words for each in unread(call)] == [False]


@pytest.mark.parametrize(
    ("call", "what"),
    [
        ("{{:Fees}}", "the missing page Fees"),
        ("{{/Fees}}", "the missing page Rules/Fees"),
        ("{{Club:fees}}", "the missing page Club:Fees"),
        ("{{Echo|{{user:Ann/Draft}}}}", "the missing page User:Ann/Draft"),
        ("{{#invoke:Fees|list|SECRET}}", "a Lua module"),
        ("{{#ask:SECRET}}", "the parser function #ask"),
        ("{{#expr:1/0}}", "the parser function #expr"),
        ("{{#time:Y}}", "the parser function #time"),
        ("{{#ifeq:{{CURRENTYEAR}}|2020|SECRET|SECRET}}", "the parser function #ifeq"),
        ("{{#if:{{#invoke:a|b}}|SECRET|SECRET}}", "the parser function #if"),
        ("{{ {{#invoke:a|b}} }}", "a template whose name cannot be worked out"),
        ("{{Loop}}", "a loop through Template:Loop"),
        ("[[{{:Fees}}]]", "the missing page Fees"),
        ("[[Help:{{:Fees}}|a]]", "the missing page Fees"),
        ("[[File:A.png|{{:Fees}}|b c]]", "the missing page Fees"),
        ("{|\n| {{:Fees}} | a\n|}", "the missing page Fees"),
        ("<span {{:Fees}}>a</span>", "the missing page Fees"),
        ("{{Box|{{:Fees}}}}", "the missing page Fees"),
        ("a<ref>{{:Fees}}</ref>", "the missing page Fees"),
    ],
)
def test_words_that_cannot_be_had_are_named_with_their_line(call, what):
    others = {"Template:Loop": "a {{Loop}}"}
    line = 3 + call.count("\n", 0, call.index("{{"))
    found = unread(f"One\n<!-- two -->\n{call}", others)
    assert [each for each in found if each.holds_words] == [Unread(what, f"line {line}", True)]
    assert "SECRET" not in repr(read(call, others))


def test_a_picture_has_its_line():
    assert unread("{{Entry|text=a\n\nb}}\n[[File:A.png]]") == [Unread("a picture", "line 4")]


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- SECRET -->",
        "<includeonly>SECRET</includeonly>",
        '<span style="display:none">{{SECRET}} {{:SECRET}} [[File:A.png|SECRET b]]<ref>SECRET</ref></span>',
        '<div style="display:none">\n== SECRET ==\n<div>\n== SECRET ==\n</div>SECRET\n== SECRET ==\n</div>',
        '<font style="visibility:hidden">SECRET\n\n== SECRET ==\nSECRET',
        '<span style="display:none"><div></div>\n* SECRET </span>\n== SECRET ==',
        '{| style="display:none"\n|-\n== b ==\n| SECRET\n== SECRET ==\n|}',
        '<pre style="display:none">SECRET</pre>',
        '{{Tip|<span style="display:none">SECRET a</span>|2=<span style="display:none">SECRET b</span>}}',
        '<span class="veiled">SECRET</span>',
        '<templatestyles src="Box/styles.css"/><div class=spoiler>SECRET</div>',
        "[[Category:SECRET]]",
    ],
)
def test_what_is_hidden_is_only_counted(hidden):
    sheets = {
        "MediaWiki:Common.css": ".mw-parser-output .veiled { display: none }",
        "Template:Box/styles.css": ".spoiler { display: none }",
    }
    document = read(f"Shown.\n\n{hidden}", sheets)
    assert "SECRET" not in repr(document) and "Shown." in repr(document) and document.hidden


def test_the_pages_that_are_asked_for():
    source = (
        "{{alias}} {{/Core}} {{:no_such page}} {{#if:|{{Unused}}|{{Used}}}} {{PAGENAME}} {{!}} <!-- {{A}} -->"
        '<nowiki>{{B}}</nowiki> <ref>{{Cite}}</ref>\n{| class="wikitable"\n|}'
    )
    templates = {f"Template:{name}" for name in ("Alias", "Pair", "Echo", "Used", "Cite")}
    assert transcluded(source, "Rules", OTHER_PAGES.get) == {*templates, "Rules/Core", "No such page"}
    assert transcluded("{{../Fees}}", "Help:Rules/Core", OTHER_PAGES.get) == {"Help:Rules/Fees"}


DOUBLING = {f"Template:T{index}": f"{{{{T{index + 1}}}}}" * 2 for index in range(40)} | {
    "Template:T40": "a" * 999
}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("#redirect [[Law]]", "is a redirect"),
        ("#WEITERLEITUNG [[Gesetz]]", "is a redirect"),
        ("{{T0}}", "grows too large"),
        ("{{Echo|" * 2000 + "}}" * 2000, "nested too deeply"),
        ("*" * 2000 + " a", "nested too deeply"),
    ],
    ids=["redirect", "German redirect", "doubling", "deep templates", "deep list"],
)
def test_pages_that_are_refused(source, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read(source, DOUBLING)
    assert "line 1" not in str(refusal.value)
    assert transcluded(source, "Rules", DOUBLING.get) <= {*DOUBLING, "Template:Echo"}


@pytest.mark.parametrize("opening", ["", "<div>", "<small>a"])
def test_only_the_section_that_changed_is_read_again(monkeypatch, opening):
    parts = [f"\n== Part {index} ==\nText.<ref>Note.</ref> {{{{Flag}}}}" for index in range(20)]
    read(opening + "".join(parts))
    given, reader = [], sections.html_document
    monkeypatch.setattr(sections, "html_document", lambda html: given.append(html) or reader(html))
    parts[3] += "\nMore.<ref>Note.</ref>"
    assert unread(opening + "".join(parts))[-1].place == "line 42"
    assert len(given) == 1


def test_spoilt_pages_give_plain_text():
    strays = [
        "%F4%80%80%80",
        "&#x100000;",
        "\U00100000",
        "\ud800",
        "\0",
        "{{urlencode:",
        "<ref>a</ref>",
        "<math>{",
    ]
    for seed in range(300):
        chance, source = random.Random(seed), generated_page(seed)
        for _ in range(12):
            at = chance.randrange(len(source) + 1)
            source = source[:at] + chance.choice(strays) + source[at + chance.randrange(4) :]
        assert max(markdown_of(lines_of(read(source).blocks)).encode().decode()) < "\U000f0000", source
