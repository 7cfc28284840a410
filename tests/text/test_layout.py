import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statutebook.pages.lawtext import law_html, speech_html
from statutebook.text.layout import lay_out
from tests.support import text_of


def anchors(text):
    return [block.anchor for block in lay_out(text) if block.anchor]


@pytest.mark.parametrize("name", ["political-flavor", "council-rules"])
def test_no_word_or_label_of_a_sample_is_lost(shared, name):
    text = (shared / "samples" / f"{name}.txt").read_text(encoding="utf-8")
    assert text_of(law_html(text)).split() == text.split()


def test_every_real_wording_keeps_its_exact_words(real_records):
    for text in {entry.state.text for record in real_records.values() for entry in record.entries}:
        assert text_of(law_html(text)) == " ".join(text.split())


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
    ],
)
def test_what_is_a_clause(text, expected):
    assert anchors(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4 points",
        "snake_case_name",
        "[a](https://example.org) ![b](c.png)",
        "<b>x</b> &amp; <!-- y -->",
        "3. x",
        "# of votes is 3",
        "__init__ runs",
        "+ 5 points\n- 5 points",
        "a | b\n--- | ---\nc | d | e",
    ],
)
def test_what_only_looks_like_markup_stays_as_typed(text):
    assert text_of(law_html(text)) == text_of(speech_html(text)) == " ".join(text.split())


def test_hard_wraps_are_reflowed_in_rules_and_kept_in_speeches():
    assert law_html("One\ntwo.") == "<p>One two.</p>"
    assert speech_html("One\ntwo.") == "<p>One</p>\n<p>two.</p>"


@given(
    st.lists(
        st.sampled_from(
            [
                "word",
                "7",
                " ",
                "\n",
                "\n\n",
                "1. ",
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
    text = "".join(pieces)
    assert re.findall(r"\w", text_of(law_html(text))) == re.findall(r"\w", text)
