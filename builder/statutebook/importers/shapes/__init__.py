"""The shapes in which people keep rules and scores: one revision of a file in, plain values out."""
