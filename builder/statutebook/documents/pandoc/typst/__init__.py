"""Typst. Pandoc evaluates it, after a prelude that reports what Pandoc would lose."""
