import re
from xml.etree import ElementTree

import pytest

from tests.pages.support import GamePages, start
from tests.support import record_of, run, text_of

TURN = {"type": "turn"}


def feed(game, field="title"):
    return [
        each.text
        for each in ElementTree.fromstring(game.files["feed.xml"]).findall(f"{{*}}entry/{{*}}{field}")
    ]


def headings(game):
    return [text_of(each) for each in re.findall("<h3.*?</h3>", game.html("changes"))]


def introduction(text, section=None):
    return {"type": "introduction", "text": text, "section": section}


@pytest.fixture
def imported(shared, tmp_path):
    def pages(case):
        result = run("import", "files", shared / "cases/documents" / case / "copies", "-o", tmp_path / "game")
        assert result.exit_code == 0, result.output
        return GamePages(record_of(tmp_path / "game"))

    return pages


def test_a_repeal_heads_the_renumberings_that_follow_it(imported):
    game = imported("repeal-among-renumberings")
    assert headings(game) == ["§1", "25 rules"]
    assert [title.partition(" (")[0] for title in feed(game)] == [
        "§1: repealed",
        "25 rules: renumbered editorially",
    ]
    assert "smoke in the clubhouse" in feed(game, "content")[0]
    assert "§2 became §1, §3 became §2" in game.text("changes")


def test_renumberings_do_not_crowd_out_earlier_turns(play):
    renumberings = [{"type": "renumber", "rule": number, "to": number + 100} for number in range(1, 31)]
    game = GamePages(
        play([start(*"a" * 30), TURN, {"type": "amend", "rule": 1, "text": "b"}, TURN, *renumberings])
    )
    assert feed(game) == ["30 rules: renumbered (turn 2)", "§1: amended (turn 1)"]
    assert "Every change to the law" in game.text("changes")


def test_a_repeal_is_not_lost_among_the_amendments_of_its_turn(play):
    amendments = [{"type": "amend", "rule": number, "text": f"b{number}"} for number in range(2, 31)]
    game = GamePages(play([start(*"a" * 30), TURN, {"type": "repeal", "rule": 1}, *amendments]))
    assert feed(game)[:2] == ["§1: repealed (turn 1)", "§30: amended (turn 1)"]
    assert len(headings(game)) == 20 and "[Older changes](changes-1.md)" in game.markdown("changes")


def test_an_amended_introduction_is_a_change(imported):
    game = imported("introduction-amended")
    assert headings(game) == ["Introduction"]
    for html in (game.html("changes"), game.html("turns/1"), *feed(game, "content")):
        assert re.search(r'class="[^"]*redline.*<ins>[^<]*The club is non-profit', html, re.DOTALL)
        assert "editorial" not in html
    assert feed(game)[0].startswith("Introduction: amended")


def test_introductions_come_and_go_and_follow_a_renamed_section(play):
    log = [start("a"), introduction("Hello."), introduction("On tea.", "Tea")]
    assert "changes" not in GamePages(play(log)).views
    log += [TURN, introduction("", "Tea"), introduction("On tea.", "<b>Drinks</b>"), TURN, introduction("")]
    record = play([*log, TURN, introduction("Welcome."), introduction("Welcome.")])
    game = GamePages(record)
    assert feed(game) == [
        "Introduction: enacted (turn 3)",
        "Introduction: repealed (turn 2)",
        "Introduction to <b>Drinks</b>: enacted editorially (turn 1)",
        "Introduction to Tea: repealed editorially (turn 1)",
    ]
    assert [turn.is_editorial for turn in record.turns] == [False, True, False, False]
    assert len(set(feed(game, "id"))) == 4
    assert "<b>Drinks" not in game.html("changes")


def test_one_replacement_in_many_rules_is_one_item(play):
    texts = [f"Rule {word} costs two coins." for word in ("one", "about hats", "of tea", "on oars")]
    amendments = [
        {"type": "amend", "rule": number, "text": text.replace("coins", "shells" if number < 4 else "ducks")}
        for number, text in enumerate(texts, 1)
    ]
    game = GamePages(play([start(*texts), TURN, *amendments]))
    assert headings(game) == ["§4", "3 rules"]
    assert "<del>coins</del> <ins>shells</ins> in" in game.html("changes")
    assert "coins shells in §1, §2, §3." in game.text("changes")


def test_a_turns_tidying_is_one_line_after_its_lawmaking(play):
    tidying = [
        {"type": "retitle", "rule": 1, "title": "Hats", "editorial": True},
        {"type": "renumber", "rule": 2, "to": 9, "editorial": True},
    ]
    game = GamePages(play([start(*"abc"), TURN, {"type": "repeal", "rule": 3}, *tidying]))
    assert feed(game) == ["§3: repealed (turn 1)", "2 rules: tidied (turn 1)"]
    assert "§1 retitled; §2 became §9." in game.text("changes")


def test_many_turns_of_tidying_push_no_repeal_away(play):
    tidying = [
        event
        for number in range(30)
        for event in (TURN, {"type": "retitle", "rule": 1, "title": f"T{number}", "editorial": True})
    ]
    game = GamePages(play([start(*"ab"), TURN, {"type": "repeal", "rule": 2}, *tidying]))
    assert feed(game)[-1] == "§2: repealed (turn 1)" and len(feed(game)) == 21
    assert game.text("changes-1").count("retitled editorially") == 30
