"""A page's history, whether from a dump or from the API."""

import datetime
import hashlib
import zlib
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class WikiEdit:
    """What the wiki has hidden is empty here."""

    id: int
    time: datetime.datetime
    editor: str
    is_anonymous: bool
    """Then `editor` is an IP address."""
    summary: str
    content_id: str | None
    is_tagged_revert: bool = False


@dataclass(slots=True)
class WikiPage:
    title: str = ""
    site: str | None = None
    pages: str | None = None
    """The address of the wiki's pages, with $1 for a title."""
    edits: list[WikiEdit] = field(default_factory=list)
    texts: dict[str, bytes] = field(default_factory=dict)
    """Compressed, since a busy page's history runs to gigabytes."""

    def store(self, text: str) -> str:
        """Returns the content's id."""
        content = text.encode(errors="replace")
        content_id = hashlib.sha256(content).hexdigest()
        if content_id not in self.texts:
            self.texts[content_id] = zlib.compress(content, 1)
        return content_id

    def text(self, content_id: str) -> str:
        return zlib.decompress(self.texts[content_id]).decode()


def same_title(one: str, other: str) -> bool:
    """A wiki takes an underscore for a space, and ignores the case of a first letter."""

    def normal(title: str) -> list[str]:
        return [
            part[:1].upper() + part[1:]
            for part in (each.strip() for each in title.replace("_", " ").split(":", 1))
        ]

    return normal(one) == normal(other)
