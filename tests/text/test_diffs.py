import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statutebook.pages.lawtext import Redline
from statutebook.text.alignment import align_words
from statutebook.text.layout import plain_text
from statutebook.text.redline import gist, redline
from statutebook.text.sameness import same_wording
from statutebook.text.tokens import tokenize
from tests.pages.lawtext.setting import html, markdown, marked
from tests.support import text_of

PIECES = [
    "a",
    "b",
    "rule",
    "-1",
    "3.1",
    ".",
    ",",
    " ",
    " ",
    " ",
    "\n",
    "\n\n",
    "(a) ",
    "(b) ",
    "- ",
    "*",
    "|",
    "| --- |\n",
    "の",
    "é",
    "👍🏽",
    "<",
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=30)


def align(old, new):
    return align_words(*(tuple(word.key for word in tokenize(text)) for text in (old, new)))


def fewest_marked(old, new):
    """By a bit-parallel longest common subsequence, which shares nothing with the product's diff."""
    places = {}
    for index, word in enumerate(old):
        places[word] = places.get(word, 0) | 1 << index
    row = everything = (1 << len(old)) - 1
    for word in new:
        hits = row & places.get(word, 0)
        row = ((row + hits) | (row - hits)) & everything
    return len(old) + len(new) - 2 * (len(old) - row.bit_count())


def test_the_reference_cases(shared):
    for case in json.loads((shared / "diff-cases.json").read_bytes())["cases"]:
        found = [marked(case["old"], case["new"], tag) for tag in ("del", "ins")]
        assert found == [case["removed"], case["added"]], case["name"]


def test_real_amendments_mark_few_more_words_than_they_must(real_records):
    words = re.compile(r"\w+|\S").findall
    entries = [
        entry for record in real_records.values() for entry in record.entries if entry.change == "amended"
    ]
    pairs = [(entry.previous.state.text, entry.state.text) for entry in entries]
    ours = sum(len(words(run)) for pair in pairs for tag in ("del", "ins") for run in marked(*pair, tag))
    assert 1 <= ours / sum(fewest_marked(words(old), words(new)) for old, new in pairs) <= 1.15


@given(texts, texts)
def test_both_texts_can_be_recovered_from_an_alignment(old, new):
    old_words, new_words, hunks = tokenize(old), tokenize(new), align(old, new)
    assert "".join(old_words[index].text for hunk in hunks for index in hunk.old) == old
    assert "".join(new_words[index].text for hunk in hunks for index in hunk.new) == new
    for hunk in (hunk for hunk in hunks if hunk.same):
        assert [old_words[index].key for index in hunk.old] == [new_words[index].key for index in hunk.new]


@given(texts, texts)
def test_a_redline_holds_both_wordings(old, new):
    blocks = redline(old, new)
    for text, left_out, moved in ((old, "ins", "moved here"), (new, "del", "moved away")):
        spans = [span for block in blocks if block.status != moved for cell in block.cells for span in cell]
        kept = "".join(span.text for span in spans if span.mark != left_out)
        if moved == "moved away" or not (
            same_wording(old, new) or any("moved" in block.status for block in blocks)
        ):
            assert "".join(kept.split()) == "".join(plain_text(text).split())


@pytest.mark.parametrize(
    ("old", "new", "removed", "added"),
    [
        ("Vote early. The end.", "Vote early. The judge sleeps. The end.", [], ["The judge sleeps."]),
        (
            "Dues are paid weekly.",
            "Dues are paid daily.\n\nLate dues double.",
            ["weekly"],
            ["daily", "Late dues double."],
        ),
        ("Gain 5 points.", "Gain 7 points at once.", ["5"], ["7", "at once"]),
        ("Score:\n\n+ 5 points\n\nEach turn.", "Score:\n\n- 5 points\n\nEach turn.", ["+"], ["-"]),
        ("You must vote.", "You **must** vote.", ["must"], ["must"]),
    ],
)
def test_edits_keep_to_sentences_and_paragraphs(old, new, removed, added):
    assert [marked(old, new, "del"), marked(old, new, "ins")] == [removed, added]


def test_struck_words_keep_the_space_before_them():
    assert "all rules <del>are law</del><ins>!</ins>" in html(
        Redline("Of all rules are law", "Of all rules!")
    )


@pytest.mark.parametrize("vocabulary", [3, 2000], ids=["repetitive", "varied"])
def test_light_edits_to_a_long_rule_are_marked_word_by_word(vocabulary):
    chance = random.Random(1)
    old = [f"w{index % 3 if vocabulary == 3 else chance.randrange(vocabulary)}" for index in range(20_000)]
    new = ["changed" if index % 400 == 200 else word for index, word in enumerate(old)]
    edits = [hunk for hunk in align(" ".join(old), " ".join(new)) if not hunk.same]
    assert sum(len(hunk.new) for hunk in edits) == 50
    assert sum(len(hunk.old) for hunk in edits) == 50


def test_long_unchanged_stretches_are_marked_for_folding_and_lose_no_word():
    old = " ".join(f"word{index}" for index in range(100))
    page = html(Redline(f"{old} ends.", f"{old} stops."))
    assert text_of(re.search(r'<span class="fold">(.*?)</span>', page)[1]).split() == old.split()[:88]
    assert text_of(page) == f"{old} endsstops."


@pytest.mark.parametrize("joint", [" ", "\n\n"])
def test_a_redline_grows_with_the_change_and_not_with_the_rule(joint):
    old = joint.join(f"Sentence {index} is kept." for index in range(1000))
    page = markdown(Redline(old, f"{old}{joint}This is new."))
    assert "<ins>This is new.</ins>" in page
    assert "unchanged" in page
    assert len(page) < 300


def test_a_script_without_spaces_is_folded_by_its_characters():
    old = "提案の採否を決める。" * 200
    assert (
        text_of(html(Redline(f"{old}甲。", f"{old}乙。")))
        == "… 1,788 unchanged words … 決める。提案の採否を決める。甲乙。"
    )


def test_a_changed_clause_keeps_its_place_under_its_parent():
    filler = " ".join(["word"] * 70)
    old = f"1. {filler}.\n2. Dues:\n(a) {filler}.\n(b) Pay 2."
    page = markdown(Redline(old, old.replace("Pay 2", "Pay 3"), brief=True))
    assert page.split("\n\n")[2:-1] == [
        '<span class="omitted">… 1 unchanged paragraph …</span>',
        "- <b>2.</b> Dues:",
        '    <span class="omitted">… 1 unchanged paragraph …</span>',
        "    - <b>(b)</b> Pay <del>2</del><ins>3</ins>.",
    ]


def test_a_brief_redline_leaves_out_what_others_fold():
    old = "\n\n".join(f"Sentence {index} is kept." for index in range(20))
    assert "<summary>20 unchanged paragraphs</summary>" in markdown(Redline(old, f"{old}\n\nNew."))
    assert text_of(html(Redline(old, f"{old}\n\nNew.", brief=True))) == "… 20 unchanged paragraphs … New."


def test_markdown_keeps_its_formatting_in_a_diff():
    old = "Pay **all** dues:\n\n- rent\n- tax\n\n| Item | Cost |\n| --- | --- |\n| Rent | 3 |\n"
    assert markdown(Redline(old, old.replace("3", "4").replace("- tax", "- tax\n- *tithe*"))) == (
        '<div class="redline law" markdown>\n\nPay **all** dues:\n\n- rent\n\n- tax\n\n- <ins>*tithe*</ins>\n\n'
        "| Item | Cost |\n| --- | --- |\n| Rent | <del>3</del><ins>4</ins> |\n\n</div>"
    )


A, B, C = (
    "Each guest hangs a coat on the hook by the door.",
    "Quarrels are settled by the tallest guest who is still awake.",
    "Nobody may feed the parrot after nine at night.",
)


def statuses(old, new):
    return [(block.status, block.text.split()[0]) for block in redline("\n\n".join(old), "\n\n".join(new))]


def test_a_paragraph_that_is_moved_and_edited_shows_its_few_changed_words():
    old, new = [B, A, C], [A, C, B.replace("tallest", "shortest")]
    assert statuses(old, new) == [
        ("moved away", "Quarrels"),
        ("same", "Each"),
        ("same", "Nobody"),
        ("moved here", "Quarrels"),
    ]
    assert [marked("\n\n".join(old), "\n\n".join(new), tag) for tag in ("del", "ins")] == [
        ["tallest"],
        ["shortest"],
    ]


def test_two_edited_paragraphs_that_change_places():
    old, new = f"{A}\n\n{B}", f"{B.replace('awake', 'sober')}\n\n{A.replace('coat', 'hat')}"
    assert sorted(marked(old, new, "del")) == ["awake", "coat"]
    assert sorted(marked(old, new, "ins")) == ["hat", "sober"]


def test_a_paragraph_that_is_edited_in_place_has_not_moved():
    assert statuses([A, B, C], [A.replace("coat", "hat"), B, C.replace("nine", "ten")]) == [
        ("changed", "Each"),
        ("same", "Quarrels"),
        ("changed", "Nobody"),
    ]


def test_an_inserted_clause_relabels_the_rest_and_rewrites_nothing():
    old, new = f"(a) {A}\n(b) {C}", f"(a) {A}\n(b) Knock.\n(c) {C}"
    assert [marked(old, new, "del"), marked(old, new, "ins")] == [["(b)"], ["(b) Knock.", "(c)"]]


def test_a_redline_agrees_with_the_record_on_what_is_the_same_wording():
    assert marked("You may vote.", "You **may** vote.", "ins") == ["may"]
    assert "No words differ" in html(Redline("You may\n\nvote.", "You may vote."))
    assert "Only the layout differs" in html(Redline("You *may* vote.", "You _may_ vote."))


def test_the_gist_of_an_amendment():
    assert gist("Pay 2 coins a turn. Wait.", "Pay 3 coins a turn.") == [("2 coins", "3 coins"), ("Wait.", "")]
