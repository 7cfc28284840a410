"""A Typst document as our tree."""

import re
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from statutebook.documents.model import Block, Document, Hidden, List, Span, Text, Unread, Unreadable
from statutebook.documents.pandoc.building import paragraph, plain, spans_of, styled, with_numbers
from statutebook.documents.pandoc.marks import MARK, mark
from statutebook.documents.pandoc.running import Node, run_with_files
from statutebook.documents.pandoc.sources import Sources
from statutebook.documents.pandoc.tree import Tree, words_of
from statutebook.documents.pandoc.typst.numbering import item_label, numbered
from statutebook.text.inline import STRUCK

_PART = re.compile(
    r"""(?P<break>\\(?=[ \t]*\n)) | \\. | (?P<ticks>`{3,}|`).*?(?P=ticks) | https?://[^\s"\])]*
    | (?P<comment>//[^\n]* | /\*(?:/\*.*?\*/|.)*?(?:\*/|\Z))
    | (?P<verb>\b(?:import|include)\s+(?="@|"[^"\n]*\.typ")|\b(?:read|json|yaml|toml|csv)\(\s*)"(?P<name>[^"\n]*)"
    | (?P<code>(?:\#|^[ \t]*|[{;][ \t]*))(?:
        (?P<restyling>show\s+(?:heading|enum|list|terms|ref|link|footnote|strike|strong|emph|par|quote|table|figure)\b
            (?:\.\w+(?:\([^()]*\))?)*\s*:(?!\s*(?:set|none)\b)
            | show\s+outline\.entry\b(?:\.where\([^()]*\))?\s*:
            | show\b(?:[^:\n()]|\([^()]*\))*:(?=\s*set\s+(?!heading|enum)[\w.]+\())
        | set\s+(?P<setting>page|heading|enum|outline(?:\.entry)?)\()
    | (?P<reference>(?<!\w)@[\w:.-]+\[[^\[\]]*\])(?=\s)
    | (?P<today>\bdatetime\.today(?=\([^()]*\)\.))
    | ^(?P<item>[ \t]*(?P<number>\d{1,9})\.[ ])
    | (?<=[(,:=])[ ]*"(?:\\.|[^"\\\n])*"
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_SUPPLEMENT = re.compile(
    r'set\s+(?:ref|heading)\([^()]*?supplement:\s*(?:"([^"]*)"|\[([^\[\]#]*)\]|(none)|sym\.section)'
)
_OTHER_LANGUAGE = re.compile(r'\blang:\s*"(?!en")')


class _Files:
    """Gathers the document's files, each rewritten line for line under one line of prelude."""

    def __init__(self, source: str, sources: Sources) -> None:
        self.sources = sources
        self.texts: dict[str, str] = {}
        self.absent: list[str] = []
        self.main = self._rewritten(source, is_main=True)

    def _rewritten(self, source: str, is_main: bool = False) -> str:
        every, main = _prelude()
        return f"{every}{main * is_main}\n{_PART.sub(partial(self._part, source), source)}"

    def _part(self, source: str, part: re.Match[str]) -> str:
        if part["comment"]:
            self.sources.hide("comments", part[0])
        elif part["verb"]:
            place = self.sources.place(source.count("\n", 0, part.start()) + 1)
            return f'{part["verb"]}"{self._file(part["name"], part["verb"], place)}"'
        elif part["restyling"]:
            # A rule that draws a heading or a list in its own way would leave Pandoc only plain text.
            # One that sets a style under a false condition would make Pandoc drop the words.
            return f"{part['code']}show <our-nothing>:"
        elif part["reference"] or part["break"]:
            # Pandoc swallows the space after these, and would miss a heading on the next line.
            return f"{part[0]}#[]" if part["reference"] else "#linebreak();"
        elif part["setting"] in ("heading", "enum") and (part["code"] != "#" or len(self.sources.open) > 1):
            return f'{part["code"]}our-default("{part["setting"]}")('
        elif part["setting"] and part["setting"] not in ("heading", "enum"):
            # A page's header and the contents are no part of the text, and often ask what Pandoc cannot answer.
            return f"{part['code']}let our-unused() = page("
        elif part["today"]:
            return "our-today"
        elif part["item"]:
            return part[0] + mark(f"number\ufdd8{part['number']}")
        return part[0]

    def _file(self, name: str, verb: str, place: str) -> str:
        """Gives the name under which Pandoc will find the file. All are in one folder."""
        beside = self.sources.path if name.startswith("/") else None
        path = None if name.startswith("@") else self.sources.resolved(name.lstrip("/"), beside)
        flat = (path or "").replace("/", "∕")
        if flat in self.texts:
            return flat
        if found := path and self.sources.find([name.lstrip("/")], beside):
            with self.sources.reading(found[0]):
                self.texts[flat] = found[1] if "(" in verb else self._rewritten(found[1])
            return flat
        self.absent.append(place)
        flat = f"missing-{len(self.absent)}.typ"
        self.texts[flat] = self.sources.missing(place)
        return flat


@cache
def _prelude() -> tuple[str, ...]:
    halves = Path(__file__).with_name("prelude.typ").read_text(encoding="utf-8").split("// The main file.")
    return tuple(re.sub(r"(?m)^//.*|\n", "", half) + " " for half in halves)


def prepare(source: str, sources: Sources) -> None:
    _Files(source, sources)


def read(source: str, sources: Sources) -> Document:
    files = _Files(source, sources)
    try:
        output = run_with_files(files.main, "typst", files.texts)
    except Unreadable:
        if files.absent:
            raise Unreadable(
                f"needs a file or a package that is not in the source, at {files.absent[0]}"
            ) from None
        raise
    for entry in output.log:
        if entry["type"] == "IgnoredElement" and (line := re.search(r"\(line (\d+)", entry["contents"])):
            sources.unread("an element that Pandoc passed over", f"line {int(line[1]) - 1}")
    everything = "\n".join([files.main, *files.texts.values()])
    if stated := _SUPPLEMENT.search(everything):
        supplement = "".join(stated.groups("")[:2]) if stated.lastindex else "§"
    else:
        supplement = "§" if _OTHER_LANGUAGE.search(everything) else "Section"
    # A reference may come before its target, so the first reading only finds the targets.
    first = _Typst(sources.unreads, supplement, {})
    first.document(output)
    document = _Typst(sources.unreads, supplement, first.targets).document(output)
    return with_numbers(document, first.headings)


class _Typst(Tree):
    shows_title = False

    def __init__(
        self, unreads: Sequence[Unread], supplement: str, targets: dict[str, tuple[str, str]]
    ) -> None:
        super().__init__(unreads)
        self.supplement = supplement
        self.targets = targets
        """For each label, the number and the title of what it names."""
        self.latest = ("", "")
        self.headings: list[tuple[int, str]] = []
        self.counters: dict[str, list[int] | None] = {"?": None}
        """One that cannot be worked out is None."""
        self.settings: dict[str, list[str]] = {}
        self.strikes = 0
        """Pandoc would not strike a list or a table, so the prelude marks where striking begins and ends."""
        self.counts: list[int] = []
        """The number of the open item at each depth."""

    def marked(self, name: str) -> list[Span]:
        match name.replace("\ufdd7", " ").split("\ufdd8"):
            case ["heading" | "enum" | "default heading" | "default enum" as kind, *setting]:
                self.settings[kind] = setting
            case ["today"]:
                return [self.unread("the date of typesetting")]
            case ["strike", change]:
                self.strikes += 1 if change == "1" else -1
            case ["step", key, level] if level.isdecimal():
                self._step(key, min(int(level), 9))
            case ["update", key, value]:
                self.counters[key] = [int(value)] if value.isdecimal() and key != "?" else None
            case ["display", key, pattern]:
                counts = self.counters.get(key, [0])
                if counts is None or pattern == "?":
                    what = "a number that is worked out as the pages are set"
                    return [self.unread(what, holds_words=key != "?" or pattern == "?")]
                return [plain(numbered(pattern or self._numbering(key)[0] or "1.1", counts))]
        return super().marked(name)

    def _numbering(self, kind: str) -> tuple[str, bool]:
        """Gives the pattern, and whether a label has the numbers of the items around it."""
        own, default = (self.settings.get(name, [""]) for name in (kind, f"default {kind}"))
        return "" if own[0] == "none" else own[0] or default[0], "true" in own[1:] + default[1:]

    def _step(self, key: str, level: int) -> list[int]:
        if (counts := self.counters.get(key, [])) is None:
            return []
        counts = self.counters[key] = [*counts, *[0] * level][: max(level, 1)]
        counts[-1] += 1
        return counts

    def heading(self, level: int, attributes: Any, text: Text) -> list[Block]:
        pattern = self._numbering("heading")[0]
        counts = self._step("heading", level) if pattern else []
        number = "" if pattern == "?" else numbered(pattern, counts, is_trimmed=True)
        self.latest = (number, text.shown)
        self.headings.append((level, number))
        if pattern == "?":
            unread = Unread("the numbers of the headings, which a function makes", "the whole")
            text = Text.of([*text.spans, Span("", unread=unread)])
        return super().heading(
            level, attributes, text if text.spans else Text.of([plain(number and numbered(pattern, counts))])
        )

    def listing(self, kind: str, content: Any) -> list[Block]:
        if kind != "OrderedList":
            return super().listing(kind, content)
        (pattern, is_full), items = self._numbering("enum"), []
        self.counts.append(content[0][0] - 1)
        for nodes in content[1]:
            typed = MARK.match(words_of(nodes[:1]).lstrip())
            kind, _, number = (typed[1] if typed else "").partition("\ufdd8")
            self.counts[-1] = int(number) if kind == "number" else self.counts[-1] + 1
            label = (
                numbered(pattern, self.counts)
                if is_full
                else item_label(pattern, len(self.counts) - 1, self.counts[-1])
            )
            self.latest = ("", label)
            items.append(self.item(label, nodes))
        self.counts.pop()
        unread = [Span("", unread=Unread("the labels of a list, which a function makes", self.place))]
        return [*(paragraph(unread) if pattern == "?" else []), List(tuple(items))]

    def block(self, kind: str, content: Any) -> list[Block]:
        blocks = super().block(kind, content)
        if kind in ("Figure", "Table"):
            self.latest = ("", Text.of(spans_of(self.blocks(content[1][1]))).shown)
        return blocks

    def inline(self, kind: str, content: Any) -> list[Span]:
        if kind == "Note" and words_of(content).lstrip().startswith(mark("hide")):
            self.hidden.append(Hidden.of("hidden passages", MARK.sub("", words_of(content))))
            return []
        spans = super().inline(kind, content)
        return styled(spans, STRUCK) if self.strikes and kind in ("Space", "Code", "RawInline") else spans

    def word(self, text: str) -> list[Span]:
        return styled(super().word(text), STRUCK if self.strikes else "")

    def span(self, attributes: Any, nodes: list[Node]) -> list[Span]:
        if attributes[0]:
            self.targets[attributes[0]] = self.latest
        return super().span(attributes, nodes)

    def link(self, attributes: Any, nodes: list[Node], target: str) -> list[Span]:
        if "ref" not in attributes[1]:
            return super().link(attributes, nodes, target)
        number, title = self.targets.get(target[1:], ("", ""))
        if not number:
            return [plain(title) if title else self.unread("a reference that leads nowhere")]
        own = (
            self.spans(nodes)
            if words_of(nodes).strip() not in ("", f"[{target[1:]}]")
            else [plain(self.supplement)]
        )
        return [*own, Span(f" {number}")]
