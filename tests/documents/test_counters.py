import pytest

from statutebook.text.counters import counter


@pytest.mark.parametrize(
    ("count", "style", "written"),
    [
        (28, "a", "ab"),
        (1994, "I", "MCMXCIV"),
        (7, "001", "007"),
        (112, "1st", "112th"),
        (122, "1st", "122nd"),
        (40, "First", "Fortieth"),
        (21, "One", "Twenty-one"),
        (10, "а", "к"),
        (10, "一", "十"),
        (21, "一", "二十一"),
        (101, "一", "一〇一"),
        (20, "①", "⑳"),
        (21, "①", "21"),
        (10, "१", "१०"),
        (0, "a", "0"),
        (10**9, "A", "1000000000"),
        (3, "None", "3"),
    ],
)
def test_a_count_is_written_in_its_style(count, style, written):
    assert counter(count, style) == written


def test_letters_may_repeat_as_they_do_in_word():
    assert counter(28, "a", repeats_letters=True) == "bb"


def test_letters_may_run_on_as_the_columns_of_a_sheet_do():
    assert [counter(count, "A", repeats_letters=False) for count in (26, 27, 28, 703)] == [
        "Z",
        "AA",
        "AB",
        "AAA",
    ]
