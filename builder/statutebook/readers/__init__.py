"""Game folders to events. `archive` finds the games, and `games` reads one with the `Reader` that claims it."""
