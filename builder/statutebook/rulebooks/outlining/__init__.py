"""From a document's tree to its outline. Nothing here knows which format the document was in.

`parts` sets aside the `contents`, and cuts the lines wherever `headings`, `openings` or `rows` finds that a rule
could begin. `data` is for rules that are kept as JSON or YAML, which are no document.
"""
