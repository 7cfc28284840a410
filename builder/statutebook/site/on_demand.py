"""One page of a game that has just been saved, made before the rest of the site is."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from statutebook.pages.game.tasks import GameFiles
from statutebook.pages.views import DataFile, PageView, with_other_games
from statutebook.problems import BadInput
from statutebook.readers.archive import find_games
from statutebook.site.frames import Frames
from statutebook.site.jobs import GameJob
from statutebook.site.published import FEED, PublishedPage
from statutebook.site.template_errors import template_mistakes_located


class SavedGame:
    """`job` and `frames` are the last build's. The game is read anew, once."""

    def __init__(self, job: GameJob, frames: Frames) -> None:
        self.job, self.frames = job, frames

    def content(self, path: str) -> bytes | None:
        """Returns the file at a path within the archive, or None if only a build can tell what is there."""
        with suppress(BadInput), template_mistakes_located(self.job.options.custom_dir):
            if self._files and (file := self._file(self._files, path)):
                return file.content if isinstance(file, DataFile) else self._html(self._files, file)
        return None

    @cached_property
    def _files(self) -> GameFiles | None:
        path = self.job.folder.path
        with suppress(BadInput):
            for folder in find_games(path):
                if folder.path == path:
                    return GameFiles(replace(self.job, folder=folder).context())
        return None

    def _file(self, files: GameFiles, path: str) -> PageView | DataFile | None:
        name = path.removeprefix(f"{files.game.folder}/")
        if not name.endswith(".html"):
            file = files.named(name)
            return file if isinstance(file, DataFile) else None
        stem = name.removesuffix(".html")
        for each in dict.fromkeys((stem, stem.removesuffix("/index"))):
            is_its_address = self.job.options.addresses.file(f"{files.game.folder}/{each}") == path
            if is_its_address and isinstance(file := files.named(each), PageView):
                return file
        return None

    def _html(self, files: GameFiles, view: PageView) -> bytes:
        """What the page says of other games is left out, since that may have changed too."""
        game = files.game
        page = game.templates.page(view)
        page = page._replace(markdown=with_other_games(page.markdown, ""))
        feed = f"{game.folder}/{FEED}" if "changes" in game.tabs else FEED
        return self.frames.file_of(PublishedPage(view.path, "", lambda: page, feed)).content()
