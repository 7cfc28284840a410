"""AsciiDoc. Pandoc parses its blocks and inline markup, once what it does not know has been rewritten."""
