"""Players' text stays text under markdown-it, Python-Markdown with Material's extensions, and Hugo."""

import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tests.benchmarks import rivals
from tests.pages.hostile import ATTACKS, write_hostile_archive
from tests.pages.lawtext.test_dialects import MATERIAL
from tests.support import command, text_of


class Foreign(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        is_ours = "assets/statutebook/" in (values.get("src") or "")
        if (
            (tag in ("img", "iframe", "script") and not is_ours)
            or any(name.startswith("on") for name in values)
            or (values.get("href") or "").startswith(("javascript", "/lure"))
            or "admonition" in (values.get("class") or "")
        ):
            self.found.append(self.get_starttag_text())


@pytest.fixture(scope="module", params=ATTACKS)
def exported(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    write_hostile_archive(folder / "archive", ATTACKS[request.param])
    result = command("export", "markdown", "-o", "docs", cwd=folder)
    assert result.returncode == 0, result.stderr
    return folder / "docs", ATTACKS[request.param]


def sources(export):
    for path in export.rglob("*.md"):
        yield str(path.relative_to(export).with_suffix("")), path.read_text("utf-8").split("---\n", 2)[2]


def by_markdown_it(export, _):
    return {name: MarkdownIt().enable("table").render(markdown) for name, markdown in sources(export)}


def by_python_markdown(export, _):
    return {name: MATERIAL.reset().convert(markdown) for name, markdown in sources(export)}


def by_hugo(export, folder):
    if not shutil.which("hugo"):
        pytest.skip("needs Hugo on the PATH")
    subprocess.run(rivals.hugo(export, folder), cwd=folder, check=True)
    site = folder / "site"
    return {
        str(path.relative_to(site).with_suffix("")): path.read_text("utf-8").partition("<body>")[2]
        for path in site.rglob("*.html")
    }


@pytest.mark.parametrize("render", [by_markdown_it, by_python_markdown, by_hugo])
def test_nothing_is_taken_for_markup(exported, render, tmp_path):
    export, attack = exported
    pages = render(export, tmp_path)
    assert {name: found for name, html in pages.items() if (found := Foreign(html).found)} == {}

    def squeezed(text):
        # Hugo curls quotes and dashes, in anybody's text.
        return re.sub(r"[\s\x00-\x1f'\"‘’“”–-]", "", text)

    for name, words in (
        ("games/b/floor", "Bo"),
        ("games/harbour/turns/3", "Flags"),
        ("games/harbour/floor", "Ines"),
    ):
        assert squeezed(words + attack) in squeezed(text_of(pages[name])), name
