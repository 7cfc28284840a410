"""Word's definitions of lists, and the label and indent that they give to a paragraph."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from statutebook.documents.word.styles import Styles, is_on, value
from statutebook.documents.wordprocessing.numbering import BULLET, DEEPEST_LEVEL, Label, Level, Series
from statutebook.documents.wordprocessing.packages import NOTHING, child, twips, whole

_STYLES = {
    "none": "",
    "bullet": "",
    "decimal": "1",
    "decimalHalfWidth": "1",
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "ordinal": "1st",
    "cardinalText": "One",
    "ordinalText": "First",
    "russianLower": "а",
    "russianUpper": "А",
    "decimalFullWidth": "１",
    "decimalEnclosedCircle": "①",
    "decimalEnclosedCircleChinese": "①",
    "hindiNumbers": "१",
    "thaiNumbers": "๑",
    "ganada": "가",
    "ideographTraditional": "甲",
    "chineseCounting": "一",
    "chineseCountingThousand": "一",
    "japaneseCounting": "一",
    "taiwaneseCounting": "一",
    "taiwaneseCountingThousand": "一",
}


class _List(NamedTuple):
    scheme: Element
    """Lists that have the same scheme continue one another's counts."""
    definitions: dict[int, Element]
    levels: dict[int, Level]
    restarts: dict[int, int]


class Lists:
    def __init__(self, numbering: Element, styles: Styles) -> None:
        self._styles = styles
        self._schemes = {each.get("abstractNumId"): each for each in numbering.iterfind("abstractNum")}
        self._lists = {each.get("numId"): each for each in numbering.iterfind("num")}
        self._by_style = {value([each], "styleLink"): each for each in self._schemes.values()}
        self.definition = cache(self._definition)

    def _scheme(self, list_id: str | None) -> Element:
        return self._schemes.get(value([self._lists.get(list_id, NOTHING)], "abstractNumId"), NOTHING)

    def _definition(self, list_id: str) -> _List:
        scheme = self._scheme(list_id)
        if name := value([scheme], "numStyleLink"):
            styled = self._scheme(value(self._styles.chain("numbering", name), "pPr/numPr/numId"))
            scheme = self._by_style.get(name, styled)
        own = self._lists.get(list_id, NOTHING)
        stated = {whole(each.get("ilvl")): each for each in (*scheme.iterfind("lvl"), *own.iter("lvl"))}
        definitions = {depth: each for depth, each in stated.items() if 0 <= depth <= DEEPEST_LEVEL}
        restarts = {
            whole(each.get("ilvl")): whole(start)
            for each in own.iterfind("lvlOverride")
            if (start := value([each], "startOverride"))
        }
        levels = {depth: _level(each, restarts.get(depth)) for depth, each in definitions.items()}
        return _List(scheme, definitions, levels, restarts)


class Counts:
    """The body, the notes and the headers each count their lists by themselves."""

    def __init__(self, lists: Lists) -> None:
        self._lists = lists
        self._series: defaultdict[Element, Series] = defaultdict(Series)
        self._begun: set[tuple[str, int]] = set()

    def next(self, own: Element, styles: Sequence[Element], language: str) -> tuple[Label, int, int]:
        """Counts a paragraph. Returns its label, its indent and the indent of its first line."""
        holders = [own, *(child(style, "pPr") for style in styles)]
        list_id = value(holders, "numPr/numId") or "0"
        found = self._lists.definition(list_id)
        names = [style.get("styleId") for style in styles]
        by_style = {value([each], "pStyle"): depth for depth, each in found.definitions.items()}
        linked = next((by_style[name] for name in names if name in by_style), None)
        depth = (
            whole(value(holders, "numPr/ilvl"))
            if linked is None
            else whole(value([own], "numPr/ilvl"), linked)
        )
        if list_id == "0" or depth not in found.levels:
            # An RTF file may give a paragraph's label outright.
            return Label(value([own], "label") or "", object()), *_indents(holders)
        start = None if (list_id, depth) in self._begun else found.restarts.get(depth)
        self._begun.add((list_id, depth))
        # A list's indent overrules those of the styles behind the one that names the list.
        naming = next(index for index, each in enumerate(holders) if each.find("numPr/numId") is not None)
        holders.insert(naming + 1, child(found.definitions[depth], "pPr"))
        language = value([found.definitions[depth]], "rPr/lang") or language
        label, level = (
            self._series[found.scheme].next(found.levels, depth, start, language),
            found.levels[depth],
        )
        # Some programs define a numbered list with no place for its number, and give each label outright too.
        if level.style and all(isinstance(piece, str) for piece in level.pattern):
            label = label._replace(text=value([own], "label") or label.text)
        return label, *_indents(holders)


def _level(definition: Element, start: int | None) -> Level:
    numerals = child(definition, ".//numFmt")
    name, text = numerals.get("val", "decimal"), value([definition], "lvlText") or ""
    # A custom format is given by its first few numbers, as in "001, 002, 003, ...".
    style = numerals.get("format", name).partition(",")[0] if name == "custom" else _STYLES.get(name, name)
    pattern = tuple(
        int(each) - 1 if index % 2 else each for index, each in enumerate(re.split("%([1-9])", text))
    )
    if is_on(definition.find("rPr/vanish")):
        pattern = ()
    elif name == "bullet" and len(text.strip()) == 1:
        pattern = (BULLET,)
    return Level(
        pattern,
        style,
        whole(value([definition], "start")) if start is None else start,
        restarted_by=whole(value([definition], "lvlRestart"), DEEPEST_LEVEL) - 1,
        is_legal=is_on(definition.find("isLgl")),
    )


def _indents(holders: Sequence[Element]) -> tuple[int, int]:
    left = first = 0
    for indent in reversed([found for each in holders if (found := each.find("ind")) is not None]):
        if length := indent.get("left") or indent.get("start"):
            left = twips(length)
        if "hanging" in indent.attrib or "firstLine" in indent.attrib:
            first = -twips(indent.get("hanging")) or twips(indent.get("firstLine"))
    return left, left + first
