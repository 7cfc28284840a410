import pytest
from axe_playwright_python.sync_playwright import Axe

REAL = [
    *(
        "index",
        "games/index",
        "stats",
        "appeals",
        "rules/index",
        "rules/208",
        "players/index",
        "players/anselm",
    ),
    *("models/index", "search?q=treasury", "games/003/index", "games/057/turns/45", "games/037/audit"),
    *(
        f"games/067/{page}"
        for page in ("index", "floor", "observations", "standings", "turns/42", "rules/333")
    ),
    *("games/067/rules/202?from=1&to=25", "games/067/law?at=20", "games/067/law?from=10&to=30&view=side"),
]
INVENTED = [
    *("games/salt-council/standings", "games/salt-council/turns/3", "games/salt-council/rules/1"),
    *("games/tea-room/index", "games/tea-room/turns/3", "games/tea-room/rules/13", "games/tea-room/floor"),
]
# axe's own loader resolves a stylesheet's imports against the page, and requests files that do not exist.
WCAG = {
    "preload": False,
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
SIDEWAYS = "[document.documentElement, ...document.querySelectorAll('.table')].filter(node => node.scrollWidth > node.clientWidth + 1).length"


@pytest.mark.parametrize(
    ("site", "path"), [("real_site", path) for path in REAL] + [("example_site", path) for path in INVENTED]
)
def test_no_violation_in_either_scheme_and_no_sideways_scrolling_on_a_phone(request, visit, site, path):
    name, mark, query = path.partition("?")
    page = visit(request.getfixturevalue(site), f"{name}.html{mark}{query}")
    page.wait_for_load_state("networkidle")
    page.evaluate("document.querySelectorAll('details').forEach(panel => panel.open = true)")
    for scheme, width in (("light", 1280), ("dark", 360)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        violations = Axe().run(page, options=WCAG).response["violations"]
        assert [(each["id"], scheme, each["nodes"][0]["html"]) for each in violations] == []
        assert page.evaluate(SIDEWAYS) == 0


def test_no_real_games_tables_or_charts_scroll_sideways_on_a_phone(visit, real_site, real_records):
    page = visit(real_site, "index.html", viewport={"width": 360, "height": 800})
    for path in (
        f"games/{game}/{name}.html" for game in real_records for name in ("observations", "standings")
    ):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach(panel => panel.open = true)")
        assert page.evaluate(SIDEWAYS) == 0, path
