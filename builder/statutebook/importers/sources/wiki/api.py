"""The histories of some pages from a wiki's Action API.

Texts are fetched once. The list of revisions is fetched every time, since a wiki can hide an old one.
"""

from collections.abc import Iterator, Set
from dataclasses import replace
from itertools import chain
from urllib.parse import urljoin

from statutebook.importers.memory import Memory
from statutebook.importers.sources.wiki.anonymity import is_anonymous
from statutebook.importers.sources.wiki.asking import Asker
from statutebook.importers.sources.wiki.page import Lack, Wiki, WikiEdit, WikiPage
from statutebook.importers.sources.wiki.replies import Chosen, Content, Facts, Listing, SiteInfo
from statutebook.importers.sources.wiki.site import Site
from statutebook.problems import BadInput, quoted
from statutebook.progress import with_progress

_FACTS = "ids|timestamp|user|comment|size|sha1|tags"
_LISTING = {"prop": "info|revisions", "rvdir": "newer", "rvlimit": "max", "rvslots": "main"}
_REVERT_TAGS = {"mw-rollback", "mw-undo"}
_IDS_AT_ONCE = 50


class Api(Wiki):
    def __init__(self, asker: Asker, memory: Memory, title: str) -> None:
        self._asker, self._memory = asker, memory
        self._name = f"page {title} of {asker.address}"
        self._remembered: dict[str, WikiPage] = memory.recall(self._name) or {}
        self._fetched: dict[str, WikiPage] = {}
        info = asker.ask(
            SiteInfo, {"meta": "siteinfo", "siprop": "general|namespaces|namespacealiases"}
        ).query
        general = info.general
        self.site = Site(general.sitename, urljoin(asker.address, general.server) + general.articlepath)
        for namespace in info.namespaces.values():
            self.site.add_namespace(namespace.id, namespace.name, namespace.case)
            self.site.add_alias(namespace.id, namespace.canonical or namespace.name)
        for alias in info.namespacealiases:
            self.site.add_alias(alias.id, alias.alias)

    def main_page(self, title: str) -> WikiPage:
        if page := self._page(title, {"redirects": "1"}):
            return page
        raise self._asker.refuse(f"there is no page {quoted(title)}", "check --page against the wiki")

    def pages(self, titles: Set[str]) -> dict[str, WikiPage]:
        return {title: page for title in sorted(titles) if (page := self._page(title, {}))}

    def remember(self) -> None:
        """Keeps the texts that the wiki showed this time, and so forgets any that it has hidden or deleted."""
        # The cache may be saved by a hosted workflow, so it is not told who edited.
        pages = {
            title: replace(page, edits=[replace(edit, editor="", summary="") for edit in page.edits])
            for title, page in self._fetched.items()
        }
        self._memory.keep(self._name, pages)

    def _page(self, title: str, options: dict[str, str]) -> WikiPage | None:
        if not title or "|" in title:
            return None
        earlier = self._remembered.get(title)
        query = _LISTING | options | {"titles": title, "rvprop": _FACTS if earlier else f"{_FACTS}|content"}
        parts = self._asker.ask_in_parts(Listing, query)
        first = next(parts)
        if not first.query.pages:
            if first.query.interwiki:
                return None
            raise self._not_whole(title)
        info = first.query.pages[0]
        if info.missing or info.invalid or info.special:
            return None
        page = WikiPage(info.title, is_redirect=info.redirect)
        listed = (
            each for part in chain([first], parts) for one in part.query.pages for each in one.revisions
        )
        self._fill(page, with_progress(listed, "Fetching revisions"), earlier or WikiPage(title))
        # A missing parent is no fault if the wiki has deleted it, or has moved it to another page.
        is_whole = any(edit.id == info.lastrevid for edit in page.edits) and all(
            owner != page.title for owner, _ in self._chosen(page.missing_parents(), "ids", page.title)
        )
        if not is_whole:
            raise self._not_whole(page.title)
        self._fetched[title] = page
        return page

    def _fill(self, page: WikiPage, listed: Iterator[Facts], earlier: WikiPage) -> None:
        known = {(edit.id, edit.time): edit.content_id for edit in earlier.edits}
        edits: dict[int, WikiEdit] = {}
        wanted: dict[int, int] = {}  # The size of each text that is still to be fetched.
        for facts in listed:
            edits[facts.revid] = edit = _edit(facts)
            if facts.sha1hidden:
                continue
            if content_id := known.get((edit.id, edit.time)):
                page.texts[content_id] = earlier.texts[content_id]
                edits[edit.id] = replace(edit, content_id=content_id)
            elif facts.is_answered:
                edits[edit.id] = _with_text(edit, facts, facts.size, page)
            else:
                wanted[edit.id] = facts.size
        for _, content in self._chosen(set(wanted), "ids|content", page.title):
            if content.is_answered and content.revid in wanted:
                size = wanted.pop(content.revid)
                edits[content.revid] = _with_text(edits[content.revid], content, size, page)
        if wanted:
            raise self._not_whole(page.title)
        page.edits = list(edits.values())
        page.put_in_order()

    def _chosen(self, ids: set[int], properties: str, title: str) -> Iterator[tuple[str, Content]]:
        """Yields each of the revisions that still exists, with the title of its page."""
        ordered, unanswered = sorted(ids), set(ids)
        for start in range(0, len(ordered), _IDS_AT_ONCE):
            batch = "|".join(map(str, ordered[start : start + _IDS_AT_ONCE]))
            query = {"prop": "revisions", "revids": batch, "rvprop": properties, "rvslots": "main"}
            for part in self._asker.ask_in_parts(Chosen, query):
                unanswered -= part.query.deleted
                for page in part.query.pages:
                    unanswered -= {each.revid for each in page.revisions}
                    yield from ((page.title, each) for each in page.revisions)
        if unanswered:
            raise self._not_whole(title)

    def _not_whole(self, title: str) -> BadInput:
        return self._asker.refuse(f"the wiki's replies leave out revisions of {quoted(title)}")


def _edit(facts: Facts) -> WikiEdit:
    editor = "" if facts.userhidden else facts.user
    return WikiEdit(
        id=facts.revid,
        time=facts.timestamp,
        parent=facts.parentid,
        editor=editor,
        is_anonymous=facts.anon or facts.temp or is_anonymous(editor),
        summary="" if facts.commenthidden else facts.comment,
        is_tagged_revert=not _REVERT_TAGS.isdisjoint(facts.tags),
    )


def _with_text(edit: WikiEdit, content: Content, size: int, page: WikiPage) -> WikiEdit:
    """A text that the wiki has marked as damaged comes as an empty one, although its size is not 0."""
    text = content.main.content
    if content.main.texthidden:
        return edit
    if text is None or (size and not text):
        return replace(edit, lack=Lack.LOST)
    return replace(edit, content_id=page.store(text))
