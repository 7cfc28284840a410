"""A static search index, read by overrides/archive/assets/statutebook/search.

Each game's floor is a segment of its own, cached with the game. The law of all games is one more,
since identical wordings make one result. Terms are spread over shards by hash, and a shard's file
is the segments' pieces side by side, so adding a game indexes no other game's debates again.
"""
