"""Search never lies or hangs."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import SCRIPT, serving

RULES = [{"number": number, "text": f"Zebras vote {number} times."} for number in range(1, 73)]
RULES.append({"number": 100, "text": "Okapis abstain."})


@pytest.fixture
def page(browser, publish):
    """Requests may fail here, so only an error in a script fails the test."""
    site = publish([{"type": "start", "rules": RULES}]).parent.parent
    faults = []
    with serving(site) as (address, _), browser.new_context(base_url=address) as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        yield page
    assert faults == []


def search(page, query):
    page.locator("[data-search] [name=q]").fill(query)
    page.keyboard.press("Enter")


def hold(page, pattern):
    """Requests that match get no answer. They are put in the list that is returned."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def test_a_tab_that_is_open_during_a_deploy_gets_the_new_answer(page, publish):
    page.goto("search.html?q=okapi&kind=motion")
    expect(page.locator("#search-status")).to_contain_text("No results")
    publish([{"type": "start", "rules": [{"number": 0, "text": "Zebras graze."}, *RULES]}])
    page.get_by_label("Kind").select_option("law")
    search(page, "zebra")
    expect(page.locator("#search-status")).to_have_text("73 wordings. Showing the first 30.")
    expect(page.locator("#results mark")).to_have_text(["Zebras"] * 30)


def test_a_hosts_own_page_for_a_missing_file_is_not_taken_for_the_index(page):
    page.route("**/law/0.bin", lambda route: route.fulfill(body="<!doctype html><title>Home</title>"))
    page.goto("search.html?q=zebra")
    expect(page.get_by_text("could not be loaded")).to_be_visible()
    expect(page.locator("#search-status")).to_be_empty()


def test_a_stalled_request_shows_loading_then_an_error_and_a_retry_that_works(page):
    page.clock.install()
    held = hold(page, "**/law/0.bin")
    with page.expect_request("**/law/0.bin"):
        page.goto("search.html?q=okapi")
    expect(page.get_by_text("Loading…")).to_be_visible()
    page.wait_for_timeout(300)
    page.clock.run_for(12_000)
    expect(page.get_by_text("could not be loaded")).to_be_visible()
    assert len(held) == 1
    page.route("**/law/0.bin", lambda route: route.continue_())
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#search-status")).to_have_text("1 wording.")


def test_searching_again_does_not_wait_for_a_stalled_request(page):
    hold(page, "**/law/0.bin")
    with page.expect_request("**/law/0.bin"):
        page.goto("search.html?q=okapi")
    page.route("**/law/0.bin", lambda route: route.continue_())
    search(page, "okapi")
    expect(page.locator("#search-status")).to_have_text("1 wording.", timeout=4000)


def test_a_script_that_fails_leaves_a_way_to_try_again(page):
    page.route(SCRIPT, lambda route: route.abort())
    page.goto("search.html?q=okapi")
    retry = page.locator(".loading").get_by_text("Try again").locator("visible=true")
    expect(retry).to_be_visible(timeout=15_000)
    page.unroute(SCRIPT)
    retry.click()
    expect(page.locator("#search-status")).to_have_text("1 wording.")


def test_the_last_answer_never_stands_under_a_new_query(page):
    page.goto("search.html?q=okapi&kind=law")
    expect(page.locator("#results > li")).to_have_count(1)
    hold(page, "**/floor/*.bin")
    page.get_by_label("Kind").select_option("debate")
    expect(page.get_by_text("Loading…")).to_be_visible()
    expect(page.locator("#results > li")).to_have_count(0)
    expect(page.locator("#search-status")).to_be_empty()


def test_the_law_is_shown_while_the_floor_is_still_on_its_way(page):
    held = hold(page, "**/floor/contents.bin")
    page.goto("search.html?q=okapi")
    expect(page.locator("#results mark")).to_have_text("Okapis")
    expect(page.get_by_text("Loading…")).to_be_visible()
    expect(page.locator("#search-status")).to_be_empty()
    held[0].continue_()
    expect(page.locator("#search-status")).to_have_text("1 wording.")


@pytest.mark.parametrize("late", ["**/manifest.bin", SCRIPT])
def test_what_is_typed_early_is_kept(page, late):
    held = hold(page, late)
    with page.expect_request(late):
        page.goto("search.html?q=okapi", wait_until="commit")
    page.locator("[data-search] [name=q]").fill("zebr")
    held[0].continue_()
    expect(page.locator("#search-status")).to_have_text("1 wording.")
    expect(page.locator("[data-search] [name=q]")).to_have_value("zebr")


def test_every_result_can_be_reached_and_back_returns_to_the_same_place(page):
    page.goto("search.html?q=zebra")
    for count in (60, 72):
        page.get_by_role("button", name="Show more").click()
        expect(page.locator("#results > li")).to_have_count(count)
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()
    page.get_by_role("link", name="§65 of g").click()
    expect(page).to_have_url(re.compile("rules/65"))
    page.go_back()
    expect(page.locator("#results > li")).to_have_count(72)
    expect(page.get_by_role("link", name="§65 of g")).to_be_in_viewport()


def test_following_a_result_opens_the_fold_that_hides_the_match(page, publish):
    old = " ".join(["Some words stand here."] * 5 + ["The okapi hides."] + ["Other words stand there."] * 9)
    publish(
        [
            {"type": "enact", "rule": 1, "text": f"{old} One."},
            {"type": "turn"},
            {"type": "amend", "rule": 1, "text": f"{old} Two."},
        ]
    )
    page.goto("search.html?q=okapi&status=in+force")
    page.locator("#results a").click()
    expect(page.locator("#v2 .fold", has_text="okapi")).to_be_visible()
