"""Works out the formatting that OpenDocument's styles give to a paragraph or a span."""

import re
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from statutebook.documents.wordprocessing.flow import Role, role_named
from statutebook.documents.wordprocessing.packages import NOTHING, child, whole
from statutebook.text.inline import BOLD, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINED

_VISIBLE_RISE = 8
"""Text that is moved by less than this percentage of its height is on the line. LibreOffice's subscripts have 8."""
_LONGEST_CHAIN = 50
Properties = dict[str, str]


class ParagraphStyle(NamedTuple):
    role: Role
    properties: Properties
    """Those of its text and of its layout, and the style's own attributes, with all that it inherits."""
    list_indents_win: bool
    """Its list is named at least as nearly as its own indents are."""


class Styles:
    def __init__(self, common: Element, automatic: Element) -> None:
        self._common = common
        every = [*child(common, "styles"), *child(automatic, "automatic-styles")]
        self._automatic = set(child(automatic, "automatic-styles"))
        self._styles = {(each.get("family"), each.get("name")): each for each in every if each.tag == "style"}
        self.lists = {each.get("name"): each for each in every if each.tag in ("list-style", "outline-style")}
        self.outline = child(common, "styles/outline-style")
        self._default = child(common, "styles/default-style[@family='paragraph']")
        self.paragraph, self.of = cache(self._paragraph), cache(self._of)

    def _chain(self, family: str, name: str | None) -> list[Element]:
        """Returns a style and its ancestors, the nearest first."""
        chain: list[Element] = []
        while (
            name and (style := self._styles.get((family, name))) is not None and len(chain) < _LONGEST_CHAIN
        ):
            chain.append(style)
            name = style.get("parent-style-name")
        return chain

    def _of(self, family: str, name: str | None) -> Properties:
        chain = [*self._chain(family, name), self._default if family == "paragraph" else NOTHING]
        return {
            key: value for style in reversed(chain) for each in (style, *style) for key, value in each.items()
        }

    def _paragraph(self, name: str | None) -> ParagraphStyle:
        chain = self._chain("paragraph", name)
        named = next((each.get("name", "") for each in chain if each not in self._automatic), name or "")
        has_indents = [each.find("paragraph-properties[@margin-left]") is not None for each in chain]
        listed = next((index for index, each in enumerate(chain) if each.get("list-style-name")), 0)
        role = role_named(named.replace("_20_", " "))
        return ParagraphStyle(role, self.of("paragraph", name), not any(has_indents[: listed + 1]))

    def pages_used(self, body: Element) -> list[Element]:
        """Returns the kinds of page that the text is set on, each of which has its own header and footer."""
        pages = {
            each.get("name"): each for each in child(self._common, "master-styles").iterfind("master-page")
        }
        families = {"p": "paragraph", "h": "paragraph", "table": "table"}
        asked = [
            self.of(families[each.tag], each.get("style-name")).get("master-page-name")
            for each in body.iter()
            if each.tag in families
        ]
        usual = "Standard" if "Standard" in pages else next(iter(pages), None)
        used: dict[str | None, Element] = {}
        for name in [*asked] if asked and asked[0] else [usual, *asked]:
            while name in pages and name not in used:
                used[name] = pages[name]
                name = pages[name].get("next-style-name")
        return list(used.values())


def letters_of(properties: Properties) -> str:
    weight, position = (
        properties.get("font-weight", ""),
        properties.get("text-position", "").partition(" ")[0],
    )
    rise = {"super": 33, "sub": -33}.get(position) or whole(re.split("[.%]", position)[0])
    applies = {
        BOLD: weight == "bold" or whole(weight) >= 600,
        ITALIC: properties.get("font-style") in ("italic", "oblique"),
        STRUCK: properties.get("text-line-through-style", "none") != "none",
        UNDERLINED: properties.get("text-underline-style", "none") != "none",
        RAISED: rise >= _VISIBLE_RISE,
        LOWERED: rise <= -_VISIBLE_RISE,
    }
    return "".join(sorted(letter for letter, does in applies.items() if does))
