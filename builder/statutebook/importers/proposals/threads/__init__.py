"""Dated posts by people, of which some are proposals, some ballots and the rest debate."""
