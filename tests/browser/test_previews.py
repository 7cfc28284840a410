"""A citation shows the wording that it cites."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driver import expect_address
from tests.browser.test_accessibility import SIDEWAYS, WCAG

PHONE = {"has_touch": True, "viewport": {"width": 360, "height": 640}}


def test_hovering_shows_the_wording_of_the_citations_own_moment(visit, site):
    page = visit(site, "games/orchard/rules/5.html")
    card = page.get_by_role("tooltip")
    page.locator("#v1").get_by_role("link", name="rule 2").hover()
    expect(card).to_contain_text("The first player with 20 points wins.")
    card.hover()
    page.wait_for_timeout(400)
    expect(card).to_be_visible()
    page.mouse.move(0, 0)
    expect(card).to_be_hidden()


def test_in_the_timeline_it_is_the_wording_of_the_turn(visit, site):
    page = visit(site, "games/orchard/law.html?at=6")
    page.locator("#r-1").get_by_role("link", name="rule 2").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("99 points")
    expect(page.get_by_role("tooltip").locator(".meta")).to_have_text("§2 amended, then overturned turn 6")


def test_focus_shows_it_with_the_clause_marked_and_escape_closes_it(visit, site):
    page = visit(site, "games/orchard/rules/1.html")
    page.locator(".present").get_by_role("link", name="rule 2").focus()
    page.keyboard.press("Tab")
    expect(page.locator(".preview .cited")).to_contain_text("Fruit is graded")
    expect(page.locator(".preview .cited")).to_be_in_viewport()
    expect(page.locator(":focus")).to_have_accessible_description(re.compile("The harvest"))
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()


def test_a_first_tap_shows_it_on_the_screen_and_a_second_follows_the_link(visit, site):
    page = visit(site, "games/orchard/rules/1.html", **PHONE)
    citation = page.locator(".present").get_by_role("link", name="rule 2")
    citation.tap()
    expect(page.get_by_role("tooltip")).to_contain_text("30 points")
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    page.locator("h1").tap()
    expect(page.get_by_role("tooltip")).to_be_hidden()
    citation.tap()
    expect(page.get_by_role("tooltip")).to_be_visible()
    citation.tap()
    expect_address(page, "rules/2.html#v4")


def test_a_tap_follows_the_link_if_the_wording_cannot_be_had(visit, site):
    page = visit(site, "games/orchard/rules/1.html", **PHONE)
    page.route("**/*.bin", lambda route: route.abort())
    page.locator(".present").get_by_role("link", name="rule 2").tap()
    expect_address(page, "rules/2.html#v4")


def test_the_floor_shows_the_wording_that_a_motion_would_change(visit, site):
    page = visit(site, "games/orchard/floor.html")
    page.locator("tr:has(#t6)").get_by_role("link", name="§2").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("30 points")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing_in_a_nested_timeline_with_a_preview_open(visit, site, scheme, width):
    page = visit(
        site, "games/grove/law.html?at=1", color_scheme=scheme, viewport={"width": width, "height": 800}
    )
    page.get_by_role("link", name="rule 1.1").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Oaks are never felled.")
    assert Axe().run(page, options=WCAG).response["violations"] == []
    assert page.evaluate(SIDEWAYS) == 0
