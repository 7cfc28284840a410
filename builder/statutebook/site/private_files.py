"""Keeping MkDocs from copying an archive's own files, which hold sealed terms, notes and drafts."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import find_games
from statutebook.site.options import ArchiveOptions


def withhold_private_files(
    files: Files, config: MkDocsConfig, archives: Iterable[Path], options: ArchiveOptions
) -> None:
    """Remove what lies in an archive, the cache or the pages' templates.

    Of an archive that holds the site's own pages, only the games' folders go.
    """
    sources = [Path(folder).resolve() for folder in (config.docs_dir, config.theme.custom_dir) if folder]
    private = {folder.resolve() for folder in (options.cache_folder, options.own_templates) if folder}
    for archive in map(Path.resolve, archives):
        if any(source.is_relative_to(archive) for source in sources):
            private.update(_games_among(sources, archive))
        else:
            private.add(archive)
    for file in list(files):
        if file.abs_src_path and not private.isdisjoint(Path(file.abs_src_path).resolve().parents):
            files.remove(file)


def _games_among(sources: list[Path], archive: Path) -> list[Path]:
    folders: list[Path] = []
    with suppress(BadInput):  # The build reports this itself, if the archive is the one to be built.
        folders = [game.path.resolve() for game in find_games(archive)]
    for source in sources:
        if source in folders:
            what = "this is a game's folder, and MkDocs would publish every file in it"
            raise BadInput(Problem(str(source), None, what, "move the game to a folder of its own"))
    return [folder for folder in folders if not any(source.is_relative_to(folder) for source in sources)]
