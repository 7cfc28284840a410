"""Pages to a site: the MkDocs plugin, the cache and the output folder."""
