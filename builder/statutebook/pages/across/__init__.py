"""The pages across games, made from what each game leaves in its ArchivedGame."""
