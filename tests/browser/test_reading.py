"""The pages as a whole: without scripts, in print, and under other generators."""

import pytest
from playwright.sync_api import expect

from statutebook.pages.templating import BUILT_IN
from tests.browser.driver import expect_address, serving, visible
from tests.browser.games import write_games
from tests.support import command, run


@pytest.mark.parametrize("by", ["touch", "keyboard"])
def test_a_passage_leads_to_the_motion_that_brought_it(visit, site, by):
    page = visit(site, "games/orchard/rules/3.html", has_touch=True)
    for control in (page.get_by_text("Who wrote each word"), page.locator(".by a", has_text="dusk")):
        control.tap() if by == "touch" else control.press("Enter")
    expect_address(page, "turns/3.html#m3")


def test_an_old_number_leads_to_the_rule(visit, site):
    expect_address(visit(site, "games/tea-room/rules/3.html#v2"), "rules/13.html#v2")


def test_everything_reads_without_javascript(visit, site):
    page = visit(site, java_script_enabled=False)
    for name, selector, count in (
        ("index", "[data-group] > .provision", 41),
        ("rules/3", "#v2 .fold", 1),
        ("floor", ".floor [data-outcome]", 29),
        ("standings", ".standings tbody tr", 4),
        ("law", ".notice", 1),
    ):
        page.goto(f"games/orchard/{name}.html")
        expect(visible(page, selector)).to_have_count(count)
        expect(visible(page, "article :is(input, select, button, .loading)")).to_have_count(0)


def test_the_statute_prints_as_a_rulebook_and_the_scheme_can_be_switched(visit, site):
    page = visit(site, "games/lighthouse/index.html", color_scheme="light")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("article")).to_have_css("color", "rgb(233, 227, 214)")
    page.emulate_media(media="print")
    expect(page.locator("article")).to_have_css("color", "rgb(33, 29, 24)")
    expect(visible(page, ":is(input, output, header, footer)")).to_have_count(0)
    expect(visible(page, "nav a")).to_have_text(["The Lighthouse"])
    expect(visible(page, ".provision")).to_have_count(8)


def test_the_scripts_speak_a_sites_own_words(visit, here):
    write_games(here / "archive")
    template = here / "own/statutebook/templates/game/timeline.jinja"
    template.parent.mkdir(parents=True)
    template.write_text(
        (BUILT_IN / "game/timeline.jinja").read_text().replace("rules in force", "laws stand")
    )
    (here / "docs").mkdir()
    (here / "mkdocs.yml").write_text(
        "site_name: A\nuse_directory_urls: false\nplugins: [statutebook]\n"
        "theme: {name: material, font: false, custom_dir: own}\n"
    )
    assert run("build").exit_code == 0
    page = visit(here / "site", "games/orchard/law.html?at=1")
    expect(page.locator("#law-status")).to_contain_text("40 laws stand after turn 1.")


def use_every_script(page):
    page.locator(".game-nav").get_by_role("link", name="Floor").click()
    page.get_by_label("Filter by word").fill("eliminated")
    expect(visible(page, ".floor tbody tr")).to_have_count(1)
    page.locator(".game-nav").get_by_role("link", name="Timeline").click()
    expect(visible(page, "#law .provision")).to_have_count(41)
    expect(visible(page, ".without-js")).to_have_count(0)
    page.get_by_role("slider").fill("2")
    page.locator("#r-1").get_by_role("link", name="rule 2").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("30 points")
    page.locator("#r-3").get_by_role("link", name="§3").click()
    expect(page.locator("#v2 .unfold")).to_be_visible()
    page.wait_for_selector("[data-compare] .busy", state="attached")
    page.locator("#v2 h3 a").click()
    expect(page.locator("#v2 .fold")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#comparison li ins")).to_have_text("dusk")
    page.go_back()
    expect(page.locator("#comparison")).to_be_empty()
    page.go_back()
    expect(page.locator("#law-status")).to_contain_text("after turn 2.")


def test_the_scripts_work_on_an_export_that_plain_mkdocs_built(visit, here):
    write_games(here / "archive")
    assert run("export", "markdown", "-o", "docs").exit_code == 0
    (here / "mkdocs.yml").write_text(
        "site_name: A\nuse_directory_urls: false\nnav: [index.md]\nplugins: []\n"
        "theme: {name: material, font: false}\nmarkdown_extensions: [tables, md_in_html]\n"
    )
    assert command("build", "--strict", cwd=here, module="mkdocs").returncode == 0
    use_every_script(visit(here / "site", "games/orchard/index.html"))


def test_pages_come_alive_under_a_hosts_instant_navigation(browser, here):
    write_games(here / "archive")
    (here / "docs").mkdir()
    (here / "docs/index.md").write_text("[The game](n/games/orchard/index.md)")
    with serving(here / "site") as (address, _), browser.new_page() as page:
        theme = "{name: material, font: false, features: [navigation.instant]}"
        (here / "mkdocs.yml").write_text(
            f"site_name: A\nsite_url: {address}\ntheme: {theme}\nplugins: [statutebook: {{prefix: n}}]\n"
        )
        assert run("build").exit_code == 0
        page.goto(address, wait_until="networkidle")
        page.evaluate("window.neverReloaded = true")
        page.get_by_role("link", name="The game", exact=True).click()
        use_every_script(page)
        assert page.evaluate("window.neverReloaded")
