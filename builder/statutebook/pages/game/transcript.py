"""The transcript: every event in the order of the log, in a lane for whoever acted."""

import datetime
import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from statutebook import events as ev
from statutebook.analysis.moments import Moment
from statutebook.events.times import time_and_zone
from statutebook.pages.escaping import excerpt
from statutebook.pages.game.business import Business, NoteView, business
from statutebook.pages.game.changes import ChangeView, change_view
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.counts import ChoiceView, ElectionView, choice_view, election_view
from statutebook.pages.game.debate import DivisionView, division_view
from statutebook.pages.game.describing import Describer, EventMark, mark_of, own_fields
from statutebook.pages.game.law_data import INDEX
from statutebook.pages.game.motions import MotionView, motion_view
from statutebook.pages.game.proceedings import division_closed_by
from statutebook.pages.game.transcript_parts import Piece, is_verbatim, transcript_parts
from statutebook.pages.lawtext import SetText
from statutebook.pages.naming import MotionLink
from statutebook.pages.views import Href, PageView
from statutebook.record import Movement, PlacedEvent, Record
from statutebook.text.order import natural_key

Kind = Literal["speech", "private", "reasoning", "tool", "motion", "vote", "law", "other"]
KINDS: tuple[Kind, ...] = ("speech", "private", "reasoning", "tool", "motion", "vote", "law", "other")
MOST_LANES = 12
_OF_VOTES = (ev.Ballot, ev.Result, ev.Choice, ev.Election, ev.AppealBallot, ev.AppealResult)


class Lane(NamedTuple):
    name: str
    model: str | None
    meta: tuple[tuple[str, str], ...]


class Words(NamedTuple):
    """A speech, a ballot or a challenge."""

    text: SetText | None
    to: tuple[str, ...] = ()
    choice: str | None = None
    motion: MotionLink | None = None
    is_in_a_choice: bool = False


Matter = (
    Words | NoteView | MotionView | ChangeView | DivisionView | ChoiceView | ElectionView | Business | Href
)


class Line(NamedTuple):
    mark: EventMark
    order: int
    kind: Kind
    by: str | None
    lane: int | None
    seen_by: str | None
    """The lanes of those who alone could see it, with spaces between them."""
    day: datetime.date | None
    """Only where it is another than that of the line before."""
    time: str | None
    meta: tuple[tuple[str, str], ...]
    balances: str | None
    """Those that it changed, in JSON."""
    is_continuation: bool
    begins_again: bool
    form: str
    """The name of the macro that words its matter."""
    matter: Matter


class TurnLines(NamedTuple):
    when: Moment
    href: Href
    title: str | None
    player: str | None
    began_earlier: bool
    lines: tuple[Line, ...]


class TranscriptPart(NamedTuple):
    href: Href
    first: Moment
    last: Moment
    anchors: str
    """Those of its first public event, private event and turn, by which a script finds any anchor's part."""
    is_current: bool


class TranscriptView(NamedTuple):
    events: int
    withheld: int
    zone: str | None
    """That of all the times, if they have one in common."""
    lanes: tuple[Lane, ...]
    has_lanes: bool
    kinds: tuple[Kind, ...]
    labels: tuple[str, ...]
    parts: tuple[TranscriptPart, ...]
    law: Href | None
    balances: str
    """As they stood before this part, in JSON."""
    turns: tuple[TurnLines, ...]


class Transcript:
    """The first part has the transcript's own address, since it is read from the beginning."""

    def __init__(self, game: GameContext) -> None:
        self.game, self.record = game, game.record
        parts = transcript_parts(game.record) if "transcript" in game.tabs else []
        self.parts = {
            f"transcript-{number}" if number > 1 else "transcript": part
            for number, part in enumerate(parts, 1)
        }
        backwards = [(name, piece.placed) for name, part in self.parts.items() for piece in part][::-1]
        self.page_of_turn = {placed.turn: name for name, placed in backwards}
        self.page_of_event = {placed: name for name, placed in backwards}
        self.lanes = {name: index for index, name in enumerate(_cast(game.record))} if parts else {}
        self.second_attempts = {
            each for turn in game.record.turns for attempt in turn.attempts[1:] for each in attempt
        }
        self.kinds = {_kind(placed) for placed in self.page_of_event}
        self.zones = {
            clock[1] for placed in self.page_of_event if (clock := time_and_zone(placed.event.date))
        }

    def page(self, name: str) -> PageView:
        record, page, pieces = self.record, Describer(self.game, name), self.parts[name]
        earlier = (
            each
            for ledger in record.ledgers.values()
            for each in ledger.movements
            if each.placed.order < pieces[0].placed.order
        )
        opening = {
            currency: dict.fromkeys(record.players, 0) | ledger.opening
            for currency, ledger in record.ledgers.items()
        }
        view = TranscriptView(
            events=len(record.placed_events),
            withheld=record.game.withheld,
            zone=next(iter(self.zones)) if len(self.zones) == 1 else None,
            lanes=tuple(map(self._lane, self.lanes)),
            has_lanes=1 < len(self.lanes) <= MOST_LANES,
            kinds=tuple(kind for kind in KINDS if kind in self.kinds),
            labels=tuple(
                sorted(
                    {each.label for each in record.game.labels}, key=lambda each: (natural_key(each), each)
                )
            ),
            parts=tuple(
                TranscriptPart(page.to.in_game(other), *extent, other == name)
                for other, extent in self._extents.items()
            ),
            law=page.to.download(INDEX) if record.rules else None,
            balances=_balances(earlier, opening),
            turns=tuple(self._turns(page, name)),
        )
        return page.page("game/transcript", view)

    @cached_property
    def _extents(self) -> dict[str, tuple[Moment, Moment, str]]:
        """Every part lists them all, unless it is the only one."""
        return {name: self._extent(name) for name in self.parts} if len(self.parts) > 1 else {}

    def _lane(self, name: str) -> Lane:
        player = self.record.players.get(name)
        return Lane(name, self.record.model_of(name), own_fields(player.meta if player else None))

    def _extent(self, name: str) -> tuple[Moment, Moment, str]:
        pieces = self.parts[name]
        anchors = (each.placed.anchor for each in reversed(pieces) if not each.is_continuation)
        firsts = {anchor[0]: anchor for anchor in anchors if anchor}
        if begun := [each.placed.turn for each in pieces if self.page_of_turn[each.placed.turn] == name]:
            firsts["t"] = f"t{begun[0]}"
        first, last = (self.game.moment(pieces[at].placed.turn) for at in (0, -1))
        return first, last, " ".join(sorted(firsts.values()))

    def _turns(self, page: Describer, name: str) -> Iterator[TurnLines]:
        lines: dict[int, list[Line]] = {}
        today = None
        for piece in self.parts[name]:
            day = piece.placed.event.date
            lines.setdefault(piece.placed.turn, []).append(
                self._line(page, piece, None if day == today else day)
            )
            today = day or today
        for turn in (each for each in self.record.turns if each.number in lines):
            when, began_earlier = self.game.moment(turn.number), self.page_of_turn[turn.number] != name
            yield TurnLines(
                when,
                page.to.turn(turn.number),
                turn.title,
                turn.player,
                began_earlier,
                tuple(lines[turn.number]),
            )

    def _line(self, page: Describer, piece: Piece, day: datetime.date | None) -> Line:
        placed, event, record = piece.placed, piece.placed.event, self.record
        by, clock = record.actor(placed), time_and_zone(event.date)
        seen_by = (
            " ".join(str(self.lanes[name]) for name in record.audience(event)) if event.is_private else None
        )
        form, matter = _matter(page, piece)
        return Line(
            mark=EventMark() if piece.is_continuation else mark_of(placed),
            order=placed.order,
            kind=_kind(placed),
            by=by and record.called(by, placed),
            lane=self.lanes[by] if by else None,
            seen_by=seen_by,
            day=day,
            time=clock and (clock[0] if len(self.zones) == 1 else " ".join(clock).strip()),
            meta=own_fields(event.meta) if placed.anchor and not piece.is_continuation else (),
            balances=_balances(placed.movements, {}) if placed.movements else None,
            is_continuation=piece.is_continuation,
            begins_again=placed in self.second_attempts,
            form=form,
            matter=matter,
        )


def _cast(record: Record) -> list[str]:
    """Returns the players, and then everyone else who acts or is written to."""
    actors = filter(None, map(record.actor, record.placed_events))
    readers = (name for placed in record.private_events for name in record.audience(placed.event))
    return list(dict.fromkeys([*record.players, *actors, *readers]))


def _kind(placed: PlacedEvent) -> Kind:
    event = placed.event
    if isinstance(event, ev.Note) and event.working:
        return "tool" if event.working == ev.TOOL else "reasoning"
    if event.is_private:
        return "private"
    if isinstance(event, ev.Speech | ev.Challenge):
        return "speech"
    if isinstance(event, ev.Move | ev.Second | ev.Dismiss):
        return "motion"
    return (
        "vote" if isinstance(event, _OF_VOTES) else "law" if placed.entry or placed.introduction else "other"
    )


def _matter(page: Describer, piece: Piece) -> tuple[str, Matter]:
    placed, event, motion = piece.placed, piece.placed.event, piece.placed.motion
    if piece.is_too_long:
        return "elsewhere", page.to.entry(placed.entry) if placed.entry else page.to.event(placed)
    if piece.text is not None:
        return _said(page, placed, piece.text)
    if placed.entry:
        return "change", change_view(page, placed.entry, brief=True)._replace(source=None)
    if motion and isinstance(event, ev.Move):
        return "motion", motion_view(page, motion)
    if division := division_closed_by(placed):
        has_own_votes = any(vote.placed is placed for vote in division.votes)
        view = division_view(page, division, set() if has_own_votes else None)
        return "division", view._replace(mark=EventMark(), source=None)
    if placed.choice:
        return "choice", choice_view(page, placed.choice, set())._replace(mark=EventMark(), source=None)
    if placed.election:
        return "election", election_view(page, placed.election)._replace(mark=EventMark(), source=None)
    return "opening" if placed.opens_turn and isinstance(event, ev.NewTurn) else "business", business(
        page, placed
    )


def _said(page: Describer, placed: PlacedEvent, words: str) -> tuple[str, Matter]:
    event, motion = placed.event, placed.motion
    verbatim = words if is_verbatim(event) else None
    text = page.texts.speech(words, placed.order) if words and verbatim is None else None
    if isinstance(event, ev.Note):
        title = event.title and excerpt(event.title, 200)
        return "note", NoteView(title, text, verbatim, event.by, event.is_private, event.working)
    if isinstance(event, ev.Speech):
        return "words", Words(text, event.to)
    choice = event.choice if isinstance(event, ev.Ballot | ev.AppealBallot) else "challenge"
    if not (motion and isinstance(event, ev.Ballot)):
        return "words", Words(text, choice=choice)
    is_in_a_choice = motion.choice is not None and any(
        vote.placed is placed for vote, _ in motion.choice.votes[0]
    )
    return "words", Words(text, (), choice, page.motion(motion), is_in_a_choice)


def _balances(movements: Iterable[Movement], opening: dict[str, dict[str, ev.Number]]) -> str:
    balances = {currency: dict(held) for currency, held in opening.items()}
    for each in movements:
        balances.setdefault(each.currency, {})[each.player] = each.balance
    shown = {
        currency: {name: ev.format_number(amount) for name, amount in held.items()}
        for currency, held in balances.items()
    }
    return json.dumps(shown, ensure_ascii=False, separators=(",", ":"))
