"""All that one game adds to the archive, in parts that can be made in any order and in any process."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from statutebook.pages.game import game_pages
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.law_data import law_json
from statutebook.pages.game.missing import no_log_page
from statutebook.pages.game.rulebook import statute_markdown
from statutebook.pages.game.timeline import timeline_page
from statutebook.pages.game.view import GameView
from statutebook.pages.views import DataFile, PageView

Task = Callable[[], Iterable[PageView | DataFile]]


def game_tasks(game: GameContext) -> list[Task]:
    if game.record.game.log is None:
        return [lambda: [no_log_page(game)], partial(_not_converted, game)]
    return [partial(_main_pages, game), partial(_not_converted, game), partial(_downloads, game)]


def _main_pages(game: GameContext) -> Iterator[PageView]:
    makers = {"law": timeline_page}
    return (makers[name](game) for name in game.tabs if name in makers)


def _not_converted(game: GameContext) -> Iterator[PageView]:
    for page in game_pages(GameView(game.analysis, game.addresses, game.slug)):
        is_converted = page.path == f"{game.folder}/{'law' if game.record.game.log else 'index'}"
        if not is_converted:
            yield PageView(page.path, "", page)


def _downloads(game: GameContext) -> Iterator[DataFile]:
    old = GameView(game.analysis, game.addresses, game.slug)
    yield DataFile(f"{game.folder}/{game.addresses.statute_file}", statute_markdown(old).encode())
    yield DataFile(f"{game.folder}/law.json", law_json(old).encode())
