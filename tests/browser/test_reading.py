import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import serving
from tests.support import EXAMPLES, law_after, rule_of, run

LAW_AT_EVERY_TURN = """async (game) => {
  const { Law } = await import("./assets/statutebook/law-views.js");
  const source = new URL(`games/${game}/law.json`, location);
  const law = new Law(await (await fetch(source)).json(), source);
  const rule = (node) => [node.dataset.number, node.querySelector(".law").textContent, /Entrenched/.test(node.querySelector(".aside")?.textContent)];
  return JSON.stringify(law.turns.map((turn) => [turn, law.after(turn).nodes.map(rule)]));
}"""
EVERY_COMPARISON = """async ([game, number]) => {
  const { redline } = await import("./assets/statutebook/redline.js");
  const { rules } = await (await fetch(`games/${game}/law.json`)).json();
  const { entries, wordings } = rules.find((rule) => rule.entries[0].number === number);
  const without = (node, tag) => {
    const copy = node.cloneNode(true);
    copy.querySelectorAll(`${tag}, button`).forEach((each) => each.remove());
    return copy.textContent.replace(/\\s/g, "");
  };
  return entries.flatMap((a) => entries.map((b) => {
    const node = redline(wordings[a.wording], wordings[b.wording], false);
    return [without(node, "ins"), without(node, "del")];
  }));
}"""


def visible(page, selector):
    return page.locator(f"{selector}:visible")


def test_the_law_at_every_turn_of_every_real_game_equals_the_replay(visit, real_site, real_records):
    page = visit(real_site, "index.html")
    for game, record in real_records.items():
        expected = [
            [
                turn,
                [[each.number, each.text, not each.mutable] for each in law_after(record, turn)],
            ]
            for turn in range(record.last_turn + 1)
        ]
        assert json.loads(page.evaluate(LAW_AT_EVERY_TURN, game)) == expected, game


def test_the_slider_keys_and_buttons_keep_the_address_a_permalink(visit, real_site):
    page = visit(real_site, "games/067/turns/20.html")
    page.get_by_role("link", name="The law after this turn").click()
    expect(page.locator("#law .provision")).to_have_count(31)
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"law\.html\?at=21$"))
    page.get_by_role("slider").press("Home")
    expect(page.locator("#law .provision")).to_have_count(29)
    page.get_by_role("button", name="After: one turn later").click()
    expect(page).to_have_url(re.compile(r"\?at=1$"))


def test_comparing_two_turns(visit, real_site):
    page = visit(real_site, "games/067/law.html?from=10&to=30")
    expect(page.locator("#law [data-change=enacted] h2")).to_have_text(["§311", "§319", "§323", "§328"])
    expect(page.locator("#law [data-change=amended] h2")).to_have_text(["§202", "§204", "§206", "§209"])
    expect(page.locator("#law .provision")).to_have_count(8)
    page.get_by_label("View").select_option("side")
    expect(page.locator("#r-209 .side-by-side > div").first.locator("del")).to_have_text("50")
    expect(page.locator("#r-209 .side-by-side > div").last.locator("ins")).to_have_text("100")


def test_comparing_two_entries_of_a_rule(visit, real_site):
    page = visit(real_site, "games/067/rules/208.html")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#comparison .redline :is(del, ins)")).to_have_text(["100", "85"])
    page.reload()
    expect(page.locator("#comparison del")).to_have_text("100")


@pytest.mark.parametrize(("game", "number"), [("067", "202"), ("037", "202"), ("057", "202")])
def test_any_two_entries_compare_into_both_wordings(visit, real_site, real_records, game, number):
    history = rule_of(real_records[game], number).history
    texts = ["".join(entry.state.text.split()) for entry in history]
    found = visit(real_site, "index.html").evaluate(EVERY_COMPARISON, [game, number])
    assert found == [[old, new] for old in texts for new in texts]


@pytest.mark.parametrize("by", ["touch", "keyboard"])
def test_a_passage_leads_to_the_motion_that_brought_it(visit, real_site, by):
    page = visit(real_site, "games/067/rules/202.html", has_touch=True)
    for control in (
        page.get_by_text("Who wrote each word"),
        page.locator(".by", has_text="cannot be lower than -100"),
    ):
        control.tap() if by == "touch" else control.press("Enter")
    expect(page).to_have_url(re.compile(r"turns/39\.html#m39$"))
    expect(page.locator("h2").first).to_contain_text("Anselm moves")


def test_a_fold_opens(visit, real_site):
    entry = visit(real_site, "games/067/rules/202.html").locator("#v25")
    expect(entry.locator(".fold")).to_be_hidden()
    entry.get_by_role("button").click()
    expect(entry.locator(".fold")).to_be_visible()


def test_floor_and_statute_filters(visit, real_site):
    page = visit(real_site, "games/067/floor.html?outcome=overturned")
    expect(visible(page, ".floor > li")).to_have_count(8)
    page.get_by_label("Mover").select_option("Ockham")
    expect(visible(page, ".floor .when")).to_have_text(["Turn 1", "Turn 37", "Turn 42"])
    page.goto("games/067/index.html")
    page.get_by_label("Filter the rules").fill("FORFEIT")
    expect(visible(page, ".provision h3")).to_have_text(["§113"])
    expect(page.get_by_role("heading", name="Mutable rules")).to_be_hidden()


def test_charts_link_and_have_their_figures(visit, real_site):
    page = visit(real_site, "games/067/observations.html")
    expect(page.locator(".change-chart .row use.reverted")).to_have_count(8)
    expect(page.locator(".heat-map td small")).to_have_count(20)
    page.locator(".change-chart .row use.enacted").first.click()
    expect(page).to_have_url(re.compile(r"rules/311\.html#v1$"))
    page.goto("games/067/standings.html")
    page.get_by_text("Points by turn, as a table").click()
    expect(page.locator(".figures tr").last.locator("th, td")).to_have_text(
        ["50", "36", "33", "27", "8", "6"]
    )


def test_lists_sort_and_filter(visit, real_site):
    page = visit(real_site, "games/index.html")
    page.get_by_role("button", name="Top score").click()
    expect(page.locator("tbody a").first).to_have_text("Game 46")
    page.get_by_label("Filter by title").fill("ockham q6")
    expect(visible(page, "tbody tr")).to_have_count(3)
    page.goto("players/index.html")
    page.get_by_role("button", name="Motions").click()
    expect(page.locator("tbody a").first).to_have_text("Voltaire")


def test_an_old_number_leads_to_the_rule(visit, example_site):
    expect(visit(example_site, "games/tea-room/rules/3.html#v2")).to_have_url(
        re.compile(r"rules/13\.html#v2$")
    )


def test_everything_reads_without_javascript(visit, real_site, real_records):
    page = visit(real_site, "games/067/index.html", java_script_enabled=False)
    expect(visible(page, ".provision")).to_have_count(40)
    page.goto("games/067/rules/202.html")
    wording = rule_of(real_records["067"], "202").state.text
    assert page.locator("#v25 .redline").inner_text() == wording
    for name, selector, count in (
        ("floor", ".floor > [data-outcome]", 50),
        ("standings", ".stack tbody tr", 10),
        ("observations", ".commentary", 1),
    ):
        page.goto(f"games/067/{name}.html")
        expect(visible(page, selector)).to_have_count(count)
        expect(visible(page, "article form")).to_have_count(0)


def test_the_statute_prints_as_a_rulebook_and_the_scheme_can_be_switched(visit, example_site):
    page = visit(example_site, "games/lighthouse/index.html", color_scheme="light")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("article")).to_have_css("color", "rgb(233, 227, 214)")
    page.emulate_media(media="print")
    expect(page.locator("article")).to_have_css("color", "rgb(33, 29, 24)")
    expect(visible(page, ":is(nav, form, header, footer)")).to_have_count(0)
    expect(visible(page, ".provision")).to_have_count(8)


def test_pages_come_alive_under_a_hosts_instant_navigation(browser, here):
    (here / "docs").mkdir()
    (here / "docs/index.md").write_text("[The game](n/games/lighthouse/index.md)")
    with serving(here / "site") as (address, _), browser.new_page() as page:
        theme = "{name: material, font: false, features: [navigation.instant]}"
        (here / "mkdocs.yml").write_text(
            f"site_name: A\nsite_url: {address}\ntheme: {theme}\nplugins: [statutebook: {{prefix: n}}]\n"
        )
        assert run("build", EXAMPLES).exit_code == 0
        page.goto(address, wait_until="networkidle")
        page.evaluate("window.neverReloaded = true")
        page.get_by_role("link", name="The game", exact=True).click()
        page.get_by_role("link", name="Timeline").click()
        expect(visible(page, "#law .provision")).to_have_count(8)
        expect(visible(page, ".without-js")).to_have_count(0)
        assert page.evaluate("window.neverReloaded")
