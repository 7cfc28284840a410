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
    | ^[ ]{0,3} \[[^\]\n]*\]: [ ]* (?:\#|<>) [ ]+ [("'] .* \n?  # The idiom [//]: # (a comment)
    | (?P<unclosed><!--)
    """,
    re.MULTILINE | re.VERBOSE,
)


def without_comments(markdown: str, path: Path) -> str:
    def kept(match: re.Match[str]) -> str:
        if match["unclosed"]:
            place = f"line {markdown.count(chr(10), 0, match.start()) + 1}"
            raise BadInput(Problem(str(path), place, "this comment is never closed", "end it with -->"))
        return match["code"] or ""

    return _CODE_OR_COMMENT.sub(kept, markdown).strip()
