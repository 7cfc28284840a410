"""From a record of any kind to a log in our format.

A source in `sources` gives revisions, `documents` reads the rules of each, `chronicle` turns them into
events, `proposals` adds the floor, and `writing` saves the game. `running` takes them in that order.
"""
