"""Documents of every format, read as their own programs show them.

Each format's reader gives the one tree of `model`. `lines` sets that tree out line by line, and `writing` turns
lines into the Markdown in which a log keeps text.
"""
