"""Org. What an export leaves out is taken out here, so that it is counted and its includes are not followed."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from statutebook.documents.model import Document, Span
from statutebook.documents.pandoc.building import plain
from statutebook.documents.pandoc.marks import label_mark
from statutebook.documents.pandoc.running import Node, run
from statutebook.documents.pandoc.sources import Sources
from statutebook.documents.pandoc.tree import Tree

_OPTIONS = "#+OPTIONS: H:99 ^:{} tags:nil"
"""A deep heading stays a heading, and a name such as `top_score` gets no subscript."""
_HEADING = re.compile(r"(?P<stars>\*+) +(?P<title>.*?)(?:(?<![ \t])[ \t]+:(?P<tags>[\w@#%:]+):)?")
_COMMENTED = re.compile(r"(?:[A-Z]+ +)?(?:\[#.\] +)?COMMENT(?: |$)|Footnotes$")
_KEYWORD = re.compile(r"\s*#\+(\w+):\s*(.*)")
_BLOCK = re.compile(r"(?i)\s*#\+begin_(comment|src|example|export)\b(.*)")
_UNSHOWN_BLOCK = re.compile(r"(?i)comment|export(?! +html)|.*:exports +(?:none|results)")
_DRAWER = re.compile(r"\s*:[\w-]+:")
_NAME = re.compile(r"(?im)^\s*:(?:CUSTOM_)?ID:\s+(\S+)")
_UNSHOWN_LINE = re.compile(r"\s*(?:#(?:\s|$)|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK): +[<\[]|(?i:#\+latex:))")
_UNSHOWN_SNIPPET = re.compile(r"@@(?!html:)[\w-]+:(.*?)@@")
_ITEM = re.compile(r"(\s*)(\d{1,9})([.)]) +(?:\[@(\d{1,9})\] *)?(.*)")
_LINK = re.compile(r"\[\[(?:#|id:|\*)([^\[\]]+)\](?:\[([^\[\]]+)\])?\]")
_INCLUDE = re.compile(r'(?:"([^"]+)"|(\S+))\s*(?:(src|example|export)\b *([^\s:]*))?(.*)')


class _Line(NamedTuple):
    text: str
    place: str
    is_verbatim: bool = False


class _Rewriting:
    def __init__(self, source: str, sources: Sources) -> None:
        self.sources = sources
        self.tags = {"exclude_tags": {"noexport"}, "select_tags": {"export"}}
        self.titles: dict[str, str] = {}
        """By the names that headings are given."""
        self.title, self.level = "", 0
        self.lines = list(self._labelled(self._selected(list(self._file(source)))))

    def text(self) -> str:
        rows = (line.text if line.is_verbatim else _LINK.sub(self._link, line.text) for line in self.lines)
        return "\n".join([_OPTIONS, *rows, ""])

    def _link(self, match: re.Match[str]) -> str:
        return match[2] or self.titles.get(match[1], match[1])

    def _file(self, source: str, first: int = 1, deeper: int = 0) -> Iterator[_Line]:
        rows = [row.rstrip() for row in source.split("\n")]
        for keyword in filter(None, map(_KEYWORD.fullmatch, rows)):
            self.tags.get(keyword[1].lower(), set()).update(keyword[2].split())
        at = 0
        while at < len(rows):
            end, place = _end_of_part(rows, at, self._is_hidden), self.sources.place(at + first)
            if heading := _HEADING.fullmatch(rows[at]):
                yield from self._heading(heading, rows[at + 1 : end], place, deeper)
            elif end > at + 1:
                yield from self._block(rows[at:end], place)
            else:
                yield from self._line(rows[at], place)
            at = end

    def _is_hidden(self, heading: re.Match[str]) -> bool:
        return bool(_COMMENTED.match(heading["title"]) or _tags(heading) & self.tags["exclude_tags"])

    def _heading(self, heading: re.Match[str], hidden: list[str], place: str, deeper: int) -> Iterator[_Line]:
        if not self._is_hidden(heading):
            self.title, self.level = heading["title"], max(1, len(heading["stars"]) + deeper)
            yield _Line("*" * self.level + heading[0].lstrip("*"), place)
        elif heading["title"] != "Footnotes":
            hidden = [heading["title"], *hidden]
        # A footnote may be defined in a hidden part. Pandoc shows it only where it is cited.
        for part in re.split(r"\n\n\n+|\n(?=\*+ |\[fn:)", "\n".join(hidden)):
            if part.startswith("[fn:"):
                yield from (*self._file(part), _Line("", place), _Line("", place))
            else:
                self.sources.hide("sections that are not exported", part)

    def _block(self, rows: list[str], place: str) -> Iterator[_Line]:
        block, inside = _BLOCK.fullmatch(rows[0]), "\n".join(rows[1:-1])
        if not block:
            self.titles |= dict.fromkeys(_NAME.findall(inside), self.title)
            self.sources.hide("drawers", inside)
        elif _UNSHOWN_BLOCK.match(block[1] + block[2]):
            self.sources.hide("comments" if block[1].lower() == "comment" else "hidden passages", inside)
        else:
            yield from (_Line(row, place, is_verbatim=True) for row in rows)

    def _line(self, text: str, place: str) -> Iterator[_Line]:
        keyword = _KEYWORD.fullmatch(text)
        name = keyword[1].lower() if keyword else ""
        if _UNSHOWN_LINE.match(text):
            self.sources.hide("comments", text)
        elif keyword and name in ("include", "setupfile"):
            yield from self._included(keyword[2], place, only_settings=name == "setupfile")
        elif name == "options":
            yield _Line(re.sub(r"\b(?:H|tags):\S+", "", text), place)
        elif name not in self.tags:
            self.sources.hide("comments", " ".join(_UNSHOWN_SNIPPET.findall(text)))
            yield _Line(_UNSHOWN_SNIPPET.sub("", text), place)

    def _included(self, request: str, place: str, only_settings: bool) -> Iterator[_Line]:
        asked = _INCLUDE.fullmatch(request)
        found = self.sources.find([asked[1] or asked[2]]) if asked else None
        if not (asked and found):
            what = "a file of settings that is missing"
            yield _Line(
                self.sources.unread(what, place, False) if only_settings else self.sources.missing(place),
                place,
            )
            return
        lines, lowest = (
            re.search(r':lines +"(\d{0,9})-(\d{0,9})"', asked[5]),
            re.search(r":minlevel +(\d)", asked[5]),
        )
        first, end = (int(lines[1] or 1), int(lines[2] or 0) or None) if lines else (1, None)
        rows = ["", *found[1].split("\n")][first:end]
        if only_settings:
            rows = [row if _KEYWORD.fullmatch(row) else "" for row in rows]
        elif asked[3]:
            escaped = (re.sub(r"^(\s*)(?=\*|#\+)", r"\1,", row) for row in rows)
            rows = [f"#+begin_{asked[3]} {asked[4]}", *escaped, f"#+end_{asked[3]}"]
        level = self.level
        top = min((len(heading["stars"]) for heading in map(_HEADING.fullmatch, rows) if heading), default=0)
        with self.sources.reading(found[0]):
            yield from self._file("\n".join(rows), first, (int(lowest[1]) if lowest else level + 1) - top)
        self.level = level

    def _selected(self, lines: list[_Line]) -> list[_Line]:
        """If any heading is tagged for export, only those, what is in them and the headings above them are shown."""
        above: list[tuple[int, int, bool]] = []
        owners, shown = [], set()
        for at, line in enumerate(lines):
            if not line.is_verbatim and (heading := _HEADING.fullmatch(line.text)):
                above = [each for each in above if each[1] < len(heading["stars"])]
                above.append((at, len(heading["stars"]), bool(_tags(heading) & self.tags["select_tags"])))
                shown |= {each[0] for each in above} if any(each[2] for each in above) else set()
            owners.append(above[-1][0] if above else None)
        kept = []
        for line, owner in zip(lines, owners, strict=True):
            if not shown or owner in shown or _KEYWORD.fullmatch(line.text):
                kept.append(line)
            else:
                self.sources.hide("sections that are not exported", line.text)
        return kept

    def _labelled(self, lines: list[_Line]) -> Iterator[_Line]:
        """An item keeps the number that Emacs shows in the file, unless that fails to rise."""
        counts: dict[int, int] = {}
        for line, above in zip(lines, [_Line("-", ""), *lines], strict=False):
            item = None if line.is_verbatim else _ITEM.fullmatch(line.text)
            indent = len(line.text) - len(line.text.lstrip())
            if (line.text or not above.text) and not line.is_verbatim:
                counts = {each: count for each, count in counts.items() if each < indent + bool(item)}
            if item:
                counts[indent] = int(item[4]) if item[4] else max(int(item[2]), counts.get(indent, -1) + 1)
                line = line._replace(text=f"{item[1]}1. {label_mark(f'{counts[indent]}{item[3]}')}{item[5]}")
            yield line
            if not line.is_verbatim and (heading := _HEADING.fullmatch(line.text)) and heading["tags"]:
                # Tags are shown beside a title, and are no part of it. One alone may be a remark on its standing.
                tags = heading["tags"].replace(":", " ")
                yield from (line._replace(text=text) for text in (tags if " " in tags else f"[{tags}]", ""))


def _tags(heading: re.Match[str]) -> set[str]:
    return set((heading["tags"] or "").split(":"))


def _end_of_part(rows: list[str], at: int, is_hidden: Callable[[re.Match[str]], bool]) -> int:
    """Gives the index after the hidden subtree, the block or the drawer that begins here, or else after this row."""
    later = range(at + 1, len(rows))
    if heading := _HEADING.fullmatch(rows[at]):
        if not is_hidden(heading) and "ARCHIVE" not in _tags(heading):
            return at + 1
        ending = re.compile(rf"\*{{1,{len(heading['stars'])}}} ")
        return next((index for index in later if ending.match(rows[index])), len(rows))
    block = _BLOCK.fullmatch(rows[at])
    if block or _DRAWER.fullmatch(rows[at]):
        closing = f"#+end_{block[1].lower()}" if block else ":end:"
        for index in later:
            if rows[index].strip().lower() == closing:
                return index + 1
            if _HEADING.fullmatch(rows[index]) and closing != "#+end_comment":
                break
    return at + 1


def prepare(source: str, sources: Sources) -> None:
    _Rewriting(source, sources)


def read(source: str, sources: Sources) -> Document:
    rewritten = _Rewriting(source, sources)
    places = ["line 1", *(line.place for line in rewritten.lines)]
    return _Org(sources.unreads).document(run(rewritten.text().encode(errors="replace"), "org", places))


class _Org(Tree):
    def span(self, attributes: Any, nodes: list[Node]) -> list[Span]:
        """Pandoc sets in italics a link whose target it has not found."""
        return (
            self.spans(nodes[0]["c"]) if "spurious-link" in attributes[1] else super().span(attributes, nodes)
        )

    def raw_spans(self, language: str, source: str) -> list[Span]:
        """A fragment of LaTeX is shown as it was typed, and a keyword is not shown."""
        if language in ("latex", "tex"):
            return [plain(source)]
        return [] if language == "org" else super().raw_spans(language, source)
