"""The events that are neither motions, votes nor changes to the law."""

from typing import NamedTuple

from statutebook import events as ev
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import DealStatus, deal_status
from statutebook.events import Number
from statutebook.pages.game.cases import CaseLine, case_line
from statutebook.pages.game.changes import IntroductionView, introduction_view
from statutebook.pages.game.describing import Describer, EventMark, EventSource, mark_of
from statutebook.pages.lawtext import SetText
from statutebook.pages.naming import RuleLink
from statutebook.pages.views import Href
from statutebook.record import PlacedEvent


class Happening(NamedTuple):
    """What one sentence can tell, on the floor as well as in a turn. Its `type` is mostly the event's."""

    type: str
    player: str | None = None
    subject: str | None = None
    """An office, a new name, a title, or what an absent player was called on to do."""
    reason: str | None = None
    number: int | None = None
    """A turn's number, a die's value, or how many absences in a row."""
    sides: int | None = None
    until: Moment | None = None
    winners: tuple[str, ...] = ()


class Balance(NamedTuple):
    player: str
    amount: Number
    change: Number | None = None


class Money(NamedTuple):
    currency: str
    balances: tuple[Balance, ...]
    transfer: tuple[str, str, Number] | None
    authority: RuleLink | None
    reason: str | None


class RulingView(NamedTuple):
    text: SetText | None
    carried: bool | None
    """Only where the judge's understanding is not the division's."""
    by: str | None
    next_player: str | None


class RefusalView(NamedTuple):
    label: str
    of: str
    reason: SetText
    authority: RuleLink | None
    details: tuple[SetText, ...]


class DealView(NamedTuple):
    id: str
    parties: tuple[str, ...]
    href: Href
    terms: SetText | None
    is_sealed: bool
    is_partial: bool
    """It discloses some of the terms only."""
    disclosed: tuple[Moment, Href] | None
    status: DealStatus


class NoteView(NamedTuple):
    title: str | None
    text: SetText | None
    verbatim: str | None
    by: str | None
    is_private: bool
    working: str | None


Matter = (
    Happening
    | Money
    | RulingView
    | RefusalView
    | DealView
    | NoteView
    | IntroductionView
    | CaseLine
    | SetText
    | None
)


class Business(NamedTuple):
    mark: EventMark
    type: str
    """The event's. With it, `matter` is worded by the macro of that name."""
    matter: Matter
    source: EventSource | None
    kind: str = "business"


def business(page: Describer, placed: PlacedEvent) -> Business:
    source = page.source(placed.event) if placed.case else page.source_in_turn(placed)
    return Business(mark_of(placed), placed.event.type, _matter(page, placed), source)


def _matter(page: Describer, placed: PlacedEvent) -> Matter:
    def speech(text: str | None) -> SetText | None:
        return page.texts.speech(text, placed.order) if text else None

    match event := placed.event:
        case ev.Award() | ev.Transfer() | ev.Scores() | ev.Statement():
            return _money(page, placed, event)
        case ev.Ruling():
            division = placed.motion.division if placed.motion else None
            carried = event.outcome == "carried" if event.outcome else None
            differs = not division or division.carried != carried
            return RulingView(speech(event.text), carried if differs else None, event.by, event.next_player)
        case ev.Introduction() if placed.introduction:
            return introduction_view(page, placed.introduction)
        case ev.SetAside() | ev.Introduction():
            return speech(event.text)
        case ev.Refusal():
            reason, *details = (
                page.texts.speech(text, placed.order) for text in (event.reason, *event.details)
            )
            authority = page.cited(event.authority, placed) if event.authority else None
            return RefusalView(event.kind, event.of, reason, authority, tuple(details))
        case ev.Deal() | ev.Disclose():
            return _deal(page, placed)
        case ev.Note():
            text, verbatim = (None, event.text) if event.is_verbatim else (speech(event.text), None)
            return NoteView(event.title, text, verbatim, event.by, event.is_private, event.working)
        case ev.Judgement() if placed.case:
            return case_line(page, placed.case, in_full=True)
    return happening(page, placed)


def happening(page: Describer, placed: PlacedEvent) -> Happening:
    match event := placed.event:
        case ev.Absence():
            return Happening(event.type, event.player, event.phase, event.reason, event.consecutive)
        case ev.Seat() if "roster" in page.record.unrecorded and event.type != "forfeit":
            return Happening(
                "appear" if event.type == "join" else "vanish", event.player, reason=event.reason
            )
        case ev.Seat():
            return Happening(event.type, event.player, reason=event.reason)
        case ev.NewTurn():
            return Happening(event.type, subject=event.title, number=event.number)
        case ev.Rename():
            return Happening(event.type, event.player, event.to)
        case ev.End():
            return Happening(event.type, reason=event.reason, winners=event.winners)
        case ev.Roll():
            return Happening(event.type, event.by, reason=event.reason, number=event.value, sides=event.sides)
        case ev.Relabel():
            return Happening(event.type, number=len(event.labels))
        case ev.Appoint() | ev.Vacate() | ev.Election():
            return _of_an_office(page, placed, event)
    fields = vars(event)
    return Happening(event.type, fields.get("by"), reason=fields.get("reason"))


def _of_an_office(
    page: Describer, placed: PlacedEvent, event: ev.Appoint | ev.Vacate | ev.Election
) -> Happening:
    until = None if isinstance(event, ev.Vacate) or not event.until else page.game.moment(event.until)
    if isinstance(event, ev.Election):
        assert placed.election
        winner = placed.election.winner and page.record.called(placed.election.winner, placed)
        return Happening(event.type, winner, event.office, reason=event.title, until=until)
    assert placed.term
    holder = page.record.called(placed.term.holder, placed)
    return Happening(event.type, holder, placed.term.office, event.reason, until=until)


def _money(
    page: Describer, placed: PlacedEvent, event: ev.Award | ev.Transfer | ev.Scores | ev.Statement
) -> Money:
    if isinstance(event, ev.Statement):
        balances = [Balance(name, amount) for name, amount in event.balances.items()]
    else:
        called = page.record.called
        balances = [
            Balance(called(each.player, placed), each.balance, each.delta) for each in placed.movements
        ]
    return Money(
        currency=event.currency,
        balances=tuple(balances),
        transfer=(event.from_, event.to, event.amount) if isinstance(event, ev.Transfer) else None,
        authority=page.cited(event.authority, placed) if event.authority else None,
        reason=event.reason,
    )


def _deal(page: Describer, placed: PlacedEvent) -> DealView:
    deal, event = placed.deal, placed.event
    assert deal
    made, first = deal.event, deal.disclosures[0] if deal.disclosures else None
    part = event.terms if isinstance(event, ev.Disclose) else None
    terms = (part or made.terms) if isinstance(event, ev.Disclose) or not made.sealed else None
    return DealView(
        id=made.id,
        parties=made.parties,
        href=page.to.event(deal.placed),
        terms=page.texts.speech(terms, placed.order) if terms else None,
        is_sealed=made.sealed,
        is_partial=part is not None,
        disclosed=(page.game.moment(first.turn), page.to.event(first)) if first else None,
        status=deal_status(deal),
    )
