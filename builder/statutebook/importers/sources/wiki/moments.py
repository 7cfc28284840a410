"""A page and all that it transcludes, after each edit to any of them."""

import datetime
import heapq
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from statutebook.documents.wikitext import transcluded
from statutebook.importers.sources.wiki.page import Wiki, WikiEdit, WikiPage
from statutebook.importers.sources.wiki.reverts import standing_edits

_REDIRECT = re.compile(r"\s*(#[^\s\[:]+)\s*:?\s*\[\[([^\]|]+)")
_ALWAYS = datetime.datetime.min.replace(tzinfo=datetime.UTC)

Parts = dict[str, str | None]
"""The id of each page's content, by its normal title. It is None for a page that had no text then."""


class Moment(NamedTuple):
    page: WikiPage
    edit: WikiEdit
    parts: Parts
    """The main page comes first. It is empty if the edit's text is not known."""


class Moments:
    """While a page's text is not known, it stands as it last was."""

    def __init__(self, wiki: Wiki, title: str) -> None:
        self.main = wiki.main_page(title)
        self.site, self._title = wiki.site, wiki.site.normal(self.main.title)
        self.pages: dict[str, WikiPage] = {}
        self.standing: dict[str, list[WikiEdit]] = {}
        self._redirect_words: set[str] = set()
        self._worked_out: dict[int, Parts] = {}
        self._add({self._title: self.main})
        # What a page transcludes is known only once it has been fetched, so each round goes one level deeper.
        asked = {self._title}
        while True:
            self.all = list(self._replay())
            used = {title for moment in self.all for title in moment.parts}
            if not (wanted := used.union(filter(None, map(self._first_target, self.pages))) - asked):
                break
            asked |= wanted
            self._add(wiki.pages(wanted))
        self.absent = sorted(used - self.pages.keys())

    def wikitext(self, parts: Parts, title: str) -> str | None:
        """Returns a page's text with the words of the wiki's language that our reader needs put into English."""
        if not (content_id := parts.get(title)):
            return None
        text = self.pages[title].text(content_id)
        if (redirect := _REDIRECT.match(text)) and redirect[1].casefold() in self._redirect_words:
            return f"#REDIRECT [[{redirect[2]}]]"
        return self.site.with_english_links(text)

    def _add(self, pages: dict[str, WikiPage]) -> None:
        self.pages |= pages
        for title, page in pages.items():
            self.standing[title] = standing_edits(page)
            if page.is_redirect and (redirect := _redirect(page, page.edits[-1])):
                self._redirect_words.add(redirect[1].casefold())

    def _replay(self) -> Iterator[Moment]:
        texts: Parts = {}
        unknown: dict[str, WikiEdit] = {}
        parts: Parts = {self._title: None}
        histories = [[(title, edit) for edit in self._history(title)] for title in self.pages]
        for title, edit in heapq.merge(*histories, key=lambda each: (each[1].time, each[1].id)):
            if edit.content_id:
                texts[title] = edit.content_id
                unknown.pop(title, None)
            else:
                unknown[title] = edit
            if title not in parts:
                continue
            earlier, parts = parts, self._parts(edit, texts) if edit.content_id else parts
            yield Moment(self.pages[title], edit, parts if edit.content_id else {})
            for name in sorted(unknown.keys() & parts.keys() - earlier.keys()):
                yield Moment(self.pages[name], replace(unknown[name], time=edit.time), {})

    def _history(self, title: str) -> list[WikiEdit]:
        """A move takes a page's past to its new title, so the redirect that it leaves holds for the past too."""
        first, *rest = edits = self.standing[title]
        target = self.pages.get(self._first_target(title) or "")
        # The wiki records a move on both pages, with the same summary.
        if target and first.summary and any(each.summary == first.summary for each in target.edits):
            return [replace(first, time=_ALWAYS), *rest]
        return edits

    def _first_target(self, title: str) -> str | None:
        """Returns where a transcluded page led, if it began as a redirect."""
        redirect = _redirect(self.pages[title], self.standing[title][0]) if title != self._title else None
        return self.site.normal(redirect[2]) if redirect else None

    def _parts(self, edit: WikiEdit, texts: Parts) -> Parts:
        """An earlier round's answer holds if each page that it consulted has the same text in this round."""
        known = self._worked_out.get(edit.id)
        if known and all(texts.get(title) == content_id for title, content_id in known.items()):
            return known
        parts = {self._title: texts[self._title]}

        def page_text(written: str) -> str | None:
            title = self.site.transcluded_title(written)
            parts[title] = texts.get(title)
            return self.wikitext(parts, title)

        transcluded(self.wikitext(parts, self._title) or "", self.main.title, page_text)
        self._worked_out[edit.id] = parts
        return parts


def _redirect(page: WikiPage, edit: WikiEdit) -> re.Match[str] | None:
    return _REDIRECT.match(page.text(edit.content_id)) if edit.content_id else None
