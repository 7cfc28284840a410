import pytest

from tests.browser.driver import serving
from tests.browser.firefox import eventually, firefox, firefox_path

ENTER, RIGHT = "\ue007", "\ue014"


@pytest.mark.skipif(not firefox_path(), reason="needs Firefox on the PATH")
def test_search_the_timeline_and_back(site, tmp_path):
    with serving(site) as (address, _), firefox(tmp_path) as browser:
        browser.send("Navigate", url=f"{address}search.html?q=wasps")
        browser.expect_text("#results mark", "Wasps")
        browser.type("[data-search] [name=q]", f" zebras{ENTER}")
        eventually(lambda: "zebras" in browser.evaluate("location.search"))
        browser.send("Back")
        eventually(
            lambda: browser.evaluate("document.querySelector('[data-search] [name=q]').value") == "wasps"
        )

        browser.send("Navigate", url=f"{address}games/orchard/law.html?at=20")
        browser.expect_text("#law-status", "after turn 20.")
        browser.click("#r-1 a[href='#r-41']")
        browser.type("body", RIGHT * 3)
        browser.expect_text("#law-status", "after turn 23.")
        height = browser.evaluate("scrollY")
        assert height > 1000
        browser.send("Refresh")
        eventually(lambda: abs(browser.evaluate("scrollY") - height) < 2)
        browser.send("Back")
        browser.expect_text("#law-status", "after turn 20.")
        assert browser.evaluate("location.search + location.hash") == "?at=20"

        browser.send("Navigate", url=f"{address}games/orchard/law.html?from=2&to=3")
        browser.expect_text("#r-3 .redline li ins", "dusk")
