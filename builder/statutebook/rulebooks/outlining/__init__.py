"""From a document's tree to its outline. Nothing here knows which format the document was in.

`parts` cuts the lines wherever `headings`, `openings` or `rows` finds that a rule could begin. `counting_words`
finds the words that stand before its numbers, and `counts` settles which of the `strays` are parts.
`data` is for rules that are kept as JSON or YAML, which are no document.
"""
