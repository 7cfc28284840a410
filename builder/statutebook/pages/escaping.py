"""Keeping users' text as text, in HTML and in the Markdown of any generator.

Only what some dialect would act on is escaped, so that ordinary prose stays as it was typed. The dialects are
CommonMark with GitHub's additions, Python-Markdown with Material's extensions, and the template languages of
Hugo and mkdocs-macros, which run over a page before Markdown does.
"""

import re
from urllib.parse import quote

_CONTROL = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff"
_IN_HTML = re.compile(rf"[&<>\"{{\n\r{_CONTROL}]")
_IS_CONTROL = re.compile(f"[{_CONTROL}]")
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_BACKSLASHED = frozenset("*_`[)>#+-.!")
"""The characters before which every dialect takes a backslash for an escape."""

# One class of characters comes first, which lets the search skip plain text quickly.
_MARKUP = rf"""
    [\\`\[{{|\t\n\r{_CONTROL}*_&<>~^$=+:@)/.ALSO]
    (?: (?<=[\\`\[{{|\t\n\r{_CONTROL}ALSO])
      | (?<=\*) (?!(?<=[ ]\*)[ ])
      | (?<=_) (?!(?<=[^\W_]_)[^\W_])       # not within snake_case
      | (?<=&) (?![ ])
      | (?<=<) (?![ =0-9])
      | (?<=[~^$]) (?<![ ].)                # after a space, it cannot close ~sub~, ^sup^ or $maths$
      | (?<===) | (?<=\+\+)                 # ==marked== and ++keys++
      | (?<=:) (?=//|[\w+-]+:)              # addresses and :emoji:
      | (?<=\w@) | (?<=www\.)
      | (?<=\([cr]\)) | (?<=\(tm\)) | (?<=-->) | (?<=[+=]/) | (?<=c/)(?=o\b|o_)    # symbols such as ©
    )"""
_IN_PROSE = re.compile(_MARKUP.replace("ALSO", ""), re.VERBOSE)
_ANYWHERE = re.compile(_MARKUP.replace("ALSO", r'"&<>\]'), re.VERBOSE)
_OPENS_BLOCK = re.compile(r"[#>:= ]|[-+](?![\w.])|[0-9]{1,9}[.)](?!\S)|([!?/])\1\1")


def html_text(text: str) -> str:
    """For text inside a block of HTML, which it must not end with a blank line."""
    return _IN_HTML.sub(_reference, text)


def markdown_text(text: str) -> str:
    """For a name or title anywhere in a page: in Markdown, in a block of HTML, or in an attribute."""
    escaped = _ANYWHERE.sub(_reference, text)
    if opening := _OPENS_BLOCK.match(escaped):
        last = opening.end() - 1 if escaped[0].isdigit() else 0
        escaped = f"{escaped[:last]}&#{ord(escaped[last])};{escaped[last + 1 :]}"
    # At the end of a heading, "#" would be dropped.
    return f"{escaped[:-1]}&#35;" if escaped.endswith("#") else escaped


def prose_text(text: str) -> str:
    """For part of a line of Markdown, where backslashes read better than references. See `prose_line`."""
    return _IN_PROSE.sub(lambda match: _escape(match[0]), text)


def prose_line(markdown: str) -> str:
    """Keep a line from opening a list, a heading or any other block."""
    if not (opening := _OPENS_BLOCK.match(markdown)):
        return markdown
    last = opening.end() - 1 if markdown[0].isdigit() else 0
    return markdown[:last] + _escape(markdown[last]) + markdown[last + 1 :]


def markdown_url(url: str) -> str:
    """For the target of a Markdown link."""
    return quote(url, safe="/:?#@!&+,;=%~").replace("&#", "&%23")


def _escape(character: str) -> str:
    if character in _BACKSLASHED:
        return f"\\{character}"
    return " " if character < " " else _as_reference(character)


def _reference(match: re.Match[str]) -> str:
    return _as_reference(match[0])


def _as_reference(character: str) -> str:
    return _NAMED.get(character) or (" " if _IS_CONTROL.match(character) else f"&#{ord(character)};")


def excerpt(text: str, length: int) -> str:
    flat = " ".join(_IS_CONTROL.sub(" ", text[: 4 * length]).split())
    if len(flat) <= length:
        return flat
    return (flat[:length].rpartition(" ")[0] or flat[:length]).rstrip(",;:.") + "…"
