"""Making one game's pages without building a site."""

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.pages.addresses import Addresses
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.tasks import GameFiles
from statutebook.pages.rendering import page_html
from statutebook.pages.templating import Templates
from statutebook.pages.views import PageView
from tests.support import ROOT, text_of

PICNIC, HARBOUR = (ROOT / "tests/fixtures/pages" / name for name in ("picnic", "harbour"))
TEMPLATES = Templates()


class GamePages:
    """Each page and file of a game, by its path in the game's folder."""

    def __init__(self, record, base_url=""):
        game = GameContext(GameAnalysis(record), "g", Addresses(), TEMPLATES, base_url)
        made = {
            each.path.removeprefix("games/g/"): each
            for task in GameFiles(game).tasks()
            for each in task.make()
        }
        self.views = {name: each for name, each in made.items() if isinstance(each, PageView)}
        self.files = {
            name: each.content.decode()
            for name, each in made.items()
            if name not in self.views and not name.endswith(".bin")
        }

    def markdown(self, name):
        return TEMPLATES.page(self.views[name]).markdown

    def html(self, name):
        return page_html(self.markdown(name), f"games/g/{name}", Addresses())

    def text(self, name):
        return text_of(self.html(name))


def start(*texts):
    return {
        "type": "start",
        "rules": [{"number": number, "text": text} for number, text in enumerate(texts, 1)],
    }
