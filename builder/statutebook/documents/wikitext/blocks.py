"""The paragraphs, lists and preformatted text that a page's lines make, as HTML."""

import re
from itertools import takewhile

from statutebook.documents.wikitext.marks import WRAP

INDENTED = '<div style="white-space: pre-wrap">'

_LISTS = {"*": ("ul", "li"), "#": ("ol", "li"), ":": ("dl", "dd"), ";": ("dl", "dt")}
# After a line with the first kind of tag, no paragraphs are made until a line has the second kind.
_SUSPENDS = re.compile(r"<(?:table|h[1-6]|pre|p|[uod]l|/t[dh]|/?(?:tr|caption|d[dt]|li))\b")
_RESUMES = re.compile(r"<(?:/(?:table|h[1-6]|pre|p|[uod]l)|t[dh]|/?(?:center|blockquote|div|hr))\b")
# Lines that begin with a space keep their breaks. They are not code: they hold markup, and often a document's own text.
_BLOCKS = {"": ("", ""), "p": ("<p>", "</p>\n"), "pre": (INDENTED, "</div>\n")}
_TAG_OR_COLON = re.compile(r"<(/?)(?![bh]r\b)[^<>]*>|:")


def with_blocks(text: str) -> str:
    page = _Page()
    for line in text.split("\n"):
        page.add(line)
    page.add("")
    page.enter("")
    return "".join(page.html)


class _Page:
    def __init__(self) -> None:
        self.html: list[str] = []
        self.items = ""
        """The mark of the open item of each open list."""
        self.block = ""
        """The open "p" or "pre", if there is one."""
        self.is_suspended = self.is_quoted = False

    def add(self, line: str) -> None:
        text = line.lstrip("*#:;")
        if marks := line[: len(line) - len(text)]:
            self.enter("")
            self._item(marks, text)
        else:
            self._close_lists(0)
            self._text(line)

    def enter(self, block: str) -> None:
        if block != self.block:
            self.html.append(_BLOCKS[self.block][1] + _BLOCKS[block][0])
            self.block = block

    def _text(self, line: str) -> None:
        if (resumes := _RESUMES.search(line)) or _SUSPENDS.search(line):
            self.enter("")
            self.is_suspended = not resumes
            if "blockquote" in line:
                self.is_quoted = line.rfind("<blockquote") > line.rfind("</blockquote")
        elif not self.is_suspended:
            is_blank = not line.strip(" \t")
            if line.startswith(" ") and not self.is_quoted and (self.block == "pre" or not is_blank):
                self.enter("pre")
                line = line[1:]
            elif self.block == "p" and not is_blank:
                line = WRAP + line
            else:
                self.enter("" if is_blank else "p")
        self.html.append(f"{line}\n")

    def _item(self, marks: str, text: str) -> None:
        """A term and a definition belong to the same list, but a term opens a list anew if it holds one."""
        lists = self.items.replace(";", ":")
        alike = takewhile(lambda pair: pair[0] == pair[1], zip(marks, lists, strict=False))
        shared = len(marks) if marks.replace(";", ":") == lists else len(list(alike))
        self._close_lists(shared)
        if shared == len(marks) or (self.items.endswith(";") and shared):
            self._next_item(marks[shared - 1])
        for mark in marks[shared:]:
            self.html.append("<{}><{}>".format(*_LISTS[mark]))
            self.items += mark
            text = self._after_term(text) if mark == ";" else text
        if shared == len(marks) and marks[-1] == ";":
            text = self._after_term(text)
        self.html.append(text.strip(" \t"))

    def _after_term(self, text: str) -> str:
        """The first colon outside any link or tag parts a term from its definition."""
        depth = 0
        for found in _TAG_OR_COLON.finditer(text):
            if found[0] != ":":
                depth = max(depth - 1, 0) if found[1] else depth + 1
            elif not depth:
                self.html.append(text[: found.start()])
                self._next_item(":")
                return text[found.end() :]
        return text

    def _next_item(self, mark: str) -> None:
        self.html.append(f"</{_LISTS[self.items[-1]][1]}><{_LISTS[mark][1]}>")
        self.items = self.items[:-1] + mark

    def _close_lists(self, kept: int) -> None:
        self.html += ["</{1}></{0}>".format(*_LISTS[mark]) for mark in reversed(self.items[kept:])]
        self.items = self.items[:kept]
