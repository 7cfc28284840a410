import json
import re

import pytest

from tests.support import broken_links, page_text, text_of

OVERTURNED = [1, 30, 33, 35, 37, 38, 42, 44]


def table_with(heading, html):
    """Each row by its first cell, with its cells by their headings."""
    table = next(
        each for each in re.findall("<table.*?</table>", html, re.DOTALL) if f">{heading}</th>" in each
    )
    headings, *rows = (
        [text_of(cell) for cell in re.findall("<t[hd][ >].*?</t[hd]>", row)]
        for row in table.split("</tr>")[:-1]
    )
    return {row[0].removesuffix(" (winner)"): dict(zip(headings, row, strict=True)) for row in rows}


def test_game_json_and_the_standings_agree_with_what_nomaic_published(shared, real_site):
    files = sorted((shared / "nomaic" / "published").iterdir())
    assert len(files) == 59
    for file in files:
        published, folder = json.loads(file.read_bytes()), real_site / "games" / file.stem
        game = json.loads((folder / "game.json").read_bytes())
        assert (game["format"], game["id"], game["scores"]) == (1, file.stem, published["scores"])
        rules = {rule["number"]: rule | {"history_entries": len(rule["history"])} for rule in game["rules"]}
        assert rules.keys() == published["rules"].keys()
        for number, facts in published["rules"].items():
            assert {name: rules[number][name] for name in facts} == facts, (file.stem, number)
        html = (folder / "standings.html").read_text()
        assert {name: int(row["Points"]) for name, row in table_with("Points", html).items()} == published[
            "scores"
        ]
        seats = {
            name: {column: int(row.get(column.title(), 0)) for column in published["seats"][name]}
            for name, row in table_with("Proposals", html).items()
        }
        assert seats == published["seats"], file.stem


def test_no_link_or_anchor_is_broken(real_site):
    assert broken_links(real_site) == []


def test_overturned_motions_show_as_such_on_turn_rule_and_floor(real_site):
    game = real_site / "games" / "067"
    on_turns = [
        turn for turn in range(1, 51) if "overturned on appeal" in page_text(game / "turns" / f"{turn}.html")
    ]
    on_floor = re.findall(r'id="t(\d+)".*data-outcome="overturned"', (game / "floor.html").read_text())
    rule_pages = " ".join(map(page_text, (game / "rules").glob("*.html")))
    on_rules = re.findall(r"(?:amended|enacted) overturned Turn (\d+)", rule_pages)
    assert on_turns == list(map(int, on_floor)) == sorted(map(int, on_rules)) == OVERTURNED


def test_a_reversal_names_the_challenger_reasons_and_ballots(real_site):
    html = (real_site / "games/067/rules/202.html").read_text()
    entry = text_of(html[html.index('id="v3"') : html.index('id="v2"')])
    assert (
        "restored on appeal Turn 1 · 20 July 2026 · appeal by Abelard · 5 to overturn, 0 to uphold" in entry
    )
    assert "Abelard challenges The ruleset does not provide" in entry
    assert "Scotus overturn" in entry
    assert "carried" not in entry


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (
            "games/067/index",
            "Judge gemma-4-12b-q6|development era|Ran its full length|1945927629|The last enactment",
        ),
        (
            "games/067/index",
            "Entrenched rules 16|Mutable rules 13|Player-made rules 10|Out of force 1|348. A player may",
        ),
        ("games/032/index", "Repealed in turn 70 by Aquinas"),
        ("games/003/index", "No log survives"),
        ("games/030/turns/2", "carried but changed nothing: the law allows at most 2 mutable rules"),
        ("games/057/turns/45", "Attempt 1 of 2, broken off|Attempt 2 of 2|Sen was absent|Play resumes"),
        ("games/057/rules/202", "no change|the same amendment is recorded twice"),
        ("games/037/rules/202", "although that appeal was against another motion"),
        ("games/049/turns/7", "aye ×4|20 aye · 0 nay by weight"),
        ("games/067/turns/50", "4 on a die of 6 sides|Bonaventure +4|Debate, round 2|more than half"),
        ("games/038/turns/1", "<response>"),
        ("games/069/standings", "Influence over the game"),
        ("games/067/audit", "250 ballots|38 dice|statutebook audit events.json"),
        ("games/030/observations", "the longest such run of any game"),
        (
            "compare/index",
            "56 of the 59 games have only one of these groups|qwen (3). Never met the other 18",
        ),
        ("games/067/rules/202", "Amended 12 times|7 motions failed to change it|Cited by §204"),
        ("rules/208", "39 wordings in 59 games|Changed in 28 games"),
        ("games/078/rules/316", "Close kin in other games"),
        ("stats", "Verdicts challenged: 104. Overturned: 79.|Rule cap 192"),
    ],
)
def test_a_page_says(real_site, page, words):
    text = page_text(real_site / f"{page}.html")
    assert [each for each in words.split("|") if each not in text] == []


def test_a_defeated_amendment_is_a_diff_against_the_law_of_its_moment(real_site):
    html = (real_site / "games/067/turns/7.html").read_text()
    assert "badge defeated" in html
    assert "<del>100</del> <ins>" in html


def test_player_made_rules_have_no_page_across_games(real_site):
    assert max(int(path.stem) for path in (real_site / "rules").glob("[0-9][0-9][0-9].html")) == 213


def test_sizes(real_site):
    pages = (path for path in (real_site / "games/030").rglob("*.html") if "transcript" not in path.name)
    assert max(path.stat().st_size for path in pages) < 150_000
    assert max(path.stat().st_size for path in real_site.glob("games/*/transcript*.html")) < 400_000
    sizes = [path.stat().st_size for path in real_site.rglob("*") if path.is_file()]
    assert len(sizes) < 12_000
    assert sum(sizes) < 150e6


@pytest.mark.parametrize(("game", "turn"), [("075", 38), ("037", 102)])
def test_a_motion_undone_by_another_motions_appeal_is_not_plainly_carried(real_site, game, turn):
    folder = real_site / "games" / game
    (line,) = re.findall(rf'<tr>.*id="t{turn}".*', (folder / "floor.html").read_text())
    assert "carried, then undone" in line
    assert "carried, then undone" in page_text(folder / f"turns/{turn}.html")


def test_weighted_tallies_say_so_on_the_floor_and_in_histories(real_site):
    assert "20–0 by weight" in page_text(real_site / "games/049/floor.html")
    assert any(
        "20 aye · 0 nay by weight" in page_text(path)
        for path in (real_site / "games/049/rules").glob("*.html")
    )


def test_the_pickers_tell_an_overturned_amendment(real_site):
    assert "No. 2: amended, then overturned (turn 1)" in (real_site / "games/067/rules/202.html").read_text()
