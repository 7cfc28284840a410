"""The page of one wording of a rule: small, at an address that lasts, and fit to be cited, embedded or printed."""

from collections.abc import Iterator
from typing import NamedTuple

from statutebook.analysis.moments import Span
from statutebook.analysis.wordings import Status, WordingPeriod
from statutebook.pages.game.changes import LONG_WORDING, ChangeView, change_view
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Dated, Describer, dated, opening_words
from statutebook.pages.lawtext import SetText
from statutebook.pages.naming import RuleLink
from statutebook.pages.views import Href, PageView
from statutebook.record import Entry, Rule


class Tenure(NamedTuple):
    """When a wording was law, and what became of it."""

    during: Span
    status: Status
    since: Dated
    until: Dated
    end: Href | None
    """The change that ended it."""


class WordingView(NamedTuple):
    number: int
    """Of its entry in the rule's history."""
    change: ChangeView
    by: str | None
    """Only where the record states it."""
    summary: str | None
    text: SetText | None
    whole: Href | None
    """Where the wording can be read, if it is too long to stand here beside its redline."""
    length: int
    tenure: Tenure | None
    """None for the entry that took a rule out of force."""
    rule: RuleLink
    address: Href
    """The one that lasts."""
    log: Href
    log_hash: str


def wording_pages(game: GameContext, rule: Rule) -> Iterator[PageView]:
    periods = {period.entry: period for period in game.analysis.wordings(rule)}
    for entry in rule.history:
        for name in game.wording_names.get(entry, ()):
            page = Describer(game, name)
            yield page.page("game/wording", _view(page, entry, periods.get(entry.index)))


def _view(page: Describer, entry: Entry, period: WordingPeriod | None) -> WordingView:
    game, text, log = page.game, entry.state.text or "", page.record.game.log
    assert log
    change = change_view(page, entry, brief=True)
    has_redline = bool(change.wording and change.wording.redline)
    if change.wording:
        change = change._replace(wording=change.wording._replace(whole=None))
    is_too_long = bool(period) and has_redline and len(text) > LONG_WORDING
    is_shown = period and text.strip() and not is_too_long
    return WordingView(
        number=entry.index,
        change=change,
        by=None if entry.link_inferred else entry.by,
        summary=opening_words(text, 200),
        text=page.texts.law(text, entry.placed.order, entry) if is_shown else None,
        whole=page.to.rule(entry.rule, f"?from={entry.index}&to={entry.index}") if is_too_long else None,
        length=len(text) * (not is_too_long),
        tenure=_tenure(page, entry, period) if period else None,
        rule=page.rule(entry.rule),
        address=page.to.address_in_game(game.wording_names[entry][0]),
        log=page.to.download(log.name),
        log_hash=game.log_hash,
    )


def _tenure(page: Describer, entry: Entry, period: WordingPeriod) -> Tenure:
    end = entry.rule.history[period.end - 1] if period.end else None
    names = page.game.wording_names.get(end) if end else None
    return Tenure(
        during=period.during,
        status=period.status,
        since=dated(entry.placed.event),
        until=dated(end.placed.event) if end else None,
        end=page.to.in_game(names[0]) if names else page.to.entry(end) if end else None,
    )
