import datetime
import shutil
from dataclasses import fields, is_dataclass
from fractions import Fraction

import pytest
from pydantic import BaseModel

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.pages.addresses import Addresses
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.tasks import GameFiles
from statutebook.pages.templating import Templates
from statutebook.pages.views import PageView
from statutebook.search.documents import search_batches
from tests.support import EXAMPLES, ROOT, command, contents, page_text, record_of, run, write_game

HARBOUR = ROOT / "tests/fixtures/pages/harbour"
CONFIG = "site_name: {name}\ntheme: material\nplugins:\n  - statutebook: {{workers: {workers}}}\n"


def build(*arguments):
    result = run("build", "--cache-dir", "cache", *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_cold_cached_serial_and_parallel_builds_give_the_same_bytes(project):
    sites = []
    for workers, cache, site in ((1, "one", "a"), (2, "two", "b"), (2, "one", "c"), (1, "one", "a")):
        (project / "mkdocs.yml").write_text(
            CONFIG.format(name="A", workers=workers) + f"# Into {len(sites)}\n"
        )
        assert command("build", "--cache-dir", cache, "-o", site, cwd=project).returncode == 0
        sites.append(contents(project / site))
    assert all(site == sites[0] for site in sites)


def test_only_what_changed_is_rendered_and_the_result_is_that_of_a_cold_build(project):
    assert "(11 rendered anew)" in build()
    assert "Nothing has changed" in build()
    write_game(project / "archive/new", [{"type": "award", "to": "Maud", "amount": 999}])
    shutil.rmtree(project / "archive/night-train")
    (project / "archive/tea-room/observations.md").write_text("Lively.")
    assert "(2 rendered anew)" in build()
    run("build", "-o", "cold", "--cache-dir", "empty")
    assert contents(project / "site") == contents(project / "cold")


@pytest.mark.parametrize("pattern", ["*", "*contents-*", "*game-*"])
@pytest.mark.parametrize(
    "damage", [lambda whole: whole[: len(whole) // 2], lambda whole: whole.replace(b"a", b"b")]
)
def test_a_damaged_cache_is_rebuilt(project, pattern, damage):
    build()
    for entry in (project / "cache").glob(pattern):
        entry.write_bytes(damage(entry.read_bytes()))
    build("-o", "again")
    assert contents(project / "again") == contents(project / "site")


def test_editing_the_output_poisons_nothing(project):
    build()
    before = contents(project / "site")
    with (project / "site/games/lighthouse/index.html").open("r+b") as page:
        page.write(b"defaced")
    (project / "site/stats.html").unlink()
    build()
    assert contents(project / "site") == before


def test_settings_templates_and_variables_are_part_of_the_key(project, monkeypatch):
    page = project / "site/games/lighthouse/floor.html"
    (project / "custom").mkdir()
    config = CONFIG.format(name="!ENV [ARCHIVE_NAME, First]", workers=1).replace(
        "material", "{name: material, custom_dir: custom}"
    )
    (project / "mkdocs.yml").write_text(config.replace("site_name", "use_directory_urls: false\nsite_name"))
    build()
    monkeypatch.setenv("ARCHIVE_NAME", "Second")
    build()
    assert "Second" in page_text(page)
    (project / "custom/main.html").write_text(
        '{% extends "base.html" %}{% block announce %}Hear ye{% endblock %}'
    )
    build()
    assert "Hear ye" in page_text(page)
    (project / "mkdocs.yml").write_text(config)
    build()
    assert (page.exists(), page.with_suffix("").is_dir()) == (False, True)


@pytest.mark.parametrize(
    ("settings", "is_trusted"),
    [
        ("site_description: On snippets, INHERIT and b64", True),
        ("markdown_extensions: [toc, pymdownx.superfences]", True),
        ("markdown_extensions: [pymdownx.snippets: {base_path: .}]", False),
        ("markdown_extensions: {toc: {slugify: !!python/name:markdown.extensions.toc.slugify ''}}", False),
        ("hooks: [hook.py]", False),
    ],
)
def test_a_build_is_skipped_only_where_all_its_inputs_are_known(project, settings, is_trusted):
    (project / "hook.py").touch()
    (project / "mkdocs.yml").write_text(CONFIG.format(name="A", workers=1) + settings)
    build()
    assert ("Nothing has changed" in build()) is is_trusted


def test_a_change_to_the_template_of_what_other_games_add_is_a_change(project):
    shutil.copytree(project / "archive/lighthouse", project / "archive/lighthouse-again")
    config = CONFIG.format(name="A", workers=1).replace("material", "{name: material, custom_dir: custom}")
    (project / "mkdocs.yml").write_text(config)
    template = project / "custom/statutebook/templates/across/insert_family.jinja"
    template.parent.mkdir(parents=True)
    for words in ("Elsewhere too", "Abroad as well"):
        template.write_text(words)
        build()
        assert words in page_text(project / "site/games/lighthouse/rules/101/index.html")


def test_a_file_that_moves_from_the_pages_to_the_theme_is_a_change(project):
    (project / "custom").mkdir()
    config = CONFIG.format(name="A", workers=1).replace("material", "{name: material, custom_dir: custom}")
    (project / "mkdocs.yml").write_text(config)
    (project / "docs/notes.md").write_text("# Notes")
    build()
    (project / "docs/notes.md").rename(project / "custom/notes.md")
    build()
    assert not (project / "site/notes/index.html").exists()


def test_a_hook_that_changes_how_games_are_worded_is_part_of_their_key(project):
    (project / "mkdocs.yml").write_text(CONFIG.format(name="A", workers=1) + "hooks: [hook.py]")
    for words in ("Abridged", "Shortened"):
        (project / "hook.py").write_text(
            f"from statutebook.pages import filters\nfilters.FILTERS['plural'] = lambda *_: {words!r}"
        )
        assert command("build", cwd=project).returncode == 0
        assert words in page_text(project / "site/games/lighthouse/index.html")


def test_a_template_that_prints_the_date_shows_that_of_a_cold_build(project, monkeypatch):
    (project / "mkdocs.yml").write_text(CONFIG.format(name="A", workers=1) + "extra_templates: [day.txt]")
    (project / "docs/day.txt").write_text("{{ build_date_utc.day }}")
    for day in (1, 2):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str((day - 1) * 86400))
        build()
        assert (project / "site/day.txt").read_text() == str(day)


def test_a_change_to_inherited_settings_is_a_change(project):
    (project / "mkdocs.yml").write_text("INHERIT: base.yml")
    for name in ("First", "Second"):
        (project / "base.yml").write_text(CONFIG.format(name=name, workers=1))
        build()
        assert name in page_text(project / "site/index.html")
    assert "Nothing has changed" in build()


def test_an_added_event_rewrites_only_the_pages_that_show_it(project):
    game = project / "site/games/lighthouse"

    def inodes():
        return {str(path.relative_to(game)): path.stat().st_ino for path in game.rglob("*.html")}

    build()
    before = inodes()
    with (project / "archive/lighthouse/events.yml").open("a") as log:
        log.write("- {type: amend, rule: 205, cause: correction, text: The first to 13 points wins.}\n")
    build()
    rewritten = {name for name, inode in inodes().items() if inode != before.get(name)}
    assert {"index.html", "rules/205.html"} <= rewritten
    assert rewritten.isdisjoint({"turns/1.html", "rules/101.html"})
    run("build", "-o", "cold", "--cache-dir", "empty")
    assert contents(project / "site") == contents(project / "cold")


def leaves(value):
    if is_dataclass(value):
        assert all(field.repr for field in fields(value)) and value.__dataclass_params__.repr, type(value)
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, tuple | list | dict | BaseModel):
        for each in value.items() if isinstance(value, dict) else value:
            yield from leaves(each)
    else:
        yield value


@pytest.mark.parametrize("folder", [*sorted(EXAMPLES.iterdir()), HARBOUR], ids=lambda folder: folder.name)
def test_views_are_plain_values_whose_repr_can_key_them(folder):
    game = GameContext(GameAnalysis(record_of(folder)), "g", Addresses(), Templates(), "")
    views = [each for task in GameFiles(game).tasks() for each in task.make() if isinstance(each, PageView)]
    plain = str | int | float | Fraction | datetime.date | None
    assert {
        type(each) for each in leaves([views, search_batches(game)]) if not isinstance(each, plain)
    } == set()
