"""Links and footnotes that are defined elsewhere in a document, and must work in a rule that is shown alone."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from markdown_it.common.utils import normalizeReference

from statutebook.documents.markdown.typed import Notes
from statutebook.documents.markdown.unseen import CODE_SPAN
from statutebook.documents.model import NOTE_MARK, Block

_CITED = re.compile(
    rf"{CODE_SPAN}|(?<!\\)\[(?:\^(?P<note>[^\s\[\]]+)\]|(?P<words>[^\[\]]+)\](?:\[(?P<label>[^\[\]^]*)\])?(?![(:]))"
)


@dataclass(frozen=True)
class References:
    """Two that are equal resolve any passage alike, so a passage need not be read again."""

    links: frozenset[tuple[str, str]] = frozenset()
    notes: frozenset[tuple[str, str]] = frozenset()
    read: Callable[[str, "References"], tuple[Block, ...]] = field(default=lambda *_: (), compare=False)

    @cached_property
    def _addresses(self) -> dict[str, str]:
        return dict(self.links)

    @cached_property
    def _notes(self) -> dict[str, str]:
        return dict(self.notes)

    def resolved(self, text: str) -> tuple[str, Notes]:
        """The text with each link's address in place and a mark for each footnote, and those footnotes."""
        notes = []

        def in_place(found: re.Match[str]) -> str:
            if found["note"] and (source := self._notes.get(found["note"].casefold())):
                notes.append(self.read(source, References(self.links)))
                return NOTE_MARK
            if found["words"] and (address := self._addresses.get(_label(found))):
                return f"[{found['words']}]({f'<{address}>' if ' ' in address else address})"
            return found[0]

        return (_CITED.sub(in_place, text) if self.links or self.notes else text), iter(notes)


def cited_labels(source: str) -> set[str]:
    """Those of links as markdown-it spells them, and those of footnotes after a "^"."""
    return {
        f"^{found['note'].casefold()}" if found["note"] else _label(found)
        for found in _CITED.finditer(source)
        if not (found["ticks"] or (found["note"] and source.startswith(":", found.end())))
    }


def _label(found: re.Match[str]) -> str:
    return normalizeReference(found["label"] or found["words"])
