"""The statute as one Markdown document, to download."""

from typing import NamedTuple

from statutebook.analysis.moments import Moment
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.sections import SectionName, sections
from statutebook.pages.lawtext import PlayersText
from statutebook.pages.naming import RuleHead
from statutebook.pages.views import DataFile
from statutebook.record import Provision


class BookRule(NamedTuple):
    head: RuleHead
    depth: int
    text: PlayersText | None


class RulebookView(NamedTuple):
    title: str
    when: Moment
    is_invented: bool
    preamble: PlayersText | None
    sections: tuple[tuple[SectionName, tuple[BookRule, ...]], ...]
    credit: str | None
    licence: str | None


def rulebook(game: GameContext) -> DataFile:
    record, info = game.record, game.record.game.info
    book = RulebookView(
        title=record.game.title,
        when=game.moment(record.last_turn),
        is_invented=info.invented,
        preamble=_unlinked(record.arrangement.introductions.get(None)),
        sections=tuple(
            (section.name, tuple(_rule(game, each) for each in section.provisions))
            for section in sections(record)
        ),
        credit=info.credit,
        licence=info.licence,
    )
    text = game.templates.text("game/rulebook", book=book)
    return DataFile(f"{game.folder}/{game.addresses.statute_file}", text.encode())


def _rule(game: GameContext, provision: Provision) -> BookRule:
    return BookRule(game.last_head(provision.rule), provision.depth, _unlinked(provision.entry.state.text))


def _unlinked(text: str | None) -> PlayersText | None:
    return None if text is None else PlayersText(text)
