"""The histories of some pages from an XML dump, which is read as a stream."""

import bz2
import datetime
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator, Set
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, iterparse

from statutebook.importers.sources.wiki.anonymity import is_anonymous
from statutebook.importers.sources.wiki.page import Lack, Wiki, WikiEdit, WikiPage
from statutebook.importers.sources.wiki.site import Site
from statutebook.problems import BadInput, Problem, quoted, suggest
from statutebook.progress import with_progress

_OPENERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
_ARCHIVES = {b"7z": "7z", b"PK": "zip", b"(\xb5": "zstd"}
_TITLES_KEPT = 5000
_HASH_OF_NOTHING = "phoiac9h4m842xq45sp7s6u21eteeq1"
"""The SHA-1 of an empty text, in base 36 as a dump has it."""
_ROUND_NUMBER = 50
"""A wiki that caps its exports gives the oldest revisions, and nothing but their number hints at it."""


class Dump(Wiki):
    """The file is read once for each level of transclusion, so that no other page's history is ever held."""

    def __init__(self, path: Path) -> None:
        self.path, self.site = path, Site()
        self._titles: set[str] = set()
        """All of the dump's titles, unless there are too many to keep."""
        if not path.is_file():
            mend = "name an XML dump, or give the address of the wiki's api.php"
            raise self._refuse("there is no such file", mend)
        with path.open("rb") as file:
            magic = file.read(2)
        if magic in _ARCHIVES:
            mend = "unpack it, or compress the XML with gzip, bzip2 or xz"
            raise self._refuse(f"this is a {_ARCHIVES[magic]} archive", mend)
        self._open = _OPENERS.get(magic, open)

    def main_page(self, title: str) -> WikiPage:
        for page in self._read(lambda name: name == self.site.normal(title)).values():
            if all(not edit.content_id for edit in page.edits):
                what = f"this has none of the texts of {quoted(page.title)}, as in a stub dump"
                raise self._refuse(what, "export the page again, with its history")
            return page
        mend = suggest(title, self._titles, "check --page against the wiki")
        raise self._refuse(f"there is no page {quoted(title)} here", mend)

    def pages(self, titles: Set[str]) -> dict[str, WikiPage]:
        if len(self._titles) < _TITLES_KEPT and self._titles.isdisjoint(titles):
            return {}
        return self._read(titles.__contains__)

    def _read(self, is_wanted: Callable[[str], bool]) -> dict[str, WikiPage]:
        pages: dict[str, WikiPage] = {}
        page = None
        try:
            with self._open(self.path, "rb") as stream:
                for tag, element in with_progress(_elements(stream), "Reading the dump"):
                    if tag == "siteinfo":
                        self.site = _site(element)
                    elif tag == "title":
                        title = self.site.normal(written := element.text or "")
                        page = pages.setdefault(title, WikiPage(written)) if is_wanted(title) else None
                        if len(self._titles) < _TITLES_KEPT:
                            self._titles.add(title)
                    elif page and tag == "redirect":
                        page.is_redirect = True
                    elif page:
                        page.edits.append(_edit(element, page))
        except (ParseError, EOFError, OSError, lzma.LZMAError, zlib.error, ValueError) as error:
            what = f"this is not a whole MediaWiki dump ({error})"
            raise self._refuse(what, "export the page again, with its history") from None
        for page in pages.values():
            page.put_in_order()
            page.may_be_capped = len(page.edits) % _ROUND_NUMBER == 0
        return {title: page for title, page in pages.items() if page.edits}

    def _refuse(self, what: str, mend: str) -> BadInput:
        return BadInput(Problem(str(self.path), None, what, mend))


def _elements(stream: IO[bytes]) -> Iterator[tuple[str, Element]]:
    """Yields the elements that matter, with their tags. Each is then dropped from memory."""
    parents: list[Element] = []
    for event, element in iterparse(stream, events=("start", "end")):
        if event == "start":
            parents.append(element)
            continue
        parents.pop()
        tag = element.tag.rpartition("}")[2]
        if tag in ("siteinfo", "title", "redirect", "revision"):
            yield tag, element
        if tag in ("revision", "page", "logitem", "upload") and parents:
            parents[-1].remove(element)


def _site(info: Element) -> Site:
    main_page = re.fullmatch(r"(.*[?&]title=|[^?]*/).*", info.findtext("{*}base") or "")
    site = Site(info.findtext("{*}sitename"), f"{main_page[1]}$1" if main_page else None)
    for namespace in info.iterfind("{*}namespaces/{*}namespace"):
        site.add_namespace(int(namespace.get("key", "")), namespace.text or "", namespace.get("case"))
    return site


def _edit(revision: Element, page: WikiPage) -> WikiEdit:
    def shown(path: str) -> Element | None:
        element = revision.find(path)
        return None if element is None or element.get("deleted") else element

    contributor, comment, text = shown("{*}contributor"), shown("{*}comment"), shown("{*}text")
    user, address = (
        ("", "")
        if contributor is None
        else (contributor.findtext(f"{{*}}{tag}") or "" for tag in ("username", "ip"))
    )
    time = datetime.datetime.fromisoformat(revision.findtext("{*}timestamp") or "")
    is_lost = _is_lost(revision)
    return WikiEdit(
        id=int(revision.findtext("{*}id") or len(page.edits) + 1),
        time=time if time.tzinfo else time.replace(tzinfo=datetime.UTC),
        parent=int(revision.findtext("{*}parentid") or 0),
        editor=user or address,
        is_anonymous=bool(address) or is_anonymous(user),
        summary="" if comment is None else comment.text or "",
        content_id=None if text is None or is_lost else page.store(text.text or ""),
        lack=Lack.LOST if is_lost else Lack.HIDDEN,
    )


def _is_lost(revision: Element) -> bool:
    """A lost text looks like that of a blanked page, except that its size or its hash is not that of nothing."""
    if (text := revision.find("{*}text")) is None:
        return True
    if text.text or text.get("deleted"):
        return False
    hash_ = text.get("sha1") or revision.findtext("{*}sha1") or _HASH_OF_NOTHING
    return text.get("bytes", "0") != "0" or hash_ != _HASH_OF_NOTHING
