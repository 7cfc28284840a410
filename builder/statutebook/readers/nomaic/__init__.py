"""Reading the game folders that NomAIc publishes."""

from statutebook.readers.nomaic.folder import read_nomaic_info
from statutebook.readers.nomaic.log import read_nomaic_log

__all__ = ["read_nomaic_info", "read_nomaic_log"]
