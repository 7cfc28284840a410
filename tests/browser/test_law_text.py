"""How rule text looks, where only a browser can tell."""

from playwright.sync_api import expect

ARABIC = "1. لكل لاعب صوت واحد.\n2. يفوز من يجمع {} نقاط."


def test_right_to_left_text_runs_from_the_right_and_changed_words_stand_apart(visit, publish):
    game = publish(
        [
            {"type": "start", "players": ["Ada"], "rules": [{"number": 1, "text": ARABIC.format("عشر")}]},
            {"type": "turn"},
            {"type": "speech", "by": "Ada", "text": "כל שחקן מקבל 5 נקודות."},
            {"type": "amend", "rule": 1, "text": ARABIC.format("عشرين")},
        ],
        "language: ar",
    )
    page = visit(game.parent.parent, "games/g/rules/1.html")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("[lang=ar] #c-2")).to_have_css("direction", "rtl")
    struck, added = (page.locator(f"#v2 .redline {tag}").bounding_box() for tag in ("del", "ins"))
    assert struck["x"] > added["x"] + added["width"] + 1
    page.goto("games/g/turns/1.html")
    expect(page.get_by_text("כל שחקן")).to_have_css("direction", "rtl")


def test_a_clauses_label_hangs_in_place_of_a_bullet(visit, publish):
    game = publish([{"type": "enact", "rule": 1, "text": "(a) Bring:\n  - tea\n  - cake\n(b) Rest."}])
    page = visit(game.parent.parent, "games/g/rules/1.html")
    expect(page.locator("li:has(#c-a)")).to_have_css("list-style-type", "none")
    expect(page.locator("li:has(#c-a) li").first).not_to_have_css("list-style-type", "none")
