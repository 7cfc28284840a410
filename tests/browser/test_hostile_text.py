"""Every text and name of every event is made hostile, and every page that results is opened."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.pages.hostile import ATTACKS, write_hostile_archive
from tests.support import broken_links, command, page_text, run

FOREIGN = "img, iframe, article script:not([src*='statutebook']), [onerror]:not([src*='/bundles/']), [onclick], [href^='javascript'], [href='/lure'], .admonition"


@pytest.mark.parametrize("attack", ATTACKS.values(), ids=ATTACKS)
@pytest.mark.parametrize("generator", ["ours", "plain MkDocs"])
def test_nothing_runs_or_loads(visit, here, attack, generator):
    write_hostile_archive(here / "archive", attack)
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
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#results > li").nth(30)).to_be_visible()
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
