"""The way into the archive, and the lists across games, as a reader uses them."""

import pytest
from playwright.sync_api import expect

from tests.support import run, write_game

PHONE = {"viewport": {"width": 360, "height": 800}}
LINES_OF = "nodes => nodes.map(node => { const range = new Range(); range.selectNodeContents(node); return range.getClientRects().length; })"


@pytest.mark.parametrize(
    ("path", "label", "option", "rows"),
    [
        ("appeals", "Game", "Game 30", 1),
        ("games/index", "Player", "Sen", 2),
        ("games/index", "Model", "phi-4", 4),
    ],
)
def test_a_filter_means_exactly_what_it_says_and_survives_a_reload(
    visit, real_site, path, label, option, rows
):
    page = visit(real_site, f"{path}.html")
    page.locator(f"select[name={label.lower()}]").select_option(label=option)
    expect(page.locator("tbody > tr:visible")).to_have_count(rows)
    page.reload()
    expect(page.locator("tbody > tr:visible")).to_have_count(rows)


def test_the_home_page_leads_to_a_story_and_its_turning_points(visit, real_site):
    page = visit(real_site, "index.html")
    expect(page.locator(".exhibit .redline ins").first).to_be_visible()
    page.get_by_role("link", name="Read its story").first.click()
    expect(page.locator("#story")).to_be_in_viewport()
    assert 5 <= page.locator("#story li").count() <= 10
    turn = page.locator("#story li a").last
    name = turn.inner_text()
    turn.click()
    expect(page.locator("h1")).to_contain_text(name)
    page.go_back()
    expect(page.locator("#story")).to_be_in_viewport()


def test_no_name_breaks_in_the_agreement_table_on_a_phone(visit, real_site):
    page = visit(real_site, "games/030/observations.html", **PHONE)
    names = page.locator(".heat-map td:first-child > span")
    assert set(names.evaluate_all(LINES_OF)) == {1}
    assert names.evaluate_all("nodes => nodes.every(node => node.scrollWidth <= node.clientWidth)")


def test_the_agreement_of_twelve_players_fits_a_phone(visit, here):
    players = [f"Player number {number}" for number in range(12)]
    result = {"type": "result", "votes": dict.fromkeys(players, "aye"), "outcome": "carried"}
    turn = [{"type": "turn"}, {"type": "motion", "text": "Sing."}, result]
    write_game(here / "archive/choir", [{"type": "start", "players": players}, *turn * 5])
    assert run("build").exit_code == 0
    cells = visit(here / "site", "games/choir/observations.html", **PHONE).locator(".heat-map td [style]")
    expect(cells).to_have_count(12 * 11)
    assert cells.evaluate_all(
        "nodes => nodes.every(node => node.getBoundingClientRect().right <= innerWidth)"
    )
