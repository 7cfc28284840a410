"""The lines and headings of a document in Markdown, Org, reStructuredText or plain text."""

import re
import textwrap
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from statutebook.importers.shapes.labels import heading_label, mutability, plain
from statutebook.importers.shapes.rule import Unreadable

Parents = list[tuple[int, ...]]
"""For each line, the indexes of the headings over it, outermost first."""
NO_HEADING = 99
"""The level of a line that is not a heading: deeper than any that is."""

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[^\n]*:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_CONFLICT = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*<!--(?:(?!<!--).)*?-->[ \t]*$", re.DOTALL | re.MULTILINE)
_ORG_DRAWER = re.compile(r"^[ \t]*:PROPERTIES:\n(?:[ \t]*:.*\n)*?[ \t]*:END:\n?", re.MULTILINE)
_FENCE = re.compile(r"(?i)\s*(?:(`{3,})[^`]*|(~{3,})\w*|#\+(begin_\w+).*)")
_HASHES = re.compile(r" {0,3}(#{1,6})(?:\s+|(?<=##)(?=\w))(\S.*)")
_STARS = re.compile(r"(\*+) +(\S.*)")
_EQUALS = re.compile(r"(=+) +(\S.*)")
_CAPTION = re.compile(r"[*_]*[^\W\d_][^.]{0,60}")
_DEEPEST = 6
_BAR = re.compile(r"""([=~^"'`+*#_-])\1{2,}|[*-](?: [*-]){2,}""")


@dataclass(slots=True, eq=False)
class Line:
    text: str
    level: int = NO_HEADING
    heading: str = ""
    is_literal: bool = False
    """Inside a fenced block."""

    @property
    def is_heading(self) -> bool:
        return self.level != NO_HEADING

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def is_filler(self) -> bool:
        return not self.is_literal and (not self.text.strip() or bool(_BAR.fullmatch(self.text.strip())))


def front_matter(source: str) -> tuple[str, str]:
    match = _FRONT_MATTER.match(source)
    return (match[1], source[match.end() :]) if match else ("", source)


def outline(source: str, path: str) -> list[Line]:
    if _CONFLICT.search(source):
        raise Unreadable("holds an unresolved merge conflict")
    suffix = PurePosixPath(path).suffix.lower()
    source = _COMMENT.sub("", front_matter(source)[1])
    is_org = suffix == ".org" or (
        bool(re.search(r"(?m)^\*{2,} \S", source)) and not re.search("(?m)^#+ ", source)
    )
    lines = [Line(text) for text in (_ORG_DRAWER.sub("", source) if is_org else source).split("\n")]
    _mark_fences(lines, tildes=suffix != ".rst")
    marker = _STARS if is_org else _EQUALS if suffix == ".adoc" else _HASHES
    for line in lines:
        if not line.is_literal and (match := marker.fullmatch(line.text)):
            line.level, line.heading = len(match[1]), re.sub(r" #+$", "", match[2].rstrip())
    _mark_underlined(lines, is_rst=suffix == ".rst")
    _mark_captions(lines)
    return lines


def enclosing(lines: Sequence[Line]) -> Parents:
    stack: tuple[int, ...] = ()
    parents = []
    for index, line in enumerate(lines):
        if line.is_heading:
            stack = tuple(each for each in stack if lines[each].level < line.level)
        parents.append(stack)
        if line.is_heading:
            stack += (index,)
    return parents


def wording(lines: Sequence[Line], opening: str = "") -> str:
    kept = list(lines)
    while kept and kept[-1].is_filler:
        kept.pop()
    while kept and not opening and kept[0].is_filler:
        kept.pop(0)
    rest = textwrap.dedent("\n".join(line.text for line in kept))
    return (f"{opening}\n{rest}" if opening else rest).rstrip()


def left_out(lines: Sequence[Line], taken: Container[Line]) -> list[str]:
    """The headings over text that is not among `taken`."""
    heading, headings = "(no heading)", []
    for line in lines:
        if line.is_heading:
            heading = plain(line.heading)
        elif not (line.is_filler or line in taken):
            headings.append(heading)
    return list(dict.fromkeys(headings))


def _mark_fences(lines: list[Line], tildes: bool) -> None:
    """A fence that is never closed is ignored, or it would swallow every later rule."""
    index = 0
    while index < len(lines):
        match = _FENCE.fullmatch(lines[index].text)
        if match and (tildes or not match[2]):
            closing = (match[1] or match[2] or f"#+{match[3]}").lower().replace("begin", "end")
            later = range(index + 1, len(lines))
            end = next((at for at in later if _closes(lines[at].text.strip().lower(), closing)), index)
            for line in lines[index : end + 1]:
                line.is_literal = end > index
            index = end
        index += 1


def _closes(text: str, closing: str) -> bool:
    return text.startswith(closing) and not text.removeprefix(closing).strip(closing[0])


def _mark_underlined(lines: list[Line], is_rst: bool) -> None:
    """In reStructuredText, levels go by the order in which the underlines first appear."""
    styles: list[str] = [] if is_rst else ["=", "-"]
    for above, line, below in zip([Line(""), *lines], lines, lines[1:], strict=False):
        if line.is_heading or line.is_filler or line.is_literal or line.text[0].isspace():
            continue
        bar = below.text.rstrip()
        if _BAR.fullmatch(bar) and (above.is_filler or above.is_heading) and not _is_sentence(line.text, bar):
            style = bar[0] * (2 if is_rst and above.text.rstrip() == bar else 1)
            if is_rst and style not in styles:
                styles.append(style)
            if style in styles:
                line.level, line.heading = styles.index(style) + 1, line.text.strip()


def _mark_captions(lines: list[Line]) -> None:
    """A line that says only "Immutable Rules" is a heading, with or without the markup of one."""
    for above, line in zip([Line(""), *lines], lines, strict=False):
        if above.is_filler and not (line.is_heading or line.is_literal) and _CAPTION.fullmatch(line.text):
            name = plain(line.text).removesuffix(":")
            if " " in name and mutability(name) is not None and not heading_label(name).number:
                line.level, line.heading = _DEEPEST, name


def _is_sentence(text: str, bar: str) -> bool:
    """People put a divider straight under a rule's last line, and mean no heading by it."""
    return len(bar) < len(text.rstrip()) and (text.rstrip().endswith(".") and len(text.split()) > 2)
