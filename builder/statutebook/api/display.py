"""Rules and diffs in a notebook, set and styled as they are on the site."""

from functools import cache
from pathlib import Path

from statutebook.installation import OVERRIDES
from statutebook.pages.lawtext import PlayersText, Redline
from statutebook.pages.rendering import commonmark
from statutebook.pages.templating import Templates

_PAPER = (
    "padding: 12px 16px; background: var(--sb-paper); color: var(--sb-ink); font: 17px/1.6 var(--sb-serif)"
)
_STYLES = OVERRIDES / "archive/assets/statutebook/css"


def rule_html(number: str, title: str | None, text: str | None, in_force: bool) -> str:
    wording = None if text is None else PlayersText(text)
    return _html("notebook/rule", number=number, title=title, wording=wording, in_force=in_force)


def diff_html(old: str, new: str) -> str:
    return _html("notebook/diff", redline=Redline(old, new))


def _html(template: str, **values: object) -> str:
    body = commonmark(_templates().text(template, **values)).replace(" markdown>", ">")
    return f'<div class="sb" style="{_PAPER}"><style>{_styles()}</style>{body}</div>'


@cache
def _templates() -> Templates:
    return Templates(Path(__file__).parent / "templates")


@cache
def _styles() -> str:
    return "".join((_STYLES / name).read_text(encoding="utf-8") for name in ("palette.css", "law.css"))
