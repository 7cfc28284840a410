"""What was tried before, and when."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.driver import SCREENS, expect_address
from tests.support import command, write_game

DRAFT = "Each player who votes against a proposal that passes receives 5 points"
FILLER = "The court has weighed what the parties had to say, and is not persuaded.\n\n" * 60
DATED = [
    {"type": "start", "date": "1998-01-05", "rules": [{"number": 1, "text": "Players vote."}]},
    {"type": "enact", "date": "1999-03-01", "rule": 2, "text": "An idle player is a zombie."},
    {"type": "enact", "date": "2001-07-01", "rule": 3, "text": "Zombies, zombies and zombies are sold."},
    {
        "type": "judgement",
        "date": "2002-01-01",
        "id": 9,
        "question": "Ann is a player.",
        "verdict": "TRUE",
        "arguments": [{"text": f"{FILLER}She is a zombie no longer.\n\n{FILLER}"}],
        "appeals": [{"outcome": "overturned", "ruling": "FALSE"}],
    },
]


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("time")
    write_game(folder / "archive/old", DATED)
    write_game(
        folder / "archive/a", [{"type": "turn"}, {"type": "enact", "rule": 7, "text": "No zombie wins."}]
    )
    assert command("build", cwd=folder).returncode == 0
    return folder / "site"


def expect_results(page, *names):
    expect(page.locator("#results h2 a")).to_have_text(list(names))


@pytest.mark.parametrize("screen", SCREENS)
def test_a_pasted_sentence_is_answered_with_how_its_like_fared(visit, real_site, screen):
    page = visit(real_site, "search.html?q=treasury&kind=debate&game=067", **SCREENS[screen])
    page.get_by_text("Has anyone tried this?").click()
    page.get_by_label("Paste a draft").fill(DRAFT)
    page.get_by_role("button", name="Find the nearest").click()
    status = page.locator("#search-status")
    expect(status).to_contain_text("were moved")
    answer = status.inner_text()
    times, games = map(int, re.search(r"moved (\d+) times, in (\d+) games", answer).groups())
    # A scan of the logs finds 50 such motions in 19 games, of which half were defeated.
    assert 40 <= times <= 55 and 16 <= games <= 22
    assert 0.4 < int(re.search(r"(\d+) defeated", answer)[1]) / times < 0.6
    links = page.locator("#results h2 a").evaluate_all("links => links.map(link => link.pathname)")
    assert len({link.split("/")[3] for link in links}) >= 8
    assert page.locator("#results h2 .defeated").count() >= 3
    page.goto(f"search.html?q={quote(DRAFT)}")
    expect(status).to_have_text(answer)


@pytest.mark.parametrize("place", ["rationale", "label"])
def test_what_is_said_about_a_labelled_motion_is_no_precedent(visit, here, publish, place):
    words = "Idle zombies are sold at auction"
    motion = {
        "type": "motion",
        "by": "Ada",
        "text": "Ties fail.",
        "rationale": words * (place == "rationale") or "Why",
    }
    (here / "archive/g").mkdir(parents=True)
    (here / "archive/g/labels.csv").write_text(f"event,label,comment\nm1,odd,{words * (place == 'label')}\n")
    page = visit(publish([{"type": "turn"}, motion]).parent.parent, f"search.html?like={quote(words)}")
    expect(page.locator("#search-status")).to_contain_text("No wording or motion", timeout=3000)


def test_a_draft_with_no_like_gets_no_count(visit, real_site):
    page = visit(real_site, "search.html?like=Zebras+must+wear+hats+on+Tuesdays")
    expect(page.locator("#search-status")).to_contain_text("Nothing in much the same words")


@pytest.mark.parametrize(
    "query", ["q=idle&kind=debate", "q=idle&game=a", "like=An+idle+player&status=repealed"]
)
def test_a_filter_that_hides_the_answer_says_so(visit, small_site, query):
    page = visit(small_site, f"search.html?{query}")
    expect(page.locator("#search-status")).to_have_text("No results with these filters.")
    page.get_by_role("link", name="Clear the filters").click()
    expect(page.locator("#results h2 a").first).to_have_text("§2 of old")


@pytest.mark.parametrize("screen", SCREENS)
def test_results_are_sorted_by_date_and_limited_to_a_span(visit, small_site, screen):
    page = visit(small_site, "search.html?q=zombie", **SCREENS[screen])
    notes = page.locator("#search-notes")
    expect(notes).to_contain_text("The best matches come first")
    page.get_by_label("Order").select_option("oldest")
    expect_results(page, "§2 of old", "§3 of old", "Case 9", "§7 of a")
    expect(notes).to_contain_text("Oldest first, by date. Games without dates come last")
    page.get_by_label("Order").select_option("newest")
    expect_results(page, "Case 9", "§3 of old", "§2 of old", "§7 of a")
    page.get_by_label("Made from").fill("1999-3-1")
    page.get_by_label("Made until").fill("2001")
    page.keyboard.press("Enter")
    expect_results(page, "§3 of old", "§2 of old")
    expect(notes).to_contain_text("1 result without a date is left out")
    page.reload()
    expect_results(page, "§3 of old", "§2 of old")
    page.goto("search.html?q=zombie&from-turn=2&to-turn=2")
    expect_results(page, "§3 of old")
    page.goto("search.html?q=zombie&from=March")
    expect(page.locator("#search-status")).to_contain_text("“March” is not a date")


@pytest.mark.parametrize("screen", SCREENS)
def test_a_case_shows_its_statement_and_standing_verdict_and_opens_at_the_match(visit, small_site, screen):
    page = visit(small_site, "search.html?q=zombie&kind=case", **SCREENS[screen])
    expect(page.locator("#search-status")).to_have_text("1 case.")
    expect(page.locator("#results .statement")).to_have_text("Ann is a player.")
    expect(page.locator("#results .badge")).to_have_text("FALSE")
    page.get_by_role("link", name="Case 9").click()
    expect(page.locator("mark").first).to_have_text("zombie no longer")
    expect(page.locator("mark").first).to_be_in_viewport()


def test_a_query_of_over_500_words_is_cut_with_a_notice(visit, small_site):
    page = visit(small_site, f"search.html?q={'idle+' * 500}okapi")
    expect_results(page, "§2 of old")
    expect(page.locator("#search-notes")).to_contain_text("Only the first 500 words")


def test_the_masthead_of_one_game_leads_to_its_statute(visit, publish):
    page = visit(publish(DATED).parent.parent, "search.html")
    masthead = page.get_by_role("navigation", name="The archive")
    expect(masthead.get_by_role("link", name=re.compile("Games|Compare"))).to_have_count(0)
    masthead.get_by_role("link", name="Rules").click()
    expect_address(page, "games/g/index.html")


def test_a_first_visit_makes_few_requests(visit, real_site):
    for path, selector, most in (
        ("games/067/rules/202.html", ".law", 10),
        ("search.html?q=points", "#more", 25),
    ):
        page, requests = visit(real_site), []
        page.on("request", requests.append)
        page.goto(path)
        expect(page.locator(selector).first).to_be_visible()
        assert 3 < len(requests) <= most
