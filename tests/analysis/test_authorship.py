from itertools import groupby

from statutebook.analysis.authorship import trace
from tests.support import rule_of

MOVED = "The judge may sleep through any debate."


def passages(rule):
    provenance = trace(rule)
    version = provenance.versions[-1]
    runs = groupby(zip(version.words, version.ids, strict=True), lambda each: provenance.origins[each[1]])
    return [(origin, text) for origin, run in runs if (text := "".join(word.text for word, _ in run).strip())]


def authors(play, first, *changes):
    record = play(
        [{"type": "enact", "rule": 1, "text": first, "by": "A"}, *({"rule": 1} | each for each in changes)]
    )
    return [(origin and origin.by, text) for origin, text in passages(record.rules[0])]


def test_the_floor_on_scores_in_game_67_is_anselms(real_records):
    origin = next(
        origin
        for origin, text in passages(rule_of(real_records["067"], "202"))
        if "cannot be lower than -100" in text
    )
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


def test_moving_a_paragraph_does_not_make_it_ones_own(play):
    other = "Players vote in the order in which they sat down at the table"
    found = authors(play, f"{MOVED}\n\n{other}", {"type": "amend", "text": f"{other}\n\n{MOVED}", "by": "B"})
    assert {by for by, _ in found} == {"A"}
