"""Footnotes and endnotes, which Word keeps apart from the text that cites them."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from statutebook.documents.model import Block, Span
from statutebook.documents.wordprocessing.flow import Progress
from statutebook.documents.wordprocessing.packages import size_of


class Notes:
    def __init__(
        self,
        notes: dict[tuple[str, str], Element],
        read: Callable[[Element, str], tuple[Block, ...]],
        progress: Progress,
    ) -> None:
        self._notes, self._read, self._progress = notes, read, progress
        self._cited: set[Element] = set()

    def cited(self, reference: Element, hiding: str, mark: str) -> list[Span]:
        """`mark` is one that the author typed in place of a number. The note begins with it too."""
        note = self._notes.get((reference.tag.removesuffix("Reference"), reference.get("id", "")))
        if note is None:
            return [self._progress.unread("a note whose text is missing", holds_words=True)]
        if note in self._cited:
            self._progress.repeat(size_of(note))
        self._cited.add(note)
        if mark and (first := note.find(".//t")) is not None:
            first.text = (first.text or "").removeprefix(mark)
        with self._progress.aside():
            blocks = self._read(note, hiding)
        return [Span("", note=blocks)] if blocks else []
