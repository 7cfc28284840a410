"""The outline of a Word document, with tracked changes accepted and without its comments."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import mammoth

from statutebook.documents.counters import counter
from statutebook.documents.model import Unreadable
from statutebook.rulebooks.formats.html import html_outline
from statutebook.rulebooks.outline import Outline

_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_W = f"{{{_NAMESPACE}}}"
_BODY = "word/document.xml"
_MOST_BYTES = 256 * 2**20
_COUNTERS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
# The title comes above the first level of headings.
_STYLES = "\n".join(
    ["p[style-name='Title'] => h1:fresh"]
    + [f"p[style-name='heading {level}'] => h{min(level + 1, 6)}:fresh" for level in range(1, 10)]
    + [f"p.Heading{level} => h{min(level + 1, 6)}:fresh" for level in range(1, 10)]
)


def word_outline(content: bytes, name: str, pattern: str | None) -> Outline:
    try:
        document = _with_numbers_written_out(content)
        html = mammoth.convert_to_html(document, style_map=_STYLES, convert_image=lambda image: []).value
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError):
        raise Unreadable("is not a Word document that can be read") from None
    return html_outline(html, name, pattern)


def _with_numbers_written_out(content: bytes) -> io.BytesIO:
    """Word counts "Article IV" and "101." as it draws the page. The converter would lose them, or count from 1."""
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        if sum(member.file_size for member in package.infolist()) > _MOST_BYTES:
            raise ValueError("too large")
        members = {name: package.read(name) for name in package.namelist()}
    if "word/numbering.xml" not in members:
        return io.BytesIO(content)
    body = ElementTree.fromstring(members[_BODY])
    styles = ElementTree.fromstring(members.get("word/styles.xml", b"<none/>"))
    counts = _Counts(ElementTree.fromstring(members["word/numbering.xml"]), styles)
    for paragraph in body.iter(f"{_W}p"):
        properties = paragraph.find(f"{_W}pPr")
        if (
            properties is not None
            and properties.find(f"{_W}rPr/{_W}del") is None
            and (mark := counts.next(properties))
        ):
            ElementTree.SubElement(run := Element(f"{_W}r"), f"{_W}t").text = f"{mark} "
            paragraph.insert(list(paragraph).index(properties) + 1, run)
            for numbering in properties.findall(f"{_W}numPr"):
                properties.remove(numbering)
            numbering = ElementTree.SubElement(properties, f"{_W}numPr")
            for tag in ("ilvl", "numId"):
                ElementTree.SubElement(numbering, f"{_W}{tag}", {f"{_W}val": "0"})
    rewritten = io.BytesIO()
    with zipfile.ZipFile(rewritten, "w") as package:
        for name, member in (members | {_BODY: ElementTree.tostring(body, encoding="utf-8")}).items():
            package.writestr(name, member)
    return rewritten


class _Counts:
    def __init__(self, numbering: Element, styles: Element) -> None:
        self.schemes = {each.get(f"{_W}abstractNumId"): each for each in numbering.iter(f"{_W}abstractNum")}
        self.lists = {each.get(f"{_W}numId"): each for each in numbering.iter(f"{_W}num")}
        self.styles = {each.get(f"{_W}styleId"): each for each in styles.iter(f"{_W}style")}
        self.counts: dict[Element, dict[int, int]] = {}
        self.begun: set[tuple[Element, int]] = set()

    def next(self, properties: Element) -> str | None:
        """The mark of a numbered paragraph. None for any other, and for a bullet."""
        inherited = list(self._inherited(properties))
        list_id, depth = (
            next(filter(None, (_value(each, f"numPr/{tag}") for each in inherited)), "0")
            for tag in ("numId", "ilvl")
        )
        if (own := self.lists.get(list_id)) is None or (
            scheme := self.schemes.get(_value(own, "abstractNumId"))
        ) is None:
            return None
        levels = {
            int(each.get(f"{_W}ilvl", 0)): each
            for holder in (scheme, own)
            for each in holder.iter(f"{_W}lvl")
        }
        level = int(depth)
        if level not in levels or _value(levels[level], "numFmt") in ("bullet", "none"):
            return None
        counts = self.counts.setdefault(scheme, {})
        restart = _value(own, f"lvlOverride[@w:ilvl='{level}']/startOverride")
        if restart and (own, level) not in self.begun:
            counts[level] = int(restart) - 1
        self.begun.add((own, level))
        counts[level] = counts.get(level, int(_value(levels[level], "start") or 1) - 1) + 1
        for deeper in [each for each in counts if each > level]:
            del counts[deeper]

        def written(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            style = "" if levels[level].find(f"{_W}isLgl") is not None else _value(levels[at], "numFmt")
            mark = counter(counts.get(at, 1), _COUNTERS.get(style or "", "1"))
            return mark.zfill(2) if style == "decimalZero" else mark

        return re.sub(r"%(\d)", written, _value(levels[level], "lvlText") or "")

    def _inherited(self, properties: Element) -> Iterator[Element]:
        """The paragraph's own, then those of its style and of the styles behind that."""
        yield properties
        name, seen = _value(properties, "pStyle"), set()
        while name in self.styles and name not in seen:
            seen.add(name)
            yield from self.styles[name].findall(f"{_W}pPr")
            name = _value(self.styles[name], "basedOn")


def _value(element: Element, path: str) -> str | None:
    found = element.find(path, {"": _NAMESPACE, "w": _NAMESPACE})
    return None if found is None else found.get(f"{_W}val")
