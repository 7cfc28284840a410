"""What a script needs to cite any part of a game. It is a file apart, so that a new event changes few pages."""

import html

from statutebook.analysis.statuses import last_date
from statutebook.pages.game.context import GameContext
from statutebook.pages.packing import packed
from statutebook.pages.views import DataFile


def citation_data(game: GameContext) -> DataFile:
    words, last_day = game.templates.macros("parts/citing"), last_date(game.record)
    data = {
        "game": game.record.game.title,
        "year": last_day and last_day.year,
        "note": html.unescape(words.log_note(game.log_hash, game.record.game.info.invented)),
        "archive": game.base_url,
        "panel": str(words.panel()),
    }
    return DataFile(f"{game.folder}/citation.bin", packed(data))
