"""The archive's pages are MkDocs' pages, and the fast path gives the same bytes."""

import json
import re

import pytest

from tests.support import broken_links, command, contents, run, write_game

ODD_TITLE = 'Tom & "Jerry" <b>{{ 7*7 }}</b> ü'
SITES = {
    "the archive's own": "use_directory_urls: false\ntheme: material\nplugins: [statutebook]\n",
    "its own, with directories and a nav": """\
site_url: https://example.org/a/
theme: material
plugins: [statutebook]
nav: [about.md, Best: games/lighthouse/index.md, Raw: games/tea-room/rules/]
""",
    "a guest in an automatic nav": "theme: material\nplugins: [search, statutebook: {prefix: nomic}]\n",
    "a guest with tabs": """\
site_url: https://example.org/club
repo_url: https://github.com/example/club
use_directory_urls: false
theme:
  name: material
  features: [navigation.tabs, navigation.indexes, navigation.path, navigation.footer, content.action.edit]
plugins: [search, statutebook: {prefix: play/nomic, credit: By <us>.}]
nav:
  - about.md
  - Nomic: [play/nomic/index.md, Games: play/nomic/games/index.md, play/nomic/games/lighthouse/floor.md]
""",
}


@pytest.fixture
def build(project):
    """Builds the examples and one oddly titled game with these settings, and returns the site."""
    write_game(project / "archive/ödd one", "- {type: enact, rule: 1, text: A}", f"title: '{ODD_TITLE}'")
    (project / "docs/about.md").write_text("# About")

    def with_settings(settings, into="site"):
        (project / "mkdocs.yml").write_text(f"site_name: Our club\n{settings}")
        result = run("build", "-o", into)
        assert result.exit_code == 0, result.output
        return project / into

    return with_settings


@pytest.mark.parametrize("settings", SITES.values(), ids=SITES)
def test_frames_give_the_bytes_of_mkdocs_own_loop(project, build, settings, monkeypatch):
    from mkdocs.commands import build as mkdocs_build

    looped = []
    build_page = mkdocs_build._build_page
    monkeypatch.setattr(
        mkdocs_build, "_build_page", lambda page, *a, **k: (looped.append(page), build_page(page, *a, **k))
    )
    framed = contents(build(settings, "framed"))
    assert len(looped) < 6
    looped.clear()
    (project / "idle.py").write_text("def on_page_markdown(markdown, **_): return markdown")
    assert contents(build(settings + "hooks: [idle.py]\n", "looped")) == framed
    assert len(looped) == sum(name.endswith(".html") for name in framed) - 1  # All but the 404 page.


def test_overrides_see_the_true_page(project, build):
    (project / "custom").mkdir()
    (project / "custom/main.html").write_text(
        """{% extends "base.html" %}{% block announce %}{% if page %}
        <pre id="seen">{{ [page.title, page.title | urlencode, page.url, page.file.src_uri] | tojson }}</pre>
        {% if "floor" in page.url %}On the floor{% endif %}{% endif %}{% endblock %}"""
    )
    site = build("theme: {name: material, custom_dir: custom}\nplugins: [statutebook: {prefix: n}]\n")
    floor = (site / "n/games/lighthouse/floor/index.html").read_text()
    title, encoded, url, source = json.loads(re.search('<pre id="seen">(.*)</pre>', floor)[1])
    assert title.endswith("The Lighthouse")
    assert encoded.endswith("The%20Lighthouse")
    assert (url, source) == ("n/games/lighthouse/floor/", "n/games/lighthouse/floor.md")
    assert "On the floor" in floor
    assert "On the floor" not in (site / "n/games/lighthouse/index.html").read_text()


def test_a_title_stays_text_in_the_theme(build):
    site = build(SITES["a guest with tabs"])
    (page,) = site.glob("play/nomic/games/*dd*/index.html")
    assert "Tom &amp; &quot;Jerry&quot; &lt;b&gt;" in page.read_text().partition("</title>")[0]
    assert "<b>{" not in page.read_text()


def test_hooks_run_on_the_archives_pages_and_before_the_site_is_swapped_in(project, build):
    (project / "hook.py").write_text(
        """
from pathlib import Path
from mkdocs.plugins import event_priority

def on_config(config):
    global noted
    noted = Path(config.site_dir)

def on_page_markdown(markdown, page, **_):
    return markdown + f"\\n\\nFiled as **{page.file.src_uri}**\\n"

@event_priority(-100)
def on_post_build(config):
    (noted / "early.txt").write_text("written where the site was said to be")
    floor = Path(config.site_dir, "games/lighthouse/floor.html")
    floor.write_text(floor.read_text() + "<!-- stamped -->")
"""
    )
    for _ in range(2):
        site = build(SITES["the archive's own"] + "hooks: [hook.py]\n")
        floor = (site / "games/lighthouse/floor.html").read_text()
        assert "Filed as <strong>games/lighthouse/floor.md</strong>" in floor
        assert (floor.count("stamped"), (site / "early.txt").exists()) == (1, True)


@pytest.mark.parametrize("page", ["index", "stats", "games/tea-room/turns/5"])
def test_every_page_has_its_tab_and_its_sections_sidebar(build, page):
    html = (build(SITES["a guest with tabs"]) / f"play/nomic/{page}.html").read_text()
    assert re.findall(r'md-tabs__item--active">\s*<a[^>]*>\s*(\w+)', html) == ["Nomic"]
    assert re.search(r'md-nav__item--active md-nav__item--section[^>]*>(?s:.*?)md-ellipsis">\s*Games', html)


def test_an_automatic_nav_gains_one_entry(build):
    html = (build(SITES["a guest in an automatic nav"]) / "about/index.html").read_text()
    assert re.findall(r'href="([^"]*nomic[^"]*)" class="md-nav__link"', html) == ["../nomic/"]


def test_anchors_that_a_sites_own_page_links_to_are_validated(project, build):
    settings = SITES["the archive's own"] + "strict: true\nvalidation: {anchors: warn}\n"
    (project / "docs/about.md").write_text("[Real](games/lighthouse/rules/203.md#v2)")
    assert broken_links(build(settings)) == []
    (project / "docs/about.md").write_text("[Gone](games/lighthouse/rules/203.md#v99)")
    result = run("build")
    assert (result.exit_code, "does not contain an anchor '#v99'" in result.stderr) == (2, True)


def test_the_offline_plugin_gets_plain_addresses_and_a_second_build(build):
    for _ in range(2):
        site = build("theme: material\nplugins: [statutebook: {prefix: nomic}, search, offline]\n")
        assert (site / "search/search_index.js").exists()
    (site / "index.html").touch()  # The theme's logo leads to a home page, which this site lacks.
    assert broken_links(site) == []


def test_a_plugin_that_builds_each_language_is_refused_by_name(project):
    (project / "mkdocs.yml").write_text(
        """\
site_name: A
theme: material
plugins:
  - statutebook: {prefix: nomic}
  - i18n: {languages: [{locale: en, name: English, default: true}, {locale: fr, name: Français}]}
"""
    )
    result = command("build", cwd=project, module="mkdocs")
    assert (result.returncode, (project / "site").exists()) == (1, False)
    assert "mkdocs.yml: the plugin 'i18n' (mkdocs-static-i18n)" in result.stderr


def test_any_plugin_that_builds_within_a_build_is_refused(project):
    (project / "again.py").write_text(
        "from mkdocs.commands.build import build\ndef on_post_build(config): build(config)"
    )
    (project / "mkdocs.yml").write_text(
        "site_name: A\ntheme: material\nplugins: [statutebook]\nhooks: [again.py]"
    )
    result = run("build")
    assert (result.exit_code, (project / "site").exists()) == (2, False)
    assert "builds the site several times" in result.stderr
