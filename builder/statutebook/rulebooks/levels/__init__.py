"""Reading a document level by level, as chapters, articles and sections. No line is judged alone.

`labels` reads the number with which a line opens, and `starts` lists the lines at which a part could begin. `counts`
sorts those by their `styles`. `evident` and `lists` say which counts are levels, and add them to the `layout`. `titles`
gives each level the kind of title that most of its parts have, `unmarked` adds the lines that only look like headings,
and `nesting` gives each part its depth. `cutting` does all that in turn.
"""
