"""The volumes of wordings. What the browser makes of them is tested in tests/browser."""

import json
import zlib

import pytest

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.pages.addresses import Addresses
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.volumes import Library
from tests.pages.support import TEMPLATES, start


@pytest.fixture
def volumes(play, monkeypatch):
    """A log's volumes by path."""
    monkeypatch.setattr("statutebook.pages.game.volumes.SHELF_SIZE", 300)
    monkeypatch.setattr("statutebook.pages.game.volumes.VOLUME_GROWTH", 1000)

    def of(events):
        library = Library(GameContext(GameAnalysis(play(events)), "g", Addresses(), TEMPLATES))
        return dict(library.file(volume) for shelf in library.shelves for volume in shelf)

    return of


def amendments(texts, rule=1):
    return [
        each for text in texts for each in ({"type": "turn"}, {"type": "amend", "rule": rule, "text": text})
    ]


def test_a_new_amendment_renames_one_volume(volumes):
    rules = start(*(f"Rule number {number} says that everyone is to be kind to it." for number in range(20)))
    events = [
        rules,
        *amendments(f"Pay {count} coins to the bank, on time and in full." for count in range(100)),
    ]
    before, after = (
        volumes(events),
        volumes([*events, *amendments(["Pay nothing to anybody, at any time at all."])]),
    )
    assert len(before) > 6
    assert len(after.keys() - before.keys()) == 1


def test_a_volume_is_renamed_when_only_a_citation_leads_elsewhere(volumes):
    events = [start("See rule 2.")]
    assert (
        not volumes(events).keys()
        & volumes([*events, {"type": "enact", "rule": 2, "text": "x" * 400}]).keys()
    )


@pytest.mark.parametrize("line", ["Paragraph {} is added.\n\n", "({}) A clause is added.\n"])
def test_a_growing_rule_stores_each_passage_once(volumes, monkeypatch, line):
    monkeypatch.setattr("statutebook.pages.game.volumes.VOLUME_GROWTH", 10**6)
    texts = ["".join(map(line.format, range(1, count + 1))) for count in range(1, 61)]
    (content,) = volumes([start(texts[0]), *amendments(texts[1:])]).values()
    volume = json.loads(zlib.decompress(content))
    assert (len(volume["wordings"]), len(volume["passages"])) == (60, 60)
