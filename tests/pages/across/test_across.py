"""The home page, the lists and the rules across games."""

import re

import pytest

from statutebook.analysis.across import summary
from statutebook.pages import parts
from tests.support import broken_links, page_text, run, text_of, write_game

RULES = [
    {"number": number, "text": f"Each player takes {number} coins from the bank."} for number in (1, 2, 3)
]
START = {"type": "start", "players": ["Ann", "Bo", "Cy"], "rules": RULES}


def amend(rule, coins, ayes=3):
    text = f"Each player takes {coins} coins from the bank."
    motion = {"type": "motion", "by": "Ann", "kind": "amend", "rules": rule, "text": text}
    return [
        {"type": "turn"},
        motion,
        {"type": "result", "ayes": ayes, "nays": 3 - ayes, "outcome": "carried"},
        {"type": "amend"},
    ]


@pytest.fixture
def archive(here):
    """Builds games, each given as its events or as its events and its settings."""

    def build(**logs):
        for name, log in logs.items():
            write_game(here / "archive" / name, *(log if isinstance(log, tuple) else (log,)))
        result = run("build")
        assert result.exit_code == 0, result.output
        assert broken_links(here / "site") == []
        return here / "site"

    return build


def section(path, heading):
    html = path.read_text(encoding="utf-8")
    return next(part for part in html.split("<h2")[1:] if heading in part.partition("</h2>")[0])


def headings(html):
    return [text_of(each) for each in re.findall(r"<h3.*?</h3>", html)]


def test_the_home_page_leads_with_the_games_that_changed_most_and_the_closest_vote(archive):
    site = archive(
        idle=[START], busy=[START, *amend(1, 9), *amend(2, 8, ayes=2)], quiet=[START, *amend(3, 7)]
    )
    home = site / "index.html"
    assert "Nomic" in page_text(home) and "3 players took part" in page_text(home)
    assert headings(section(home, "Games to begin with")) == ["busy", "quiet"]
    exhibits = section(home, "Amendments worth reading")
    assert headings(exhibits) == ["§2, in busy", "§3, in quiet", "§1, in busy"]
    assert re.search(r"<del>2</del> ?<ins>8</ins>", exhibits)


def test_the_home_page_quotes_the_law_that_a_game_kept_returning_to(archive):
    laws = {
        4: "Whoever speaks first on a Monday makes the tea for everyone else at the table.",
        5: "The bank may be robbed *once* in each game, by a player with no coins.",
    }
    enactments = [{"type": "enact", "rule": number, "text": text} for number, text in laws.items()]
    site = archive(busy=[START, {"type": "turn"}, *enactments, *amend(5, 9)], idle=[START])
    quoted = "“The bank may be robbed once in each game, by a player with no coins.” §5, as it was enacted"
    assert quoted in page_text(site / "index.html")


def test_the_publishers_choice_comes_first(archive):
    chosen = [START, *amend(3, 7)], "featured: true\nfeatured_rules: [3]\nmodels: {Ann: tiny-1}"
    home = archive(busy=[START, *amend(1, 9), *amend(2, 8, ayes=2)], quiet=chosen) / "index.html"
    assert headings(section(home, "Games to begin with")) == ["quiet", "busy"]
    assert headings(section(home, "Amendments worth reading"))[0] == "§3, in quiet"
    assert "Language models played in 1 of them: tiny-1." in page_text(home)


def test_an_archive_of_one_game_opens_on_it(archive):
    home = archive(only=([START, *amend(1, 9)], "title: The Mint")) / "index.html"
    assert re.search(r"<h1[^>]*>The Mint", home.read_text(encoding="utf-8"))
    assert "3 players sit down to 3 rules." in page_text(home)
    assert 'href="games/only/floor.html"' in home.read_text(encoding="utf-8")


def test_a_family_shows_repeals_and_keeps_another_starting_text_apart(archive):
    other = START | {"rules": [{"number": 1, "text": "Nobody is paid."}, *RULES[1:]]}
    repeal = [{"type": "turn"}, {"type": "repeal", "rule": 1}]
    site = archive(
        a=[START], b=[START, *repeal], c=[other, {"type": "amend", "rule": 1, "text": "Ann is paid."}]
    )
    page = site / "rules" / "1.html"
    assert "b, turn 1: repealed" in page_text(page)
    assert "Another starting text Nobody is paid." in page_text(page)
    assert re.findall(r"<del>(.*?)</del>", page.read_text(encoding="utf-8")) == ["Nobody"]


def test_a_much_amended_rule_brings_its_latest_wordings_and_counts_the_rest(archive, monkeypatch):
    monkeypatch.setattr(summary, "REWORDED_CHARACTERS", 100)
    site = archive(a=[START, *(event for coins in range(10, 15) for event in amend(1, coins))])
    page = site / "rules" / "1.html"
    assert re.findall(r"<ins>(.*?)</ins>", page.read_text(encoding="utf-8")) == ["13", "14"]
    assert "6 wordings in 1 game" in page_text(page) and "3 further wordings" in page_text(page)


def test_long_lists_are_split_and_lose_nothing(archive, monkeypatch):
    monkeypatch.setattr(parts, "PAGE_WEIGHT", 2300)
    unrelated = {"type": "start", "rules": [{"number": 1, "text": "Sing."}]}
    site = archive(a=[START, *amend(1, 7)], b=[START, *amend(1, 8)], c=[unrelated], d=[unrelated], e=[START])
    lists = [path.read_text(encoding="utf-8") for path in site.glob("games/index*.html")]
    assert sorted(name for html in lists for name in re.findall(r'href="(\w)/index.html"', html)) == list(
        "abcde"
    )
    wordings = " ".join(path.read_text(encoding="utf-8") for path in site.glob("rules/1*.html"))
    assert len(lists) == 3 and (site / "rules" / "1--2.html").exists()
    assert sorted(re.findall(r"<ins>(.*?)</ins>", wordings)) == ["7", "8"] and "Sing." in wordings


@pytest.mark.parametrize(
    ("scores", "firsts"), [((0, 0, -5), 0), ((0, -1, -5), 1), ((4, 4, 1), 1), ((4, 4, 4), 0)]
)
def test_what_counts_as_a_first(archive, scores, firsts):
    balances = dict(zip(START["players"], scores, strict=True))
    site = archive(a=[START, {"type": "scores", "balances": balances}])
    assert f"0 wins, {firsts} first" in page_text(site / "players" / "ann.html")


def test_appeals_say_which_rules_were_struck_out(real_site):
    text = page_text(real_site / "appeals.html")
    assert text.count("struck out") == 19
    assert re.search(r"Game 67, turn 33 [^§]*overturned §\d+ struck out", text)


def test_the_judges_table_accounts_for_every_game_with_a_log(real_site):
    rows = re.findall(r"<tr>(.*?)</tr>", section(real_site / "stats.html", "Judges"), re.DOTALL)[1:]
    assert sum(int(text_of(re.findall(r"<td.*?</td>", row)[1])) for row in rows) == 59
    assert text_of(rows[-1]).startswith("No judge is named 5")


def test_every_repeal_of_a_starting_rule_is_shown(real_site, real_records):
    starting = [rule for record in real_records.values() for rule in record.rules if rule.is_starting]
    repeals = sum(entry.change == "repealed" for rule in starting for entry in rule.history)
    shown = sum(page_text(path).count(": repealed") for path in (real_site / "rules").glob("*.html"))
    assert shown == repeals >= 7


def voted(*names):
    result = {"type": "result", "outcome": "carried", "votes": dict.fromkeys(names, "aye")}
    start = {"type": "start", "players": list(names)}
    return [start, {"type": "turn"}, {"type": "motion", "id": 301, "title": "Hats"}, result]


def test_seats_are_one_player_only_where_nothing_parts_them(archive):
    site = archive(
        a=(voted("Ann", "Bo"), "models: {Ann: owl-1}"),
        b=(voted("Ann", "Bo"), "models: {Ann: owl-2}"),
        c=(voted("Bo", "Cy", "Dee"), "credit: Another club"),
        d=(voted("Cy", "Dee"), "credit: Its second game"),
    )
    listed = page_text(site / "players/index.html")
    assert "Ann owl-1 1 0 0 0% 0 Ann owl-2 1 0 0 0% 0 Bo a 2 0 0 0% 0 Bo c 1 0 0 0% 0 Cy 2" in listed
    assert "The figures are still those of whole careers" in listed
    assert "2 players have had this name" in page_text(site / "players/ann.html")
    assert "had this name" not in page_text(site / "players/cy.html")


def test_a_voter_leads_to_their_ballots(archive):
    site = archive(a=voted("Ann", "Bo"))
    assert 'href="../../../players/bo.html">Bo<' in (site / "games/a/turns/1.html").read_text()
    assert "Motion Ballot Outcome Proposal 301: Hats aye carried" in page_text(site / "players/bo.html")
