"""The floor: one line for each motion, and for other business of note."""

from dataclasses import replace
from typing import Literal, NamedTuple

from statutebook import events as ev
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import ChangeStatus, GameOutcome, change_status, game_outcome
from statutebook.pages.game.business import Happening, happening
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Dated, Describer, dated, opening_words
from statutebook.pages.game.motion_words import MOTION_WORDS
from statutebook.pages.game.motions import GIST_LENGTH, MotionLine, motion_line
from statutebook.pages.game.proposals import MotionFilters, motion_filters
from statutebook.pages.game.turns import turn_title
from statutebook.pages.naming import CaseLink, MotionLink, RuleLink
from statutebook.pages.parts import ROW_WEIGHT, ListPart, PartSpan, list_parts, named_parts, split
from statutebook.pages.views import Href, PageView
from statutebook.record import PlacedEvent, Rule, Turn
from statutebook.text.order import natural_key

MOST_NAMED = 8
"""How many rules or cases one line names."""
_NOTABLE = (ev.Election, ev.Appoint, ev.Vacate, ev.Seat, ev.End, ev.Pause)

Kind = Literal["motion", "changes", "cases", "private", "happening", "quiet"]


class ChangesLine(NamedTuple):
    """Changes made with no motion in the same turn."""

    by: str | None
    is_editorial: bool
    """Said once for the line, and not in each status."""
    groups: tuple[tuple[ChangeStatus, tuple[RuleLink, ...]], ...]
    more: int
    """Further changes, of any kind."""
    motion: MotionLink | None
    is_inferred: bool
    proposal: str | None
    """The number of one that is not in the record."""
    gist: str | None


class CasesLine(NamedTuple):
    links: tuple[CaseLink, ...]
    more: int


class PrivateLine(NamedTuple):
    by: str | None
    to: tuple[str, ...]
    """Nobody, for a note."""
    gist: str | None


class QuietLine(NamedTuple):
    """For a turn with no business of note."""

    title: str | None
    absences: tuple[Happening, ...]


class FloorLine(NamedTuple):
    when: Moment
    href: Href
    opens_turn: bool
    date: Dated
    kind: Kind
    matter: MotionLine | ChangesLine | CasesLine | PrivateLine | Happening | QuietLine


class FloorView(NamedTuple):
    motions: int
    turns: int
    outcome: GameOutcome
    withheld: int
    has_private: bool
    goes_by_date: bool
    """Proposals that are documents keep their own time, so a turn's name would not place them."""
    parts: tuple[ListPart, ...]
    filters: MotionFilters
    words: Href | None
    lines: tuple[FloorLine, ...]


class _Group(NamedTuple):
    turn: Turn
    kind: Kind
    events: list[PlacedEvent]


class FloorPages:
    """A long floor is split between turns."""

    def __init__(self, game: GameContext) -> None:
        self.game = game
        turns = [_groups(turn) for turn in game.record.turns]
        parts = split(
            turns,
            lambda groups: sum(ROW_WEIGHT + 60 * min(len(each.events) - 1, MOST_NAMED) for each in groups),
        )
        self.parts = named_parts(parts if turns else [], "floor", "floor")
        self.page_of_turn = {
            groups[0].turn.number: name for name, part in self.parts.items() for groups in part
        }

    def page(self, name: str) -> PageView:
        game, record, page = self.game, self.game.record, Describer(self.game, name)
        spans = [
            PartSpan(each, game.moment(part[0][0].turn.number), game.moment(part[-1][0].turn.number))
            for each, part in self.parts.items()
        ]
        filters = motion_filters(record.motions)
        writers = {name for each in record.private_events for name in record.audience(each.event)[:1]}
        view = FloorView(
            motions=len(record.motions),
            turns=record.last_turn,
            outcome=game_outcome(record),
            withheld=record.game.withheld,
            has_private=bool(record.private_events),
            goes_by_date=any(motion.event.prose and motion.event.date for motion in record.motions),
            parts=list_parts(page.to, spans),
            filters=filters._replace(movers=tuple(sorted({*filters.movers, *writers}, key=natural_key))),
            words=page.to.download(MOTION_WORDS) if record.motions else None,
            lines=tuple(
                _line(page, group, group is groups[0]) for groups in self.parts[name] for group in groups
            ),
        )
        return game.page(page.to, "game/floor", view)


def _groups(turn: Turn) -> list[_Group]:
    grouped: dict[tuple[Kind, object], list[PlacedEvent]] = {}
    for placed in turn.placed_events:
        if key := _grouping(placed):
            grouped.setdefault(key, []).append(placed)
    groups = [_Group(turn, kind, events) for (kind, _), events in grouped.items()]
    return groups or [_Group(turn, "quiet", [])]


def _grouping(placed: PlacedEvent) -> tuple[Kind, object] | None:
    """The events of a turn with the same result share a line."""
    event = placed.event
    if isinstance(event, ev.Move):
        return "motion", placed
    if placed.entry and not (placed.motion and placed.motion.turn == placed.turn):
        return "changes", (placed.motion, placed.entry.proposal, placed.entry.by, placed.entry.is_editorial)
    if placed.case:
        return "cases", None
    if event.is_private and not (isinstance(event, ev.Note) and event.working):
        return "private", placed
    if isinstance(event, _NOTABLE) or (event.type == "session" and not placed.opens_turn):
        return "happening", placed
    return None


def _line(page: Describer, group: _Group, opens_turn: bool) -> FloorLine:
    turn, first = group.turn, group.events[0] if group.events else None
    leads_to_event = first and group.kind in ("motion", "private")
    is_dated = first and first.event.date and group.kind != "cases"
    when = page.game.moment(turn.number)
    return FloorLine(
        when=when,
        href=_place(page, first) if first and leads_to_event else page.to.turn(turn.number),
        opens_turn=opens_turn,
        date=dated(first.event) if first and is_dated else None if when.date else dated(turn),
        kind=group.kind,
        matter=_matter(page, group),
    )


def _place(page: Describer, placed: PlacedEvent) -> Href:
    motion = placed.motion
    return (
        page.to.turn(placed.turn, f"#m{motion.index}")
        if motion and motion.placed is placed
        else page.to.event(placed)
    )


def _matter(
    page: Describer, group: _Group
) -> MotionLine | ChangesLine | CasesLine | PrivateLine | Happening | QuietLine:
    if group.kind == "quiet":
        absences = (
            each
            for each in group.turn.placed_events
            if isinstance(each.event, ev.Absence) and not each.motion
        )
        return QuietLine(
            opening_words(turn_title(page.game, group.turn), 2 * GIST_LENGTH),
            tuple(happening(page, each) for each in absences),
        )
    first = group.events[0]
    if group.kind == "motion" and first.motion:
        return motion_line(page, first.motion)
    if group.kind == "changes":
        return _changes(page, group)
    if group.kind == "cases":
        links = tuple(page.case(each.case) for each in group.events[:MOST_NAMED] if each.case)
        return CasesLine(links, len(group.events[MOST_NAMED:]))
    if isinstance(first.event, ev.Speech | ev.Note):
        by = page.record.name(first.event.by) if first.event.by else None
        return PrivateLine(
            by, page.record.audience(first.event)[1:], opening_words(first.event.text, GIST_LENGTH)
        )
    return happening(page, first)


def _changes(page: Describer, group: _Group) -> ChangesLine:
    entries = [each.entry for each in group.events if each.entry]
    first, event = entries[0], entries[0].placed.event
    title = event.proposal_title if isinstance(event, ev.RuleChange) else None
    if not title and (page.game.has_proposal_pages or not page.record.motions):
        title = turn_title(page.game, group.turn)
    by_status: dict[ChangeStatus, dict[Rule, RuleLink]] = {}
    for entry in entries[:MOST_NAMED]:
        status = replace(change_status(entry), editorial=False)
        by_status.setdefault(status, {})[entry.rule] = page.entry(entry)
    return ChangesLine(
        by=None if first.link_inferred else first.by,
        is_editorial=first.is_editorial,
        groups=tuple((status, tuple(links.values())) for status, links in by_status.items()),
        more=len(entries[MOST_NAMED:]),
        motion=page.motion(first.motion) if first.motion else None,
        is_inferred=first.link_inferred,
        proposal=None if first.motion else first.proposal,
        gist=opening_words(title, GIST_LENGTH),
    )
