"""The transcript as it is published. tests/browser has what its script does."""

import re

import pytest

from tests.support import broken_links, page_text

START = {"type": "start", "players": ["Ann", "Bob"], "rules": [{"number": 1, "text": "Be kind."}]}
TURN = [
    {"type": "turn", "date": "2026-01-01T23:59:01Z"},
    {"type": "motion", "by": "Ann", "text": "Let hats be worn.", "prose": True},
    {"type": "note", "by": "Bob", "kind": "reasoning", "private": True, "text": "First a thought."},
    {"type": "ballot", "by": "Ann", "choice": "aye"},
    {"type": "speech", "by": "Bob", "text": "Then a speech.", "date": "2026-01-02T00:00:09Z"},
    {"type": "note", "by": "Bob", "kind": "tool", "private": True, "title": "roll()", "text": "*4*"},
    {"type": "result", "outcome": "carried"},
]


def test_events_stand_in_the_order_of_the_log(publish):
    site = publish([START, *TURN], "publish_private: true")
    html = (site / "transcript.html").read_text()
    assert re.findall(r'is-(\w+)[^>]* id="(\w+)"', html) == [
        *(("opening", "e1"), ("motion", "e2"), ("reasoning", "p1"), ("vote", "e3")),
        *(("speech", "e4"), ("tool", "p2"), ("vote", "e5")),
    ]
    assert "2 January 2026 Bob 00:00:09 e4 Then a speech." in page_text(site / "transcript.html")
    assert "roll() *4*" in page_text(site / "transcript.html")


def test_a_prose_motions_turn_has_thought_and_speech_together(publish):
    site = publish([START, *TURN], "publish_private: true")
    assert re.search("Let hats be worn.*First a thought.*Then a speech", page_text(site / "turns/1.html"))
    assert "Then a speech." in page_text(site / "proposals/no-1.html")


def test_private_events_are_withheld(publish):
    text = page_text(publish([START, *TURN]) / "transcript.html")
    assert "2 private messages are withheld" in text and not re.search("thought|roll|Reasoning", text)


@pytest.mark.parametrize("words", ["plain words ", "§1 ", "<&\"'>", "- a\n", "法", "*a* "])
def test_no_part_passes_400_kb_and_no_word_is_lost(publish, words):
    long, short = (words * (size // len(words)) for size in (150_000, 1_500))
    log = [
        *({"type": "speech", "by": "Ann", "text": f"{long} theend"} for _ in range(2)),
        {"type": "note", "by": "Bob", "kind": "tool", "text": f"{long * 2} theend"},
        *({"type": "speech", "by": "Bob", "text": f"{short} theend"} for _ in range(150)),
    ]
    parts = list(publish([START, {"type": "turn"}, *log]).glob("transcript*.html"))
    assert len(parts) > 1 and max(path.stat().st_size for path in parts) < 400_000
    assert sum(path.read_text().count("theend") for path in parts) == 153


def test_a_huge_motion_is_linked_to(publish, here):
    site = publish([START, {"type": "motion", "by": "Ann", "text": "Hats. " * 100_000}])
    assert "too long to show here" in page_text(site / "transcript.html")
    assert broken_links(here / "site") == []
