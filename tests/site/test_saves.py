"""What is served between a save and the end of the build that follows it."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from mkdocs.commands.build import build

from statutebook.site.invocation import Invocation
from statutebook.site.project import open_project
from statutebook.site.saves import Saves
from tests.pages.support import HARBOUR
from tests.support import contents, write_game

WATCH = re.compile(rb"<script>\n\(async.*</script>$", re.DOTALL)


class Preview:
    """A server whose builds happen only when a test says so."""

    def __init__(self):
        self._build()
        sources = [Path("mkdocs.yml"), Path("docs")]
        saves = Saves(Path("archive"), sources, Path("site"), "/", lambda: self.built)
        self.rebuild, self.app = saves.noting_builds(self._build), saves.around(self._file)

    def get(self, path):
        return WATCH.sub(b"", b"".join(self.app({"PATH_INFO": f"/{path}"}, lambda *_: None)))

    def _build(self):
        with open_project(Invocation()) as (config, plugin):
            config.plugins.on_startup(command="serve", dirty=False)
            build(config)
            self.built = plugin.built

    def _file(self, environ, start_response):
        start_response("200 OK", [])
        return [Path(f"site{environ['PATH_INFO']}").read_bytes()]


@pytest.fixture
def project(here):
    (here / "docs").mkdir()
    (here / "mkdocs.yml").write_text(
        "site_name: A\ntheme: material\nuse_directory_urls: false\nplugins: [statutebook]\n"
    )
    return here


@pytest.mark.parametrize("has_directory_urls", [False, True])
def test_each_page_that_is_made_at_once_is_what_the_build_then_writes(project, has_directory_urls):
    settings = project / "mkdocs.yml"
    settings.write_text(settings.read_text().replace("false", str(has_directory_urls)))
    game = shutil.copytree(HARBOUR, project / "archive/g")
    preview, before = Preview(), contents(project / "site")
    (log,) = game.glob("events.*")
    log.write_text(log.read_text() + "- {type: enact, rule: okapi, text: Okapis moor free.}\n")
    shutil.copytree(project, project / "ahead", ignore=shutil.ignore_patterns("site"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project / "ahead")
        Preview()
    after = contents(project / "ahead/site")
    paths = [
        path for path in after if path.startswith("games/g/") and path.endswith((".html", ".bin", ".xml"))
    ]
    assert sum(after[path] != before.get(path) for path in paths) > 10
    assert [path for path in paths if preview.get(path) != after[path]] == []
    assert contents(project / "site") == before
    preview.rebuild()
    assert contents(project / "site") == after


@pytest.mark.parametrize(
    ("saved", "text", "path"),
    [
        ("archive/g/game.yml", "title: Okapi", "index.html"),
        ("docs/about.md", "# Okapi", "about.html"),
        ("archive/new/events.yml", "- {type: enact, rule: 1, text: Okapi}", "games/new/index.html"),
    ],
)
def test_any_other_page_waits_for_the_build(project, saved, text, path):
    write_game(project / "archive/g", "- {type: enact, rule: 1, text: Be kind.}")
    preview = Preview()
    (project / saved).parent.mkdir(exist_ok=True)
    (project / saved).write_text(text)
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(preview.get, path)
        with pytest.raises(TimeoutError):
            answer.result(0.3)
        preview.rebuild()
        assert b"Okapi" in answer.result()
