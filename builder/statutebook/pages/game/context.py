"""What the makers of one game's views share."""

from functools import cached_property

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.pages.addresses import Addresses, paths_by_rule
from statutebook.pages.links import GameLinks
from statutebook.pages.templating import Templates
from statutebook.pages.views import GameFrame, PageView, Tab


class GameContext:
    def __init__(self, analysis: GameAnalysis, slug: str, addresses: Addresses, templates: Templates) -> None:
        self.analysis = analysis
        self.record = analysis.record
        self.slug = slug
        self.folder = f"games/{slug}"
        self.addresses = addresses
        self.templates = templates
        self.rule_paths = paths_by_rule(self.record.rules)
        self._frames: dict[int, GameFrame] = {}

    @cached_property
    def tabs(self) -> list[str]:
        """The game's main pages. Those with nothing to show are left out."""
        record = self.record
        pages = {
            "index": True,
            "floor": record.turns,
            "law": record.rules and record.turns,
            "observations": record.turns or record.game.commentary,
            "standings": record.players or record.terms or record.deals,
            "audit": record.game.log,
        }
        return [name for name, has_content in pages.items() if has_content]

    def links(self, name: str) -> GameLinks:
        """For the page at `name` in the game's folder, such as "floor" or "rules/202"."""
        return GameLinks(self.folder, name, self.addresses, self.rule_paths)

    def page(self, to: GameLinks, template: str, view: object) -> PageView:
        depth = to.path.count("/")
        if depth not in self._frames:
            self._frames[depth] = self._frame(to)
        return PageView(to.path, template, view, self._frames[depth])

    def _frame(self, to: GameLinks) -> GameFrame:
        game = self.record.game
        return GameFrame(
            title=game.title,
            period=self.record.period,
            language=game.info.language,
            home=to.in_game("index"),
            tabs=tuple(Tab(name, to.in_game(name)) for name in self.tabs),
            is_invented=game.info.invented,
            credit=game.info.credit,
            licence=game.info.licence,
        )
