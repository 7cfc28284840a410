"""Filters and sorting."""

import pytest
from playwright.sync_api import expect

from statutebook.text.order import natural_key
from tests.browser.driver import expect_address, expect_height, hold, scroll_to, visible

ROWS = "tbody tr"
TURNS = ".floor tbody td:first-child"


@pytest.mark.parametrize(
    ("words", "turns"),
    [
        ("-100", [22]),
        ("ELIMINATED", [29]),
        ("elimin", [29]),
        ("liminated", []),
        ("322", [22]),
        ("turn 2", [2]),
        ("quinces 1", [1]),
        ('"plant 8"', [8]),
        ("sen", [4, 8, 12, 16, 20, 24, 28]),
        ("emile bruising", [10]),
        ("[*", []),
        ('"is eliminated" holiday', [29]),
    ],
)
def test_words_match_the_whole_motion_and_mean_what_they_say(visit, site, words, turns):
    page = visit(site, "games/orchard/floor.html")
    page.get_by_label("Filter by word").fill(words)
    expect(page.locator(".filters output")).to_contain_text(f"{len(turns)} of ")
    expect(visible(page, TURNS)).to_have_text([f"Turn {turn}" for turn in turns])


def test_choices_match_exactly_and_follow_back_forward_and_reload(visit, site):
    page = visit(site, "games/orchard/floor.html")
    page.get_by_label("Mover").select_option("Sen")
    expect(visible(page, ROWS)).to_have_count(7)
    page.get_by_label("Outcome").select_option("carried")
    expect_address(page, "?player=Sen&outcome=carried")
    page.reload()
    expect(visible(page, TURNS)).to_have_text(["Turn 4"])
    page.go_back()
    expect(visible(page, ROWS)).to_have_count(7)
    expect(page.get_by_label("Outcome")).to_have_value("")
    page.go_forward()
    expect(visible(page, ROWS)).to_have_count(1)


def test_a_choice_that_the_list_does_not_have_finds_nothing(visit, site):
    page = visit(site, 'games/orchard/floor.html?player=No"body')
    expect(page.locator(".filters output")).to_contain_text("0 of ")
    expect(page.get_by_label("Mover")).to_have_value('No"body')


def test_lists_across_games_filter_by_name_and_by_player(visit, site):
    page = visit(site, "games/index.html?find=Game+30")
    expect(visible(page, ROWS)).to_have_count(1)
    page.goto("games/index.html?player=Sen")
    expect(visible(page, ROWS)).to_contain_text(["Game 30"])
    expect(visible(page, ROWS)).to_have_count(1)


def test_the_floor_shows_private_messages_or_public_business(visit, site):
    page = visit(site, "games/glass-house/floor.html")
    private, everything = page.locator(".badge.private").count(), page.locator(ROWS).count()
    assert 0 < private < everything
    page.get_by_label("Show").select_option("private")
    expect(visible(page, ROWS)).to_have_count(private)
    expect(visible(page, ".badge.private")).to_have_count(private)
    page.get_by_label("Show").select_option("public")
    expect(visible(page, ROWS)).to_have_count(everything - private)
    expect(visible(page, ".badge.private")).to_have_count(0)


def test_the_statutes_filter_follows_the_address(visit, site):
    page = visit(site, "games/lighthouse/index.html")
    rules = visible(page, "[data-group] > .provision")
    everything = rules.count()
    page.locator(".contents a").first.click()
    page.get_by_label("Filter the rules").fill("205")
    expect(rules).to_have_count(1)
    expect(visible(page, "[data-group]")).to_have_count(1)
    page.go_back()
    expect(rules).to_have_count(everything)
    expect(page.get_by_label("Filter the rules")).to_have_value("")
    page.go_forward()
    expect(rules).to_have_count(1)


def test_a_link_to_what_a_filter_hides_lifts_the_filter(visit, site):
    page = visit(site, "games/grove/index.html?find=felled")
    expect(page.locator("#r-paths")).to_be_hidden()
    page.locator(".contents").get_by_role("link", name="Paths").click()
    expect(page.locator("#r-paths")).to_be_in_viewport()
    expect_address(page, "index.html#r-paths")
    page.go_back()
    expect(page.locator("#r-paths")).to_be_hidden()


def test_a_filtered_statute_prints_with_what_it_leaves_out(visit, site):
    page = visit(site, "games/orchard/index.html?find=wasps")
    page.emulate_media(media="print")
    account = visible(page, ".filters output")
    expect(account).to_have_text("1 of 41 rules")
    printed = account.evaluate("node => getComputedStyle(node, '::after').content")
    assert printed == '", filtered by “wasps”. The rest are left out."'


def test_words_typed_before_the_script_arrives_are_kept(visit, site):
    page = visit(site)
    release = hold(page, "**/archive.js")
    page.goto("games/orchard/index.html", wait_until="commit")
    page.get_by_label("Filter the rules").fill("wasps")
    release()
    expect(page.locator(".filters output")).to_have_text("1 of 41 rules")


def test_a_sort_is_kept_by_reload_and_undone_by_back(visit, site):
    page = visit(site, "players/index.html")
    names = page.locator("tbody td:first-child")
    published = names.all_inner_texts()
    page.get_by_role("button", name="Motions").click()
    expect(page.locator("[aria-sort=descending]")).to_have_text("Motions")
    page.get_by_role("button", name="Player").click()
    expect_address(page, "?sort=1")
    page.reload()
    expect(names).to_have_text(sorted(published, key=natural_key))
    page.get_by_role("link", name="Zoe").click()
    page.wait_for_url("**/players/zoe.html")
    page.go_back()
    expect(page.locator("[aria-sort=ascending]")).to_have_text("Player")
    page.go_back()
    page.go_back()
    expect(names).to_have_text(published)
    expect(page.locator("[aria-sort]")).to_have_count(0)


@pytest.mark.parametrize("part", ["floor", "floor-2"])
def test_a_list_in_parts_is_filtered_as_a_whole(visit, site_in_parts, part):
    page = visit(site_in_parts, f"games/orchard/{part}.html")
    own = page.locator(ROWS).count()
    assert own < 15
    page.get_by_label("Mover").select_option("Sen")
    expect(visible(page, TURNS)).to_have_text([f"Turn {turn}" for turn in range(4, 31, 4)])
    expect(page.locator("nav.parts")).to_be_hidden()
    page.get_by_role("link", name="Turn 28", exact=True).click()
    expect_address(page, "games/orchard/turns/28.html#m27")
    page.go_back()
    page.go_back()
    expect(visible(page, ROWS)).to_have_count(own)
    expect(page.locator("nav.parts")).to_be_visible()


def test_a_statute_in_parts_is_filtered_as_a_whole_and_keeps_the_place(visit, site_in_parts):
    page = visit(site_in_parts, "games/orchard/statute-2.html?find=1")
    expect(visible(page, ".provision .mark")).to_have_text(["§1", "§3", "§41"])
    expect(visible(page, "[data-group] h2")).to_have_text(["Starting rules", "Player-made rules"])
    page.get_by_label("Filter the rules").fill("tree")
    expect(visible(page, ".provision")).to_have_count(35)
    scroll_to(page, 2200)
    page.reload()
    expect_height(page, 2200)


def test_a_part_that_cannot_be_had_gives_an_error_and_no_count(visit, site_in_parts):
    page = visit(site_in_parts)
    page.route("**/floor-2.html", lambda route: route.abort(), times=2)
    page.goto("games/orchard/floor.html?player=Sen")
    expect(page.get_by_text("The whole list could not be loaded")).to_be_visible()
    expect(page.locator(".filters output")).to_be_empty()
    page.get_by_role("button", name="Try again").click()
    expect(visible(page, ROWS)).to_have_count(7)
