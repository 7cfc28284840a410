from itertools import islice

from statutebook.analysis.authorship import trace, words_by_origin
from statutebook.text.blocks import words_in
from statutebook.text.layout import lay_out
from tests.support import record_of, rule_of

MOVED = "The judge may sleep through any debate."
OTHER = "Players vote in the order in which they sat down at the table"


def passages(rule):
    words = iter(words_in(lay_out(rule.state.text)))
    runs = [
        (run.origin, "".join(word.text for word in islice(words, run.length)).strip())
        for run in trace(rule).runs
    ]
    return [(rule.history[origin - 1] if origin else None, text) for origin, text in runs if text]


def authors(play, first, *changes):
    record = play(
        [{"type": "enact", "rule": 1, "text": first, "by": "A"}, *({"rule": 1} | each for each in changes)]
    )
    return [(origin and origin.by, text) for origin, text in passages(record.rules[0])]


def test_the_floor_on_scores_in_game_67_is_anselms(real_records):
    rule = rule_of(real_records["067"], "202")
    origin = next(origin for origin, text in passages(rule) if "cannot be lower than -100" in text)
    assert (origin.by, origin.turn) == ("Anselm", 39)


def test_a_reversal_gives_words_back_to_their_author(play):
    amendment = {"type": "amend", "text": "Ties carry.", "by": "B"}
    assert authors(play, "Ties fail.", amendment) == [("A", "Ties"), ("B", "carry"), ("A", ".")]
    assert authors(play, "Ties fail.", amendment, {"type": "revert"}) == [("A", "Ties fail.")]


def test_words_that_surface_after_a_lost_wording_are_nobodys(play):
    later = [
        {"type": "amend", "lost": True, "by": "B"},
        {"type": "amend", "text": "Ties fail twice", "by": "C"},
    ]
    assert authors(play, "Ties fail", *later) == [("A", "Ties fail"), (None, "twice")]


def test_moving_a_paragraph_makes_only_the_words_changed_in_it_ones_own(play):
    moved = {"type": "amend", "text": f"{OTHER}\n\n{MOVED.replace('sleep', 'knit')}", "by": "B"}
    found = authors(play, f"{MOVED}\n\n{OTHER}", moved)
    assert [text for by, text in found if by != "A"] == ["knit"]


def test_the_reference_case_of_a_move(shared):
    record = record_of(shared / "cases" / "diff-moved")
    written = {
        rule.number: {origin.by: count for origin, count in words_by_origin(trace(rule)).items() if origin.by}
        for rule in record.rules
    }
    assert written == {"101": {}, "102": {"Ben": 1}, "103": {"Cleo": 3}}
