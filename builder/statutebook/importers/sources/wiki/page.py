"""The histories of a wiki's pages, whether from a dump or from the API."""

import datetime
import hashlib
import zlib
from abc import ABC, abstractmethod
from collections.abc import Set
from dataclasses import dataclass, field
from enum import Enum

from statutebook.importers.sources.wiki.site import Site


class Lack(Enum):
    """Why a page's text is not known for a time. Each value is the reason of a gap, with {} for the title."""

    HIDDEN = "The wiki has hidden a revision of {}"
    LOST = "The wiki has lost the text of a revision of {}"
    LEFT_OUT = "Revisions of {} are missing from its history"
    MAY_BE_CAPPED = (
        "The export holds a round number of revisions of {}, so a cap may have left out later ones"
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class WikiEdit:
    """What the wiki has hidden is empty here."""

    id: int
    time: datetime.datetime
    parent: int = 0
    """The id of the revision that it changed, or 0 if it created the page."""
    editor: str = ""
    is_anonymous: bool = False
    """Then `editor` is an IP address or a temporary account."""
    summary: str = ""
    content_id: str | None = None
    lack: Lack = Lack.HIDDEN
    """Why there is no `content_id`, if there is none."""
    is_tagged_revert: bool = False


@dataclass(slots=True)
class WikiPage:
    title: str
    edits: list[WikiEdit] = field(default_factory=list)
    """Oldest first, once `put_in_order` has been called."""
    texts: dict[str, bytes] = field(default_factory=dict)
    """Compressed, since a busy page's history runs to gigabytes."""
    is_redirect: bool = False
    may_be_capped: bool = False

    def store(self, text: str) -> str:
        """Returns the content's id."""
        content = text.encode(errors="replace")
        content_id = hashlib.sha256(content).hexdigest()
        if content_id not in self.texts:
            self.texts[content_id] = zlib.compress(content, 1)
        return content_id

    def text(self, content_id: str) -> str:
        return zlib.decompress(self.texts[content_id]).decode()

    def put_in_order(self) -> None:
        """Exports that were joined together may overlap."""
        unique = {edit.id: edit for edit in self.edits}
        self.edits = sorted(unique.values(), key=lambda edit: (edit.time, edit.id))

    def missing_parents(self) -> set[int]:
        """A parent need not be the revision just before, since a wiki can merge and import histories."""
        return {edit.parent for edit in self.edits} - {0, *(edit.id for edit in self.edits)}


class Wiki(ABC):
    """Each method raises BadInput if it cannot give whole and true answers."""

    site: Site
    """It is known once `main_page` has been called."""

    @abstractmethod
    def main_page(self, title: str) -> WikiPage: ...

    @abstractmethod
    def pages(self, titles: Set[str]) -> dict[str, WikiPage]:
        """Returns those of the pages that exist. `titles` are as `Site.normal` gives them."""
