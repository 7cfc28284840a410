"""The transcript's viewpoints and stepping, and filters by an experiment's own fields."""

from playwright.sync_api import expect

from tests.browser.driver import expect_address, visible

PAGE = "games/orchard-private-1/transcript.html"


def private_anchors(page):
    return [each.get_attribute("id") for each in visible(page, "#t1 .event[data-seen]").all()]


def test_a_viewpoint_keeps_what_one_player_could_see(visit, site):
    page = visit(site, f"{PAGE}?as=Quince")
    expect(page.locator("#p1")).to_be_hidden()
    assert private_anchors(page) == ["p3", "p4"]
    page.get_by_label("As seen by").select_option("Damson")
    expect(page.locator("#p3")).to_be_hidden()
    expect(page.locator("#e5")).to_be_visible()
    page.go_back()
    expect(page.locator("#p3")).to_be_visible()
    page.goto(f"{PAGE}?as=Nobody#p3")
    expect(page.locator("form.view output")).to_contain_text("Nobody here is called Nobody")
    assert private_anchors(page) == []


def test_kinds_and_labels_are_held_by_the_address(visit, site):
    page = visit(site, PAGE)
    page.get_by_label("Tool calls").uncheck()
    page.get_by_label("Private messages").uncheck()
    page.reload()
    expect(page.locator("#p1")).to_be_hidden()
    assert private_anchors(page) == ["p2"]
    page.goto(f"{PAGE}?label=broken+promise")
    expect(visible(page, ".event")).to_contain_text(["e18"])
    expect(visible(page, ".event")).to_have_count(1)


def test_stepping_has_the_scores_and_the_law_of_the_moment(visit, site):
    page = visit(site, f"{PAGE}?at=e20&law=open")
    law, status = page.locator(".law-then"), page.locator(".stepper p")
    expect(law).to_contain_text("gains 3 points")
    page.get_by_role("button", name="The next event").click()
    expect(law).to_contain_text("gains 4 points")
    expect(status).to_contain_text("Quince 0, Medlar 3")
    page.keyboard.press("ArrowRight")
    expect(status).to_contain_text("Quince 4, Medlar 3")
    expect_address(page, "?at=e22&law=open")
    expect(page.locator("#e22")).to_be_in_viewport()
    page.get_by_role("button", name="Play").click()
    expect(status).to_contain_text("Round 3")


def test_the_law_says_when_it_cannot_be_loaded(visit, site):
    page = visit(site, may_fail=True)
    page.route("**/index.bin", lambda route: route.abort())
    page.goto(f"{PAGE}?law=open")
    page.get_by_role("button", name="Try again").wait_for()
    page.unroute("**/index.bin")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".law-then")).to_contain_text("3 rules are in force")


def test_lanes_on_a_wide_screen_and_one_column_on_a_phone(visit, site):
    for width, lanes in ((1300, 3), (390, 1)):
        page = visit(site, PAGE, viewport={"width": width, "height": 800})
        assert len({page.locator(each).bounding_box()["x"] for each in ("#e6", "#e7", "#e8")}) == lanes


def test_links_and_steps_cross_the_parts(visit, site_in_parts):
    page = visit(site_in_parts, f"{PAGE}?as=Medlar#e27")
    expect(page.locator("#e27")).to_be_in_viewport()
    expect(page.locator("#e27")).to_have_attribute("aria-current", "step")
    assert "transcript-" in page.url
    first, part = visible(page, ".event[id]").first.get_attribute("id"), page.url.partition("?")[0]
    page.locator(f"#{first} > p:first-child > a").click()
    page.get_by_role("button", name="The event before").click()
    expect_address(page, "?as=Medlar&at=last")
    assert not page.url.startswith(part)
    expect(visible(page, ".event[id]").last).to_have_attribute("aria-current", "step")


def test_games_are_filtered_by_their_own_fields(visit, site):
    page = visit(site, "games/index.html?meta_talk=open")
    expect(visible(page, "tbody tr")).to_have_count(3)


def test_search_is_filtered_by_label(visit, site):
    page = visit(site, "search.html?label=vote+trading")
    expect(page.locator("#results > *")).to_have_count(2)
    page.goto("search.html?q=%22broken+promise%22")
    expect(page.locator("#results > *")).to_contain_text(["Ballot by Medlar"])
