"""Comparisons that the browser makes, and their agreement with those of the build."""

import json
import os
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from statutebook.pages.lawtext import PlayersText
from statutebook.pages.rendering import commonmark
from statutebook.text.layout import plain_text
from statutebook.text.redline import redline
from tests.browser.driver import SCRIPT, expect_address, expect_height, scroll_to, visible
from tests.browser.games import FILLER, HARVEST
from tests.pages.support import TEMPLATES, start

COMPARED = """async (pairs) => {
  const { redline } = await import("../../assets/statutebook/redline/redline.js");
  const set = (html) => Object.assign(document.createElement("div"), { innerHTML: html });
  const texts = (node, selector) => [...node.querySelectorAll(selector)].map((each) => each.textContent);
  const letters = (node, leftOut) => {
    const copy = node.cloneNode(true);
    copy.querySelectorAll(`${leftOut}, summary, .margin, .move-note`).forEach((each) => each.remove());
    return copy.textContent.replace(/\\s/g, "");
  };
  return JSON.stringify(JSON.parse(pairs).map(([old, now]) => {
    const page = document.querySelector("[data-law]");
    const [inline, sides] = [null, ["A", "B"]].map((labels) => redline(page, set(old), set(now), labels));
    return {
      html: inline.innerHTML,
      struck: texts(inline, "del"),
      inserted: texts(inline, "ins"),
      now: letters(inline, "del, .moved-away"),
      sides: [...sides.children].map((side) => letters(side, "button")),
    };
  }));
}"""


@pytest.fixture
def compared(visit, site):
    """Compares pairs of texts, and checks that no word of either is lost or added."""
    page = visit(site, "games/orchard/law.html")

    def compare(*pairs):
        html = [[commonmark(TEMPLATES.markdown(PlayersText(text))) for text in pair] for pair in pairs]
        found = json.loads(page.evaluate(COMPARED, json.dumps(html)))
        for pair, each in zip(pairs, found, strict=True):
            old, new = ("".join(plain_text(text).split()) for text in pair)
            assert (each["sides"], each["now"]) == ([old, new], new)
        return found

    return compare


def marked_in_python(old, new, mark):
    spans = (span for block in redline(old, new) for cell in block.cells for span in cell)
    return [span.text.strip() for span in spans if span.mark == mark and span.text.strip()]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Wins at 20 points.", "Wins at 2,500 points."),
        ("No less than 100.", "No less than -100."),
        ("A player may vote.", "A player **may** vote."),
        ("They fail twice.", "They fail."),
        ("Every player votes.", "player votes."),
        ("A player's turn ends.", "A judge's turn ends."),
        ("כל שחקן מקבל נקודה אחת בכל תור.", "כל שחקן מקבל שתי נקודות בכל תור."),
        ("(a) Pour the tea.\n(b) Cut the cake.", "(a) Warm the pot.\n(b) Pour the tea.\n(c) Cut the cake."),
        ("One stands here.\n\nTwo stands there.", "One stands here. Two stands there."),
        ("> Said once.\n\n```\na  b\nc\n```", "> Said twice.\n\n```\na  b\nd\n```"),
        (HARVEST, HARVEST.replace("the press", "the pigs")),
        (HARVEST, HARVEST.replace("| Pear | 2 |", "| Pear | 3 |")),
        (
            f"Wasps are to be left in peace at all times.\n\n{FILLER}\n\nThe end is the end of it all.",
            f"{FILLER}\n\nThe end is the end of it all.\n\nWasps are to be left in peace at most times.",
        ),
    ],
)
def test_it_marks_the_words_that_the_build_marks(compared, old, new):
    (found,) = compared((old, new))
    assert " ".join(found["struck"]) == " ".join(marked_in_python(old, new, "del"))
    assert " ".join(found["inserted"]) == " ".join(marked_in_python(old, new, "ins"))


def test_real_amendments_are_marked_about_as_the_build_marks_them(compared, real_records):
    wordings = (
        [entry.state.text for entry in rule.history]
        for record in real_records.values()
        for rule in record.rules
    )
    pairs = [
        pair for texts in wordings for pair in [*pairwise(texts), (texts[0], texts[-1])] if len(set(pair)) > 1
    ]
    ours = sum(len("".join(each["struck"] + each["inserted"])) for each in compared(*pairs))
    theirs = sum(len("".join(marked_in_python(*pair, mark))) for pair in pairs for mark in ("del", "ins"))
    assert len(pairs) > 500
    assert 0.9 < ours / theirs < 1.05


def test_struck_clauses_rows_and_paragraphs_keep_their_layout(compared):
    shorter = re.sub(r" +\(2\).*\n|\| Apple.*\n|\n\nWasps.*", "", HARVEST)
    (found,) = compared((HARVEST, shorter))
    assert re.search(r"<ul><li>(<p>)?<del><b>\(2\)</b> the rest go to market", found["html"])
    assert "<tbody><tr><td><del>Apple</del></td><td><del>1</del></td></tr><tr><td>Pear</td>" in found["html"]
    assert found["html"].endswith("<p><del>Wasps are to be left in peace at all times.</del></p>")


def test_text_without_spaces_is_marked_by_the_word(compared):
    (found,) = compared(("每位玩家每回合获得一分。", "每位玩家每回合失去一分。"))
    assert (found["struck"], found["inserted"]) == (["获得"], ["失去"])


def test_a_huge_rewriting_ends_and_loses_nothing(compared):
    old, new = (" ".join(f"w{number * step % 7}" for number in range(10_000)) for step in (2, 3))
    assert compared((old, new))[0]["struck"]


def test_words_that_went_and_came_back_are_not_marked(visit, publish):
    texts = [
        "Ada may take one red apple from the barrel.",
        "Nobody eats.",
        "Ben may take one red apple from the shelf.",
    ]
    events = [start(texts[0]), *({"type": "amend", "rule": 1, "text": text} for text in texts[1:])]
    page = visit(publish(events).parent.parent, "games/g/rules/1.html?from=1&to=3")
    expect(page.locator("#comparison :is(del, ins)")).to_have_text(["Ada", "Ben", "barrel", "shelf"])


def test_the_same_wording_is_what_the_build_says(visit, publish):
    texts = [
        "A well-\nknown player may vote.",
        "Nobody votes.",
        "A well-known player\nmay vote.",
        "A well-known player **may** vote.",
    ]
    events = [start(texts[0]), *({"type": "amend", "rule": 1, "text": text} for text in texts[1:])]
    page = visit(publish(events).parent.parent, "games/g/rules/1.html?from=1&to=3")
    expect(page.locator("#comparison")).to_contain_text("read the same")
    expect(page.locator("#comparison :is(del, ins)")).to_have_count(0)
    page.locator("[name=to]").select_option("4")
    expect(page.locator("#comparison ins strong")).to_have_text("may")
    expect(page.locator("#comparison")).not_to_contain_text("read the same")


def test_a_long_rule_keeps_its_layout_and_folds_what_did_not_change(visit, site):
    page = visit(site, "games/orchard/rules/3.html?from=1&to=3")
    comparison = page.locator("#comparison")
    expect(comparison).to_be_in_viewport()
    expect(comparison.locator("li ins strong")).to_have_text("dusk")
    expect(comparison.locator("td ins")).to_have_text(["3", "Plum", "5"])
    expect(visible(comparison, "li b")).to_have_text(["(a)"])
    comparison.get_by_text("4 unchanged paragraphs").click()
    page.reload()
    expect(visible(comparison, "li li b")).to_have_text(["(1)", "(2)"])


@pytest.mark.parametrize("path", ["rules/4.html?from=1&to=2", "law.html?from=4&to=5&view=side"])
def test_a_comparison_runs_right_to_left_where_its_text_does(visit, site, path):
    page = visit(site, f"games/orchard/{path}")
    expect(page.locator(":is(#comparison, #law) p:has(ins)")).to_have_css("direction", "rtl")


def test_pickers_and_results_say_that_an_amendment_was_overturned(visit, site):
    page = visit(site, "games/orchard/rules/2.html?from=3&to=4")
    labels = ["No. 3: amended, then overturned (turn 6)", "No. 4: restored on appeal (turn 7)"]
    expect(page.locator(":is([name=from], [name=to]) :checked")).to_have_text(labels)
    expect(page.locator("#comparison .meta")).to_have_text(" → ".join(labels))


def test_back_forward_and_reload_follow_the_comparisons(visit, site):
    page = visit(site, "games/orchard/rules/2.html", viewport={"width": 800, "height": 400})
    marks = page.locator("#comparison :is(del, ins)")
    page.wait_for_selector("[data-compare] .busy", state="attached")
    page.get_by_role("button", name="Compare").click()
    expect(marks).to_have_text(["20", "30"])
    page.locator("[name=to]").select_option("3")
    page.get_by_label("View").select_option("side")
    expect_address(page, "?from=1&to=3&view=side")
    expect(page.locator(".side-by-side > div").last.locator("ins")).to_have_text("99")
    scroll_to(page, 150)
    page.reload()
    expect(marks).to_have_text(["20", "99"])
    expect_height(page, 150)
    for _ in range(3):
        page.go_back()
    expect(page.locator("#comparison")).to_be_empty()
    expect(page.locator("[name=to]")).to_have_value("4")
    page.go_forward()
    expect(marks).to_have_text(["20", "30"])


def test_a_rule_that_a_deploy_renumbered_is_still_compared(visit, publish):
    events = [start("Pay 1 coin."), {"type": "amend", "rule": 1, "text": "Pay 2 coins."}]
    page = visit(publish(events).parent.parent, "games/g/rules/1.html")
    page.wait_for_selector("[data-compare] .busy", state="attached")
    # A host can tell that a file is new only if it is a second later.
    os.utime(publish([*events, {"type": "renumber", "rule": 1, "to": 9}]) / "rules/1.html", (4e9, 4e9))
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#comparison ins")).to_have_text("2 coins")
    expect_address(page, "rules/9.html?from=1&to=2")


def test_a_script_that_fails_ends_in_an_error_and_a_retry_that_works(visit, site):
    page = visit(site)
    page.route(SCRIPT, lambda route: route.abort(), times=1)
    page.goto("games/orchard/rules/2.html?from=1&to=2")
    notice = "getComputedStyle(document.querySelector('[data-compare]'), '::after').content"
    page.wait_for_function(f"{notice}.includes('could not be loaded')")
    expect(page.locator("[data-compare]")).to_be_visible()
    page.reload()
    expect(page.locator("#comparison ins")).to_have_text("30")
