"""What to publish, and where it will stand."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from statutebook.pages.addresses import Addresses
from statutebook.pages.templating import OVERRIDES
from statutebook.site.digests import digest, tree_digest
from statutebook.site.environment import code_digest


@dataclass(frozen=True)
class ArchiveOptions:
    archive: Path
    cache_folder: Path
    addresses: Addresses
    name: str
    description: str | None = None
    prefix: str = ""
    """Where the archive stands in its site: nothing, or a path ending in a slash."""
    site_url: str = ""
    """The site's public address, ending in a slash, if it is known."""
    custom_dir: Path | None = None
    """The theme's."""
    hooks: tuple[Path, ...] = ()
    """The site's MkDocs hooks, which run in our process before any game is compiled."""
    has_own_pages: bool = False
    """The site has pages of its own, and no search but the archive's."""
    is_offline: bool = False
    """The site must work from a disk."""
    keep_going: bool = False
    is_preview: bool = False
    """Drafts are shown, and a game that has broken stays as it last built."""
    workers: int | None = None

    @property
    def base_url(self) -> str:
        """The archive's own public address, if that is known."""
        return self.site_url and self.site_url + self.prefix

    @property
    def own_templates(self) -> Path | None:
        """Where the site words the archive's pages in its own way, if it does."""
        return self.custom_dir and self.custom_dir / OVERRIDES

    @cached_property
    def code_key(self) -> str:
        """Changes with all that turns a view into a page."""
        return digest(code_digest(), tree_digest(*filter(None, [self.own_templates]), *self.hooks))
