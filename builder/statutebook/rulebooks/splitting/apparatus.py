"""What stands around the rules in a document: its title, its contents, a roster, a licence."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, takewhile

from statutebook.documents.lines import Line, cell_text, shown_text
from statutebook.documents.writing import markdown_of
from statutebook.rulebooks.captions import heading_caption, opening_caption, slug, title_of
from statutebook.rulebooks.outline import UNMARKED, Omission, OmissionKind, Part
from statutebook.rulebooks.outlining.headings import BULLET, reads_as_title
from statutebook.rulebooks.vocabulary import (
    ABOUT_SOFTWARE,
    ABOUT_THE_DOCUMENT,
    BINDS,
    CLOSING_WORDS,
    COMMAND,
    CONTENTS,
    DATELINE,
    PLAY,
    PLAYER_COLUMN,
    ROSTER,
    heads_no_law,
    mutability,
    names_rules,
    says_only_rules,
)

_AROUND_AN_ENTRY = re.compile(r"(?:[*+-] +)?(?:[\w.]{1,12} +)?\0[\s\d]*")
_PAGE_NUMBER = re.compile(r".*\S *(?:\.{4,}|…{2,}|(?: \.){4,}|\t) *\d+\s*")
_ITEM = re.compile(r"(?:[*+•-]|\d+[.)]) +(.*)")
_NAME = re.compile(r"[^\s(:,–—]+(?: [^\sa-z(:,–—][^\s(:,]*)*+(?<!\.)\s*(?:[(:,–—-].*)?")
"""One word, or several in capitals, and any remark after them."""
_SENTENCE_END = re.compile(r"(?m)[^\W\d][.。](?: |$)")
_SHORTEST_CONTENTS = 3


def span_end(parts: Sequence[Part], start: int) -> int:
    """The index of the first part that is no longer under the heading at `start`."""
    later = range(start + 1, len(parts))
    return next(
        (at for at in later if parts[at].is_heading and parts[at].level <= parts[start].level), len(parts)
    )


def lines_in(parts: Iterable[Part]) -> list[Line]:
    return [line for part in parts for line in part.lines]


def text_of(parts: Iterable[Part]) -> str:
    return shown_text(lines_in(parts))


def anchors_linked(lines: Iterable[Line]) -> list[str]:
    return [span.link[1:] for line in lines for span in line.text.spans if span.link.startswith("#")]


def without_title(parts: list[Part]) -> tuple[str | None, list[Part]]:
    """The title is a first heading that stands over all the others, or that names the game."""
    first = next((at for at, part in enumerate(parts) if part.form != "text"), None)
    if first is not None and _is_title(parts[first], parts[first + 1 :]):
        return parts[first].caption.whole, [
            *parts[:first],
            Part("text", body=parts[first].body),
            *parts[first + 1 :],
        ]
    if parts and parts[0].form == "text":
        top = list(
            takewhile(lambda line: line.kind == "text" and not DATELINE.fullmatch(line.shown), parts[0].body)
        )
        title = " ".join(title_of(line.text) for line in top)
        if reads_as_title(title) and (names_rules(title) or "nomic" in title.casefold()):
            return title, [Part("text", body=parts[0].body[len(top) :]), *parts[1:]]
    return None, parts


def without_dateline(parts: list[Part]) -> tuple[list[Part], list[Omission]]:
    """A line such as "As amended 3 May 2020" under the title changes with every copy, and is no amendment."""
    top = (
        [line for line in parts[0].body if not line.is_filler][:2]
        if parts and parts[0].form == "text"
        else []
    )
    dates = [line for line in top if DATELINE.fullmatch(line.shown)]
    if not dates:
        return parts, []
    body = [line for line in parts[0].body if line is not dates[0]]
    return [Part("text", body=body), *parts[1:]], [
        Omission.of("(opening date)", dates[:1], "about the document")
    ]


def _is_title(part: Part, later: list[Part]) -> bool:
    caption, name = part.caption, part.caption.whole
    is_numbered = caption.number and (caption.has_known_word or (caption.is_set_off and not caption.word))
    if not part.is_heading or is_numbered or mutability(name) is not None or CONTENTS.fullmatch(name):
        return False
    if part.level == UNMARKED:
        return names_rules(name) or "nomic" in name.casefold()
    headings = [each for each in later if each.is_heading]
    peers = [each for each in headings if each.level <= part.level]
    are_appendices = all(
        each.caption.word in CLOSING_WORDS or ABOUT_THE_DOCUMENT.fullmatch(each.caption.whole)
        for each in peers
    )
    if part.level == 1 and (are_appendices or "nomic" in name.casefold()):
        return not caption.anchor or names_rules(name)
    is_childless = not headings or headings[0].level <= part.level
    is_only_one = not any(names_rules(each.caption.whole) and not each.caption.number for each in peers)
    has_numbers = any(each.caption.number and not each.is_heading for each in later[:1])
    return part.level == 1 and names_rules(name) and is_childless and is_only_one and not has_numbers


def without_apparatus(parts: list[Part], chosen: Collection[str]) -> tuple[list[Part], list[Omission]]:
    """`chosen` are the headings that the user leaves out, in lower case."""
    kept, omissions, index = [], [], 0
    rule_level = UNMARKED + 1
    top = min((part.level for part in parts if part.is_heading), default=0)
    while index < len(parts):
        part, end = parts[index], index + 1
        if not part.is_heading:
            if part.caption.names_a_rule:
                rule_level = min(rule_level, 2)
        elif part.level <= rule_level or part.level == UNMARKED:
            rule_level = part.level if part.caption.number else UNMARKED + 1
        if part.is_heading and (kind := _kind(parts, index, top, part.level > rule_level, chosen)):
            end = _end_of_contents(parts, index) if kind == "contents" else span_end(parts, index)
            omissions.append(Omission.of(part.caption.whole, lines_in(parts[index:end]), kind))
        else:
            kept.append(part)
        index = end
    return _without_bare_contents(kept, omissions), omissions


def _kind(
    parts: list[Part], index: int, top: int, is_in_rule: bool, chosen: Collection[str]
) -> OmissionKind | None:
    """`top` is the level of the highest headings. Below it, "Contents" or "Licence" may be a rule's title."""
    caption, is_top = parts[index].caption, parts[index].level == top
    name = caption.whole.removesuffix(":")
    if name.casefold() in chosen:
        return "chosen"
    if CONTENTS.fullmatch(name) and not is_in_rule:
        is_first = not any(part.is_heading for part in parts[:index])
        has_links = sum(map(_is_contents_line, parts[index].body)) > 1
        return "contents" if has_links or ((is_top or is_first) and not caption.anchor) else None
    if is_in_rule or caption.anchor or caption.number:
        return None
    if ABOUT_THE_DOCUMENT.fullmatch(name):
        binds = BINDS.search(text_of(parts[index : span_end(parts, index)]))
        return "about the document" if is_top and not binds else None
    if (ROSTER.fullmatch(name) or PLAY.fullmatch(name)) and _is_apart_from_rules(parts, index):
        return "roster" if ROSTER.fullmatch(name) else "record of play"
    if not (ROSTER.fullmatch(name) or ABOUT_SOFTWARE.fullmatch(name) or heads_no_law(name)):
        return None
    under = parts[index : span_end(parts, index)]
    has_rules = any(part.caption.names_a_rule for part in under)
    if heads_no_law(name):
        is_plain = name.casefold() != "proposals" and (has_rules or "rule" in name.casefold())
        return "not in force" if is_plain else None
    if ROSTER.fullmatch(name):
        return "roster" if not has_rules and _lists_names(lines_in(under)[1:]) else None
    return "about the document" if not has_rules and COMMAND.search(markdown_of(lines_in(under))) else None


def _is_apart_from_rules(parts: list[Part], index: int) -> bool:
    """It holds no named rule and no sentence. Or a heading "Rules" beside it holds all the others."""
    under = parts[index : span_end(parts, index)]
    named = {part for part in parts if part.caption.names_a_rule and not part.caption.anchor}
    records = (at for at, part in enumerate(parts) if part.is_heading and PLAY.fullmatch(part.caption.whole))
    others = named.difference(under, *(parts[at : span_end(parts, at)] for at in records))
    if len(named) > 1 and named.isdisjoint(under) and not _SENTENCE_END.search(text_of(under)):
        return True
    if not others or any(part.caption.word or mutability(part.caption.whole) is not None for part in under):
        return False
    return any(
        others.issubset(parts[at : span_end(parts, at)])
        for at, part in enumerate(parts)
        if part.is_heading and part.level == under[0].level and says_only_rules(part.caption.whole)
    )


def _lists_names(lines: list[Line]) -> bool:
    """Most of it is a list of names, or a table of players, and the rest binds nobody."""
    written = [line for line in lines if not line.is_filler]
    has_players = any(
        PLAYER_COLUMN.fullmatch(cell_text(cell))
        for line in written
        if line.kind == "header row"
        for cell in line.cells
    )
    prose = [
        line.shown
        for line in written
        if not (has_players if line.cells else (item := _ITEM.match(line.shown)) and _NAME.fullmatch(item[1]))
    ]
    return len(written) >= len(prose) * 2 and bool(written) and not any(map(BINDS.search, prose))


def _end_of_contents(parts: list[Part], start: int) -> int:
    """A contents list runs to the first heading or number that it has listed, or that has a text."""
    listed = set()
    for index in range(start + 1, len(parts)):
        part = parts[index]
        key = (part.caption.word, part.caption.number)
        is_repeated = (
            part.caption.has_known_word and not part.caption.word.startswith("sec") and key in listed
        )
        has_prose = any(line.shown.endswith(".") and len(line.shown.split()) > 12 for line in part.lines)
        if is_repeated or (part.is_heading and part.level < UNMARKED) or (has_prose and part.form != "item"):
            while index > start + 1 and not is_repeated and _leads_on(parts[index - 1], part):
                index -= 1
                part = parts[index]
            return index
        listed.add(key)
    return len(parts)


def _leads_on(heading: Part, part: Part) -> bool:
    return heading.is_heading and not part.is_heading and not _PAGE_NUMBER.fullmatch(shown_text(heading.head))


def _without_bare_contents(parts: list[Part], omissions: list[Omission]) -> list[Part]:
    """Before the first marked heading, a run of links within the page, or of page numbers, is a contents list."""
    end = next((at for at, part in enumerate(parts) if part.is_heading and part.level < UNMARKED), len(parts))
    lines = [line for part in parts[:end] for line in part.lines if not line.is_filler]
    runs = (list(run) for is_entry, run in groupby(lines, _is_contents_line) if is_entry)
    if not (entries := next((run for run in runs if len(run) >= _SHORTEST_CONTENTS), None)):
        return parts
    omissions.append(Omission.of("(contents)", entries, "contents"))
    listed = set(entries)
    for part in parts[:end]:
        part.body = [line for line in part.body if line not in listed]
    return [Part("text", body=part.body) if listed.intersection(part.head) else part for part in parts]


def _is_contents_line(line: Line) -> bool:
    """It ends in a page number, or it is a link within the document with at most a label and a number beside it."""
    spans = line.text.spans
    if any(span.link for span in spans):
        pieces = (
            "\0" if span.link.startswith("#") or not re.search("[/.]|^$", span.link) else span.text
            for span in spans
        )
        if _AROUND_AN_ENTRY.fullmatch(re.sub(r"\0.*\0", "\0", "".join(pieces))):
            return True
    return line.shown[-1:].isdigit() and bool(_PAGE_NUMBER.fullmatch(line.shown))


def listed_labels(omissions: Sequence[Omission]) -> Iterator[tuple[tuple[str, ...], str]]:
    """The numbers that a contents list gives, each after the anchor and the title that it is for."""
    lines = (line for each in omissions if each.kind == "contents" for line in each.lines)
    return filter(None, map(_listed_label, lines))


@lru_cache(maxsize=8192)
def _listed_label(line: Line) -> tuple[tuple[str, ...], str] | None:
    text = line.shown[bullet.end() :] if (bullet := BULLET.match(line.shown)) else line.shown
    if (found := opening_caption(text)) and (found[0].has_known_word or not found[0].word):
        return (*anchors_linked([line])[:1], slug(heading_caption(text).title or "")), found[0].number
    return None
