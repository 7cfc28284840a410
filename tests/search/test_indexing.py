import json

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.pages.addresses import Addresses
from statutebook.pages.game.context import GameContext
from statutebook.pages.templating import Templates
from statutebook.search import segments
from statutebook.search.documents import search_batches
from statutebook.search.terms import compounds, normalise, terms
from tests.support import ROOT


def batches_of(record):
    return search_batches(GameContext(GameAnalysis(record), "g", Addresses(), Templates()))


def test_the_terms_of_a_text():
    cases = json.loads((ROOT / "tests/fixtures/search/terms.json").read_bytes())
    assert {text: terms(normalise(text)) for text in cases} == cases


def test_compounds():
    assert list(compounds("a (tie-break), 5-4, run-off-vote - x")) == ["tie-break", "run-off-vote"]


def test_a_wording_and_a_motion_in_the_same_words_are_different_segments(play):
    motion = {"type": "motion", "kind": "enact", "text": "Ties fail."}
    record = play(
        [{"type": "turn"}, motion, {"type": "result", "outcome": "carried"}, {"type": "enact", "rule": 1}]
    )
    names = [path for batch in batches_of(record) for path in segments.index_batch(batch)[1]]
    assert len(set(names)) == len(names) >= 2


def test_one_amendment_changes_only_the_batches_of_its_two_wordings(play, monkeypatch):
    monkeypatch.setattr(segments, "BATCH_LENGTH", 1000)
    rules = [{"number": number, "text": f"Rule text number {number}."} for number in range(1, 101)]
    speeches = [{"type": "speech", "by": "Ada", "text": f"Speech {number}."} for number in range(100)]
    log = [{"type": "start", "players": ["Ada"], "rules": rules}, {"type": "turn"}, *speeches]
    before = batches_of(play(log))
    after = batches_of(play([*log, {"type": "amend", "rule": 30, "text": "New words."}]))
    changed = [batch.part for batch in after if batch not in before]
    assert len(after) > 10
    assert changed.count("law") == 2
    assert changed.count("floor") <= 1  # The last has the observations.


def test_a_rule_that_keeps_growing_is_indexed_for_what_it_gained(play):
    sentences = [f"Sentence {number} says {'something ' * 50}." for number in range(200)]
    amendments = [{"type": "amend", "rule": 1, "text": " ".join(sentences[:end])} for end in range(2, 201)]
    record = play([{"type": "enact", "rule": 1, "text": sentences[0]}, *amendments])
    texts = [each.text for batch in batches_of(record) if batch.part == "law" for each in batch.documents]
    assert texts[100].strip() == sentences[100]
    assert texts[-1] == record.rules[0].state.text
    assert sum(map(len, texts)) < 3 * len(texts[-1])
