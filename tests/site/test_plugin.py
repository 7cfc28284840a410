import json
from xml.etree import ElementTree

import pytest

from tests.support import broken_links, command, contents, page_text, run

HOST = """\
site_name: Our club
site_url: https://example.org/club/
use_directory_urls: {directories}
strict: true
theme: {{name: material, custom_dir: custom}}
plugins:
  - search
  - statutebook: {{prefix: nomic/archive, credit: Played by <the club>., licence: CC BY 4.0}}
nav:
  - index.md
  - Nomic: nomic/archive/index.md
  - nomic/archive/games/index.md
"""
OWN = "site_name: Ours\nsite_url: https://example.org/a/\ntheme: material\nuse_directory_urls: false\nplugins: [statutebook]\n"


def mkdocs(project, *arguments):
    return command(*arguments, cwd=project, module="mkdocs")


@pytest.mark.parametrize("directories", [True, False])
def test_the_archive_joins_an_existing_site(project, directories):
    (project / "mkdocs.yml").write_text(HOST.format(directories=directories))
    (project / "docs/index.md").write_text(
        "# Welcome\n\nSee [§203](nomic/archive/games/lighthouse/rules/203.md#v2)."
    )
    (project / "custom").mkdir()
    (project / "custom/main.html").write_text(
        '{% extends "base.html" %}{% block announce %}Hear ye{% endblock %}'
    )
    result = mkdocs(project, "build")
    assert result.returncode == 0, result.stderr
    site = project / "site"
    assert broken_links(site) == []
    text = page_text(
        site / "nomic/archive/games/lighthouse" / ("floor/index.html" if directories else "floor.html")
    )
    assert all(
        words in text for words in ("Hear ye", "Welcome", "Nomic", "Played by <the club>. Licence: CC BY 4.0")
    )
    assert "None" not in page_text(site / "index.html")
    assert "statutebook" not in (site / "index.html").read_text()
    indexed = json.loads((site / "search/search_index.json").read_bytes())["docs"]
    assert [entry["title"] for entry in indexed] == ["Welcome"]
    locations = [node.text for node in ElementTree.parse(site / "sitemap.xml").iterfind(".//{*}loc")]
    files = {
        each.removeprefix("https://example.org/club/") + "index.html" * each.endswith("/")
        for each in locations
    }
    assert files == {name for name in contents(site) if name.endswith(".html")} - {"404.html"}


@pytest.mark.parametrize("page", ["index.md", "README.md", "Stats.md", "games/lighthouse/game.json"])
def test_a_clash_of_paths_is_an_error(project, page):
    (project / "mkdocs.yml").write_text(OWN)
    (project / "docs" / page).parent.mkdir(parents=True, exist_ok=True)
    (project / "docs" / page).write_text("# Mine")
    result = run("build")
    assert (result.exit_code, (project / "site").exists()) == (2, False)
    assert f"{page}: the archive also makes" in result.stderr


def test_feed_previews_and_the_404_page(project):
    (project / "mkdocs.yml").write_text(OWN)
    run("build")
    entries = ElementTree.parse(project / "site/feed.xml").findall("{*}entry")
    titles = [entry.findtext("{*}title") for entry in entries]
    assert [title for title in titles if "Orchard" not in title] == [
        "The Salt Council",
        "The Tea Room",
        "The Night Train",
        "The Lighthouse",
        "The Glass House",
    ]
    assert entries[0].find("{*}link").get("href") == "https://example.org/a/games/salt-council/index.html"
    html = (project / "site/games/lighthouse/rules/205.html").read_text()
    assert "<title>§205 · The Lighthouse · Ours</title>" in html
    assert 'og:description" content="The first player to reach 12 points wins."' in html
    assert 'rel="canonical" href="https://example.org/a/games/lighthouse/rules/205.html"' in html
    assert "fonts.g" not in html
    assert 'type="application/atom+xml" href="../feed.xml"' in html  # The game's own.
    assert 'action="/a/search.html"' in (project / "site/404.html").read_text()


def test_a_strict_build_that_fails_replaces_nothing(project):
    (project / "mkdocs.yml").write_text(OWN + "strict: true\n")
    run("build")
    before = contents(project / "site")
    (project / "docs/about.md").write_text("[Gone](gone.md)")
    assert (run("build").exit_code, contents(project / "site")) == (2, before)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (OWN.replace("material", "mkdocs"), "needs the Material theme"),
        (OWN.replace("[statutebook]", "[statutebook: {prefix: ../out}]"), "a path inside the site"),
        (
            OWN.replace("[statutebook]", "[statutebook: {archive: nowhere}]"),
            "nowhere: there is no such folder",
        ),
        (OWN + "nav: [", "mkdocs.yml"),
    ],
)
def test_bad_settings_are_named(project, config, message):
    (project / "mkdocs.yml").write_text(config)
    result = run("build")
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    "plugins", ["[not-installed]  # statutebook", "[statutebook: {enabled: false}]", "{search: {}}"]
)
def test_a_site_without_the_plugin_is_never_replaced_by_the_archive_alone(project, plugins):
    (project / "mkdocs.yml").write_text(f"site_name: Theirs\nplugins: {plugins}\n")
    for arguments in ([], ["-o", "site"]):
        result = run("build", *arguments)
        assert (result.exit_code, (project / "site").exists()) == (2, False)
        assert "add 'statutebook: {prefix: nomic}' to its 'plugins'" in result.stderr
    result = run("build", "-o", "alone")
    assert (result.exit_code, "built alone" in result.stderr) == (0, True)
    assert "Theirs" not in page_text(project / "alone/index.html")


@pytest.mark.parametrize(
    ("template", "text", "message"),
    [
        (
            "main.html",
            "{% extends 'base.html' %}\n{% blok footer %}",
            "line 2: Encountered unknown tag 'blok'",
        ),
        ("partials/footer.html", "\n\n{{ no.such.thing }}", "line 3: 'no' is undefined"),
        (
            "statutebook/templates/game/timeline.jinja",
            "{% extends 'gone' %}",
            "line 1: there is no template 'gone'",
        ),
    ],
)
def test_a_mistake_in_a_sites_template_is_located(project, template, text, message):
    (project / "mkdocs.yml").write_text(OWN.replace("material", "{name: material, custom_dir: custom}"))
    (project / "custom" / template).parent.mkdir(parents=True)
    (project / "custom" / template).write_text(text)
    result = run("build")
    assert (result.exit_code, result.stderr.count(f"{template}: {message}")) == (2, 1)


@pytest.mark.parametrize("line", ["audit games", "export csv -o out", "export sqlite -o out"])
def test_the_audit_and_the_tables_need_no_mkdocs(project, line, monkeypatch):
    (project / "archive").rename(project / "games")
    (project / "base.yml").write_text("plugins: {statutebook: {archive: !ENV GAMES}, not-installed: {}}")
    (project / "mkdocs.yml").write_text("INHERIT: base.yml\nextra: {x: !!python/name:no.such.module ''}")
    (project / "mkdocs.py").write_text("raise ImportError")
    monkeypatch.setenv("GAMES", "games")
    result = command(*line.split(), cwd=project)
    assert (result.returncode, result.stderr) == (0, "")
