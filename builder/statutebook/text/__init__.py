"""The words and structure of rule text, and the differences between two wordings."""
