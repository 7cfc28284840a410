"""Scores that are kept beside the rules."""
