import json

import pytest
from playwright.sync_api import expect

from statutebook.text.layout import plain_text
from tests.browser.driver import SCRIPT, expect_address, expect_height, hold, scroll_to, top, visible
from tests.browser.games import orchard
from tests.support import record_of

LAW_AT_EVERY_TURN = """async (game) => {
  const { Library } = await import("./assets/statutebook/law/library.js");
  const library = new Library(new URL(`games/${game}/wordings/index.bin`, location));
  const law = await library.law();
  const described = async (turn, { entry, depth, label }) => {
    const innerHTML = (await library.wording(entry, turn.number))?.html ?? "";
    const text = Object.assign(document.createElement("div"), { innerHTML }).textContent.replace(/\\s/g, "");
    return [entry.number, depth, (label !== entry.number && label) || null, text];
  };
  const inForce = (turn) => [...law.provisions(turn).values()].filter(({ entry }) => entry.inForce);
  const after = async (turn) => [turn.number, await Promise.all(inForce(turn).map((each) => described(turn, each)))];
  return JSON.stringify(await Promise.all(law.turns.map(after)));
}"""


def assert_the_law_equals_the_replay(page, game, record):
    def described(each):
        state = each.entry.state
        return [state.number, each.depth, each.label, "".join(plain_text(state.text or "").split())]

    turns = sorted({0, *(turn.number for turn in record.turns)})
    expected = [[turn, list(map(described, record.statute_after(turn)))] for turn in turns]
    assert json.loads(page.evaluate(LAW_AT_EVERY_TURN, game)) == expected, game


def expect_status(page, words):
    expect(page.locator("#law-status")).to_contain_text(words)


def test_the_law_at_every_turn_equals_the_replay(visit, site):
    page = visit(site, "index.html")
    assert len(list(site.glob("games/orchard/wordings/*.bin"))) > 6
    for folder in (site.parent / "archive").iterdir():
        assert_the_law_equals_the_replay(page, folder.name, record_of(folder))


def test_the_law_at_every_turn_of_every_real_game_equals_the_replay(visit, real_site, real_records):
    page = visit(real_site, "index.html")
    for game, record in real_records.items():
        assert_the_law_equals_the_replay(page, game, record)


def test_the_slider_keys_and_buttons_keep_the_address_a_permalink(visit, site):
    page = visit(site, "games/orchard/turns/20.html")
    page.get_by_role("link", name="The law after this turn").click()
    expect_status(page, "41 rules in force after turn 20.")
    page.keyboard.press("ArrowRight")
    expect_address(page, "law.html?at=21")
    page.get_by_role("slider").press("Home")
    expect_status(page, "40 rules in force at the start.")
    page.get_by_role("button", name="After: one turn later").click()
    expect_address(page, "?at=1")
    page.reload()
    expect_status(page, "after turn 1.")


def test_a_dragged_slider_leaves_the_address_right_without_flooding_the_history(visit, site):
    page = visit(site, "games/orchard/law.html?at=0")
    expect_status(page, "at the start")
    changes = page.evaluate("""() => {
      let changes = 0;
      navigation.addEventListener("currententrychange", () => changes++);
      const slider = document.querySelector("#slider-to");
      for (let move = 1; move <= 317; move++) {
        slider.value = move % 30;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      }
      return changes;
    }""")
    assert changes < 100
    expect_address(page, "?at=17")
    expect_status(page, "after turn 17.")


def test_back_and_forward_show_the_turn_that_the_address_names(visit, site):
    page = visit(site, "games/orchard/law.html?at=20")
    page.locator("#r-1").get_by_role("link", name="rule 41").click()
    expect(page.locator("#r-41")).to_be_in_viewport()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect_address(page, "?at=23#r-41")
    page.go_back()
    expect_address(page, "?at=20")
    expect_status(page, "after turn 20.")
    expect(page.get_by_role("slider")).to_have_value("20")
    expect_height(page, 0)
    page.go_forward()
    expect_status(page, "after turn 23.")
    expect(page.locator("#r-41")).to_be_in_viewport()


def test_back_from_a_comparison_returns_to_the_turn(visit, site):
    page = visit(site, "games/orchard/law.html?at=20")
    page.get_by_label("Show").select_option("between")
    page.locator("#slider-from").fill("10")
    page.locator("#slider-to").fill("30")
    expect_address(page, "?from=10&to=30")
    expect_status(page, "From turn 10 to turn 30: §5 amended.")
    page.go_back()
    expect_status(page, "after turn 20.")
    expect(page.locator("#slider-from")).to_be_hidden()
    page.go_forward()
    expect(page.locator("#law .provision")).to_have_count(1)
    page.locator("#slider-to").fill("4")
    expect_address(page, "?from=4&to=4")
    expect_status(page, "no difference")


def test_reload_and_back_keep_the_reading_position(visit, site):
    page = visit(site, "games/orchard/law.html?at=20#r-3")
    expect(page.locator("#r-3")).to_be_in_viewport()
    scroll_to(page, 2000)
    page.reload()
    expect_status(page, "after turn 20.")
    expect_height(page, 2000)
    page.goto("games/orchard/floor.html")
    page.go_back()
    expect_status(page, "after turn 20.")
    expect_height(page, 2000)


@pytest.mark.parametrize("width", [1280, 360])
def test_stepping_while_scrolled_shows_the_turn_and_holds_the_text_still(visit, site, width):
    page = visit(site, "games/orchard/law.html?at=21#r-20", viewport={"width": width, "height": 700})
    rule = page.locator("#r-20")
    expect(rule).to_be_in_viewport()
    height = top(rule)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#r-5")).to_contain_text("-100")
    expect(visible(page, ".slider output")).to_have_text("turn 22")
    expect(visible(page, ".slider output")).to_be_in_viewport()
    assert abs(top(rule) - height) <= 1


def test_rules_stand_in_their_tree_with_the_labels_of_the_time(visit, site):
    page = visit(site, "games/grove/law.html?at=0")
    headings = page.locator("#law :is(h2, h3, h4)")
    expect(headings).to_have_text(["Growing", "§1 Trees", "§1.1 Oaks", "§1.2 Elms", "Walking", "§2 Paths"])
    page.keyboard.press("ArrowRight")
    expect(page.locator("#law .depth-1 h4")).to_have_text(["§1.1 Ashes", "§1.2 Oaks", "§1.3 Elms"])
    expect(page.get_by_role("link", name="rule 1.1")).to_have_attribute("href", "#r-oaks")
    page.goto("games/grove/law.html?from=1&to=3")
    expect_status(page, "§1 repealed; §3.1 moved.")
    expect(page.locator("#r-elms")).to_contain_text("Now under §IV.")


def test_it_says_when_it_shows_only_the_rules_that_survived(visit, site):
    page = visit(site, "games/grove/law.html?at=1")
    notice = page.get_by_text("only the rules that survived")
    expect(notice).to_contain_text("Before 1 January 2017")
    expect(notice).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(notice).to_be_hidden()
    page.goto("games/grove/law.html?from=1&to=3")
    expect(notice).to_be_visible()


def test_a_date_gives_the_law_of_that_very_day(visit, site):
    page = visit(site, "games/orchard/law.html?at=2020-03-20")
    expect_status(page, "40 rules in force on 20 March 2020.")
    expect(page.get_by_role("slider")).to_have_value("10")
    expect(page.locator("#r-1 .cite.missing")).to_have_text("rule 41")
    page.get_by_label("Date", exact=True).fill("2020-03-21")
    expect_address(page, "?at=2020-03-21")
    expect_status(page, "41 rules in force on 21 March 2020.")
    page.get_by_role("button", name="After: one turn later").click()
    expect(page.get_by_label("Date", exact=True)).to_have_value("2020-03-22")
    page.goto("games/orchard/law.html?from=1999-01-01&to=2020-03-05")
    expect_status(page, "From the start to 5 March 2020: §2 amended.")


@pytest.mark.parametrize("query", ["at=", "at=many", "at=9999", "at=2020-13-45"])
def test_an_address_that_names_no_moment_shows_the_last(visit, site, query):
    expect_status(visit(site, f"games/orchard/law.html?{query}"), "after turn 30.")


@pytest.mark.parametrize(
    ("query", "label"),
    [
        ("at=6", "amended, then overturned"),
        ("at=7", "restored on appeal"),
        ("from=5&to=6", "amended, then overturned"),
        ("from=6&to=7", "restored on appeal"),
    ],
)
def test_an_overturned_amendment_and_its_reversal_are_labelled_so(visit, site, query, label):
    page = visit(site, f"games/orchard/law.html?{query}")
    expect(page.locator("#r-2 .badge")).to_have_text([label])
    if "from" in query:
        expect_status(page, f"§2 {label}.")


def test_a_first_view_fetches_one_volume_from_each_shelf(visit, site):
    page, fetched = visit(site), []
    page.on("request", lambda request: request.url.endswith(".bin") and fetched.append(request.url))
    page.goto("games/orchard/law.html?at=20")
    expect_status(page, "after turn 20.")
    assert len(fetched) == len(set(fetched)) < len(list(site.glob("games/orchard/wordings/*.bin")))


@pytest.mark.parametrize("late", ["**/*.bin", "**/law/timeline.js"])
def test_it_says_that_it_is_loading_and_keeps_a_move_made_meanwhile(visit, site, late):
    page = visit(site)
    release = hold(page, late)
    page.goto("games/orchard/law.html?at=20", wait_until="domcontentloaded")
    expect(page.get_by_text("Loading…")).to_be_visible()
    page.get_by_role("slider").fill("3")
    release()
    expect_status(page, "after turn 3.")
    expect_address(page, "?at=3")
    expect(page.get_by_text("Loading…")).to_be_hidden()


def test_a_stalled_request_ends_in_an_error_and_a_retry_that_works(visit, site):
    page = visit(site)
    page.clock.install()
    page.route("**/index.bin", lambda route: None, times=1)
    with page.expect_request("**/index.bin"):
        page.goto("games/orchard/law.html?at=20")
    page.clock.run_for(12_000)
    expect(page.get_by_text("The law could not be loaded")).to_be_visible()
    page.get_by_role("button", name="Try again").click()
    expect_status(page, "after turn 20.")


def test_a_script_that_fails_ends_in_an_error_and_a_retry_that_works(visit, site):
    page = visit(site)
    page.route(SCRIPT, lambda route: route.abort(), times=1)
    page.goto("games/orchard/law.html?at=20")
    expect(page.get_by_text("The law could not be loaded")).to_be_visible(timeout=5000)
    page.get_by_role("link", name="Try again").click()
    expect_status(page, "after turn 20.")


def test_a_tab_that_is_open_during_a_deploy_recovers(visit, publish, monkeypatch):
    monkeypatch.setattr("statutebook.pages.game.volumes.VOLUME_GROWTH", 50)
    events = orchard()
    page = visit(publish(events).parent.parent, "games/g/law.html?at=0", may_fail=True)
    expect_status(page, "at the start")
    events[0]["rules"][-1]["text"] = "Corrected."
    publish([*events, {"type": "turn"}])
    page.get_by_role("slider").press("End")
    expect(page.locator("#r-40")).to_contain_text("Corrected.")
    page.get_by_role("slider").press("End")
    expect_status(page, "after turn 31.")


def test_the_ends_of_a_comparison_may_be_given_in_either_order(visit, site):
    page = visit(site, "games/orchard/law.html?from=30&to=10")
    expect_status(page, "From turn 10 to turn 30")
    page.keyboard.press("ArrowLeft")
    expect_address(page, "?from=10&to=29")


def test_dates_in_the_wrong_order_are_put_right(visit, site):
    page = visit(site, "games/orchard/law.html?from=2020-03-09&to=2020-03-02")
    expect_status(page, "From 2 March 2020 to 9 March 2020: §2, §3 amended")


def test_a_span_that_hides_an_overturned_change_says_so(visit, site):
    page = visit(site, "games/orchard/law.html?from=5&to=7")
    expect_status(page, "no difference. This span includes a change to §2 that was overturned.")
    page.goto("games/orchard/rules/2.html?from=2&to=4")
    expect(page.locator("#comparison .notice")).to_contain_text("a change that was overturned: no. 3")
    page.goto("games/orchard/rules/2.html?from=1&to=2")
    expect(page.locator("#comparison .redline")).to_be_visible()
    expect(page.locator("#comparison .notice")).to_have_count(0)


def test_a_case_leads_to_its_law_and_is_found_by_its_rule(visit, publish):
    def case(number, question):
        return {"type": "judgement", "id": f"CFJ {number}", "question": question, "verdict": "TRUE"}

    start = {
        "type": "start",
        "rules": [{"number": 21, "text": "Tea is hot."}, {"number": 2, "text": "Cups."}],
    }
    cases = [case(1, "Words. " * 40 + "So rule 21 holds."), case(2, "Rule 2 holds.")]
    amend = {"type": "amend", "rule": 21, "text": "Tea is cold."}
    site = publish([start, {"type": "turn"}, *cases, {"type": "turn"}, amend]).parent.parent
    page = visit(site, "games/g/cases/index.html")
    page.get_by_label("Filter by word").fill("rule 21")
    expect(page.locator("tbody tr:visible a")).to_have_text(["CFJ 1"])
    page.goto("games/g/cases/index.html?rule=21")
    expect(page.locator("tbody tr:visible a")).to_have_text(["CFJ 1"])
    page.get_by_role("link", name="CFJ 1").click()
    page.get_by_role("link", name="What has changed since").click()
    expect(page.locator("#comparison ins")).to_have_text("cold")
    page.go_back()
    page.get_by_role("link", name="The whole law at that time").click()
    expect(page.locator("#law")).to_contain_text("Tea is hot.")
