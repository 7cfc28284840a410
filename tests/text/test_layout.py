import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from statutebook.pages.lawtext import PlayersText
from statutebook.text.layout import lay_out
from tests.pages.lawtext.setting import html, markdown
from tests.support import text_of


def anchors(text):
    return [block.anchor for block in lay_out(text) if block.anchor]


@pytest.mark.parametrize("name", ["political-flavor", "council-rules"])
def test_no_word_or_label_of_a_sample_is_lost(shared, name):
    text = (shared / "samples" / f"{name}.txt").read_text(encoding="utf-8")
    assert text_of(html(text)).split() == text.split()


def test_every_real_wording_keeps_its_exact_words(real_records):
    for text in {entry.state.text for record in real_records.values() for entry in record.entries}:
        assert text_of(html(text)) == " ".join(text.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("348. A player may pass.", []),
        ("1. First.\n2. Second.", ["c-1", "c-2"]),
        ("5. First.\n\n9. Second.\n\n10. Third.", ["c-9", "c-10"]),
        ("Take exactly one\n(1) card, as in rule\n202. Then stop.", []),
        (
            "You may:\n(a) draw;\n(b) pass:\n(i) once;\n(ii) twice;\n(c) stop.",
            ["c-a", "c-b", "c-b-i", "c-b-ii", "c-c"],
        ),
        ("(h) Eighth.\n\n(i) Ninth.", ["c-h", "c-i"]),
        ("1. Scope\n\n1.1 All games.\n\n1.2 All players.\n\n2. Votes", ["c-1", "c-1-1", "c-1-2", "c-2"]),
        ("Article IV applies to everyone.", []),
        ("Article I - Terms\nWords mean things.\n\n(a) Mostly.", ["c-i", "c-i-a"]),
        ("(a) One.\n\n(b) Two.\n\nOr:\n\n(a) Three.", ["c-a", "c-b", "c-a_2"]),
        (
            "(h) x.\n(i) x.\n(ii) x.\n(iii) x.\n(i) x.\n(j) x.",
            ["c-h", "c-h-i", "c-h-ii", "c-h-iii", "c-i", "c-j"],
        ),
        (
            "(h) x.\n(1) x.\n(i) x.\n(ii) x.\n(2) x.\n(i) x.",
            ["c-h", "c-h-1", "c-h-1-i", "c-h-1-ii", "c-h-2", "c-i"],
        ),
        ("(h) x.\n\n(i) x.\n\n(A) x.\n\n(B) x.\n\n(ii) x.", ["c-h", "c-h-i", "c-h-i-a", "c-h-i-b", "c-h-ii"]),
        (
            "(u) x.\n(i) x.\n(ii) x.\n(iii) x.\n(iv) x.\n(v) x.\n(w) x.",
            ["c-u", "c-u-i", "c-u-ii", "c-u-iii", "c-u-iv", "c-v", "c-w"],
        ),
        ("(y) x.\n(z) x.\n(za) x.\n(zb) x.", ["c-y", "c-z", "c-za", "c-zb"]),
        ("(z) x.\n(aa) x.\n(bb) x.", ["c-z", "c-aa", "c-bb"]),
        ("(z) x.\n(aa) x.\n(ab) x.", ["c-z", "c-aa", "c-ab"]),
        ("(a) x.\n(aa) x.\n(b) x.", ["c-a", "c-aa", "c-b"]),
        ("(a) x.\n(i) x.\n(aa) x.\n(bb) x.\n(b) x.", ["c-a", "c-a-i", "c-a-i-aa", "c-a-i-bb", "c-b"]),
        ("(1) x.\n(1A) x.\n(1B) x.\n(2) x.", ["c-1", "c-1a", "c-1b", "c-2"]),
        ("(a) tea\n(b) milk\n(d) eggs", ["c-a", "c-b", "c-d"]),
        ("1. x\n   1. x\n   2. x\n2. x", ["c-1", "c-1-1", "c-1-2", "c-2"]),
        ("1. x\n1. x\n1. x", ["c-1", "c-2", "c-3"]),
        ("(א) x.\n(ב) x.", ["c-א", "c-ב"]),
        ("（一）甲。\n（二）乙。", ["c-一", "c-二"]),
        ("(if) is a word.\n\nNo. 5 is too.\n\n(2nd) as well.", []),
    ],
)
def test_what_is_a_clause(text, expected):
    assert anchors(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4 points",
        "snake_case_name",
        "<player> pays <b> <script>x</script> <!-- y -->",
        "[y](javascript:alert(1))",
        "3. x",
        "# of votes is 3",
        "__init__ runs",
        "+ 5 points\n- 5 points",
        "a | b\n--- | ---\nc | d | e",
    ],
)
def test_what_only_looks_like_markup_stays_as_typed(text):
    assert text_of(html(text)) == text_of(html(PlayersText(text, "speech"))) == " ".join(text.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One\ntwo.", "One two."),
        ("提案の\n採否。", '<div lang="" markdown>\n\n提案の採否。\n\n</div>'),
        (
            "(a) One:\n(i) two.\n\n   More.\n(b) Three.",
            "- <b>(a)</b> One:\n\n    - <b>(i)</b> two.\n\n        More.\n\n- <b>(b)</b> Three.",
        ),
        (
            "(a) - Dues: Pay.\n(b) - 5 points.",
            "- <b>(a)</b> <i>-</i> **Dues:** Pay.\n\n- <b>(b)</b> - 5 points.",
        ),
        ("* one\n  * two", "- one\n\n    - two"),
        ("> One\ntwo.\n>\n>> Three.\n\nFour.", "> One two.\n>\n> > Three.\n\nFour."),
        ("If the score is\n> 5, stop.", "If the score is > 5, stop."),
        (
            "6<sup>1</sup>, H<sub>2</sub>O, <b>x</b>, ~~y~~<br>z &sect; \\*",
            "6<sup>1</sup>, H<sub>2</sub>O, **x**, <s>y</s> z § \\*",
        ),
        (
            '<a name="x"/>See the [map](https://example.org/a_b "Map").',
            "See the [map](https://example.org/a_b).",
        ),
        ("See the [map][1].\n\n[1]: https://example.org", "See the [map](https://example.org)."),
        ('<a href="https://example.org" onclick="x()">Map</a>', "[Map](https://example.org)"),
        ("At https://example.org/a_b.", "At <https://example.org/a_b>."),
        ("![The board](https://example.org/b.png)", "[The board](https://example.org/b.png)"),
        (
            "[Write](mailto:a@b) or [read](//b/c)",
            '<span title="mailto:a&#64;b">Write</span> or <span title="//b/c">read</span>',
        ),
        (
            "## Dues\n\nPay `x_y`.\n\n----\n\n```\na  b\n```",
            "**Dues**\n\nPay `x_y`.\n\n***\n\n```\na  b\n```",
        ),
        (
            "Vote.\n\nכל שחקן מן ה-Bank.",
            'Vote.\n\n<div lang="" dir="rtl" markdown>\n\nכל שחקן מן ה-Bank.\n\n</div>',
        ),
    ],
)
def test_how_a_rule_is_set(text, expected):
    assert markdown(text) == expected


def test_no_nesting_is_deep_enough_for_a_parser_to_drop_words():
    text = "\n".join(f"{'> ' * 9}{'  ' * depth}- w{depth}" for depth in range(30))
    assert re.findall(r"w\d+", MarkdownIt("commonmark").render(markdown(text))) == re.findall(r"w\d+", text)


def test_narrow_mail_is_joined_within_its_sentences():
    text = "Rules may not have the same Title\nwithout being the same.\nYours,\nAda"
    assert (
        markdown(PlayersText(text, "mail"))
        == "Rules may not have the same Title without being the same.\n\nYours,\n\nAda"
    )


def test_a_list_of_numbers_runs_on_after_a_comma():
    assert markdown(PlayersText("It is defined in 101, 1688 and 1482,\n1030 too.", "mail")).count("\n") == 0


def test_a_games_language_is_that_of_its_texts():
    assert (
        markdown(PlayersText("Le vote.", language="fr")) == '<div lang="fr" markdown>\n\nLe vote.\n\n</div>'
    )


def test_a_speech_keeps_its_line_breaks_unless_they_are_hard_wraps():
    assert markdown(PlayersText("One\ntwo <b>x</b>.", "speech")) == "One\n\ntwo &lt;b>x&lt;/b>."
    wrapped = "I judge this statement to be false, for the reasons which the caller\ngave in *her* message.\n> Quoted."
    assert markdown(PlayersText(wrapped, "mail")) == (
        "I judge this statement to be false, for the reasons which the caller gave in \\*her\\* message.\n\n> Quoted."
    )


@given(
    st.lists(
        st.sampled_from(
            [
                "word",
                "7",
                " ",
                "\n",
                "\n\n",
                "2. ",
                "(a) ",
                " - ",
                "- ",
                "# ",
                "> ",
                "**",
                "`",
                "|",
                "\n|-|-|\n",
                "\n```\n",
                "\n```",
                "    ",
            ]
        ),
        max_size=30,
    )
)
def test_layout_never_loses_a_letter_or_digit(pieces):
    text = "".join(pieces).replace("2. ", "2. ")  # A list of ones is counted.
    assert re.findall(r"\w", text_of(html(text))) == re.findall(r"\w", text)
