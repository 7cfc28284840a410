"""The edits of a page and of what it transcludes as revisions, without anything that the wiki keeps from view."""

import hashlib
import re
from pathlib import Path
from urllib.parse import quote

import mwparserfromhell

from statutebook.documents.model import Blank, Document
from statutebook.documents.wikitext import wikitext_document
from statutebook.importers.memory import Memory
from statutebook.importers.settings import Settings
from statutebook.importers.sources.clones import public_address
from statutebook.importers.sources.revision import Revision, Snapshot, Source
from statutebook.importers.sources.wiki.anonymity import Anonymity
from statutebook.importers.sources.wiki.api import Api
from statutebook.importers.sources.wiki.asking import Asker
from statutebook.importers.sources.wiki.coverage import check_export, ends, limits
from statutebook.importers.sources.wiki.dump import Dump
from statutebook.importers.sources.wiki.moments import Moments, Parts
from statutebook.importers.sources.wiki.page import WikiEdit, WikiPage

_SECTION_NAME = re.compile(r"/\*.*?\*/")


class WikiSource(Source):
    def __init__(self, place: str, settings: Settings, memory: Memory) -> None:
        is_api = place.startswith(("http://", "https://"))
        super().__init__(public_address(place) if is_api else place)
        if not (title := settings.options.page):
            raise self.refuse("no page is named", "give its title with --page")
        if is_api:
            asker = Asker(self.place, settings)
            with asker:
                self._moments = Moments(api := Api(asker, memory, title), title)
            api.remember()
        else:
            self._moments = Moments(Dump(Path(place)), title)
        site, pages = self._moments.site, self._moments.pages.values()
        is_web = re.match(r"https?://[^\s/\\]+/\S*$", site.pages or "")
        self.pages = re.sub(r"(?<=://)[^/]*@", "", site.pages or "") if is_web else None
        self.credit = f"The editors of {site.name}" if site.name else None
        self._anonymity = Anonymity(edit.editor for page in pages for edit in page.edits if edit.is_anonymous)
        self._parts: dict[str, Parts] = {}
        for page, edit, parts in self._moments.all:
            self._add(page, edit, parts)
        self._give_notices()
        self.coverage = (
            "Imported from the history of a wiki page, which shows no votes, debate or defeated proposals."
        )
        self.limits = limits(self._moments, is_export=not is_api)
        if not is_api:
            check_export(self._moments, self, settings)
            self.notices["The export ends here, so check that the wiki has no later edit"] = ends(
                self._moments
            )

    def read(self, content_id: str) -> bytes:
        """Returns the wikitext of the page, followed by that of each page that it transcludes."""
        texts = (self._text(content_id, title) for title in self._parts[content_id])
        return "\n".join(filter(None, texts)).encode()

    def parse(self, path: str, content_id: str) -> Document:
        def page_text(title: str) -> str | None:
            return self._text(content_id, self._moments.site.transcluded_title(title))

        return wikitext_document(self._main_text(content_id), path, self.pages, page_text)

    def format_of(self, path: str) -> str:
        return "wikitext"

    def _main_text(self, content_id: str) -> str:
        if not (text := self._text(content_id, next(iter(self._parts[content_id]))) or "").strip():
            raise Blank("is empty")
        return text

    def _text(self, content_id: str, title: str) -> str | None:
        text = self._moments.wikitext(self._parts[content_id], title)
        return text and self._anonymity.text(text)

    def _add(self, page: WikiPage, edit: WikiEdit, parts: Parts) -> None:
        if not parts:
            unknown = Revision(id="", date=edit.time.date())
            self.snapshots.append(Snapshot(unknown, None, gap=edit.lack.value.format(page.title)))
            return
        content_id = hashlib.sha256(repr(sorted(parts.items())).encode()).hexdigest()
        self._parts[content_id] = parts
        self.revisions.append(revision := self._revision(page, edit))
        self.snapshots.append(Snapshot(revision, {self._moments.main.title: content_id}))

    def _revision(self, page: WikiPage, edit: WikiEdit) -> Revision:
        editor = "" if edit.is_anonymous else edit.editor
        summary = self._anonymity.summary(_SECTION_NAME.sub("", edit.summary))
        link = self.pages and self.pages.replace("$1", quote(page.title.replace(" ", "_"), safe="/:"))
        return Revision(
            id=str(edit.id),
            date=edit.time.date(),
            time=edit.time,
            clerk=editor,
            author=editor,
            message=mwparserfromhell.parse(summary).strip_code(keep_template_params=True).strip(),
            link=link and f"{link}{'&' if '?' in link else '?'}oldid={edit.id}",
        )

    def _give_notices(self) -> None:
        edits = sum(len(page.edits) for page in self._moments.pages.values())
        standing = sum(len({edit.id for edit in each if edit.id}) for each in self._moments.standing.values())
        if edits > standing:
            line = f"{edits - standing:,} of {edits:,} edits were reverted, or reverts"
            self.notices["Not taken for law"] = [line]
        if absent := self._moments.absent:
            self.notices["Transcluded, but not found"] = absent
