"""An AsciiDoc document's lines, in the forms that Pandoc reads rightly."""

import re
from collections.abc import Iterator
from itertools import takewhile

from statutebook.documents.model import Unreadable
from statutebook.documents.pandoc.asciidoc.directives import Directives, Line, options_in
from statutebook.documents.pandoc.asciidoc.lists import Lists
from statutebook.documents.pandoc.asciidoc.numbering import Numbering
from statutebook.documents.pandoc.marks import level_mark, mark
from statutebook.documents.pandoc.sources import Sources

_TITLE = re.compile(r"(={1,6}|#{1,6})\s+(\S.*?)(?:\s+\1)?")
_UNDERLINES = "=-~^+"
_DELIMITER = re.compile(r"([-.+/=*_])\1{3,}|--|[|,:!]={3,}|```(?=[^`]*$)")
_VERBATIM = ("----", "....", "++++", "```")
_TABLES = "|,:!"
_ATTRIBUTES = re.compile(r"\[(?:[\w.#%{,\"'].*)?\]")
_ANCHOR = re.compile(r"\[\[([\w:.-]+)(?:,\s*(.+?))?\]\]")
_BLOCK_TITLE = re.compile(r"\.[^\s.].*")
_INLINE_HTML = re.compile(r"(?<![\\+])\+\+\+(?!\+)(.+?)\+\+\+|(?<!\\)pass:\[(.*?)(?<!\\)\]")
_TERM = re.compile(r"\S.*?(?::::{0,2}|;;)(?: .*)?")
_REFERENCE = re.compile(r"(?<!\\)(?:<<([^<>,\n]+),? *>>|xref:([^\s\[]+)\[\])")


class Rewriting:
    """Takes out comments and the header, and gives titles and items the one form that Pandoc reads rightly."""

    def __init__(self, source: str, sources: Sources) -> None:
        self.sources = sources
        self.directives = Directives(sources)
        self.lines: list[Line] = []
        self.verbatim: set[int] = set()
        self.targets: dict[str, str] = {}
        """What a reference to each name shows."""
        self.html: list[str] = []
        """Passages of HTML are kept from Pandoc, which would show what they hide."""
        self.header: list[str] = []
        self.title = self.attributes = ""
        self.names: list[str] = []
        """Those that are given to the next block."""
        self.open: list[tuple[Line, Lists]] = []
        """Each delimited block that is open, with the lists that were open around it."""
        self.lists, self.numbering = Lists(), Numbering()
        self.is_in_header = self.is_in_paragraph = self.has_begun = False
        self.maybe_title = ""
        """The line above, as it was typed, if an underline would make it a title."""
        self._unread: Iterator[Line] = self.directives.lines(source)
        for line in self._unread:
            self._line(line)
        self.lines += [Line(opening.text, "the end") for opening, _ in reversed(self.open)]

    def text(self) -> str:
        rows = (
            line.text if at in self.verbatim else self._inline(line.text)
            for at, line in enumerate(self.lines)
        )
        return "\n" + "\n".join(rows) + "\n"

    def _inline(self, text: str) -> str:
        text = _INLINE_HTML.sub(
            lambda passed: self._kept(passed[1] or passed[2]) if "<" in passed[0] else passed[0], text
        )
        return _REFERENCE.sub(self._reference, text)

    def _kept(self, html: str) -> str:
        self.html.append(html)
        return mark(f"html:{len(self.html) - 1}")

    def _passed(self, line: Line, first: str, ending: str) -> None:
        self.lines += [line._replace(text=text) for text in ("", self._kept(self._rows(first, ending)), "")]

    def _reference(self, match: re.Match[str]) -> str:
        name = (match[1] or match[2]).rstrip("#").rpartition("#")[2]
        return self.targets.get(name, name)

    def _line(self, line: Line) -> None:
        line = line._replace(text=self.directives.filled(line.text).rstrip())
        text, above, self.maybe_title = line.text, self.maybe_title, ""
        if text.startswith("//") and not text.startswith("///"):
            self.sources.hide("comments", text)
            if not self.lines or not self.lines[-1].text:
                self.lists = Lists()
        elif _underlines(text, above):
            self._heading(_UNDERLINES.index(text[0]), self.lines.pop()._replace(text=above))
        elif (delimiter := _DELIMITER.match(text)) and (delimiter[0] in (text, "```")):
            self._delimited(delimiter[0], line)
        elif not text:
            self.names = [] if self.is_in_paragraph else self.names
            self.is_in_header = self.is_in_paragraph = False
            self.lines.append(line)
        elif self.open and self.open[-1][0].text[0] in _TABLES:
            self.lines.append(line)
        elif self.is_in_paragraph and not self.lists.open and _ANCHOR.fullmatch(text):
            # An anchor names the next block, so it ends a paragraph as a blank line does.
            self._line(line._replace(text=""))
            self._takes_setting(line)
        elif self.is_in_paragraph and not _ATTRIBUTES.fullmatch(text):
            self._continue(line)
        elif not self._takes_setting(line):
            self._begin(line)

    def _continue(self, line: Line) -> None:
        may_be_item = self.lists.open or _TERM.fullmatch(self.lines[-1].text)
        item = self._item(line, "") if may_be_item else None
        self.is_in_paragraph = not (line.text == "+" and self.lists.open)
        self.lines.append(line._replace(text=item or line.text))

    def _item(self, line: Line, attributes: str) -> str | None:
        item = self.lists.rewritten(line.text, attributes)
        if not item and _TERM.fullmatch(line.text):
            if self.lists.open and self.lists.is_under_a_term:
                self._end_lists(line)
            self.lists.is_under_a_term = not self.lists.open
        return item

    def _end_lists(self, line: Line) -> None:
        """Pandoc would take a term or a title for more of the item above it."""
        self.lines += [line._replace(text=text) for text in ("", self._kept(""), "")]
        self.lists = Lists()

    def _takes_setting(self, line: Line) -> bool:
        text = line.text
        if self.directives.takes_entry(text):
            self.lines.append(line)
            while self.lines[-1].text.endswith(" \\") and (more := next(self._unread, None)):
                self.lines.append(more)
        elif anchor := _ANCHOR.fullmatch(text):
            self.names.append(anchor[1])
            self.targets |= {anchor[1]: anchor[2]} if anchor[2] else {}
        elif _ATTRIBUTES.fullmatch(text):
            self.attributes, self.is_in_paragraph = text[1:-1], False
            self.names += [
                *re.findall(r"^\w*#([\w:-]+)", self.attributes),
                options_in(text[1:-1]).get("id", ""),
            ]
            self.lines += [] if self.attributes in ("comment", "pass") else [line]
        elif _BLOCK_TITLE.fullmatch(text):
            self._name(text[1:])
            self.lines.append(line)
        else:
            return False
        return True

    def _name(self, shown: str) -> None:
        for name in self.names:
            self.targets.setdefault(name, shown)
        self.names = []

    def _begin(self, line: Line) -> None:
        attributes, self.attributes = self.attributes, ""
        if attributes == "comment":
            self._comment(line.text, "")
        elif attributes == "pass":
            self._passed(line, line.text, "")
        elif (title := _TITLE.fullmatch(line.text)) and (
            not self.open or attributes in ("discrete", "float")
        ):
            self._heading(len(title[1]) - 1, line._replace(text=title[2]), attributes)
        elif self.is_in_header and len(self.header) < 2:
            self.header.append(line.text)
        else:
            item = self._item(line, attributes)
            is_attached = line.text[0].isspace() or any(each.text == "+" for each in (line, *self.lines[-1:]))
            if not (item or is_attached or _TERM.fullmatch(line.text)):
                self.lists = Lists()
            self.lines.append(line._replace(text=item or line.text))
            self.is_in_header, self.is_in_paragraph = False, line.text != "+"
            self.maybe_title = "" if self.open or is_attached else line.text

    def _heading(self, level: int, line: Line, attributes: str = "") -> None:
        self.names += [anchor[1] for anchor in _ANCHOR.finditer(line.text)]
        title = _ANCHOR.sub("", line.text).strip()
        self.names.append("_" + re.sub(r"[ .-]+", "_", re.sub(r"[^\w .-]", "", title.lower())).strip("_"))
        self._name(title)
        level = max(0, level + self.directives.level_offset)
        self.is_in_header = not level and not self.has_begun
        if self.is_in_header:
            self.title = title
        else:
            self.numbering.add(level, re.split(r"[,%.#]", attributes)[0], self.directives.attributes)
        self.has_begun, self.is_in_paragraph = True, False
        if self.lists.open or self.lists.is_under_a_term:
            self._end_lists(line)
        self.lines += [line._replace(text=text) for text in ("", f"== {level_mark(level + 1)}{title}", "")]

    def _delimited(self, delimiter: str, line: Line) -> None:
        attributes, self.attributes, self.is_in_paragraph, self.names = self.attributes, "", False, []
        if self.open and self.open[-1][0].text == delimiter:
            self.lists = self.open.pop()[1]
            self.lines.append(line)
        elif delimiter.startswith("/") or attributes == "comment":
            self._comment("", delimiter)
        elif attributes == "pass" or (
            delimiter.startswith("+") and not attributes.endswith(("stem", "math"))
        ):
            self._passed(line, "", delimiter)
        elif delimiter.startswith(_VERBATIM):
            self._verbatim(delimiter, line)
        else:
            self.open.append((line, self.lists))
            self.lists = Lists()
            self.lines.append(line)

    def _rows(self, first: str, ending: str) -> str:
        return "\n".join([first, *takewhile(ending.__ne__, (line.text for line in self._unread))])

    def _comment(self, first: str, ending: str) -> None:
        self.directives.is_in_comment = True
        self.sources.hide("comments", self._rows(first, ending))
        self.directives.is_in_comment = False

    def _verbatim(self, delimiter: str, opening: Line) -> None:
        start = len(self.lines)
        self.lines.append(opening)
        for line in self._unread:
            self.verbatim.add(len(self.lines))
            self.lines.append(line)
            if line.text == delimiter:
                return
        if any(_TITLE.fullmatch(line.text) for line in self.lines[start:]):
            raise Unreadable(
                f"has a block at {opening.place} that is never closed, and swallows the sections after it"
            )


def _underlines(text: str, title: str) -> bool:
    is_bar = len(text) > 1 and text[0] in _UNDERLINES and not text.strip(text[0])
    return is_bar and abs(len(text) - len(title)) <= 2 and any(map(str.isalnum, title))
