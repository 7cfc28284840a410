"""Game folders to events. `archive` finds the games and `games` reads one."""
