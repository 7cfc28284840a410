"""Every text and name of every event is made hostile, and every page that results is opened."""

import json
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, broken_links, command, page_text, run, write_game

ATTACKS = [
    """"'></title></script><img src=/lure onerror=alert(1)><script>alert(1)</script>""",
    '\n\n![x](/lure) [y](javascript:alert(1)) {: onclick=alert(1) } | {{ 7*191 }} {% raw %} {{< x >}}\n\n--8<-- "mkdocs.yml"\n\n!!! note\x01\x02\x03',
]
FIXED = {
    "type",
    "date",
    "choice",
    "outcome",
    "cause",
    "of",
    "share",
    "lapses",
    "amount",
    "replace",
    "through",
}
KEPT = {"last", "aye", "nay", "overturn", "amend", "points", "majority of seats"}
NAMED_KEYS = {"scores", "weights", "votes", "balances", "tally", "models", "sections"}
RULE_NUMBERS = {"rule", "rules", "authority"}
FOREIGN = "img, iframe, article script:not([src*='statutebook']), [onerror], [onclick], [href^='javascript'], [href='/lure'], .admonition"


def poisoned(value, attack, key=""):
    if isinstance(value, list):
        return [poisoned(each, attack, key) for each in value]
    if isinstance(value, dict):
        is_rule = key == "rules" or value.get("type") == "renumber"
        return {
            name + attack * (key in NAMED_KEYS): poisoned(
                each, attack, "rule" if is_rule and name in ("number", "to") else name
            )
            for name, each in value.items()
        }
    is_text = isinstance(value, str) and key not in FIXED and value not in KEPT
    return f"{value}{attack}" if is_text or key in RULE_NUMBERS else value


@pytest.mark.parametrize("attack", ATTACKS, ids=["html", "markdown"])
@pytest.mark.parametrize("generator", ["ours", "plain MkDocs"])
def test_nothing_runs_or_loads(visit, here, attack, generator):
    events = map(json.loads, (ROOT / "tests/fixtures/format-1/events.jsonl").read_text().splitlines())
    texts = dict.fromkeys(("title", "byline", "credit", "licence", "judge", "era", "period", "coverage"), "x")
    settings = json.dumps(poisoned(texts | {"models": {"Bo": "m"}, "sections": {"Basics": "x"}}, attack))
    log = poisoned(list(events), attack)
    log[0]["rules"][0]["text"] = f"{attack} Play fair."
    for name in ("<b>'a\"", "b"):
        (write_game(here / "archive" / name, log, settings) / "observations.md").write_text(
            attack.replace("![x](/lure)", "![x](index.html)")
        )
    if generator == "ours":
        result = run("build")
    else:
        result = run("export", "markdown", "-o", "docs")
        extensions = "[attr_list, admonition, md_in_html, pymdownx.snippets, pymdownx.magiclink]"
        config = f"site_name: A\ntheme: {{name: material, font: false}}\nuse_directory_urls: false\nplugins: []\nmarkdown_extensions: {extensions}\n"
        (here / "mkdocs.yml").write_text(config)
        assert command("build", cwd=here, module="mkdocs").returncode == 0
    assert result.exit_code == 0, result.output
    site = here / "site"
    assert broken_links(site) == []
    assert (
        ElementTree.parse(site / "feed.xml").findtext("{*}entry/{*}title").split()[0]
        == f"x{attack}".split()[0]
    )
    assert f"Hear, hear.{attack}".split()[2] in page_text(site / "games/b/turns/1.html")

    page = visit(site, "search.html?q=alert")
    page.on("dialog", lambda dialog: pytest.fail("a script ran"))
    expect(page.locator("#results > li")).to_have_count(30)
    assert page.locator(FOREIGN).count() == 0
    paths = [
        path.relative_to(site)
        for path in site.rglob("*.html")
        if path.name != "404.html" and "b-a" not in str(path)
    ]
    for path in [*map(str, paths), "games/b/law.html?from=0&to=2"]:
        page.goto(path, wait_until="networkidle" if "law.html" in path else "load")
        assert page.locator(FOREIGN).count() == 0, path
        assert not any(words in page.content() for words in ("1337", "use_directory_urls")), path
