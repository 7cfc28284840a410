"""Panels, folds, and links to what they hide."""

from playwright.sync_api import expect

from tests.browser.driver import expect_address, expect_height, scroll_to
from tests.pages.support import start


def test_opened_panels_and_folds_are_in_the_address(visit, site):
    page = visit(site, "games/orchard/rules/3.html", viewport={"width": 800, "height": 400})
    fold, authors = page.locator("#v2 .fold"), page.locator("#authors .authorship")
    expect(fold).to_be_hidden()
    page.get_by_text("Who wrote each word").press("Enter")
    page.locator("#v2").get_by_role("button", name="unchanged words").click()
    expect(fold).to_be_focused()
    expect_address(page, "?open=authors+v2.1")
    scroll_to(page, 900)
    page.reload()
    expect(authors).to_be_visible()
    expect(fold).to_be_visible()
    expect_height(page, 900)
    page.get_by_role("link", name="Floor").click()
    page.wait_for_url("**/floor.html")
    page.go_back()
    expect(fold).to_be_visible()
    page.get_by_text("Who wrote each word").click()
    expect_address(page, "?open=v2.1")


def test_a_panel_that_is_usually_open_stays_closed(visit, publish):
    events = [start("Be kind."), {"type": "judgement", "rules": [1], "text": "So it is."}]
    page = visit(publish(events).parent.parent, "games/g/rules/1.html")
    page.get_by_text("1 case on this rule").click()
    expect_address(page, "?closed=judgements")
    page.reload()
    expect(page.locator("#judgements .judgement")).to_be_hidden()


def test_a_link_opens_what_hides_its_target_and_back_closes_it(visit, site):
    page = visit(site, "games/orchard/rules/3.html#authors")
    expect(page.locator("#authors .authorship")).to_be_in_viewport()
    expect(page.locator("#v2 .fold")).to_be_hidden()
    page.locator("#v2 h3 a").click()
    expect(page.locator("#v2 .fold")).to_be_visible()
    expect(page.locator("#v2 details.unchanged li").first).to_be_visible()
    page.go_back()
    expect(page.locator("#v2 .fold")).to_be_hidden()


def test_a_link_to_the_same_address_opens_its_target_again(visit, site):
    page = visit(site, "games/orchard/rules/3.html#v2")
    panel = page.locator("#v2 details.unchanged").first
    expect(panel).to_have_attribute("open", "")
    panel.locator("summary").click()
    expect(panel).not_to_have_attribute("open", "")
    page.locator("#v2 h3 a").click()
    expect(panel).to_have_attribute("open", "")


def test_an_anchor_that_is_not_well_formed_does_no_harm(visit, site):
    expect(visit(site, "games/orchard/rules/3.html#100%").locator("#v2 .unfold")).to_be_visible()
