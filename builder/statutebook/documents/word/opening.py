"""Finds the parts of a Word file, and follows the references between them."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from statutebook.documents.model import Unreadable
from statutebook.documents.word.styles import is_on
from statutebook.documents.wordprocessing.packages import NOTHING, Package, child

_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
"""Both the old format and an encrypted file of the new one begin so."""


class Margin(NamedTuple):
    """A page's header or footer."""

    content: Element
    name: str
    is_shown: bool


class WordFile(NamedTuple):
    """In these elements, a hyperlink has its address as the attribute `target`."""

    body: Element
    styles: Element
    numbering: Element
    notes: dict[tuple[str, str], Element]
    """By their kind, which is "footnote" or "endnote", and their id."""
    comments: list[Element]
    margins: list[Margin]


def opened(content: bytes) -> WordFile:
    if content.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise Unreadable("is encrypted, and must be saved without its password")
        raise Unreadable("is in Word's old .doc format, and must be saved as .docx")
    package = Package(content, "a Word document")
    name = _Relations(package, "").name_of("officeDocument") or "word/document.xml"
    if name not in package or (body := child(_part(package, name), "body")) is NOTHING:
        raise Unreadable("is not a Word document that can be read")
    relations = _Relations(package, name)

    def related(kind: str) -> Element:
        found, usual = relations.name_of(kind), f"word/{kind}.xml"
        return _part(package, found or usual) if found or usual in package else NOTHING

    notes = {
        (each.tag, each.get("id", "")): each for kind in ("footnotes", "endnotes") for each in related(kind)
    }
    shown = set(_shown_margins(body, is_on(related("settings").find("evenAndOddHeaders"))))
    margins = [
        Margin(_part(package, relations.name(key)), kind, key in shown)
        for key, kind in relations.kinds.items()
        if kind in ("header", "footer")
    ]
    return WordFile(body, related("styles"), related("numbering"), notes, list(related("comments")), margins)


class _Relations:
    def __init__(self, package: Package, name: str) -> None:
        self._folder, file = posixpath.split(name)
        listed = package.optional_part(posixpath.join(self._folder, "_rels", f"{file}.rels"))
        self.targets = {each.get("Id", ""): each.get("Target", "") for each in listed}
        self.kinds = {each.get("Id", ""): each.get("Type", "").rpartition("/")[2] for each in listed}

    def name(self, key: str) -> str:
        return posixpath.normpath(posixpath.join("/", self._folder, unquote(self.targets[key]))).lstrip("/")

    def name_of(self, kind: str) -> str | None:
        return next((self.name(key) for key, each in self.kinds.items() if each == kind), None)


def _part(package: Package, name: str) -> Element:
    root, relations = package.part(name), _Relations(package, name)
    for link in root.iter("hyperlink"):
        link.set("target", relations.targets.get(link.get("id", ""), ""))
    for diagram in root.iter("relIds"):
        if (key := diagram.get("dm", "")) in relations.targets:
            paragraphs = package.part(relations.name(key)).iter("p")
            diagram.set("words", " ".join("".join(each.itertext()) for each in paragraphs))
    return root


def _shown_margins(body: Element, has_even_pages: bool) -> Iterator[str]:
    """A section keeps the headers of the one before, and has one for its first page only if it says so."""
    current: dict[tuple[str, str], str] = {}
    for section in [*body.iterfind(".//pPr/sectPr"), *body.iterfind("sectPr")]:
        for each in section:
            if each.tag in ("headerReference", "footerReference"):
                current[each.tag, each.get("type", "default")] = each.get("id", "")
        is_used = {"first": is_on(section.find("titlePg")), "even": has_even_pages}
        yield from (key for (_, pages), key in current.items() if is_used.get(pages, True))
