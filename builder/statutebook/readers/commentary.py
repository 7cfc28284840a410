"""Taking the comments out of Markdown, since they are notes to oneself."""

import re
from pathlib import Path

from statutebook.problems import BadInput, Problem

_CODE_OR_COMMENT = re.compile(
    r"""
    (?P<code>
        ^[ ]{0,3} (?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+) (?s:.*?) \n[ ]{0,3} (?P=fence) [`~]* [ ]*$
      | \\[`\\]
      | (?<!`) (?P<ticks>`++) .+? (?<!`) (?P=ticks) (?!`)
    )
    | ^[ ]* <!-- (?:(?!-->)(?s:.))*+ --> [ ]*\n  # On lines of its own, where it must not part a paragraph.
    | <!-- (?s:.*?) -->
    | <![–—] (?s:.*?) (?:--|[–—])>  # A word processor joins the hyphens into a dash.
    | ^[ >]* (?: \[[^\]\n]*\]: [ ]* (?:\#|<>) [ ]+ (?=[("']) | \[(?://|comment)\]: [ ]* (?:\#|<>) [ ]* )
      (?: \( (?:[^)\n]|\n(?!\n))*+ \) )? .* \n?  # The idiom [//]: # (a comment), which may be wrapped.
    | (?P<unclosed><!--|<![–—])
    """,
    re.MULTILINE | re.VERBOSE,
)


def uncommented(markdown: str) -> str:
    """A comment that is never closed stays, as text."""
    return _CODE_OR_COMMENT.sub(lambda match: match["code"] or match["unclosed"] or "", markdown)


def without_comments(markdown: str, path: Path) -> str:
    """A file's text. Its writer can mend it, so a comment that is never closed is refused."""
    for match in _CODE_OR_COMMENT.finditer(markdown):
        if match["unclosed"]:
            place = f"line {markdown.count(chr(10), 0, match.start()) + 1}"
            raise BadInput(Problem(str(path), place, "this comment is never closed", "end it with -->"))
    return uncommented(markdown).strip()
