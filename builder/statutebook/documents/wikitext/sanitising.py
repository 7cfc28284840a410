"""The HTML that MediaWiki lets a page use. Any other tag is shown as text."""

import html
import re
from html.entities import html5

from statutebook.documents.wikitext.marks import MARK

OWN_CLASS = re.compile(r"""(?i)class\s*+=\s*+["']?+(?!(?: ?(?:wikitable|sortable))+(?:["'\n|>]|\s\w+=))""")
"""Matches a class to which only the wiki's own style sheets can give a meaning."""

_TAGS = {
    *("br", "hr", "wbr"),
    *(
        "abbr",
        "b",
        "bdi",
        "bdo",
        "big",
        "cite",
        "code",
        "data",
        "del",
        "dfn",
        "em",
        "font",
        "i",
        "ins",
        "kbd",
    ),
    *("mark", "q", "rb", "rp", "rt", "rtc", "ruby", "s", "samp", "small", "span", "strike", "strong", "sub"),
    *(
        "sup",
        "time",
        "tt",
        "u",
        "var",
        "blockquote",
        "center",
        "div",
        "p",
        "pre",
        "dl",
        "dt",
        "dd",
        "ol",
        "ul",
    ),
    *("li", "table", "caption", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6"),
}
# These mark passages for translation or reuse, and the wikis that have them show nothing of them.
_UNSEEN_TAGS = {"translate", "tvar", "languages", "section"}
# Of the attributes that MediaWiki allows, only these bear on what is shown. It does not allow `hidden`.
_ATTRIBUTES = (
    "style",
    "class",
    "type",
    "start",
    "reversed",
    "value",
    "rowspan",
    "colspan",
    "bgcolor",
    "color",
)
_FORBIDDEN_STYLE = re.compile(r"(?i)expression|filter\s*:|(?:url|image|image-set)\s*\(")
_ATTRIBUTE = re.compile(r"""([^\s/=]+)(?:\s*=\s*(?:"([^"]*)"?|'([^']*)'?|(\S*)))?""")
_TAG_OR_BRACKET = re.compile(r"<(/?)([A-Za-z][^\s/<>]*+)([^<>]*)>|[<>]")
_AMPERSAND = re.compile(r"&(?:(\w+;)|#([0-9]{1,8});|#[xX]([0-9A-Fa-f]{1,8});)?")


def sanitised(text: str) -> str:
    return _TAG_OR_BRACKET.sub(_tag, _AMPERSAND.sub(_reference, text))


def escaped(text: str) -> str:
    """Character references keep their meaning, even where tags do not."""
    return _AMPERSAND.sub(_reference, text).replace("<", "&lt;").replace(">", "&gt;")


def attributes_of(text: str) -> dict[str, str]:
    return {
        name.lower(): html.unescape(escaped(" ".join("".join(values).split())))
        for name, *values in _ATTRIBUTE.findall(text)
    }


def opening_tag(name: str, attributes: str) -> str:
    """What could not be read among the attributes is named within the element."""
    found = attributes_of(MARK.sub("", attributes))
    if _FORBIDDEN_STYLE.search(found.get("style", "")):
        del found["style"]
    return tag_with(name, found) + "".join(MARK.findall(attributes))


def tag_with(name: str, attributes: dict[str, str]) -> str:
    """The values are spelt so that no later step can take them for wikitext."""
    kept = "".join(f' {key}="{_inert(attributes[key])}"' for key in _ATTRIBUTES if key in attributes)
    return f"<{name}{kept}>"


def _inert(value: str) -> str:
    return re.sub(r"""[&"'<>\[\]{|!_:/]""", lambda found: f"&#{ord(found[0])};", value)


def _tag(found: re.Match[str]) -> str:
    closes, name = found[1], (found[2] or "").lower()
    if name in _UNSEEN_TAGS:
        return ""
    if name not in _TAGS:
        return found[0].replace("<", "&lt;").replace(">", "&gt;")
    if closes:
        return "<br>" if name == "br" else f"</{name}>"
    # As in HTML, a slash closes no tag. MediaWiki makes an exception of a list's items.
    is_empty = found[3].endswith("/") and name in ("li", "dt", "dd")
    return opening_tag(name, found[3].removesuffix("/")) + f"</{name}>" * is_empty


def _reference(found: re.Match[str]) -> str:
    """One that names no character is text. So is one that names a character which `marks` keeps for itself."""
    code = int(found[2]) if found[2] else int(found[3] or "0", 16)
    is_character = code in (9, 10) or 32 <= code < 127 or 160 <= code < 0xD800 or 0xE000 <= code < 0xF0000
    return found[0] if is_character or found[1] in html5 else f"&amp;{found[0][1:]}"
