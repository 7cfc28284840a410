"""A parser for each format. Word, HTML and wikitext become Markdown, which is how rule text is kept."""
