"""Agora Nomic's ruleset repository, which records each rule's history but keeps only its latest text."""
