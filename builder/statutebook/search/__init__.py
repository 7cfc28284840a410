"""A static search index, read by overrides/archive/assets/statutebook/search. See docs/searching.md.

A game's `documents` are cut into batches, and each batch is indexed alone as a `segment`, which is cached.
The `index` of an archive only lays the segments' pieces side by side, so a change indexes little again.
"""
