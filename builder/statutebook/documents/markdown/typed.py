"""Lines of Markdown as they were typed, with the words that they show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice

from statutebook.documents.markdown.unseen import CODE_SPAN
from statutebook.documents.model import NOTE_MARK, Block, Cell, Heading, Joined, Paragraph, Span, Table, Text
from statutebook.documents.writing import is_on_a_disk
from statutebook.text.inline import read_inline

Notes = Iterator[tuple[Block, ...]]
"""The footnote for each mark that is still to come."""

_ATTRIBUTE = r"""open|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s<>]+)"""
_FRAMES = rf"(?:</?(?:div|details|center|section|figure|p)(?:\s+(?:{_ATTRIBUTE}))*>[ \t]*)+"
_FRAME = rf"^{_FRAMES}|{_FRAMES}$"
"""Only at either end of a line, since within one a player may mean "<section>" as a word."""
_LINK = r"!?\[(?P<words>[^\[\]]*)\]\( *<?(?P<address>\{\{<[^()\n]*|[^()<>\n]*(?:\([^()\n]*\)[^()<>\n]*)*)>?\)"
_SOURCE = r"""(?P<tag><(?:a|img)\s[^<>]*?)\b(?:href|src) *= *(?P<target>"[^"]*"|'[^']*'|[^\s<>]+)"""
_SPAN = r"\[\]\{#[^{}\n]*\} ?|\[(?P<spanned>[^\[\]]+)\]\{#[^\s{}]+\}"
"""Pandoc gives an id to these words."""
_ATTRIBUTES = r"\{: ?(?:[.#]|[\w-]+=)[^{}\n]*\}"
"""Jekyll and MkDocs take these for the classes and the id of what they follow."""
_UNSHOWN = re.compile(rf"(?im){CODE_SPAN}|{_FRAME}|{_SPAN}| ?{_ATTRIBUTES}|{_LINK}|{_SOURCE}")
_ONLY_MARKUP = re.compile(
    r"(?i)\s*(?:<a (?:name|id)=[^<>]*>(?:</a>)?|\{:[^{}]*\}|:{3,} *(?:\{.*\}|[\w-]+)?|\\(?:newpage|pagebreak))?\s*"
)
"""A line that only anchors, styles or frames what is beside it, or turns the page."""
_DIVIDER = re.compile(r"(?i)\s*<hr\b[^<>]*>\s*")
_ANCHOR = re.compile(r"""(?i)<a\s+(?:name|id)=["']?([^"'\s/>]+)[^<>]*>(?:</a>)?|\{ ?#([^\s{}]+)[^{}]*\}""")
_NOT_IN_A_HEADING = re.compile(
    rf"{CODE_SPAN}|\s*\{{(?:-|\.[\w .-]+)\}}$|\[!\[[^\[\]]*\]\([^()]*\)\]\([^()]*\)"
    r"|</?(?!(?:s|del|strike|su[bp]|br)\b)[a-z][\w-]*(?:\s[^<>]*|/)?>"
)
"""Classes, badges, and the tags that a browser does not show."""
_UNDER_HEADER = re.compile(r"[\s|:+]*-[\s|:+-]*")
_LOOSE_EMPHASIS = re.compile(r"(?<!\S)(\*\*?)([^\s*][^*\n]*?)( +)\1(?!\S)")
"""People leave a space before the closing stars of a title, and it is no less a title for that."""
_LONGEST_OPENING = 40
"""In words."""
_LINE_BREAK = re.compile(r"(?i) *<br */?> *")


@lru_cache(maxsize=16384)
def typed_text(line: str) -> Text:
    mended = _LOOSE_EMPHASIS.sub(r"\1\2\1\3", line) if " *" in line else line
    return Text.of(Span(*span[:3]) for span in read_inline(mended, "law"))._replace(typed=line)


@lru_cache(maxsize=8192)
def rest_of(text: Text, start: int) -> Text:
    """The text from one of its shown characters on, still as it was typed unless the cut falls inside some markup."""
    spans = []
    for span in text.spans:
        if start <= 0 or start < len(span.text):
            spans.append(span._replace(text=span.text[max(start, 0) :]))
        start -= len(span.text)
    rest = Text.of(spans)
    if not (text.typed and rest.spans):
        return rest
    if text.typed.rstrip() == text.shown:
        return rest._replace(typed=text.typed[len(text.shown) - len(rest.shown) :])
    notes = [span.note for span in rest.spans if span.note]
    words = islice(re.finditer(r"(?<!\S)\S", text.typed), _LONGEST_OPENING)
    endings = (_with_notes(typed_text(text.typed[word.start() :]), iter(notes)) for word in words)
    return next((ending for ending in endings if ending.spans == rest.spans), rest)


def start_of(text: Text, stop: int) -> Text:
    """The text up to one of its shown characters."""
    if stop >= len(text.shown):
        return text
    spans = []
    for span in text.spans:
        if stop >= 0:
            spans.append(span._replace(text=span.text[:stop]))
        stop -= len(span.text)
    return Text.of(spans)


def typed_heading(level: int, title: str, typed: str, notes: Notes) -> Heading:
    anchor = _ANCHOR.search(title)
    unanchored = _ANCHOR.sub("", _public(title))
    bare = _NOT_IN_A_HEADING.sub(lambda found: found[0] if found["ticks"] else "", unanchored)
    text = _with_notes(typed_text(bare)._replace(typed=_public(typed)), notes)
    return Heading(level, text, anchor[1] or anchor[2], bool(anchor[2])) if anchor else Heading(level, text)


def typed_blocks(lines: Sequence[str], indents: Sequence[int], notes: Notes) -> Iterator[Block]:
    """Lines with no blank one between them make paragraphs, and tables where they have cells."""
    rows = zip(_public("\n".join(lines)).split("\n"), indents, strict=False)
    kept = ((line, indent) for line, indent in rows if not _ONLY_MARKUP.fullmatch(line))
    passages = (passage for is_divider, passage in groupby(kept, _is_divider) if not is_divider)
    return (block for passage in passages for block in _paragraphs_and_tables(passage, notes))


def _is_divider(row: tuple[str, int]) -> bool:
    return bool(_DIVIDER.fullmatch(row[0]))


def _paragraphs_and_tables(rows: Iterable[tuple[str, int]], notes: Notes) -> Iterator[Block]:
    runs = [list(run) for _, run in groupby(rows, lambda row: "|" in row[0])]
    for index, (is_table, group) in enumerate(groupby(runs, _is_table)):
        run = [row for each in group for row in each]
        if index:
            yield Joined()
        yield _table([line for line, _ in run], notes) if is_table else _paragraph(run, notes)


def _public(source: str) -> str:
    """Without the tags that only frame a passage, and without links' targets on a disk or in a template's code."""

    def shown(found: re.Match[str]) -> str:
        if found["address"] is not None:
            is_dead = is_on_a_disk(found["address"]) or found["address"].startswith(("{{", "{%", "%7B%7B"))
            return found["words"] if is_dead else found[0]
        if found["tag"]:
            return found["tag"].rstrip() if is_on_a_disk(found["target"].strip("\"'")) else found[0]
        if found["spanned"]:
            return _public(found["spanned"])
        return found[0] if found["ticks"] else "\n" * found[0].count("\n")

    return _UNSHOWN.sub(shown, source) if "<" in source or "](" in source or "{" in source else source


def _paragraph(rows: Sequence[tuple[str, int]], notes: Notes) -> Paragraph:
    """Emphasis may run over several lines, so they are read together."""
    texts = [typed_text(line) for line, _ in rows[:1]]
    if len(rows) > 1:
        texts = list(_split(typed_text("\n".join(line for line, _ in rows)).spans))
    if len(texts) != len(rows):
        texts = [typed_text(line) for line, _ in rows]
    lines = (Text(text.spans, line, indent) for text, (line, indent) in zip(texts, rows, strict=True))
    return Paragraph(tuple(_with_notes(line, notes) for line in lines), is_wrapped=True)


def _split(spans: Iterable[Span]) -> Iterator[Text]:
    line: list[Span] = []
    for span in spans:
        *ended, rest = span.text.split("\n")
        for text in ended:
            yield Text.of([*line, span._replace(text=text)])
            line = []
        line.append(span._replace(text=rest))
    yield Text.of(line)


def _with_notes(text: Text, notes: Notes) -> Text:
    if NOTE_MARK not in (text.typed or ""):
        return text
    spans = []
    for span in text.spans:
        first, *rest = span.text.split(NOTE_MARK)
        spans.append(span._replace(text=first))
        for piece in rest:
            spans += [Span("", note=next(notes, ())), span._replace(text=piece)]
    return text._replace(spans=Text.of(spans).spans)


def _is_table(run: Sequence[tuple[str, int]]) -> bool:
    has_header = len(run) > 1 and "|" in run[0][0] and _UNDER_HEADER.fullmatch(run[1][0])
    return bool(has_header or run[0][0].startswith("|"))


def _table(lines: Sequence[str], notes: Notes) -> Table:
    """Every cell is kept, although GitHub cuts a row that is longer than the header."""
    typed: list[str] = []
    for line in lines:
        if typed and _UNDER_HEADER.fullmatch(line):
            typed[-1] += f"\n{line}"
        else:
            typed.append(line)
    rows = tuple(tuple(_cells(row.partition("\n")[0], notes)) for row in typed)
    return Table(rows, "\n" in typed[0], tuple(typed))


def _cells(row: str, notes: Notes) -> Iterator[Cell]:
    for cell in re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|")):
        lines = _LINE_BREAK.split(cell.replace("\\|", "|").strip())
        yield Cell(
            (Paragraph(tuple(_with_notes(typed_text(line), notes) for line in lines), is_wrapped=True),)
        )
