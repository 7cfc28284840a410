"""Pages to a site: the MkDocs plugin, rendering, the cache and the search index."""
