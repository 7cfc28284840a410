"""What the analyses found, in words, charts and pages."""
