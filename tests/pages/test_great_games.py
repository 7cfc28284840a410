"""Long lists, living games and feeds."""

import re
from xml.etree import ElementTree

import pytest

from tests.benchmarks.invented_games import GreatGame
from tests.pages.support import PICNIC, GamePages, start
from tests.support import record_of


@pytest.fixture
def light_pages(monkeypatch):
    monkeypatch.setattr("statutebook.pages.parts.PAGE_WEIGHT", 6000)


@pytest.fixture
def great_game():
    return GreatGame(rules=30, changes=120, proposals=40, judgements=40, players=20)


def test_each_row_of_a_long_list_is_in_one_part_and_links_find_it(light_pages, great_game, tmp_path):
    great_game.write(tmp_path)
    record = record_of(tmp_path)
    game = GamePages(record)
    lists = {
        r"index|statute-\d+": (r'id="r-(.*?)"', len(record.rules)),
        r"floor(-\d+)?": (r'data-motion="(\d+)"', len(record.motions)),
        r"proposals/(index|list-\d+)": (r'data-motion="(\d+)"', len(record.motions)),
        r"cases/(index|list-\d+)": (r"^\| \[(.*?)\]", len(record.cases)),
    }
    for pattern, (row, count) in lists.items():
        parts = [game.markdown(name) for name in game.views if re.fullmatch(pattern, name)]
        rows = [each for part in parts for each in re.findall(row, part, re.MULTILINE)]
        assert len(parts) > 1
        assert len(rows) == len(set(rows)) == count
        assert all(part.count('<nav class="parts"') == 1 for part in parts)
    for turn in record.turns:
        floor, anchor = re.search(
            r"On the floor\]\(\.\./(.*?)\.md#(.*?)\)", game.markdown(f"turns/{turn.number}")
        ).groups()
        assert f'id="{anchor}"' in game.markdown(floor)


def test_one_more_amendment_changes_few_views(great_game, tmp_path):
    great_game.write(tmp_path)
    before = GamePages(record_of(tmp_path)).views
    great_game.add_amendment()
    great_game.write(tmp_path)
    # The page of a single wording prints the log's hash.
    after = {
        name: view
        for name, view in GamePages(record_of(tmp_path)).views.items()
        if view.template != "game/wording"
    }
    assert 3 < sum(view != before.get(name) for name, view in after.items()) < len(after) / 8


def test_a_long_history_grows_with_what_changed(pages):
    def size(amendments):
        texts = [
            " ".join(f"Sentence {each} is now law here." for each in range(count + 300))
            for count in range(amendments)
        ]
        log = [start(texts[0]), *({"type": "amend", "rule": 1, "text": text} for text in texts[1:])]
        return len(pages(log).markdown("rules/1"))

    assert size(40) - size(20) < 20 * 1500


def entries(feed):
    return ElementTree.fromstring(feed).findall("{*}entry")


def test_the_feed_has_each_change_with_its_diff():
    (entry,) = entries(GamePages(record_of(PICNIC), "https://example.org/nomic/").files["feed.xml"])
    assert entry.findtext("{*}title") == "§201 Dues: amended (turn 1)"
    assert entry.findtext("{*}updated") == "2026-05-01T00:00:00Z"
    assert entry.find("{*}link").get("href") == "https://example.org/nomic/games/g/rules/201.html#v2"
    assert "<del>2</del> <ins>3</ins>" in entry.findtext("{*}content")
    assert 'href="https://example.org/nomic/players/ann.html"' in entry.findtext("{*}content")


def test_feed_ids_survive_a_move_and_further_play(play):
    log = [start("One.", "Two."), *({"type": "amend", "rule": rule, "text": "New."} for rule in (1, 2))]

    def ids(events, address):
        return re.findall("<id>(.*?)</id>", GamePages(play(events), address).files["feed.xml"])

    feed, second, first = ids(log, "https://example.org/")
    assert len({feed, second, first}) == 3
    assert ids(log[:-1], "") == [feed, first]


def test_rules_out_of_force_are_the_first_to_leave_a_long_statute(light_pages, pages):
    game = pages([start(*["Word. " * 200] * 4), *({"type": "repeal", "rule": rule} for rule in (1, 2))])
    assert "[In force](index.md)</b>\n- [Out of force](statute-2.md)" in game.markdown("index")
    assert re.findall(r'id="r-(\d)"', game.markdown("index")) == ["3", "4"]
