"""Links as HTML, and the things that are written as links: pictures, categories and other languages' pages."""

import html
import re
from locale import locale_alias
from urllib.parse import quote, unquote

from statutebook.documents.model import Hidden
from statutebook.documents.wikitext.emphasis import with_emphasis
from statutebook.documents.wikitext.marks import MARK, cleared, sealed, unsealed
from statutebook.documents.wikitext.titles import full_title, subpage
from statutebook.text.tokens import words

PICTURE = re.compile(
    r"(?i)\[\[(?! *media *:)(?= *((?:file|image) *:[^\[\]|\n]+"
    r"|[^\W\d]+ *:[^\[\]|\n:]+\.(?:png|jpe?g|gif|svg|webp|tiff?|pdf|og[agv]|webm|mp[34]) *)[|\]])"
)
"""Matches the brackets that open a picture. Whatever a language calls a file, its name has such an ending."""

_SCHEME = r"(?:(?:https?|s?ftps?|ircs?|git|svn|ssh|gopher|telnet|nntp)://|(?:mailto|news|tel|sms|xmpp|urn|geo|magnet|matrix):)"
_ADDRESS = r"""(?:(?!&[lg]t;|&nbsp;)[^\[\]<>"\s\U000f0000-\U0010ffff])++"""
_EXTERNAL = re.compile(
    rf"\[((?:{_SCHEME}|//){_ADDRESS}) *+([^\]\n]{{0,2000}}+)\]|\b({_SCHEME}{_ADDRESS})", re.IGNORECASE
)
_LINK = re.compile(r"\[\[([^\[\]{}<>|\n]+)(?:\|((?:(?!\[\[).)+?))?\]\](?(2)(\]?))", re.DOTALL)
_MARKED_PICTURE = re.compile(
    rf"\[\[({MARK.pattern} *[^\W\d]+ *:[^\[\]|\n]+)((?:\|(?:(?!\[\[).)*?)?)\]\](?!\])", re.DOTALL
)
_PICTURE_OPTION = re.compile(r"[a-z_-]+(?:=.*| [\d.]+)?|\d*x?\d+ ?px|", re.DOTALL)
_CATEGORY = re.compile(r"(?i)[ck]at[eé]g[oó]r\w+|категор\w+|luokka|κατηγορία|分[类類]|カテゴリ|분류")
_LANGUAGE_CODE = re.compile(r"(?i)[a-z]{2,3}(?:-[a-z]+)*|simple")
_LANGUAGES = {name.partition("_")[0] for name in locale_alias if "_" in name}
_ONLY_LINKS = re.compile(r"(?m)^(?: *\[\[[^\[\]\n:]+:[^\[\]\n]+\]\])+ *$")
_GONE = "\0"


class Links:
    def __init__(self, title: str, pages: str | None) -> None:
        self.title, self.pages = title, pages
        self.hidden: list[Hidden] = []
        self._set_apart: set[str] = set()

    def converted(self, text: str) -> str:
        """Emphasis is set here too, since a link's words have their own and a bare address ends at any."""
        if "[[" in text:
            self._set_apart = {link[0] for line in _ONLY_LINKS.findall(text) for link in _LINK.finditer(line)}
            *pieces, last = _MARKED_PICTURE.sub(_picture, _LINK.sub(self._link, text)).split(_GONE)
            # A link that is not shown takes the space and line breaks before it away.
            text = "".join([*(piece.rstrip(" \t\n") for piece in pieces), last])
        if "''" in text:
            text = "\n".join(map(with_emphasis, text.split("\n")))
        return _EXTERNAL.sub(_external, text)

    def _link(self, link: re.Match[str]) -> str:
        if _MARKED_PICTURE.match(link[0].rstrip("]") + "]]"):
            return link[0]
        label, after = link[2] or "", link[3] or ""
        if "[" in label:
            label, after = label + after, ""
        marks, target = "".join(MARK.findall(link[1])), _decoded(MARK.sub("", link[1])).lstrip(" ")
        page, _, section = target.partition("#")
        relative = subpage(page, self.title)
        title = full_title(relative or page) if page else self.title
        if not title or re.match(rf"(?i){_SCHEME}|//", target):
            return link[0]
        if kind := self._unshown_kind(target, link):
            self.hidden.append(Hidden.of(kind, target))
            return _GONE + marks + after
        if not label:
            label = target.removeprefix(":")
            if relative:
                label = page.lstrip("./").rstrip("/") if page.endswith("/") else page
                label = relative if not label or label.startswith("..") else label
            label = sealed(html.escape(label))
        return _anchor(self._address(title, section), with_emphasis(label)) + marks + after

    def _unshown_kind(self, target: str, link: re.Match[str]) -> str | None:
        """Only the wiki knows which prefixes are languages, so one must show two of three signs."""
        prefix, colon, _ = target.partition(":")
        if colon and _CATEGORY.fullmatch(prefix.strip()):
            return "categories"
        signs = (prefix.lower() in _LANGUAGES, prefix.islower(), link[0] in self._set_apart and not link[2])
        return "language links" if colon and _LANGUAGE_CODE.fullmatch(prefix) and sum(signs) > 1 else None

    def _address(self, title: str, section: str) -> str:
        section = section.strip()
        if section and title.casefold() == self.title.casefold():
            return "#" + "-".join(words(section))
        if not self.pages:
            return ""
        address = self.pages.replace("$1", quote(title.replace(" ", "_"), safe="/:"))
        return f"{address}#{quote(section.replace(' ', '_'))}" if section else address


def _decoded(target: str) -> str:
    """What a <nowiki> has sealed becomes a sign that no title may hold."""
    return cleared(html.unescape(unquote(target))) if unsealed(target) == target else "|"


def _anchor(address: str, label: str) -> str:
    """An address within the label is no link of its own."""
    label = re.sub(r":(?=//)", sealed(":"), label)
    return f"<a{sealed(f' href={chr(34)}{html.escape(address)}{chr(34)}') if address else ''}>{label}</a>"


def _external(found: re.Match[str]) -> str:
    """A link without words gives its address, since the number that the wiki shows for it would shift."""
    address = found[1] or found[3].rstrip(",;.:!?" if "(" in found[3] else ",;.:!?)")
    after = (found[3] or "")[len(address) :]
    target = html.unescape(address) if ";" in address else address
    return _anchor(f"https:{target}" if target.startswith("//") else target, found[2] or address) + after


def _picture(found: re.Match[str]) -> str:
    """Its description is the last part that is not an option. Options are single words in lower case."""
    parts = [part.strip() for part in found[2].split("|")]
    descriptions = [part for part in parts if not _PICTURE_OPTION.fullmatch(part)]
    alternatives = [part.removeprefix("alt=") for part in parts if part.startswith("alt=")]
    description = " ".join(["", *alternatives, *descriptions][-1].split("\n"))
    is_framed = not {"thumb", "thumbnail", "frame", "framed"}.isdisjoint(parts)
    shown = "".join(mark for mark in MARK.findall(found[0]) if mark not in description) + description
    return f"<div>{shown}</div>" if is_framed else shown
