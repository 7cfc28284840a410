"""Links from one page to the rest of the archive."""

import posixpath
from collections.abc import Mapping
from functools import lru_cache

from statutebook import events as ev
from statutebook.pages.addresses import Addresses, model_path, player_path
from statutebook.pages.views import Href
from statutebook.record import Appeal, Case, Entry, Motion, PlacedEvent, Rule


class Links:
    """Paths are from the archive's root. A `suffix` is a query or an anchor, such as "#v3"."""

    def __init__(self, path: str, addresses: Addresses) -> None:
        self.path = path
        self.addresses = addresses
        self._folder = posixpath.dirname(path)

    def page(self, path: str, suffix: str = "") -> Href:
        """For a Markdown link, which names the page's .md file."""
        return Href(f"{relative(path, self._folder)}.md{suffix}")

    def file(self, path: str) -> Href:
        """For a Markdown link to a file that is not a page."""
        return Href(relative(path, self._folder))

    def page_address(self, path: str, suffix: str = "") -> Href:
        """For an attribute in HTML, such as a form's or a chart's, which no generator rewrites."""
        return Href(self.file_address(self.addresses.url(path)) + suffix)

    def file_address(self, path: str) -> Href:
        return Href(relative(path, posixpath.dirname(self.addresses.url(self.path))))

    def player(self, name: str) -> Href:
        return self.page(player_path(name))

    def model(self, name: str) -> Href:
        return self.page(model_path(name))


class GameLinks(Links):
    """Links from a page of a game. Here a `name` is a path from the game's folder, such as "floor"."""

    def __init__(
        self,
        game: str,
        path: str,
        addresses: Addresses,
        names: Mapping[Rule | Motion | Case, str],
        has_brief_turns: bool,
    ) -> None:
        """`names` has the page of every rule and case, and of each motion that has one to itself."""
        super().__init__(path, addresses)
        self.game = game
        self._names = names
        self._has_brief_turns = has_brief_turns

    def in_game(self, name: str, suffix: str = "") -> Href:
        return self.page(f"{self.game}/{name}", suffix)

    def address_in_game(self, name: str, suffix: str = "") -> Href:
        return self.page_address(f"{self.game}/{name}", suffix)

    def download(self, name: str) -> Href:
        """The address of one of the game's files, for an attribute in HTML."""
        return self.file_address(f"{self.addresses.folder_url(self.game)}{name}")

    def turn(self, number: int, suffix: str = "") -> Href:
        return self.in_game(f"turns/{number}", suffix)

    def event(self, placed: PlacedEvent) -> Href:
        if placed.case:
            return self.case(placed.case)
        if self.is_on_motion_page(placed):
            assert placed.motion
            return self.in_game(self._names[placed.motion], f"#{placed.anchor}")
        if isinstance(placed.event, ev.Move) and placed.motion:
            return self.motion(placed.motion)
        return self.turn(placed.turn, f"#{placed.anchor}" if placed.anchor else "")

    def is_on_motion_page(self, placed: PlacedEvent) -> bool:
        """Where turns are brief, a motion's debate is on its own page alone, as is a vote in the turn that moved it."""
        if placed.motion is None or not self._has_brief_turns:
            return False
        is_decided_at_once = isinstance(placed.event, ev.Result) and placed.turn == placed.motion.turn
        return is_decided_at_once or isinstance(placed.event, ev.Speech | ev.Ballot)

    def case(self, case: Case) -> Href:
        return self.in_game(self._names[case])

    def motion(self, motion: Motion) -> Href:
        if motion in self._names:
            return self.in_game(self._names[motion])
        return self.turn(motion.turn, f"#m{motion.index}")

    def appeal(self, appeal: Appeal) -> Href:
        return self.turn(appeal.turn, f"#a{appeal.index}")

    def rule(self, rule: Rule, suffix: str = "") -> Href:
        return self.in_game(self._names[rule], suffix)

    def entry(self, entry: Entry) -> Href:
        return self.rule(entry.rule, f"#v{entry.index}")


@lru_cache(maxsize=16384)
def relative(path: str, folder: str) -> str:
    """The way from `folder` to `path`. Unlike os.path.relpath, it keeps a closing slash."""
    here = folder.split("/") if folder else []
    *there, name = path.split("/")
    while here and there and here[0] == there[0]:
        del here[0], there[0]
    return "/".join([".."] * len(here) + there + [name]) or "./"
