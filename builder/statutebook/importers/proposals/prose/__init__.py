"""Proposals and judgements that are told in words: a file for each, a clerk's log, or an announcement."""
