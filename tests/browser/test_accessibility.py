import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.pages.support import HARBOUR
from tests.support import command

REAL = [
    *("index", "games/index", "stats", "appeals", "rules/index", "rules/208", "players/anselm"),
    *("games/003/index", "games/057/turns/45", "games/037/audit"),
    *(
        f"games/067/{page}"
        for page in ("index", "floor", "observations", "turns/42", "rules/202?from=1&to=25")
    ),
]
INVENTED = [
    *(
        "index",
        "games/index",
        "stats",
        "appeals",
        "rules/index",
        "players/index",
        "models/index",
        "search?q=rule",
    ),
    *(f"games/salt-council/{page}" for page in ("standings", "turns/3", "rules/1", "observations", "audit")),
    *(f"games/tea-room/{page}" for page in ("index", "turns/3", "rules/13", "changes")),
    *(
        "games/lighthouse/rules/203/2",
        "games/lighthouse/law?at=2",
        "games/lighthouse/law?from=1&to=5&view=side",
    ),
    *("games/glass-house/floor", "games/glass-house/turns/1"),
    *(
        f"games/orchard-private-1/{page}"
        for page in ("transcript?at=e18&law=open", "transcript", "labels", "turns/3")
    ),
    *("compare/index", "compare/talk"),
]
IMPORTED = [
    f"games/harbour/{page}"
    for page in (
        "index",
        "rules/fees",
        "turns/2",
        "proposals/index",
        "proposals/7",
        "cases/index",
        "cases/Case-1",
        "sources",
    )
]
# axe's own loader resolves a stylesheet's imports against the page, and requests files that do not exist.
WCAG = {
    "preload": False,
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
SIDEWAYS = "[document.documentElement, ...document.querySelectorAll('.table')].filter(node => node.scrollWidth > node.clientWidth + 1).length"


@pytest.fixture(scope="module")
def imported_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("imported")
    assert command("build", HARBOUR, "-o", "site", cwd=folder).returncode == 0
    return folder / "site"


@pytest.mark.parametrize(
    ("site", "path"),
    [
        (site, path)
        for site, paths in (("real_site", REAL), ("example_site", INVENTED), ("imported_site", IMPORTED))
        for path in paths
    ],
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
