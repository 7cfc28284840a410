"""The record as data: game.json, CSV and SQLite."""
