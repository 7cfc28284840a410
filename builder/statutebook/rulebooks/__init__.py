"""From documents to rules, and from successive rulebooks to changes.

`outlining` cuts a document's tree into an `outline`, and `levels` finds its chapters, articles and sections.
`splitting` makes a `rulebook` of it by a `cut`, `doubts` says whether that fits, and `changes` says what leads from
one rulebook to the next.
"""
