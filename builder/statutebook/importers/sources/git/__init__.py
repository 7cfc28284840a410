"""A git repository as a source of revisions."""

from statutebook.importers.sources.git.source import GitSource

__all__ = ["GitSource"]
