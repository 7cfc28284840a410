"""What is written from the tree reads back, in the archive, as the same words in the same styles."""

from hypothesis import given, settings
from hypothesis import strategies as st

from statutebook.documents.lines import lines_of
from statutebook.documents.model import Cell, Code, Item, Joined, List, Paragraph, Quote, Span, Table, Text
from statutebook.documents.writing import markdown_of
from statutebook.text.inline import read_inline

PIECES = [
    "a",
    "b7",
    " ",
    " ",
    "*",
    "_",
    "`",
    "~",
    "\\",
    "<",
    "b>",
    "&amp;",
    "[",
    "]",
    "(",
    ")",
    "!",
    ".",
    "é",
    "#",
]
SPANS = st.builds(
    Span,
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join),
    st.sampled_from(["", "", "b", "i", "bi", "s", "u", "^", "c", "bc", "is"]),
    st.sampled_from(["", "", "", "https://example.org/a"]),
    note=st.just(()),
    unread=st.none(),
)


def paragraph(*spans):
    return Paragraph((Text.of(Span(each) if isinstance(each, str) else each for each in spans),))


def written(*blocks):
    return markdown_of(lines_of(blocks))


def characters(spans):
    return [(letter, span.style, span[2]) for span in spans for letter in span.text if letter != " "]


@settings(max_examples=1500)
@given(st.lists(SPANS, max_size=5))
def test_any_spans_read_back(spans):
    text = written(paragraph(*spans))
    assert characters(read_inline(text, "law")) == characters(spans), text


def test_struck_words_do_not_run_into_live_ones():
    assert written(paragraph("Pay ", Span("10", "s"), "15 pounds")) == "Pay ~~10~~ 15 pounds"


def test_a_link_to_a_disk_loses_its_target():
    assert written(paragraph(Span("the list", link="file:///C:/Users/ann/list.xls"))) == "the list"


def test_a_spanning_cell_counts_for_each_row():
    a, b, c, d = (Cell((paragraph(name),)) for name in "abcd")
    table = Table(((Cell(a.blocks, columns=2), b), (Cell(c.blocks, rows=2), a, b), (d, a)))
    assert written(table).split("\n") == [
        "| a |  | b |",
        "| --- | --- | --- |",
        "| c | a | b |",
        "| c | d | a |",
    ]


def test_blocks_within_blocks():
    inner = List((Item("(i)", (paragraph("# two"), Joined())), Item("(ii)", (Quote((paragraph("three"),)),))))
    assert written(List((Item("a.", (paragraph("one"), Joined(), inner)),)), Code("```\nx")) == (
        "a. one\n   (i) # two\n   (ii)\n        > three\n\n````\n```\nx\n````"
    )
