"""What readers tried on the real archive."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import expect_address, visible


@pytest.mark.parametrize(
    ("path", "rows"),
    [
        ("appeals.html?find=Game+30", 1),
        ("games/067/floor.html?find=-100", 7),
        ("games/067/floor.html?outcome=overturned", 8),
        ("games/067/floor.html?find=339", 1),
    ],
)
def test_filters_mean_what_they_say(visit, real_site, path, rows):
    page = visit(real_site, path)
    expect(page.locator(".filters output")).to_contain_text(f"{rows} of ")
    expect(visible(page, "tbody tr")).to_have_count(rows)


def test_comparing_two_turns(visit, real_site):
    page = visit(real_site, "games/067/law.html?from=10&to=30&view=side")
    expect(page.locator("#law [data-change=enacted] h2")).to_have_text(["§311", "§319", "§323", "§328"])
    expect(page.locator("#law [data-change=amended] h2")).to_have_text(["§202", "§204", "§206", "§209"])
    expect(page.locator("#law .provision")).to_have_count(8)
    expect(page.locator("#r-209 .side-by-side > div").first.locator("del")).to_have_text("50")
    expect(page.locator("#r-209 .side-by-side > div").last.locator("ins")).to_have_text("100")


def test_a_change_that_an_appeal_against_another_motion_reversed_is_not_called_amended(visit, real_site):
    page = visit(real_site, "games/075/law.html?from=38&to=39")
    expect(page.locator("#law-status")).to_contain_text("on appeal")


def test_a_charts_marks_lead_to_their_changes(visit, real_site):
    page = visit(real_site, "games/067/observations.html")
    page.locator("svg a[href*='rules/311'] use").first.click()
    expect_address(page, "rules/311.html#v1")
