"""Until search has moved to ArchiveContext."""

from statutebook.pages.across.context import ArchiveContext as ArchiveView

__all__ = ["ArchiveView"]
