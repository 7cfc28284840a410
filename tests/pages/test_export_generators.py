"""Whatever players write in neighbouring fields, each generator in the manual shows what our own site shows."""

import random
import re
import subprocess

import pytest

from statutebook.pages.rendering import commonmark
from tests.benchmarks import rivals
from tests.pages.hostile import write_hostile_archive
from tests.pages.lawtext.test_dialects import PIECES
from tests.pages.test_hostile_text import Foreign
from tests.support import command, text_of, write_game

GAMES = 12
FENCES = ["```", "```", "````", "~~~", "~~~~", "``` html", "```{.a onclick=x}", "    ```", "> ```", "- ~~~"]
LINES = [
    *["<script>zq()</script>", "<img src=/lure onerror=zq()>", "[a](javascript:zq())", "![a](/lure)"],
    *[
        "</pre>",
        "<pre>",
        "</div>",
        "<div markdown>",
        "<!--",
        "-->",
        "<?",
        "<![CDATA[",
        "<textarea>",
        "</code>",
    ],
    *["{: onclick=zq() }", "{{< zq >}}", "{{% zq %}}", "[zq]: /lure", "[zq]", ": zq", "---", "+++", "# zq"],
    *["", "", "    <script>zq()</script>", "\t<b onclick=zq()>", "| a | `b |", "|-|-|", "1. zq", "&lt;b&gt;"],
]


def random_game(chance):
    def line():
        words = "".join(chance.choices(PIECES, k=chance.randint(1, 5)))
        return chance.choice([chance.choice(FENCES), chance.choice(LINES), chance.choice(LINES), words])

    def text():
        lines = [line() for _ in range(chance.randint(1, 6))]
        lines.insert(chance.choice([0, len(lines)]), "Words")
        return chance.choice(["\n", "\n", "\n\n", "\r\n", "\u2028"]).join(lines)

    def name():
        return f"{line()} name {line()}"

    player, rules = name(), [{"number": number, "title": name(), "text": text()} for number in (1, 2)]
    events = [{"type": "start", "players": [player, "Ben"], "rules": rules}]
    for number in (3, 4):
        talk = [
            *({"type": "note", "verbatim": True, "text": text()} for _ in range(2)),
            *({"type": "speech", "by": player, "text": text()} for _ in range(2)),
            {"type": "note", "title": name(), "text": text()},
            {
                "type": "judgement",
                "id": number,
                "question": text(),
                "text": text(),
                "arguments": [{"text": text()}],
            },
        ]
        events += [
            {"type": "turn", "player": player},
            {"type": "motion", "id": number, "by": player, "rules": 1, "text": text(), "rationale": text()},
            *chance.sample(talk, len(talk)),
            {"type": "ballot", "by": "Ben", "choice": "aye", "reason": text()},
            {"type": "result", "outcome": "carried"},
            {"type": "amend"},
            {"type": "award", "to": player, "amount": 1, "reason": text()},
        ]
    return events


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    for seed in range(GAMES):
        write_game(folder / f"archive/g{seed}", random_game(random.Random(seed)))
    fence_across_fields = [
        {"type": "note", "verbatim": True, "text": "Log:\n```\nok\n```"},
        {"type": "speech", "by": "Ann", "text": "See\n\n```\n<script>zq()</script>\n```"},
    ]
    write_game(folder / "archive/fence", [{"type": "turn"}, *fence_across_fields])
    # This puts fences into every field of every kind of event.
    write_hostile_archive(folder / "archive", "\n```\n<script>zq()</script>\n~~~\n\n```\n<b onclick=zq()> `")
    result = command("export", "markdown", "-o", "pages", cwd=folder)
    assert result.returncode == 0, result.stderr
    return folder / "pages"


def own_part(html):
    """The page without the generator's theme. Our stylesheet's link ends it, unless a text has swallowed that."""
    return re.search(r'<\w+ [^<>]*class="sb-page.*?(?=<link [^<>]*archive-\w+\.css|\Z)', html, re.DOTALL)[0]


def letters(html):
    """The text, less the spaces, quotes, dashes and dots that Hugo's typographer changes in anybody's text."""
    return re.sub(r"[\s'\"‘’“”«»<>–—.…-]", "", text_of(html))


@pytest.mark.parametrize("generator", [rivals.mkdocs, rivals.zensical, rivals.hugo])
def test_players_text_stays_text(export, generator, tmp_path):
    if not (line := generator(export, tmp_path)):
        pytest.skip(f"needs {generator.__name__} on the PATH")
    subprocess.run(line, cwd=tmp_path, check=True, capture_output=True)
    for path in export.rglob("*.md"):
        page = (tmp_path / "site" / path.relative_to(export)).with_suffix(".html").read_text("utf-8")
        built, ours = own_part(page), own_part(commonmark(path.read_text("utf-8")))
        assert (Foreign(built).found, Foreign(ours).found) == ([], []), path
        assert letters(built) == letters(ours), path
