"""Records to Markdown pages. Knows nothing of MkDocs."""
