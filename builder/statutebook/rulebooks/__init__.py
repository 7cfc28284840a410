"""From documents to rules, and from successive rulebooks to changes.

`formats` gives one `outline` for a document of any format, `splitting` makes a `rulebook` of it, and
`changes` says what leads from one rulebook to the next.
"""
