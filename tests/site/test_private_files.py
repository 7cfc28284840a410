import pytest

from tests.support import command, contents, run, write_game

SEALED = """
- {type: start, players: [Ann, Bo], rules: [{number: 1, text: Open law.}]}
- {type: deal, id: D, parties: [Ann, Bo], terms: SECRETX}
"""


def site_with(here, archive, game, theme="material"):
    write_game(here / game, SEALED)
    for stray in ("events.yml.bak", "notes.md", "scans/deal.txt"):
        (here / game / stray).parent.mkdir(exist_ok=True)
        (here / game / stray).write_text("SECRETX")
    (here / "docs").mkdir(exist_ok=True)
    (here / "docs/about.md").write_text("# About us")
    plugins = f"[search, statutebook: {{archive: {archive}, prefix: nomic, cache_dir: docs/cache}}]"
    (here / "mkdocs.yml").write_text(f"site_name: A\ntheme: {theme}\nplugins: {plugins}\n")


def leaks(site):
    return [name for name, content in contents(site).items() if b"SECRETX" in content or "cache" in name]


@pytest.mark.parametrize(
    ("archive", "game"),
    [("docs/games", "docs/games/g"), ("docs/g", "docs/g"), ("docs", "docs/g"), (".", "docs/deep/g")],
)
def test_mkdocs_copies_none_of_an_archive_under_docs(here, archive, game):
    site_with(here, archive, game)
    assert run("build").exit_code == 0
    assert command("build", cwd=here, module="mkdocs").returncode == 0  # Now with a cache to copy.
    assert leaks(here / "site") == []
    assert {"about/index.html", "nomic/games/g/index.html"} <= contents(here / "site").keys()


def test_nor_one_that_is_linked_there_or_lies_among_the_themes_files(here):
    site_with(here, "custom/archive", "custom/archive/g", theme="{name: material, custom_dir: custom}")
    (here / "docs/linked").symlink_to(here / "custom/archive")
    assert run("build").exit_code == 0
    assert leaks(here / "site") == []


def test_nor_the_configured_archive_while_another_is_built(here):
    site_with(here, "docs/games", "docs/games/g")
    assert run("build", write_game(here / "other", "- {type: note, text: Hello}")).exit_code == 0
    assert leaks(here / "site") == []


def test_docs_cannot_itself_be_a_game(here):
    site_with(here, "docs", "docs")
    result = run("build")
    assert (result.exit_code, (here / "site").exists()) == (2, False)
    assert "this is a game's folder" in result.stderr


@pytest.mark.parametrize("others", [0, 1])
@pytest.mark.parametrize("line", ["build", "export markdown", "export csv", "export sqlite"])
def test_a_game_that_becomes_a_draft_leaves_builds_and_exports(here, line, others):
    write_game(here / "archive/wip", "- {type: enact, rule: 1, text: SECRETX}")
    write_game(here / "archive/wip/old/backup", "- {type: enact, rule: 1, text: SECRETX}")
    for name in range(others):
        write_game(here / f"archive/{name}", "- {type: enact, rule: 1, text: Open law.}")
    assert run(*line.split(), "-o", "out/put").exit_code == 0
    assert leaks(here / "out")
    (here / "archive/wip/game.yml").write_text("draft: true\nnot_yet_a_setting: 1")
    result = run(*line.split(), "-o", "out/put")
    assert (result.exit_code, leaks(here / "out")) == (0, [])
    assert not any("wip" in name for name in contents(here / "out"))
    assert line != "build" or "Left out 2 drafts: 'backup' and 'wip'." in result.stdout
