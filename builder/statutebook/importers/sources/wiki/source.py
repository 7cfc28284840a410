"""The edits of a page as revisions, without anything that the wiki keeps from view."""

import ipaddress
import re
from pathlib import Path
from urllib.parse import quote

import mwparserfromhell

from statutebook.documents.model import Document, Unreadable
from statutebook.documents.wikitext import wikitext_document
from statutebook.importers.memory import Memory
from statutebook.importers.settings import Settings
from statutebook.importers.sources.clones import public_address
from statutebook.importers.sources.revision import Revision, Snapshot, Source
from statutebook.importers.sources.wiki.api import fetch_page
from statutebook.importers.sources.wiki.dump import read_dump
from statutebook.importers.sources.wiki.page import WikiEdit
from statutebook.importers.sources.wiki.reverts import standing_edits

_IP = r"(?:\d{1,3}(?:\.\d{1,3}){3}|[0-9A-Fa-f]{0,4}(?::[0-9A-Fa-f]{0,4}){2,7})"
_BARE_IP = re.compile(rf"(?<![\w.]){_IP}(?![\w:]|\.\d)")
_LINK_TO_IP = re.compile(rf"\[\[[^\[\]|]*?[:/]{_IP}(?:\|[^\[\]]*)?\]\]")
_SECTION_NAME = re.compile(r"/\*.*?\*/")
_NOBODY = "an anonymous editor"


class WikiSource(Source):
    def __init__(self, place: str, settings: Settings, memory: Memory) -> None:
        is_api = place.startswith(("http://", "https://"))
        super().__init__(public_address(place) if is_api else place)
        if not (title := settings.options.page):
            raise self.refuse("no page is named", "give its title with --page")
        self.page = (
            fetch_page(self.place, title, settings.options.contact, memory)
            if is_api
            else read_dump(Path(place), title)
        )
        is_web = re.match(r"https?://[^\s/\\]+/\S*$", self.page.pages or "")
        self.pages = re.sub(r"(?<=://)[^/]*@", "", self.page.pages or "") if is_web else None
        self._editors = {edit.editor.casefold() for edit in self.page.edits if _is_ip(edit.editor)}
        edits = standing_edits(self.page)
        for edit in edits:
            if edit.content_id:
                self.revisions.append(revision := self._revision(edit))
                self.snapshots.append(Snapshot(revision, {self.page.title: edit.content_id}))
            else:
                hidden = Revision(id="", date=edit.time.date())
                self.snapshots.append(Snapshot(hidden, None, gap="The wiki has hidden a revision"))
        if reverted := len(self.page.edits) - len(edits):
            self.notices["Not taken for law"] = [
                f"{reverted:,} of {len(self.page.edits):,} edits were reverted, or reverts"
            ]
        self.credit = f"The editors of {self.page.site}" if self.page.site else None
        self.coverage = (
            "Imported from the history of a wiki page, which shows no votes, debate or defeated proposals."
        )

    def read(self, content_id: str) -> bytes:
        return self.page.text(content_id).encode()

    def parse(self, path: str, content_id: str) -> Document:
        if not (text := self.page.text(content_id)).strip():
            raise Unreadable("is empty")
        return wikitext_document(self._without_editors(text), path, self.pages)

    def _revision(self, edit: WikiEdit) -> Revision:
        editor = "" if edit.is_anonymous or _is_ip(edit.editor) else edit.editor
        summary = self._without_editors(_SECTION_NAME.sub("", edit.summary))
        summary = _BARE_IP.sub(
            lambda found: _NOBODY if _names_an_editor(found[0], summary) else found[0], summary
        )
        link = self.pages and self.pages.replace("$1", quote(self.page.title.replace(" ", "_"), safe="/:"))
        return Revision(
            id=str(edit.id),
            date=edit.time.date(),
            time=edit.time,
            clerk=editor,
            author=editor,
            message=mwparserfromhell.parse(summary).strip_code(keep_template_params=True).strip(),
            link=link and f"{link}{'&' if '?' in link else '?'}oldid={edit.id}",
        )

    def _without_editors(self, text: str) -> str:
        """Only signatures and the addresses of this page's editors, since 1.2.3.4 may be a rule's number."""
        if not self._editors and "ontributions" not in text and "talk:" not in text:
            return text
        unsigned = _LINK_TO_IP.sub(_NOBODY, text)
        return _BARE_IP.sub(
            lambda found: _NOBODY if found[0].casefold() in self._editors else found[0], unsigned
        )


def _is_ip(name: str) -> bool:
    try:
        ipaddress.ip_address(name.rpartition(">")[2])
    except ValueError:
        return False
    return True


def _names_an_editor(found: str, summary: str) -> bool:
    """In a summary, any address is taken for an editor's unless it is cited as a rule."""
    return (
        _is_ip(found)
        and len(found) > 2
        and not re.search(rf"(?i)(?:rule|section|§) ?{re.escape(found)}", summary)
    )
