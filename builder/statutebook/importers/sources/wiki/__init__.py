"""The history of a MediaWiki page as a source of revisions."""

from statutebook.importers.sources.wiki.source import WikiSource

__all__ = ["WikiSource"]
