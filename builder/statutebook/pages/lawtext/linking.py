"""Which stretches of a line are links, and the Markdown that goes around each."""

import re
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from statutebook.pages.escaping import html_text, markdown_url
from statutebook.pages.lawtext.values import Destination, Destinations
from statutebook.text.blocks import clause_anchor
from statutebook.text.citing import find_citations, find_own_clauses

_WEB_ADDRESS = re.compile(r"(?i)https?://[^\s/]")
_BARE_ADDRESS = re.compile(r"https?://(?:[^\s<>\"()]|\([^\s()]*\))*[\w/=#]")
_RELATIVE = re.compile(r"[\w.#?][^:\\]*$")


class Wrapping(NamedTuple):
    opening: str = ""
    closing: str = ""


class Stretch(NamedTuple):
    start: int
    end: int
    wrapping: Wrapping


class Linker:
    def __init__(
        self, destinations: Destinations, words: Any, anchors: Container[str | None], *, is_editors: bool
    ) -> None:
        """`anchors` are those of the text's own clauses. The editor's relative links are left as they are."""
        self.destinations = destinations
        self.cited = dict(destinations.cited)
        self.words = words
        self.anchors = anchors
        self.is_editors = is_editors

    def written(self, target: str) -> Wrapping | None:
        """For a link that the author wrote. Only those to rules and to the web can lead anywhere."""
        if _WEB_ADDRESS.match(target):
            return _link(markdown_url(target))
        if destination := dict(self.destinations.linked).get(target):
            return self._citation(destination)
        if self.is_editors and _RELATIVE.match(target):
            if target.partition("#")[0].endswith(".md"):
                return _link(markdown_url(target))
            return Wrapping(f'<a class="own" href="{html_text(markdown_url(target))}">', "</a>")
        return None

    def found(self, text: str, path: tuple[str, ...]) -> list[Stretch]:
        """Citations and bare addresses, in order. `path` is the clause that the text is in."""
        found = list(self._citations(text)) if self.cited else []
        if self.anchors and self.destinations.own_page is not None:
            found += self._own_clauses(text, path)
        if "://" in text:
            found += (
                Stretch(*each.span(), _link(markdown_url(each[0]))) for each in _BARE_ADDRESS.finditer(text)
            )
        return sorted(found)

    def _citations(self, text: str) -> Iterator[Stretch]:
        for citation in find_citations(text, self.destinations.numbers, self.destinations.style):
            if destination := self.cited.get((citation.number, *citation.clause)):
                end = citation.clause_end if destination.is_clause else citation.end
                if end > citation.start:
                    yield Stretch(citation.start, end, self._citation(destination))

    def _own_clauses(self, text: str, path: tuple[str, ...]) -> Iterator[Stretch]:
        """ "Paragraph (a)" is the nearest (a): beside the clause that says it, else further out."""
        for citation in find_own_clauses(text):
            nearest_first = (
                clause_anchor(path[:depth] + citation.clause) for depth in range(len(path), -1, -1)
            )
            if anchor := next((each for each in nearest_first if each in self.anchors), None):
                yield Stretch(
                    citation.start, citation.clause_end, _link(f"{self.destinations.own_page}#{anchor}")
                )

    def _citation(self, destination: Destination) -> Wrapping:
        if destination.href is None:
            return Wrapping(f'<span class="cite missing" title="{self.words.no_such_rule()}">', "</span>")
        link = _link(destination.href)
        if not destination.out_of_force_since:
            return link
        title = self.words.out_of_force(destination.out_of_force_since)
        return Wrapping(
            f'<span class="cite repealed" title="{title}">{link.opening}', f"{link.closing}</span>"
        )


def _link(href: str) -> Wrapping:
    return Wrapping("[", f"]({href})")
