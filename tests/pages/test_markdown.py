"""The pages are Markdown in earnest, and mean the same to every renderer."""

import os
import re
import shutil
from collections import Counter
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from statutebook.pages.addresses import Addresses
from statutebook.pages.rendering import commonmark, page_html
from tests.pages.support import HARBOUR, PICNIC, GamePages
from tests.support import EXAMPLES, REAL_GAMES, command, record_of, text_of

MARKDOWN_IT = MarkdownIt().enable("table")
EXPECTED = PICNIC.with_name("picnic-expected")
KINDS = {
    "statute": "index.md",
    "floor": "floor.md",
    "observations": "observations.md",
    "standings": "standings.md",
    "rule": "rules/*.md",
    "turn": "turns/*.md",
}


def export(archive, folder):
    result = command("export", "markdown", archive, "-o", "docs", cwd=folder)
    assert result.returncode == 0, result.stderr
    return folder / "docs"


def body(path):
    return path.read_text(encoding="utf-8").split("---\n", 2)[2]


@pytest.fixture(scope="module")
def example_export(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    shutil.copytree(EXAMPLES, folder / "archive")
    shutil.copytree(HARBOUR, folder / "archive/harbour")
    return export(folder / "archive", folder)


@pytest.fixture(scope="module")
def real_export(shared, tmp_path_factory):
    return export(REAL_GAMES, tmp_path_factory.mktemp("real"))


def test_the_picnic_has_exactly_the_expected_markdown():
    """After a change that is meant, run this with REWRITE_EXPECTED=1 and read the diff."""
    game = GamePages(record_of(PICNIC))
    names = ("index", "floor", "changes", "law", "rules/101", "rules/201", "turns/1", "turns/2")
    made = {f"{name}.md": game.markdown(name) for name in names} | {"statute.md": game.files["statute.md"]}
    if os.environ.get("REWRITE_EXPECTED"):
        for name, markdown in made.items():
            (EXPECTED / name).parent.mkdir(parents=True, exist_ok=True)
            (EXPECTED / name).write_text(markdown, encoding="utf-8")
    assert made == {name: (EXPECTED / name).read_text(encoding="utf-8") for name in made}


def measure(markdown):
    counts = Counter()
    for block in MARKDOWN_IT.parse(re.sub(r"<svg.*?</svg>", "", markdown, flags=re.DOTALL)):
        if block.type == "html_block":
            counts["text in HTML"] += len(text_of(block.content))
            counts["HTML links"] += block.content.count("<a ")
        for token in block.children or ():
            counts["text"] += len(token.content) * (token.type in ("text", "code_inline"))
            counts["links"] += token.type == "link_open"
            counts["HTML links"] += token.type == "html_inline" and token.content.startswith("<a ")
    return counts


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("archive", ["example_export", "real_export"])
def test_over_four_fifths_of_text_and_links_are_markdown(request, archive, kind):
    paths = sorted(request.getfixturevalue(archive).glob(f"games/*/{KINDS[kind]}"))
    counts = sum((measure(body(path)) for path in paths[:: len(paths) // 200 + 1]), Counter())
    assert counts["text"] > 4 * counts["text in HTML"]
    assert counts["links"] > 4 * counts["HTML links"]


class Outline(HTMLParser):
    """The elements and words of some HTML, whatever its spacing and its way of writing characters."""

    def __init__(self, html):
        super().__init__()
        self.parts = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.parts.append((tag, {name: (value or "").replace(" ", "") for name, value in attributes}))

    def handle_data(self, data):
        self.parts += data.split()


@pytest.mark.parametrize("archive", ["example_export", "real_export"])
def test_the_fast_parser_agrees_with_markdown_it(request, archive):
    paths = sorted(request.getfixturevalue(archive).rglob("*.md"))
    for path in paths[:: len(paths) // 300 + 1]:
        markdown = body(path)
        assert Outline(commonmark(markdown)).parts == Outline(MARKDOWN_IT.render(markdown)).parts, path


def test_plain_mkdocs_builds_the_export_strictly_and_shows_the_same_words(example_export):
    folder = example_export.parent
    (folder / "mkdocs.yml").write_text(
        "site_name: A\nuse_directory_urls: false\nplugins: []\nnav: [index.md]\n"
        "markdown_extensions: [tables, md_in_html, attr_list, def_list]\n"
        "validation: {anchors: warn, unrecognized_links: warn, absolute_links: warn, omitted_files: ignore}\n"
        "theme: {name: null, custom_dir: theme}\n"
    )
    (folder / "theme").mkdir()
    (folder / "theme/main.html").write_text("{{ page.content }}")
    result = command("build", "--strict", cwd=folder, module="mkdocs")
    assert result.returncode == 0, result.stderr
    for path in example_export.rglob("*.md"):
        built = (folder / "site" / path.relative_to(example_export)).with_suffix(".html")
        words = [
            "".join(text_of(html).split()) for html in (built.read_text("utf-8"), commonmark(body(path)))
        ]
        assert words[0] == words[1], path


@pytest.mark.parametrize(
    ("page", "target", "flat", "in_directories"),
    [
        ("games/g/index", "rules/1.md#v2", "rules/1.html#v2", "rules/1/#v2"),
        ("games/g/floor", "index.md", "index.html", "../"),
        ("games/g/floor", "law.md?at=2", "law.html?at=2", "../law/?at=2"),
        (
            "games/g/rules/1",
            "../../../players/é.md",
            "../../../players/%C3%A9.html",
            "../../../../players/%C3%A9/",
        ),
        ("games/g/index", "game.json", "game.json", "game.json"),
        ("games/g/floor", "game.json", "game.json", "../game.json"),
        ("index", "feed.xml", "feed.xml", "feed.xml"),
        ("stats", "../about.md", "../about.html", "../../about/"),
        ("stats", "#top", "#top", "#top"),
        ("stats", "https://example.org/a.md", "https://example.org/a.md", "https://example.org/a.md"),
    ],
)
def test_links_become_addresses(page, target, flat, in_directories):
    for directory_urls, address in ((False, flat), (True, in_directories)):
        html = page_html(f"[x]({target})", page, Addresses(directory_urls))
        assert html == f'<p><a href="{address}">x</a></p>\n'


def test_links_written_as_html_are_left_alone():
    html = '<div><a href="statute.md" download>x</a><link rel="modulepreload" href="a.js"></div>'
    assert page_html(html, "games/g/floor", Addresses(directory_urls=True)) == html


def test_a_table_of_many_columns_labels_its_cells_unless_it_is_a_grid():
    table = "| A | B | C | D | E |\n|:-|-:|-|-|-|\n| 1 | 2 | 3 | 4 | 5 |\n| 6 | 7 | 8 | 9 | 0 |\n"
    html = page_html(table, "index", Addresses())
    assert '<table class="stack">' in html
    assert '<td>6</td><td class="number" data-label="B">7</td>' in html
    assert "data-label" not in page_html(
        f'<div class="grid" markdown>\n\n{table}\n</div>', "index", Addresses()
    )
