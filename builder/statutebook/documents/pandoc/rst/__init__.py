"""reStructuredText, parsed by docutils. It needs no Pandoc."""
