"""Setting texts without building a site."""

import re

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.pages.addresses import Addresses
from statutebook.pages.game.context import GameContext
from statutebook.pages.lawtext import PlayersText, Redline, Texts, to_markdown
from statutebook.pages.rendering import commonmark
from statutebook.pages.templating import Templates
from tests.support import text_of

TEMPLATES = Templates()


def markdown(value):
    return str(to_markdown(TEMPLATES.jinja, PlayersText(value) if isinstance(value, str) else value))


def html(value):
    return commonmark(markdown(value))


def marked(old, new, tag):
    """The words in each <del> or <ins> of a redline."""
    return [text_of(run) for run in re.findall(rf"<{tag}>.*?</{tag}>", html(Redline(old, new)), re.DOTALL)]


def texts_of(record):
    """As the statute's page would set them."""
    game = GameContext(GameAnalysis(record), "g", Addresses(), TEMPLATES)
    return Texts(game.analysis, game.links("index"))
