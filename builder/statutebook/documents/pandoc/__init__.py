"""The formats that Pandoc parses for us, and reStructuredText, which docutils does."""
