"""The tables at the start of an RTF file, which define its fonts, styles and lists."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from statutebook.documents.model import Unreadable
from statutebook.documents.rtf.groups import Group, Word
from statutebook.documents.wordprocessing.symbols import is_symbolic

_CODE_PAGES = {
    77: 10000,
    128: 932,
    129: 949,
    130: 1361,
    134: 936,
    136: 950,
    161: 1253,
    162: 1254,
    163: 1258,
    177: 1255,
    178: 1256,
    186: 1257,
    204: 1251,
    222: 874,
    238: 1250,
    254: 437,
    255: 850,
    0: 1252,
}
"""By the number of a font's character set."""
_NUMERALS = {
    **dict(enumerate(("decimal", "upperRoman", "lowerRoman", "upperLetter", "lowerLetter", "ordinal"))),
    6: "cardinalText",
    7: "ordinalText",
    11: "japaneseCounting",
    14: "decimalFullWidth",
    18: "decimalEnclosedCircle",
    22: "decimalZero",
    23: "bullet",
    24: "ganada",
    30: "ideographTraditional",
    37: "chineseCounting",
    39: "chineseCountingThousand",
    58: "russianLower",
    59: "russianUpper",
    255: "none",
}
Words = dict[str, int | None]


class Font(NamedTuple):
    name: str
    encoding: str


def put(parent: Element, tag: str, value: object = None, **attributes: object) -> Element:
    """Adds one of Word's elements, most of which have a single value."""
    stated = {key: str(each) for key, each in (attributes | {"val": value}).items() if each is not None}
    return SubElement(parent, tag, stated)


def put_indents(properties: Element, words: Words) -> None:
    put(properties, "ind", left=words.get("li"), firstLine=words.get("fi"))


def encoding_of(document: Group) -> str:
    words = document.words()
    older = next((page for name, page in (("mac", 10000), ("pc", 437), ("pca", 850)) if name in words), 1252)
    return _encoding(words.get("ansicpg") or older)


def _encoding(code_page: int) -> str:
    try:
        return codecs.lookup("mac-roman" if code_page == 10000 else f"cp{code_page}").name
    except LookupError:
        raise Unreadable(f"is in the code page {code_page}, which cannot be read") from None


def fonts_of(document: Group, encoding: str) -> dict[int | None, Font]:
    """Each font is either a group or a stretch of the table that ends with a semicolon."""
    table, fonts = document.first("fonttbl"), {}
    entries = [*table.groups(), Group()]
    for item in table.items:
        if isinstance(item, Word) and item.name == "f":
            entries.append(Group())
        entries[-1].items.append(item)
    for entry in entries:
        words, name = entry.words(), entry.text(encoding).partition(";")[0].strip()
        page = _CODE_PAGES.get(-1 if (charset := words.get("fcharset")) is None else charset) or words.get(
            "cpg"
        )
        if "f" in words:
            fonts[words["f"]] = Font(
                name, "latin-1" if is_symbolic(name) else _encoding(page) if page else encoding
            )
    return fonts


def styles_of(document: Group, encoding: str) -> Element:
    """The text repeats the formatting of its styles, so only their names and outline levels are needed."""
    styles = Element("styles")
    for entry in document.first("stylesheet").groups():
        if not entry.is_optional and "cs" not in (words := entry.words()):
            style = put(styles, "style", type="paragraph", styleId=words.get("s") or 0)
            put(style, "name", re.split("[;,]", entry.text(encoding))[0].strip())
            if "outlinelevel" in words:
                put(put(style, "pPr"), "outlineLvl", words["outlinelevel"])
    return styles


def numbering_of(document: Group, encoding: str) -> Element:
    numbering = Element("numbering")
    for each in document.first("listtable").groups("list"):
        scheme = put(numbering, "abstractNum", abstractNumId=each.words().get("listid"))
        scheme.extend(_level(level, depth, encoding) for depth, level in enumerate(each.groups("listlevel")))
    for each in document.first("listoverridetable").groups("listoverride"):
        own = put(numbering, "num", numId=each.words().get("ls"))
        put(own, "abstractNumId", each.words().get("listid"))
        own.extend(_overrides(each, encoding))
    return numbering


def _overrides(own: Group, encoding: str) -> Iterator[Element]:
    for depth, each in enumerate(own.groups("lfolevel")):
        override, level = Element("lvlOverride", ilvl=str(depth)), each.first("listlevel")
        if "listoverridestartat" in each.words():
            put(override, "startOverride", (level.words() | each.words()).get("levelstartat", 1))
        if level.items:
            override.append(_level(level, depth, encoding))
        yield override


def _level(definition: Group, depth: int, encoding: str) -> Element:
    """A level's text begins with its length, and has the characters 0 to 8 where the counts go."""
    level, words = Element("lvl", ilvl=str(depth)), definition.words()
    text = definition.first("leveltext").text(encoding)[1:].removesuffix(";")
    put(level, "lvlText", re.sub("[\0-\10]", lambda count: f"%{ord(count[0]) + 1}", text))
    put(level, "numFmt", _NUMERALS.get(words.get("levelnfcn") or words.get("levelnfc") or 0, "other"))
    put(level, "start", words.get("levelstartat", 1))
    put(level, "isLgl", words.get("levellegal") or 0)
    put(put(level, "rPr"), "vanish", int(words.get("v", 0) != 0))
    if words.get("levelnorestart"):
        put(level, "lvlRestart", 0)
    put_indents(put(level, "pPr"), words)
    return level
