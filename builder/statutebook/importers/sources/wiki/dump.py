"""One page's history from an XML dump, which is read as a stream."""

import bz2
import datetime
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, iterparse

from statutebook.importers.sources.wiki.page import WikiEdit, WikiPage, same_title
from statutebook.problems import BadInput, Problem, quoted, suggest
from statutebook.progress import with_progress

_OPENERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
_ARCHIVES = {b"7z": "7z", b"PK": "zip", b"(\xb5": "zstd"}
_TITLES_KEPT = 5000


def read_dump(path: Path, title: str) -> WikiPage:
    def refuse(what: str, mend: str) -> BadInput:
        return BadInput(Problem(str(path), None, what, mend))

    if not path.is_file():
        raise refuse("there is no such file", "name an XML dump, or give the address of the wiki's api.php")
    with path.open("rb") as file:
        magic = file.read(2)
    if magic in _ARCHIVES:
        raise refuse(
            f"this is a {_ARCHIVES[magic]} archive", "unpack it, or compress the XML with gzip, bzip2 or xz"
        )
    page, titles = WikiPage(), list[str]()
    try:
        with _OPENERS.get(magic, open)(path, "rb") as stream:
            for name, element in with_progress(_elements(stream), "Reading the dump"):
                if element.tag.endswith("siteinfo"):
                    page.site, page.pages = (
                        element.findtext("{*}sitename"),
                        _pages(element.findtext("{*}base")),
                    )
                elif same_title(name, title):
                    page.title = name
                    page.edits.append(_edit(element, page))
                elif len(titles) < _TITLES_KEPT and name not in titles[-1:]:
                    titles.append(name)
    except (ParseError, EOFError, OSError, lzma.LZMAError, zlib.error, ValueError) as error:
        raise refuse(
            f"this is not a whole MediaWiki dump ({error})", "export the page again, with its history"
        ) from None
    if not page.edits:
        raise refuse(
            f"there is no page {quoted(title)} here", suggest(title, titles, "check --page against the wiki")
        )
    return page


def _elements(stream: IO[bytes]) -> Iterator[tuple[str, Element]]:
    """The site's description and each revision, with the page's title. Each is then dropped from memory."""
    title, parents = "", list[Element]()
    for event, element in iterparse(stream, events=("start", "end")):
        if event == "start":
            parents.append(element)
            continue
        parents.pop()
        tag = element.tag.rpartition("}")[2]
        if tag == "title":
            title = element.text or ""
        elif tag in ("siteinfo", "revision"):
            yield title, element
        if tag in ("revision", "page", "logitem", "upload") and parents:
            parents[-1].remove(element)


def _edit(revision: Element, page: WikiPage) -> WikiEdit:
    def shown(path: str) -> Element | None:
        element = revision.find(path)
        return None if element is None or element.get("deleted") else element

    contributor, comment, text = shown("{*}contributor"), shown("{*}comment"), shown("{*}text")
    if text is not None and text.text is None and text.get("bytes", "0") != "0":
        raise ValueError("it is a stub, without the texts")
    user, address = (
        ("", "")
        if contributor is None
        else (contributor.findtext(f"{{*}}{tag}") or "" for tag in ("username", "ip"))
    )
    time = datetime.datetime.fromisoformat(revision.findtext("{*}timestamp") or "")
    return WikiEdit(
        int(revision.findtext("{*}id") or len(page.edits) + 1),
        time if time.tzinfo else time.replace(tzinfo=datetime.UTC),
        user or address,
        bool(address),
        "" if comment is None else comment.text or "",
        None if text is None else page.store(text.text or ""),
    )


def _pages(main_page: str | None) -> str | None:
    match = re.fullmatch(r"(.*[?&]title=|[^?]*/).*", main_page or "")
    return f"{match[1]}$1" if match else None
