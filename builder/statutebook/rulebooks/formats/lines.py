"""Which lines are headings, in Markdown, Org, reStructuredText, AsciiDoc and plain text."""

import re
from dataclasses import dataclass

from statutebook.rulebooks.captions import heading_caption, without_markup
from statutebook.rulebooks.outline import UNMARKED
from statutebook.rulebooks.vocabulary import CONTENTS, mutability

_ORG_DRAWER = re.compile(r"^[ \t]*:PROPERTIES:\n(?:[ \t]*:.*\n)*?[ \t]*:END:\n?", re.MULTILINE)
_ORG_TITLE = re.compile(r"(?im)^#\+title:[ \t]*")
_FENCE = re.compile(r"(?i)\s*(?:(`{3,})[^`]*|(~{3,})\w*|#\+(begin_\w+).*)")
_HASHES = re.compile(r" {0,3}(#{1,6})(?:\s+|(?<=##)(?=\w))(\S.*)")
_CLOSING_HASHES = re.compile(r" #+$")
_ANCHORED = re.compile(r"#+ +<a (?:name|id)=")
_HTML_HEADING = re.compile(r"(?i)\s*(?:<details[^<>]*>\s*)?<(h([1-6])|summary)\b[^<>]*>(.+)</\1>\s*")
_UNSEEN = re.compile(
    r"(?im)^[ \t]*(?:</?details[^<>]*>|<a (?:name|id)=[^<>]*>(?:</a>)?|\{:[^{}\n]*\})[ \t]*$"
)
"""A line that only folds, anchors or styles what is beside it."""
_STARS = re.compile(r"(\*+) +(\S.*)")
_EQUALS = re.compile(r"(=+) +(\S.*?)(?: +=+\s*)?")
_BAR = re.compile(r"""\s*(?:([=~^"'`+*#_-])\1{2,}|[*-](?: [*-]){2,})\s*""")
_DIVIDING = "=^\"'+*#_-"
_BOLD_LINE = re.compile(r"\s*(\*\*|__)(?:(?!\1).)+\1:?\s*")
_SENTENCE = re.compile(r"[a-z]{3}\. |\b(?:shall|must|may|will)\b|[.,;:!。]$")
_LINK_WITHIN = re.compile(r"[*_]*\[.*\]\(#\S*\)[*_]*")
_LONGEST_CAPTION = 100
_MOST_WORDS_IN_A_CAPTION = 12


@dataclass(slots=True, eq=False)
class SourceLine:
    text: str
    level: int = 0
    """0 unless it is a heading."""
    heading: str = ""
    is_literal: bool = False
    """It is inside a fenced block."""


def is_filler(text: str) -> bool:
    """A blank line or a divider. A line of backticks or tildes is a fence."""
    return not (first := text.lstrip()[:1]) or (first in _DIVIDING and bool(_BAR.fullmatch(text)))


def reads_as_title(text: str) -> bool:
    """A few words that neither end a sentence nor break off in one."""
    is_short = len(text) <= _LONGEST_CAPTION and 0 < len(text.split()) <= _MOST_WORDS_IN_A_CAPTION
    bare = without_markup(text) if is_short else ""
    return bool(bare) and not bare[0].islower() and not _SENTENCE.search(bare)


def has_verb(text: str) -> bool:
    """Such a line is a title only if a blank line and then a text follow it."""
    return bool(re.search(r" (?:is|are|has|have) ", text))


def marked_lines(source: str, suffix: str) -> list[SourceLine]:
    has_hashes = bool(re.search("(?m)^#+ ", source))
    if suffix == ".org" or (not has_hashes and re.search(r"(?m)^\*{2,} \S", source)):
        marker, source = _STARS, _ORG_TITLE.sub("", _ORG_DRAWER.sub("", source))
    elif suffix == ".adoc" or (not has_hashes and re.search(r"(?m)^={2,} \w", source)):
        marker = _EQUALS
    else:
        marker = _HASHES
    lines = [SourceLine(text) for text in _UNSEEN.sub("", source).split("\n")]
    if "```" in source or "~~~" in source or marker is _STARS:
        _mark_fences(lines, tildes=suffix != ".rst")
    for line in lines:
        if line.text and not line.is_literal and (match := marker.fullmatch(line.text)):
            line.level, line.heading = (
                min(len(match[1]), UNMARKED - 1),
                _CLOSING_HASHES.sub("", match[2].rstrip()),
            )
        elif "</" in line.text and not line.is_literal and (match := _HTML_HEADING.fullmatch(line.text)):
            line.level, line.heading = int(match[2] or UNMARKED - 1), match[3]
    _mark_underlined(lines, is_rst=suffix == ".rst")
    _mark_captions(lines)
    return lines


def _mark_fences(lines: list[SourceLine], tildes: bool) -> None:
    """One that is not closed before the next anchored heading is ignored, or it would swallow later rules."""
    index = 0
    while index < len(lines):
        match = _FENCE.fullmatch(lines[index].text)
        if match and (tildes or not match[2]):
            closing = (match[1] or match[2] or f"#+{match[3]}").lower().replace("begin", "end")
            later = range(index + 1, len(lines))
            ends = (
                at
                for at in later
                if _closes(lines[at].text.strip().lower(), closing) or _ANCHORED.match(lines[at].text)
            )
            end = next(ends, index)
            end = index if _ANCHORED.match(lines[end].text) else end
            for line in lines[index : end + 1]:
                line.is_literal = end > index
            index = end
        index += 1


def _closes(text: str, closing: str) -> bool:
    """In a chat, people close a fence at the end of its last line."""
    return text.endswith(closing) and (not text.strip(closing[0]) or text.count(closing) == 1)


def _mark_underlined(lines: list[SourceLine], is_rst: bool) -> None:
    """In reStructuredText, levels go by the order in which the underlines first appear."""
    styles: list[str] = [] if is_rst else ["=", "-"]
    for above, line, below in zip([SourceLine(""), *lines], lines, lines[1:], strict=False):
        if not below.text or not _BAR.fullmatch(below.text):
            continue
        bar, text = below.text.strip(), line.text.strip()
        # People put a divider straight under a rule's last line, and mean no heading by it.
        is_sentence = len(bar) < len(text) and text.endswith(".") and len(text.split()) > 2
        stands_alone = is_filler(above.text) or above.level or above.text.strip() == bar
        if stands_alone and not (line.level or line.is_literal or is_filler(text) or is_sentence):
            style = bar[0] * (2 if is_rst and above.text.strip() == bar else 1)
            if is_rst and style not in styles:
                styles.append(style)
            if style in styles:
                line.level, line.heading = min(styles.index(style) + 1, UNMARKED - 1), text
                line.text, below.text = f"{line.text}\n{below.text}", ""
                above.text = "" if above.text.strip() == bar else above.text


def _mark_captions(lines: list[SourceLine]) -> None:
    """A short line on its own is a heading if it says what it is, as "Article II" and "Mutable Rules" do.

    In a document with no marked headings but its title, it is enough that the line is bold or in capitals.
    """
    has_headings = sum(bool(line.level) for line in lines) > 1
    edge = SourceLine("")
    for above, line, below in zip([edge, *lines], lines, [*lines[1:], edge], strict=False):
        text = line.text.strip()
        if not text or line.level or line.is_literal or len(text) > _LONGEST_CAPTION:
            continue
        stands_out = (
            is_filler(above.text) or above.level or (text.isupper() and heading_caption(text).has_known_word)
        )
        if stands_out and _is_caption(text, below.text.strip(), has_headings):
            line.level, line.heading = UNMARKED, text.removesuffix(":")


def _is_caption(text: str, below: str, has_headings: bool) -> bool:
    if (
        text[:2] in ("- ", "* ", "+ ")
        or text[0] in ">|"
        or _LINK_WITHIN.fullmatch(text)
        or below[:1].islower()
    ):
        return False
    caption = heading_caption(text)
    if caption.number:
        is_shouted = not (has_headings or caption.word) and caption.is_set_off and text.isupper()
        is_division = (caption.has_known_word or is_shouted) and not caption.names_a_rule
        is_title = caption.title is None or reads_as_title(caption.title + ":" * text.endswith(":"))
        # The first line of a wrapped section can look like a title, and runs to the margin.
        is_whole = not below or len(text) < _LONGEST_CAPTION / 2 or text.isupper()
        return is_division and is_title and is_whole and not has_verb(text)
    name = caption.whole.removesuffix(":")
    if not reads_as_title(name):
        return False
    if (" " in name and mutability(name) is not None) or (CONTENTS.fullmatch(name) and not has_headings):
        return True
    return not has_headings and not below.isupper() and (name.isupper() or bool(_BOLD_LINE.fullmatch(text)))
