"""The page of one wording, citations, and what is printed."""

import hashlib
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.driver import SCREENS, expect_address

CASE = {"type": "judgement", "id": 7, "by": "Zoe", "question": "Is 50% {enough}?", "verdict": "TRUE"}
LOG = [
    {
        "type": "start",
        "date": "2020-03-01",
        "players": ["Ada", "Zoe"],
        "rules": [{"number": 1, "text": "Pay 1."}],
    },
    {"type": "turn"},
    {"type": "motion", "id": 301, "by": "Ada", "rules": 1, "text": "Pay 2."},
    {"type": "speech", "by": "Zoe", "text": "Hear, hear."},
    {"type": "result", "outcome": "carried"},
    {"type": "amend"},
    CASE,
]


def sheets(page):
    """The text of each printed sheet."""
    text = subprocess.check_output(["pdftotext", "-", "-"], input=page.pdf(format="A4")).decode()
    return [" ".join(sheet.split()) for sheet in text.split("\f")[:-1]]


@pytest.mark.parametrize("screen", SCREENS)
def test_a_wording_has_a_page_that_says_who_made_it_and_what_became_of_it(visit, site, screen):
    page = visit(site, "games/orchard/rules/2.html", **SCREENS[screen])
    page.locator("#v3").get_by_role("link", name="Cite").click()
    expect_address(page, "rules/2/3.html")
    expect(page.locator(".present")).to_have_text("The first player with 99 points wins.")
    expect(page.locator(".redline ins")).to_have_text("99")
    expect(page.locator("main")).to_contain_text(
        re.compile("No longer law.*turns 6–7.*Émile.*4 aye", re.DOTALL)
    )
    expect(page.locator("[property='og:description']")).to_have_attribute("content", re.compile("99 points"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.goto("games/orchard/rules/2/4.html")
    expect(page.locator("main")).to_contain_text("Still law")


@pytest.mark.parametrize("screen", SCREENS)
def test_a_wording_a_proposal_a_speech_and_a_case_each_offer_a_citation(visit, publish, screen):
    game = publish(LOG, "title: Q&A")
    digest = hashlib.sha256((game / "events.jsonl").read_bytes()).hexdigest()
    page = visit(game.parent.parent, **SCREENS[screen])
    for path, holder, ending, words in (
        ("rules/1/2.html", "main", "rules/1/2.html", "§1, entry 2"),
        ("turns/1.html", "#m1", "turns/1.html#m1", "Ada, “Proposal 301"),
        ("turns/1.html", "#e3", "turns/1.html#e3", "Zoe, “Speech e3"),
        ("cases/7.html", "article", "cases/7.html", "Zoe, “Case 7"),
    ):
        page.goto(f"games/g/{path}")
        page.locator(holder).get_by_role("button", name="Cite").first.click()
        link, text, bibtex = (page.locator(f"[data-form={form}] pre") for form in ("link", "text", "bibtex"))
        expect(link).to_have_text(re.compile(f"^http.*/games/g/{ending}$"))
        expect(text).to_have_text(re.compile(f"{words}.*Q&A.*2020.*{digest}"))
        expect(bibtex).to_have_text(re.compile(rf"^@misc\{{g:.*Q\\&A.*{digest}", re.DOTALL))
        box = page.get_by_role("dialog").bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= page.viewport_size["width"]
        page.get_by_role("button", name="Close").click()
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_lone_date_says_which_end_it_is(visit, publish):
    page = visit(publish(LOG).parent.parent, "games/g/rules/1/1.html")
    expect(page.locator(".meta").first).to_contain_text("until turn 1. Began: 1 March 2020.")


def test_a_wording_can_be_embedded_and_its_links_leave_the_frame(visit, site):
    page = visit(site, "games/orchard/rules/2/2.html")
    page.get_by_role("button", name="Cite").click()
    page.set_content(page.locator("[data-form=embed] pre").inner_text())
    frame = page.frame_locator("iframe")
    expect(frame.locator(".present")).to_contain_text("30 points")
    frame.get_by_role("link", name="today").click()
    expect_address(page, "rules/2.html")


def test_a_wording_and_a_comparison_each_print_on_one_sheet_that_names_the_game(visit, site):
    page = visit(site, "games/orchard/rules/3/2.html")
    (sheet,) = sheets(page)
    assert all(words in sheet for words in ("Game 30", "dusk", "SHA-256"))
    page.goto("games/orchard/rules/2.html?from=1&to=2")
    expect(page.locator("#comparison ins")).to_be_visible()
    (sheet,) = sheets(page)
    assert "Game 30" in sheet and "99" not in sheet and "History" not in sheet
