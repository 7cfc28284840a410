"""A game's folder with only what is public, from which the same law can be built again."""

import csv
from pathlib import Path

import yaml

from statutebook.exports.csv_files import FORMULA_SIGNS
from statutebook.readers.files import COMMENTARY, LABELS, SETTINGS
from statutebook.record import Record

_ONLY_FOR_ITS_KEEPER = {"import_", "reader", "draft"}


def write_public_game(record: Record, folder: Path) -> None:
    """Each file is written from what was read, since the keeper's own may hold comments and private talk."""
    game = record.game
    folder.mkdir(parents=True)
    if game.log:
        (folder / game.log.name).write_bytes(game.log.content)
    settings = game.info.model_dump(mode="json", exclude_defaults=True, exclude=_ONLY_FOR_ITS_KEEPER)
    (folder / SETTINGS[0]).write_bytes(yaml.safe_dump(settings, allow_unicode=True, sort_keys=False).encode())
    if game.commentary:
        (folder / COMMENTARY).write_bytes(f"{game.commentary}\n".encode())
    labels = [(placed.anchor, each) for placed in record.placed_events for each in placed.labels]
    if labels:
        with (folder / LABELS).open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(("event", "label", "by", "comment"))
            writer.writerows(
                (anchor, *map(_inert, (each.label, each.by, each.comment))) for anchor, each in labels
            )


def _inert(cell: str | None) -> str | None:
    """A space keeps a spreadsheet from running the text, and our reader drops it."""
    return f" {cell}" if cell and cell.startswith(FORMULA_SIGNS) else cell
