"""The stage that gives an imported history its floor."""

from statutebook.importers.outcome import Imported
from statutebook.importers.settings import Settings


def merge(imported: Imported, settings: Settings) -> Imported:
    return imported
