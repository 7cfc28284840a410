"""The outline of Markdown, of plain text, and of the light markups that resemble them."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePosixPath

from statutebook.documents.model import Unreadable
from statutebook.rulebooks.captions import (
    LONGEST_NUMBER,
    Caption,
    heading_caption,
    opening_caption,
    slug,
    with_opening_remarks,
    with_title,
    without_markup,
)
from statutebook.rulebooks.formats.lines import SourceLine, is_filler, marked_lines, reads_as_title
from statutebook.rulebooks.formats.tables import pipe_tables, rule_rows
from statutebook.rulebooks.outline import UNMARKED, Form, Omission, Outline, Part
from statutebook.rulebooks.vocabulary import names_rules

PATTERNED = "(pattern)"
"""Stands as the word of a caption that the user's own pattern found."""

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[^\n]*:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_CONFLICT = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)
_CODE_OR_COMMENT = re.compile(r"```.*?```|`[^`\n]*`|<!--((?:(?!<!--).)*?)-->", re.DOTALL)
_LINK_DEFINITION = re.compile(
    r"""(?m)^ {0,3}\[([^\[\]^]+)\]: +<?([^\s<>]*[/#.][^\s<>]*)>?(?: +["'(].*["')])? *$\n?"""
)
_REFERENCE = re.compile(r"\[([^\[\]]+)\](?:\[([^\[\]]*)\])?(?![(:])")
_OTHER_LINKS = {
    ".org": re.compile(r"\[\[(?P<address>https?://[^\s\[\]]+)\]\[(?P<words>[^\[\]]+)\]\]"),
    ".rst": re.compile(r"`(?P<words>[^`<>]+?)\s<(?P<address>https?://[^\s<>]+)>`__?"),
    ".adoc": re.compile(r"(?:link:)?(?P<address>https?://[^\s\[\]]+)\[(?P<words>[^\[\]]+)\]"),
}
_DATELINE = re.compile(
    r"(?i)\n(?:\s*|-{3,})\n[\s*_(]*((?:last (?:amended|updated|revised|modified)\b"
    r"|(?:as )?(?:amended|updated|revised|adopted|stand(?=:))\b(?=[^\n]{0,50}\d{4}))"
    r"(?![^\n]*\b(?:shall|must|may not)\b)[^\n]{0,70})\s*\Z"
)
_FENCED = re.compile(r"(?ms)^```(?:markdown|md|te?xt)?[ \t]*\n(.*)\n```[ \t]*$")
_STRUCK = re.compile(r"(?:[*+-] +)?~~(.+?)~~(.*)")
_TITLE_IN_BRACKETS = re.compile(r"\(([^()]{1,80})\)[:.]\s*(.*)")
_BOLD = re.compile(r"(?:[*+-] +)?(\*\*|__)(\S.{0,200}?)\1([.:]?)\s*(.*)")
_ITALIC = re.compile(r"([*_])([^\W\d_][^*_]{0,200})\1([.:]?)\s*(.*)")
_LEADING_ANCHOR = re.compile(r"(?i)(?:^|(?<=^[*+-] ))<a (?:name|id)=[^<>]*>(?:</a>)?\s*")
_UNMARKED_NUMBER = re.compile(r"(\d{3})[ \t]+([A-Z].*)")
_ESCAPED_STOP = re.compile(r"^((?:\w+ )?[\d.]+)\\(?=[.)] )")
"""As in "1\\. Text", which keeps a number from being counted again as a list's."""
_QUOTE_MARGIN = 8
"""A quotation is set in further than any list."""
_BULLET = re.compile(r"[*+-] +(.*)")
_EMPHASISED_TITLE = re.compile(r"[–—-]?\s*(\*{1,2}|_{1,2})([^*_].{0,200}?)\1(?:\s*$|[.:]\s*|\s+(?=[^\sa-z]))")

_Opening = tuple[Form, Caption, str]
"""With the text that follows the caption."""


def markdown_outline(source: str, name: str, pattern: str | None = None) -> Outline:
    """`pattern` is the user's own regular expression for a line that opens a rule."""
    if "<<<<<<< " in source and _CONFLICT.search(source):
        raise Unreadable("holds an unresolved merge conflict")
    omissions: list[Omission] = []
    fields = {}
    if front := _FRONT_MATTER.match(source):
        fields, source = _fields(front[1]), source[front.end() :]
        omissions.append(Omission("(front matter)", front[1], "about the document"))
    source = _with_links_in_place(_without_comments(_unfenced(source), omissions), omissions)
    if dateline := _DATELINE.search(source, max(0, len(source) - 300)):
        source = source[: dateline.start()]
        omissions.append(Omission("(closing date)", dateline[1], "about the document"))
    suffix = PurePosixPath(name).suffix.lower()
    if link := _OTHER_LINKS.get(suffix):
        source = link.sub(r"[\g<words>](\g<address>)", source)
    lines = marked_lines(source, suffix)
    return Outline(_parts(lines, name, pattern), name, fields, tuple(omissions))


def _parts(lines: list[SourceLine], name: str, pattern: str | None) -> list[Part]:
    rows: dict[int, Part] = {}
    for table in pipe_tables(lines):
        heading = next((line.heading for line in reversed(lines[: table.start]) if line.level), name)
        rows |= rule_rows(table, lines, names_rules(heading))
    if not pattern:
        rows |= _unmarked_rules(lines)
    parts, above, resume = [Part("text")], "", 0
    for index, line in enumerate(lines):
        if index < resume:
            continue
        if part := rows.get(index) or (line.text and not line.is_literal and _part(line, above, pattern)):
            parts.append(part)
            resume = index + part.head.count("\n") + 1
        else:
            parts[-1].body.append(line.text)
        above = "" if line.level or is_filler(line.text) else line.text
    return [part for part in _with_titles_joined(parts) if part.form != "text" or part.has_text]


def _unmarked_rules(lines: list[SourceLine]) -> dict[int, Part]:
    """ "101 All players…" opens a rule in a document where "102 …" opens another. Alone it may be a sum."""
    found = {}
    for index, (above, line) in enumerate(pairwise([SourceLine(""), *lines])):
        match = None if line.level or line.is_literal else _UNMARKED_NUMBER.fullmatch(line.text)
        if match and (above.level or is_filler(above.text) or above.text.rstrip().endswith(".")):
            found[index] = Part("plain", 0, Caption(match[1], is_set_off=True), line.text, match[2])
    numbers = {int(part.caption.number) for part in found.values()}
    return found if any(number + 1 in numbers for number in numbers) else {}


def _part(line: SourceLine, above: str, pattern: str | None) -> Part | None:
    opening = _patterned(line, pattern) if pattern else None
    if opening is None:
        opening = (
            ("heading", heading_caption(line.heading), "") if line.level else _numbered(line.text.lstrip())
        )
    if opening is None:
        quoted = _numbered(line.text[1:].lstrip()) if line.text[0] == ">" and not above else None
        if quoted and quoted[1].names_a_rule:
            return Part(quoted[0], _QUOTE_MARGIN, quoted[1], line.text, quoted[2])
        return None
    form, caption, lead = opening
    indent = len(line.text) - len(line.text.lstrip())
    return Part(form, line.level or indent, caption, line.text, lead, above=above)


def _with_titles_joined(parts: list[Part]) -> list[Part]:
    """ "ARTICLE I" takes the title on the line below it."""
    joined: list[Part] = []
    for part in parts:
        last = joined[-1] if joined else part
        if _lacks_title(last) and not last.has_text and part.level == UNMARKED and not part.caption.number:
            last.caption = _titled(last.caption, part.head)
            last.head, last.body = f"{last.head}\n{part.head}", part.body
            continue
        if _lacks_title(part) and part.level == UNMARKED:
            first = next((at for at, text in enumerate(part.body) if not is_filler(text)), 0)
            title, below, *_ = *part.body[first:], "", ""
            if reads_as_title(title.strip()) and (title.isupper() or is_filler(below)):
                part.caption = _titled(part.caption, title)
                part.head, part.body = f"{part.head}\n{title}", part.body[first + 1 :]
        joined.append(part)
    return joined


def _lacks_title(part: Part) -> bool:
    return (
        part.is_heading
        and part.caption.has_known_word
        and not (part.caption.title or part.caption.names_a_rule)
    )


def _titled(caption: Caption, line: str) -> Caption:
    title = without_markup(line)
    return replace(with_title(caption, title), whole=f"{caption.whole}: {title}")


@lru_cache(maxsize=16384)
def _numbered(text: str) -> _Opening | None:
    text = _LEADING_ANCHOR.sub("", text)
    if (struck := _STRUCK.fullmatch(text)) and (opening := _numbered(struck[1])):
        return opening[0], replace(opening[1], in_force=False), opening[2] + struck[2]
    italic = _ITALIC.fullmatch(text)
    if bold := _BOLD.fullmatch(text) or (
        italic if italic and heading_caption(italic[2]).has_known_word else None
    ):
        caption = heading_caption(bold[2])
        is_sentence = bold[4][:1].islower() and not bold[3] and caption.whole == caption.number
        if not caption.number or is_sentence:
            return None  # "**200** points are due"
        return _with_emphasised_title(
            "bold", replace(caption, title=(caption.title or "").rstrip(".") or None), bold[4]
        )
    text = _ESCAPED_STOP.sub(r"\1", text)
    bullet = _BULLET.fullmatch(text)
    if not (found := opening_caption(bullet[1] if bullet else text)):
        return None
    caption, rest = found
    if caption.has_known_word and (title := _TITLE_IN_BRACKETS.fullmatch(rest)):
        caption, rest = replace(with_title(caption, without_markup(title[1])), is_set_off=True), title[2]
    opens_sentence = (caption.is_compound or caption.has_known_word) and rest[:1].isupper()
    says_more = rest or caption.word or caption.number == text.strip() or not caption.in_force
    if (caption.is_set_off or opens_sentence) and says_more:
        return _with_emphasised_title("item" if bullet else "plain", caption, rest)
    return None


def _patterned(line: SourceLine, pattern: str) -> _Opening | None:
    if not (match := re.match(pattern, line.text) or (line.heading and re.match(pattern, line.heading))):
        return None
    groups, rest = match.groupdict(), match.string[match.end() :].lstrip(" .:–—")
    title = without_markup(groups.get("title") or (rest if line.level else ""))
    number = groups.get("number") or (slug(title) if "title" in groups else match[1]) or ""
    caption = with_title(Caption(" ".join(number[:LONGEST_NUMBER].split()), PATTERNED, True), title)
    if not caption.number:
        return None
    is_rest_used = line.level and not groups.get("title")
    return _with_emphasised_title("heading" if line.level else "plain", caption, "" if is_rest_used else rest)


def _with_emphasised_title(form: Form, caption: Caption, text: str) -> _Opening:
    caption, text = with_opening_remarks(caption, text)
    if not caption.title and (title := _EMPHASISED_TITLE.match(text)):
        titled = with_title(caption, without_markup(title[2]).removesuffix("."))
        caption, text = with_opening_remarks(titled, text[title.end() :])
    return form, caption, re.sub(r"^[–—]\s*", "", text)


def _fields(front_matter: str) -> dict[str, str]:
    """Line by line, since front matter that no program ever read is seldom valid YAML."""
    pairs = re.findall(r"(?m)^(\w+):[ \t]*(.*)$", front_matter)
    return {key.lower(): re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip()) for key, value in pairs}


def _unfenced(source: str) -> str:
    """A whole document may be pasted inside one fence, under a title or a line of greeting."""
    if "```" not in source or not (fence := _FENCED.search(source)):
        return source
    before, after = source[: fence.start()], source[fence.end() :]
    is_whole = "```" not in fence[1] or fence[0].startswith("```m")
    is_whole &= len(before + after) * 4 < len(fence[1]) and not re.search(r"(?m)^##|\d", before)
    has_openings = sum(bool(line[:1] == "#" or _numbered(line.lstrip())) for line in fence[1].split("\n")) > 1
    return before + fence[1] + after if is_whole and has_openings else source


def _without_comments(source: str, omissions: list[Omission]) -> str:
    def drop(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        omissions.append(Omission("(comments)", match[1], "about the document"))
        return ""

    return _CODE_OR_COMMENT.sub(drop, source) if "<!--" in source else source


def _with_links_in_place(source: str, omissions: list[Omission]) -> str:
    """A link that is defined at the foot of the document must work in a rule that is shown alone."""
    if "]:" not in source:
        return source
    targets = {}
    for definition in _LINK_DEFINITION.finditer(source):
        targets[definition[1].casefold()] = definition[2]
        omissions.append(Omission("(link definitions)", definition[0], "about the document"))

    def inline(link: re.Match[str]) -> str:
        target = targets.get((link[2] or link[1]).casefold())
        return f"[{link[1]}]({target})" if target else link[0]

    return _REFERENCE.sub(inline, _LINK_DEFINITION.sub("", source))
