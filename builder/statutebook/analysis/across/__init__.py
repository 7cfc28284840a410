"""Analyses over a whole archive. They read each game's small summary, never its record."""
