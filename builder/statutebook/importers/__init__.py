"""Git history to a log in our format."""
