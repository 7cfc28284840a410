"""Markdown and plain text: the words that are shown, in the author's own spelling."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from statutebook.documents.formats import typed_document
from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.markdown import markdown_document
from statutebook.documents.model import Hidden, Unreadable
from statutebook.documents.writing import markdown_of
from statutebook.text.tokens import words


def written(source, is_markdown=True):
    return markdown_of(lines_of(typed_document(source, is_markdown).blocks))


@pytest.mark.parametrize(
    "source",
    [
        "All _must_ pay 2*3*4 \\* 5 &amp; <player> too, as in <Article 4> and <section> one.",
        "A **wrapped\nemphasis** and a break  \nhere.",
        "* one\n+ two\n  - three\nlazy\n\n301) far",
        "> quoted\n> more\nlazy",
        "| a | b |\n|:--|--:|\n| 1 | 2 | 3 |",
        "Title\n=====\nText.\n\n    indented\n    lines\n\n***",
        "~~~ text sample\n## Rule 102\n<!-- shown -->\n~~~",
        "Type `<!-- this -->` and `[a]`.",
    ],
)
def test_the_authors_spelling_is_kept(source):
    assert written(source) == source


@pytest.mark.parametrize("is_markdown", [True, False])
@pytest.mark.parametrize(
    "hiding",
    [
        "<!-- SECRET -->",
        "\n<!--\n\n## SECRET\n```\n-->\n",
        "<span hidden>SECRET</span>",
        '<span style="display: none">a <span>SECRET</span> b</span>',
        '\n<div style="visibility:hidden">\n\n- SECRET\n\n</div>\n',
        "<style>.draft { display: none }</style><b class=draft>SECRET</b>",
        "{% comment %}SECRET{% endcomment %}",
    ],
)
def test_hidden_words_are_counted_and_kept_nowhere(hiding, is_markdown):
    document = typed_document(f"Brew. {hiding} Pour.", is_markdown)
    assert words(shown_text(lines_of(document.blocks))) == ["brew", "pour"]
    assert "SECRET" not in repr(document) and sum(each.word_count for each in document.hidden) > 0


def test_definitions_that_nothing_cites_are_hidden():
    document = markdown_document("See [a].\n\n[a]: /a\n[//]: # (SECRET plan)\n\n[^n]: SECRET note")
    assert markdown_of(lines_of(document.blocks)) == "See [a](/a)."
    assert document.hidden == (Hidden("unused definitions", 2),) * 2


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[the list](file:///C:/SECRET/a.xls)", "the list"),
        ('[the list]({{< relref "SECRET" >}})', "the list"),
        ("[the list]({{ site.SECRET }}/list) and [more]({% link SECRET.md %})", "the list and more"),
        ("![the map](/Users/SECRET/map.png)", "the map"),
        ("[the list](<C:\\SECRET files\\a (2).xls>)", "the list"),
        ("[the list][1]\n\n[1]: file:///SECRET", "the list"),
        ('[the list][1] [b]\n\n[1]: {{ "/list" | relative_url }}\n[b]: b.html', "the list [b](b.html)"),
        ('<a href="file:///SECRET">the list</a>', "<a>the list</a>"),
        ('<span style="text-decoration: line-through">10</span> 15', "<s>10</s> 15"),
        ('<div align="center">\n\nBrew.\n\n</div>', "Brew."),
        ("<ol type=a>\n<li>Brew\n<li>Pour\n</ol>", "a. Brew\nb. Pour"),
        (
            "<table>\n<tr><th>A<th>B\n<tr><td rowspan=2>x<td>\n\n*y*\n\n<tr><td>z\n</table>",
            "| A | B |\n| --- | --- |\n| x | *y* |\n| x | z |",
        ),
    ],
)
def test_links_to_a_disk_and_html(source, expected):
    assert written(source) == expected


def test_deep_nesting_is_refused_and_not_cut_short():
    with pytest.raises(Unreadable, match="nested too deeply"):
        markdown_document(">" * 200 + " Brew.")


def test_headings_of_plain_text():
    lines = lines_of(typed_document("=====\nGame\n=====\n\nTea\n---\nBrew it all day.\n---\n", False).blocks)
    assert [(line.heading.level, line.shown) for line in lines if line.heading] == [(1, "Game"), (2, "Tea")]


OPENINGS = ["", "", "# ", "## ", "- ", "  - ", "1. ", "   1. ", "> ", "> - ", "    ", "* "]
WORDS = ["{}", "*{}*", "**{}** it", "`{}`", "[{}](/x)", "[{}][r]", "~~{}~~", "{} &amp; \\*"]


@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(OPENINGS), st.sampled_from(WORDS), st.booleans()), max_size=12))
def test_passages_read_apart_give_the_words_of_the_whole(rows):
    """The accepted differences are that a list's numbers are as typed, and that indented code is read as text."""
    lines = [
        opening
        + (text if opening.strip() or not opening else "{}").format(f"w{'abcdefghijkl'[count]}")
        + "\n" * gap
        for count, (opening, text, gap) in enumerate(rows)
    ]
    source = "\n".join([*lines, "", "[r]: /r"])
    page = MarkdownIt("commonmark").enable("strikethrough").render(source)
    shown = html.unescape(re.sub("<[^>]*>", " ", page))
    ours = shown_text(lines_of(markdown_document(source).blocks))
    assert [word for word in words(ours) if word != "1"] == [word for word in words(shown) if word != "1"]


@pytest.mark.parametrize(
    "front",
    [
        "---\n# Set by the theme.\ntitle: Club\n---\n",
        '+++\ntitle = "Club"\n[menu]\ntitle = "Law"\n+++\n',
        "Title: Club\nDate: 2020-01-01\nSlug: club\n",
    ],
)
def test_the_front_matter_of_a_site_is_no_text(front):
    document = markdown_document(f"{front}\nWe row.\n")
    assert document.fields["title"] == "Club"
    assert [line.shown for line in lines_of(document.blocks) if line.shown] == ["We row."]


def test_front_matter_may_be_only_comments():
    assert written("---\n# Keep a sentence to a line.\n#\n# Thanks\n---\n\nAll row.") == "All row."
    assert "# Bylaws" in written("---\n# Bylaws\n---\n\nAll row.")


def test_a_rule_across_the_page_parts_the_lines_around_it():
    assert written("All row.\n<hr>\n**Oars**") == "All row.\n\n**Oars**"


@pytest.mark.parametrize(
    ("bar", "headings"), [("=======", ["Council"]), ("-------", ["Council"]), ("---", [])]
)
def test_a_bar_that_fits_the_last_line_underlines_it(bar, headings):
    lines = lines_of(markdown_document(f"All row.\nCouncil\n{bar}\n\nIt meets.").blocks)
    assert [line.shown for line in lines if line.heading] == headings
    assert words(shown_text(lines)) == words("All row. Council It meets.")


@pytest.mark.parametrize(
    "include",
    [
        "```{.include shift-heading-level-by=1}\ndues.md\n```",
        "> ```{include} dues.md\n> ```",
        "{{#include dues.md}}",
        "{% include_relative dues.md %}",
        '{%- include-markdown "dues.md" %}',
        '--8<-- "parts/dues.md"',
        "!include dues.md",
    ],
)
def test_an_included_file_is_words_that_cannot_be_read(include):
    source = f"---\ntitle: Oars\n---\n<!-- a\nnote -->\nAll row.\n\n{include}\n"
    assert markdown_document(source).unread == (("an included file", "line 8", True),)


@pytest.mark.parametrize(
    "text",
    [
        "{% include menu.html %}",
        "Include rules.md in the post.",
        "```\n{{#include a.md}}\n```",
        "<!--\n!include a.md\n-->",
    ],
)
def test_a_menu_or_an_example_includes_no_law(text):
    assert not markdown_document(f"All row.\n\n{text}\n").unread


def test_a_page_break_is_no_text():
    assert written("All row.\n\n\\newpage\n\nAll bail.") == "All row.\n\nAll bail."
