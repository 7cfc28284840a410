"""A deposit's site, and one under Material's offline plugin, opened with no server."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import SCREENS
from tests.browser.firefox import firefox, firefox_path
from tests.browser.games import write_games
from tests.support import command

SEARCH = ("search.html?q=wasps", "#results mark", "Wasps")
TIMELINE = ("games/orchard/law.html?at=20", "#law-status", "after turn 20.")
COMPARISON = ("games/orchard/rules/2.html?from=1&to=2", "#comparison ins", "30")


@pytest.fixture(scope="module", params=["deposit", "offline plugin"])
def disk(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("disk")
    write_games(folder / "archive")
    if request.param == "deposit":
        assert command("export", "deposit", "-o", "deposit", cwd=folder).returncode == 0
        return (folder / "deposit/site").as_uri()
    (folder / "docs").mkdir()
    (folder / "mkdocs.yml").write_text("site_name: A\ntheme: material\nplugins: [statutebook, offline]")
    assert command("build", cwd=folder, module="mkdocs").returncode == 0
    return (folder / "site").as_uri()


@pytest.mark.parametrize("screen", SCREENS)
def test_in_chromium(browser, disk, screen):
    with browser.new_context(**SCREENS[screen]) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        context.route("http*://**", lambda route: (faults.append(route.request.url), route.abort()))
        for path, selector, words in (SEARCH, TIMELINE, COMPARISON):
            page.goto(f"{disk}/{path}")
            expect(page.locator(selector).first).to_contain_text(words)
        page.goto(f"{disk}/games/orchard/rules/2/2.html")
        page.get_by_role("button", name="Cite").click()
        expect(page.locator("[data-form=link] pre")).to_have_text("games/orchard/rules/2/2.html")
    assert faults == []


@pytest.mark.skipif(not firefox_path(), reason="needs Firefox on the PATH")
def test_in_firefox(disk, tmp_path):
    with firefox(tmp_path) as browser:
        for path, selector, words in (SEARCH, TIMELINE, COMPARISON):
            browser.send("Navigate", url=f"{disk}/{path}")
            browser.expect_text(selector, words)


def test_a_site_that_was_made_for_a_server_says_that_it_cannot_compare(browser, site):
    with browser.new_page() as page:
        page.goto(f"{site.as_uri()}/{COMPARISON[0]}")
        expect(page.locator("[data-compare]").get_by_text("needs a server")).to_be_visible()
