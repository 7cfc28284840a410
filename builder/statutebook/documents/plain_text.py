"""Plain text, which has no parser of its own. Its headings are underlined, or marked as in one markup or another.

The archive sets the emphasis and links within a line of any text, so those are read as Markdown's.
"""

import re
from collections.abc import Iterator, Sequence

from statutebook.documents.markdown.blocks import is_divider_under
from statutebook.documents.markdown.document import front_matter
from statutebook.documents.markdown.parser import FENCED
from statutebook.documents.markdown.typed import typed_blocks, typed_heading
from statutebook.documents.markdown.unseen import without_unseen
from statutebook.documents.model import NOTE_MARK, Block, Code, Divider, Document, Joined, Quote

STARRED = re.compile(r"(?m)^\*{2,} \S")
EQUALS = re.compile(r"(?m)^={2,}(?: \w|\w.*==[ \t]*$)")

_STARS = re.compile(r"(\*+) +(\S.*)")
_EQUALS = re.compile(r"(=+)(?: +|(?=[^=].*=\s*$))(\S.*?)(?: *=+\s*)?")
_BAR = re.compile(r"""\s*(?:([=^"'+*#_~-])\1{2,}|[*-](?: [*-]){2,})\s*""")
_QUOTED = re.compile(r" {0,3}> ?")
_UNDERLINES = "=-~"
_UNDERLINE = re.compile(r"([=~-])\1+|-(?: -){2,}")
_DEEPEST = 6


def plain_document(source: str) -> Document:
    fields, asides, source = front_matter(source)
    source, hidden = without_unseen(source.replace(NOTE_MARK, ""))
    marker = _STARS if STARRED.search(source) else _EQUALS if EQUALS.search(source) else None
    return Document(tuple(_Reader(source.split("\n"), marker, 0).blocks()), fields, hidden, asides)


class _Reader:
    def __init__(self, lines: Sequence[str], marker: re.Pattern[str] | None, depth: int) -> None:
        self.lines, self.marker, self.depth = [*lines, ""], marker, depth

    def blocks(self) -> Iterator[Block]:
        prose: list[str] = []
        index = 0
        while index < len(self.lines):
            line = self.lines[index]
            found = self._marked_block(index, is_first=not prose) if line.strip() else (None, index + 1)
            if found is None:
                prose.append(line)
                index += 1
                continue
            if prose:
                indents = [len(row[: -len(row.lstrip())].expandtabs(4)) for row in prose]
                yield from typed_blocks([row.lstrip() for row in prose], indents, iter(()))
            block, end = found
            if block:
                yield from [Joined()] * bool(prose) + [block] + [Joined()] * bool(self.lines[end].strip())
            prose, index = [], end

    def _marked_block(self, index: int, is_first: bool) -> tuple[Block | None, int] | None:
        """The block that begins at this line, unless it is prose, and the line after it."""
        line, below = self.lines[index], self.lines[index + 1].strip()
        if line.lstrip().startswith("```") and (fenced := FENCED.match("\n".join(self.lines[index:]))):
            code = fenced[0].partition("\n")[2].rstrip().rstrip("`").rstrip(" ")
            return Code(code, fenced["info"], fenced["fence"]), index + fenced[0].count("\n") + 1
        if _BAR.fullmatch(line):
            is_overline = below and line.strip() == "".join(self.lines[index + 2 : index + 3]).strip()
            return None if is_overline and line.strip()[0] in _UNDERLINES else Divider(
                line.strip()
            ), index + 1
        if self.marker and (heading := self.marker.fullmatch(line)):
            return _heading(len(heading[1]), heading[2], line), index + 1
        is_underlined = is_first and _UNDERLINE.fullmatch(below)
        if is_underlined and not is_divider_under(line.strip(), below):
            return _heading(_UNDERLINES.index(below[0]) + 1, line, f"{line.strip()}\n{below}"), index + 2
        if is_first and self.depth < _DEEPEST and _QUOTED.match(line):
            end = next(at for at in range(index, len(self.lines)) if not _QUOTED.match(self.lines[at]))
            inner = [_QUOTED.sub("", each, 1) for each in self.lines[index:end]]
            return Quote(tuple(_Reader(inner, None, self.depth + 1).blocks())), end
        return None


def _heading(level: int, title: str, typed: str) -> Block:
    return typed_heading(min(level, _DEEPEST), title.strip(), typed, iter(()))
