"""Players' text must stay text under every generator that may be given the Markdown."""

import random
import re
import shutil
import subprocess
from html import unescape
from itertools import pairwise

import jinja2
import markdown as python_markdown
import pytest
from markdown_it import MarkdownIt
from material.extensions import emoji

from statutebook.pages.escaping import markdown_text, prose_line, prose_text
from statutebook.pages.lawtext import PlayersText, Redline
from statutebook.pages.rendering import commonmark
from tests.pages.lawtext.setting import markdown

MATERIAL = python_markdown.Markdown(
    extensions=[
        *["abbr", "admonition", "attr_list", "def_list", "footnotes", "md_in_html", "tables", "toc"],
        *(
            f"pymdownx.{name}"
            for name in [
                "arithmatex",
                "betterem",
                "caret",
                "critic",
                "details",
                "emoji",
                "inlinehilite",
                "keys",
                "magiclink",
                "mark",
                "smartsymbols",
                "snippets",
                "superfences",
                "tabbed",
                "tasklist",
                "tilde",
            ]
        ),
    ],
    extension_configs={
        "pymdownx.emoji": {"emoji_index": emoji.twemoji, "emoji_generator": emoji.to_svg},
        "pymdownx.smartsymbols": {"fractions": False, "ordinal_numbers": False},
        "pymdownx.highlight": {"use_pygments": False},
    },
)
PIECES = [
    *[
        "word",
        "a_b",
        "x",
        "7",
        "1.",
        "2)",
        "*",
        "**",
        "_",
        "__",
        "`",
        "``",
        "~",
        "~~",
        "^",
        "^^",
        "==",
        "++",
        "$",
        "\\",
        "\\(",
        "[",
        "]",
        "(",
        ")",
        "!",
        "#",
        "-",
        "+",
        "=",
        ":",
        "|",
        "&",
        "&amp;",
        "&#35;",
        "<",
        ">",
        "<b>",
        "</div>",
        "<!--",
        "-->",
    ],
    *[
        "{{",
        "}}",
        "{%",
        "{#",
        "{{<",
        ">}}",
        "{:",
        "{++",
        "++}",
        ":smile:",
        "(c)",
        "(tm)",
        "+/-",
        "c/o",
        "a@b.org",
        "www.x.org",
        "https://x.org/a_b",
        "[TOC]",
        "[^1]",
        "*[A]:",
        "!!!",
        "???",
        "===",
        "///",
        "<--",
    ],
    *[
        '--8<-- "mkdocs.yml"',
        "[a](b.md)",
        "![a](b.png)",
        "[x]: y.md",
        "<sup>",
        "</sup>",
        "(a)",
        "(b)",
        "'",
        '"',
        "é",
        "の",
        "שלום",
        "```",
    ],
    *[" "] * 25,
]
BLOCKS = [
    *PIECES,
    *["\n", "\n\n"] * 5,
    "\n> ",
    "\n- ",
    "\n    - ",
    "\n# ",
    "\n1. ",
    "\n(a) ",
    "\n(i) ",
    "\n|-|-|\n",
    "\n```\n",
]


def samples(pieces, count):
    chance = random.Random(1)
    texts = ("".join(chance.choices(pieces, k=chance.randint(1, 14))) for _ in range(count))
    return [text for text in texts if text.strip()]


def material(pages, folder):
    """As mkdocs-macros would, Jinja goes first."""
    return [MATERIAL.reset().convert(jinja2.Template(page).render()) for page in pages]


def markdown_it(pages, folder):
    return list(map(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render, pages))


def hugo(pages, folder):
    if not shutil.which("hugo"):
        pytest.skip("needs Hugo on the PATH")
    (folder / "layouts/_default").mkdir(parents=True)
    (folder / "content").mkdir()
    (folder / "layouts/_default/single.html").write_text("<p>{{ .Content }}</p>")
    (folder / "hugo.toml").write_text(
        "[markup.goldmark]\nrenderer.unsafe = true\nextensions.typographer = false\n[markup.highlight]\ncodeFences = false\n"
    )
    for index, page in enumerate(pages):
        (folder / f"content/{index}.md").write_text(f"---\ntitle: x\n---\n{page}\n", encoding="utf-8")
    subprocess.run(["hugo", "--quiet", "--cacheDir", folder / "cache"], cwd=folder, check=True)
    return [
        (folder / f"public/{index}/index.html").read_text(encoding="utf-8") for index in range(len(pages))
    ]


def shape(html):
    """The elements and the words, less the paragraphs that the dialects put in different places."""
    html = re.sub(r"</?(?:p|tbody)>|<tr>\s*(?:<td></td>\s*)+</tr>", " ", html)
    html = re.sub(r"<div class=\"highlight\">(.*?)</div>", r"\1", html, flags=re.DOTALL)
    tags = re.findall(r"<(?!/|span></span>)(\w+)", html)
    return sorted(tags), "".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


GENERATORS = pytest.mark.parametrize("render", [material, markdown_it, hugo])


@GENERATORS
@pytest.mark.parametrize(
    "escape", [markdown_text, lambda text: prose_line(prose_text(text.strip()))], ids=["names", "prose"]
)
def test_escaped_text_is_only_text(render, escape, tmp_path):
    texts = samples(PIECES, 400)
    pages = [escape(text) for text in texts]
    for text, page, html in zip(texts, pages, render(pages, tmp_path), strict=True):
        assert shape(html) == shape(commonmark(page)) == ([], "".join(text.split())), page


@GENERATORS
def test_rules_speeches_and_redlines_come_out_alike_everywhere(render, tmp_path):
    texts = samples(BLOCKS, 200)
    values = [PlayersText(text, genre) for text in texts for genre in ("law", "speech")]
    values += [Redline(one + other, other + one) for one, other in pairwise(texts)]
    pages = list(map(markdown, values))
    for page, html in zip(pages, render(pages, tmp_path), strict=True):
        assert shape(html) == shape(commonmark(page)), page


def test_ordinary_prose_is_left_as_it_was_typed():
    text = 'Ada\'s motion (no. 3) scores -5, or ~10%: "fair & square" if x < 3 or y > 2. See snake_case, #4 and 2/3!'
    assert markdown(text) == text


def test_a_name_is_safe_in_an_attribute_and_comes_back_whole():
    for text in samples(PIECES, 200):
        assert not set(markdown_text(text)) & set('"<>\\')
        assert unescape(markdown_text(text)) == text
