"""A site that is the archive's own has one search, for its games and its own pages."""

import shutil

from playwright.sync_api import expect

from tests.browser.driver import serving
from tests.support import EXAMPLES, run


def test_the_box_on_a_sites_own_page_finds_those_pages(here, browser):
    shutil.copytree(EXAMPLES / "lighthouse", here / "archive/lighthouse")
    (here / "docs").mkdir()
    (here / "docs/about.md").write_text(
        "# About\n\nWe meet weekly.\n\n## Joining\n\nBring a lamp & a <b>chair</b>."
    )
    (here / "docs/hidden.md").write_text("---\nsearch: {exclude: true}\n---\n# Hidden\n\nAnother lamp.")
    (here / "mkdocs.yml").write_text("site_name: A\ntheme: material\nplugins: [statutebook]\n")
    assert run("build").exit_code == 0
    with serving(here / "site") as (address, _), browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}about/")
        page.get_by_label("Search these pages").fill("lamps")
        page.keyboard.press("Enter")
        expect(page.locator("#results > li")).to_have_count(1)
        expect(page.locator("#results > li")).to_contain_text("Bring a lamp & a chair.")
        page.get_by_role("link", name="About: Joining").click()
        expect(page).to_have_url(f"{address}about/#joining")
