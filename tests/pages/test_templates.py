import datetime
import re
import shutil
from fractions import Fraction

import pytest
from jinja2 import TemplateSyntaxError

from statutebook.pages.templating import BUILT_IN, Templates
from statutebook.pages.views import Markdown
from tests.pages.support import PICNIC, GamePages
from tests.support import EXAMPLES, ROOT, page_text, record_of, run


@pytest.fixture
def worded(tmp_path):
    def word(source, **views):
        (tmp_path / "own.jinja").write_text(source)
        return Templates(tmp_path).text("own", **views)

    return word


def test_the_three_rules_of_layout(worded):
    source = """\
{# A comment. #}
{% macro name(text) %}
  **{{ text }}**
{% endmacro %}
{% for text in ["a", "b"] %}
  | {{ name(text) }} \\
  | {% if loop.first %}first{% endif %}
{% endfor %}



End
"""
    assert worded(source) == "| **a** | first\n| **b** | \n\nEnd\n"


def test_templates_keep_their_lines_short():
    paths = [*BUILT_IN.rglob("*.jinja"), *(ROOT / "overrides").rglob("*.html")]
    too_long = [
        f"{path.name}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > 120
    ]
    assert paths and too_long == []


def test_a_mistake_is_reported_at_its_own_line(worded):
    with pytest.raises(TemplateSyntaxError) as raised:
        worded("{% if true %}\n  a \\\n  b\n{% endif %}\n{% wrong %}\n")
    assert raised.value.lineno == 5


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        ("<b>", "&lt;b&gt;"),
        (["<b>"], "&#91;'&lt;b&gt;'&#93;"),
        (Markdown("<b>"), "<b>"),
        (None, ""),
        (Fraction(3, 2), "1.5"),
        (datetime.date(2026, 5, 1), "1 May 2026"),
    ],
)
def test_whatever_is_printed_stays_text(worded, value, printed):
    assert worded("{{ value }}", value=value) == f"{printed}\n"


@pytest.mark.parametrize("folder", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_views_are_values(folder):
    """A record's objects are equal only to themselves, so a view that held one would differ in a second replay."""
    once, again = (GamePages(record_of(folder)).views for _ in range(2))
    assert once == again


def test_the_manuals_overrides(here):
    manual = (ROOT / "docs/customising.md").read_text(encoding="utf-8")
    shutil.copytree(PICNIC, "archive/picnic")
    for name, content in re.findall(r'^```\w+ title="(.*?)"\n(.*?)^```', manual, re.MULTILINE | re.DOTALL):
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_text(content, encoding="utf-8")
    (line,) = re.findall(r"^```jinja\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    labels = (BUILT_IN / "words/statuses.jinja").read_text(encoding="utf-8")
    (here / "overrides/statutebook/templates/words").mkdir()
    (here / "overrides/statutebook/templates/words/statuses.jinja").write_text(
        labels.replace('"no-effect":', f'{line}"no-effect":'), encoding="utf-8"
    )
    (here / "docs").mkdir()
    assert run("build").exit_code == 0
    game = here / "site/games/picnic"
    assert "Spotted a mistake in §201? Tell the clerk." in page_text(game / "rules/201/index.html")
    assert "Each player pays 3 coins" in page_text(game / "rules/201/index.html")
    assert "passed 2–0" in page_text(game / "floor/index.html")

    template = here / "overrides/statutebook/templates/game/rule.jinja"
    template.write_text(template.read_text(encoding="utf-8").replace("clerk", "judge"), encoding="utf-8")
    assert run("build").exit_code == 0
    assert "Tell the judge." in page_text(game / "rules/201/index.html")
