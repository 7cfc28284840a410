"""Turning the record's small parts into values, for one page."""

import datetime
from itertools import islice
from typing import NamedTuple

from statutebook import events as ev
from statutebook.events.meta import MetaValues, meta_text
from statutebook.pages.escaping import excerpt
from statutebook.pages.game.context import GameContext
from statutebook.pages.lawtext import Texts, precedent_query
from statutebook.pages.naming import CaseLink, MotionLink, RuleHead, RuleLink
from statutebook.pages.views import Href, Link, PageView
from statutebook.record import Case, Entry, Motion, PlacedEvent, Rule, Turn
from statutebook.text.layout import plain_text

_MOST_FIELDS, _FIELD_LENGTH = 12, 80

Dated = datetime.date | str | None
"""A date, or the words that stand for an uncertain one."""


class EventSource(NamedTuple):
    """Where an event comes from."""

    date: Dated
    recorded_by: str | None
    name: str | None
    url: str | None


class LabelView(NamedTuple):
    label: str
    by: str | None
    comment: str | None


class EventMark(NamedTuple):
    anchor: str | None = None
    """None where this is not the place that links to the event lead to."""
    labels: tuple[LabelView, ...] = ()


def mark_of(placed: PlacedEvent) -> EventMark:
    labels = (
        tuple(LabelView(each.label, each.by, each.comment) for each in placed.labels) if placed.labels else ()
    )
    return EventMark(placed.anchor, labels)


class Describer:
    def __init__(self, game: GameContext, name: str) -> None:
        """For the page at `name` in the game's folder."""
        self.game = game
        self.record = game.record
        self.to = game.links(name)
        self.texts = Texts(game.analysis, self.to)
        self._is_turn = name.startswith("turns/")
        self.opening: ev.NewTurn | None = None
        """On a turn's page, the event whose title and source stand at the top and are not repeated."""

    def page(self, template: str, view: object) -> PageView:
        return self.game.page(self.to, template, view)

    def player(self, name: str) -> Link:
        last_name = self.record.name(name)
        return Link(name, self.to.player(last_name) if last_name in self.record.players else None)

    def rule(self, rule: Rule, suffix: str = "") -> RuleLink:
        return RuleLink(self.game.last_head(rule), self.to.rule(rule, suffix))

    def entry(self, entry: Entry) -> RuleLink:
        return RuleLink(self.game.head(entry), self.to.entry(entry))

    def cited(self, number: str, placed: PlacedEvent) -> RuleLink:
        """The rule that an event names, as it stood when the event came."""
        numbered = self.record.rule_numbered
        entry = numbered(number, placed.order - 1) or numbered(number, placed.order)
        if entry is None:
            return RuleLink(RuleHead(number, None), None)
        head = self.game.head(entry, max(entry.turn, placed.turn - 1))
        return RuleLink(
            head if entry.state.number == number else RuleHead(number, None), self.to.entry(entry)
        )

    def motion(self, motion: Motion) -> MotionLink:
        is_pull_request = motion.id is not None and motion.id == motion.event.pull_request
        return MotionLink(motion.id, is_pull_request, self.to.motion(motion))

    def case(self, case: Case) -> CaseLink:
        return CaseLink(case.id, self.to.case(case))

    def source(self, event: ev.Event, date: Dated = None) -> EventSource | None:
        url = self.record.source_link(event)
        if date or event.recorded_by or event.source or url:
            return EventSource(date, event.recorded_by, event.source, url)
        return None

    def source_in_turn(self, placed: PlacedEvent) -> EventSource | None:
        """With the event's date unless this is the page of a turn with that date."""
        event = placed.event
        if not (event.has_provenance or event.link):
            return None
        is_said = self._is_turn and event.date == self.record.turn_dates[placed.turn]
        date = event.date_note or (None if is_said else event.date)
        if (
            self.opening
            and event.source
            and (event.source, event.recorded_by) == (self.opening.source, self.opening.recorded_by)
        ):
            return EventSource(date, None, None, None) if date else None
        return self.source(event, date)

    def precedents(self, text: str | None) -> Href | None:
        """The search for what is most like a text."""
        return self.to.page("search", precedent_query(text)) if text and text.strip() else None


def opening_words(text: str | None, length: int) -> str | None:
    return excerpt(plain_text(text[: 6 * length]), length) if text else None


def own_fields(meta: MetaValues | None) -> tuple[tuple[str, str], ...]:
    """Returns a glimpse of an experiment's fields. The tables have them all, and whole."""
    shown = islice(meta.items(), _MOST_FIELDS) if meta else ()
    return tuple((key, excerpt(meta_text(value), _FIELD_LENGTH)) for key, value in shown)


def dated(subject: ev.Event | Turn) -> Dated:
    return subject.date_note or subject.date
