"""The XML in a word processor's file."""

import io
import lzma
import re
import zipfile
import zlib
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from statutebook.documents.model import Unreadable

DEEPEST = 120
"""Real documents nest far less, and at this depth the readers are still within Python's limit of recursion."""
_MOST_MEGABYTES = 100
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)
NOTHING = Element("nothing")
"""Stands for an element that is absent, so that its attributes and children can still be asked for."""


class Package:
    """A zip file of XML parts. Pictures are never unpacked, so they do not count towards its size."""

    def __init__(self, content: bytes, kind: str) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _ZIP_ERRORS:
            raise Unreadable(f"is not {kind} that can be read") from None
        self._members = {each.filename.replace("\\", "/").lower(): each for each in self._zip.infolist()}
        self._bytes_left = _MOST_MEGABYTES * 2**20

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def part(self, name: str) -> Element:
        if name not in self:
            raise Unreadable(f"is damaged: its part {name} is missing")
        try:
            with self._zip.open(self._members[name.lower()]) as member:
                content = member.read(self._bytes_left + 1)
        except (*_ZIP_ERRORS, OverflowError):
            raise Unreadable(f"is damaged: its part {name} cannot be unpacked") from None
        self._bytes_left -= len(content)
        if self._bytes_left < 0:
            raise Unreadable(f"is too large: it unpacks to more than {_MOST_MEGABYTES} MB")
        return parsed(content, f"its part {name}")

    def optional_part(self, name: str) -> Element:
        return self.part(name) if name in self else NOTHING


def parsed(content: bytes, name: str) -> Element:
    """Names lose their namespaces, which differ between the editions of a format while the names do not."""
    try:
        root = ElementTree.fromstring(content)
    except ElementTree.ParseError as error:
        line, column = error.position
        raise Unreadable(f"is damaged at line {line}, column {column + 1} of {name}") from None
    except (LookupError, ValueError):
        raise Unreadable(f"is damaged: {name} has an unknown encoding") from None
    generation = [root]
    for _ in range(DEEPEST):
        for element in generation:
            element.tag = element.tag.rpartition("}")[2]
            if element.keys():
                element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
        generation = [child for element in generation for child in element]
    if generation:
        raise Unreadable(f"is nested too deeply in {name}")
    return root


def child(element: Element, *paths: str) -> Element:
    """Returns the element at the first of these paths that has one, or else NOTHING."""
    for path in paths:
        if (found := element.find(path)) is not None:
            return found
    return NOTHING


def size_of(element: Element) -> int:
    return sum(1 + len(each.text or "") + len(each.tail or "") for each in element.iter())


def whole(text: str | None, otherwise: int = 0) -> int:
    return int(text) if text and re.fullmatch("-?[0-9]{1,9}", text) else otherwise


def twips(length: str | None, bare: int = 1) -> int:
    """Returns a length in twentieths of a point. `bare` is the size of the unit if the length names none."""
    units = {"": bare, "pt": 20, "pc": 240, "in": 1440, "cm": 567, "mm": 56.7}
    found = re.fullmatch(r"(-?[0-9]{0,9}\.?[0-9]{1,20})([a-z]*)", length or "")
    return round(float(found[1]) * units.get(found[2], 0)) if found else 0
