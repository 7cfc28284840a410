import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statutebook.text.folding import fold
from statutebook.text.likeness import likeness
from statutebook.text.order import natural_key
from statutebook.text.sameness import same_wording
from statutebook.text.scripts import direction_of
from statutebook.text.tokens import words
from tests.support import ROOT

CASES = ROOT / "tests" / "fixtures" / "text"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Every seat votes\non every motion.", "Every seat\n  votes on every motion.\n"),
        ("caf\u00e9", "cafe\u0301"),
        ("A tie-break.", "A tie-\nbreak."),
        ("> One two\n> three.", "> One\n> two three."),
        ("If the score is > 5.", "If the score is\n> 5."),
        ("ຜູ້ຫຼິ້ນທຸກຄົນລົງຄະແນນ", "ຜູ້ຫຼິ້ນທຸກ\nຄົນລົງຄະແນນ"),
        ("ច្បាប់ថ្មី", "ច្បាប់\nថ្មី"),
        ("提案は、プレーヤーが決める。", "提案は\n、プレ\nーヤーが決める。"),
    ],
)
def test_wrapping_does_not_change_a_wording(one, other):
    assert same_wording(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("You may vote.", "You **may** vote."),
        ("You may vote.", "You MAY vote."),
        ("Any one votes.", "Anyone votes."),
        ("If the score is\n> 5.", "If the score is\n5."),
        ("Gain - 5.", "Gain -5."),
        (None, None),
    ],
)
def test_anything_else_does(one, other):
    assert not same_wording(one, other)


def test_words_in_any_script():
    assert words("Re-enact §4, CAFE\u0301_x! 提案 नियम") == [
        "re",
        "enact",
        "4",
        "café",
        "x",
        "提",
        "案",
        "नियम",
    ]


def test_likeness_is_the_share_of_words_in_the_same_order():
    assert likeness("Ties fail at once.", "ties fail, at once") == 1
    assert likeness("a b c d", "a x c y") == 0.5
    assert likeness("a b c d", "d c b a") == 0.25
    assert likeness("…", "!") == 0


@given(st.text("ab ", min_size=1), st.text("ab ", min_size=1))
def test_likeness_is_symmetric(one, other):
    assert likeness(one, other) == likeness(other, one)


def test_folding():
    cases = json.loads((CASES / "folding.json").read_bytes())
    assert {written: fold(written) for written in cases} == cases


def test_the_order_of_names():
    names = json.loads((CASES / "order.json").read_bytes())
    assert sorted(set(names), key=natural_key) == names


def test_direction_follows_most_of_the_words():
    assert direction_of("Bank נותן לכל שחקן") == "rtl"
    assert direction_of("שלום is a greeting") == "ltr"
    assert direction_of("12 + 3") is None
