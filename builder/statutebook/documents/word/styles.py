"""Works out the formatting that a paragraph or a run has, from its own properties and from its styles."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from statutebook.documents.wordprocessing.flow import Role, role_named
from statutebook.documents.wordprocessing.packages import NOTHING, child, twips, whole
from statutebook.text.inline import BOLD, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINED

_TOGGLES = {"b": BOLD, "i": ITALIC, "strike": STRUCK, "vanish": ""}
_SCRIPTS = {"superscript": RAISED, "subscript": LOWERED}
_VISIBLE_RISE = 40
"""Text that is moved up or down by fewer twips than this still looks to be on the line."""
_LONGEST_CHAIN = 50
Properties = dict[str, Element]


class Look(NamedTuple):
    """How a run is drawn."""

    style: str
    is_hidden: bool
    font: str
    language: str


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch is not NOTHING and switch.get("val") not in ("0", "false", "off")


def value(holders: Iterable[Element], path: str) -> str | None:
    """Returns the value that the first holder of this property gives it."""
    return next((found.get("val") for each in holders if (found := each.find(path)) is not None), None)


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {
            (each.get("type", "paragraph"), each.get("styleId")): each for each in root.iter("style")
        }
        self._usual = {
            kind: name
            for (kind, name), each in self._styles.items()
            if each.get("default") in ("1", "true", "on")
        }
        self._defaults = {each.tag: each for each in child(root, "docDefaults/rPrDefault/rPr")}
        self.chain = cache(self._chain)
        self._run_properties = cache(self._inherited_run_properties)

    def _chain(self, kind: str, name: str | None) -> tuple[Element, ...]:
        """Returns a style and those that it is based on, the nearest first."""
        name = name if (kind, name) in self._styles else self._usual.get(kind)
        chain: list[Element] = []
        while name and (style := self._styles.get((kind, name))) is not None and len(chain) < _LONGEST_CHAIN:
            chain.append(style)
            name = value([style], "basedOn")
        return tuple(chain)

    def _inherited_run_properties(self, kind: str, name: str | None) -> Properties:
        return {each.tag: each for style in reversed(self.chain(kind, name)) for each in child(style, "rPr")}

    def look(self, own: Element, paragraph_style: str | None, table_style: str | None) -> Look:
        """`own` holds the properties of a run, or of a paragraph's mark."""
        direct = {each.tag: each for each in own}
        styles = [
            self._run_properties("table", table_style) if table_style else {},
            self._run_properties("paragraph", paragraph_style),
            self._run_properties("character", direct.get("rStyle", NOTHING).get("val")),
        ]
        merged = self._defaults | styles[0] | styles[1] | styles[2] | direct
        toggled = {name for name in _TOGGLES if name in merged and self._is_toggled(name, direct, styles)}
        letters = {_TOGGLES[name] for name in toggled}
        if is_on(merged.get("dstrike")):
            letters.add(STRUCK)
        if merged.get("u", NOTHING).get("val", "none") != "none":
            letters.add(UNDERLINED)
        rise = twips(merged.get("position", NOTHING).get("val"), bare=10)
        moved = "" if abs(rise) < _VISIBLE_RISE else RAISED if rise > 0 else LOWERED
        letters.add(_SCRIPTS.get(merged.get("vertAlign", NOTHING).get("val", ""), moved))
        layers = [direct, *reversed(styles), self._defaults]
        font, language = _attribute(layers, "rFonts", "ascii"), _attribute(layers, "lang", "val")
        return Look("".join(sorted(letters)), "vanish" in toggled, font, language or "en")

    def _is_toggled(self, name: str, direct: Properties, styles: Sequence[Properties]) -> bool:
        """Two kinds of style that both set such a property cancel out, as section 17.7.3 of the standard says."""
        if name in direct:
            return is_on(direct[name])
        stated = [is_on(each[name]) for each in styles if name in each]
        return all(stated) if is_on(self._defaults.get(name)) else sum(stated) % 2 == 1

    def role_and_level(self, own: Element, name: str | None) -> tuple[Role, int]:
        """The outline level is 1 for the highest headings, and 0 for other paragraphs."""
        level = value([own], "outlineLvl")
        names = []
        for style in self.chain("paragraph", name):
            names.append((value([style], "name") or "").lower())
            level = level or _heading_level(names[-1]) or value([style], "pPr/outlineLvl")
        if not names:
            names.append((name or "").lower())
            level = level or _heading_level(names[0])
        role = role_named(names[0])
        return role, whole(level, 9) + 1 if 0 <= whole(level, 9) < 9 and role != "contents" else 0


def _attribute(layers: Iterable[Properties], name: str, attribute: str) -> str:
    return next(filter(None, (each[name].get(attribute) for each in layers if name in each)), "")


def _heading_level(name: str) -> str | None:
    """Word gives its built-in headings their level even if the file does not state it."""
    found = re.fullmatch("heading ?([1-9])", name)
    return str(int(found[1]) - 1) if found else None
