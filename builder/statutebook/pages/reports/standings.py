"""A game's standings: scores, each player's record, offices and deals."""

from collections.abc import Iterator
from typing import NamedTuple

from statutebook.analysis.moments import Moment, moment
from statutebook.analysis.standings import Standing, cases_judged
from statutebook.analysis.statuses import DealStatus, GameOutcome, deal_status, game_outcome
from statutebook.events import POINTS, Number
from statutebook.pages.charts.offices import OfficeChart, office_chart
from statutebook.pages.charts.scores import ScoreChart, score_chart
from statutebook.pages.game.context import GameContext
from statutebook.pages.links import GameLinks
from statutebook.pages.parts import ROW_WEIGHT, ListPart, counted_parts, split
from statutebook.pages.views import Href, Link, PageView
from statutebook.record import DealHistory, Ledger, Record, Term

MOST_CHARTS = 4
MOST_ROWS = 100
"""Of the offices, and of the deals."""
_CELL_WEIGHT = 55
_ACTIVITIES = ("proposals", "carried", "aye", "nay", "abstain", "dissents", "absences", "judged")


class LinkedMoment(NamedTuple):
    at: Moment
    href: Href


class PlayerRow(NamedTuple):
    player: Link
    model: Link | None
    won: bool
    rank: int | None
    score: Number | None
    balances: tuple[Number, ...]
    words: int
    activity: tuple[int, ...]
    former_names: tuple[str, ...]
    joined: LinkedMoment | None
    left: LinkedMoment | None
    forfeited: bool


class TermRow(NamedTuple):
    office: str
    holder: Link
    began: LinkedMoment
    was_elected: bool
    ended: LinkedMoment | None
    ending: str | None


class DealRow(NamedTuple):
    id: str
    parties: tuple[str, ...]
    made: LinkedMoment
    status: DealStatus
    disclosures: tuple[LinkedMoment, ...]


class StandingsView(NamedTuple):
    outcome: GameOutcome
    players: tuple[PlayerRow, ...]
    parts: tuple[ListPart, ...]
    has_scores: bool
    has_models: bool
    currencies: tuple[str, ...]
    """Those besides points, as in each row's `balances`."""
    activities: tuple[str, ...]
    """What each row's `activity` counts."""
    lacks_defeats: bool
    has_inferred_credit: bool
    words: int
    unattributed_words: int
    official_balances: tuple[tuple[str, Number, str], ...] = ()
    """An official, an amount and its currency."""
    charts: tuple[ScoreChart, ...] = ()
    office_chart: OfficeChart | None = None
    terms: tuple[TermRow, ...] = ()
    earlier_terms: int = 0
    deals: tuple[DealRow, ...] = ()
    earlier_deals: int = 0


def standings_pages(game: GameContext) -> Iterator[PageView]:
    """The players of a crowded game take several pages. All else is on the first."""
    to, record, words = game.links("standings"), game.record, game.analysis.words
    ledgers = [ledger for ledger in record.ledgers.values() if ledger.currency != POINTS]
    ledgers = [ledger for ledger in ledgers if any(map(ledger.balances.get, record.players))]
    activities, rows = _players(game, to, ledgers)
    weight = ROW_WEIGHT + _CELL_WEIGHT * (len(ledgers) + len(activities) + 4)
    # The first part also has the charts, for which rows of twice their weight leave room.
    for path, players, parts in counted_parts(to, split(rows, lambda _: 2 * weight)):
        view = StandingsView(
            outcome=game_outcome(record),
            players=players,
            parts=parts,
            has_scores=bool(record.scores),
            has_models=any(row.model for row in rows),
            currencies=tuple(ledger.currency for ledger in ledgers),
            activities=activities,
            lacks_defeats="defeats" in record.unrecorded,
            has_inferred_credit=any(entry.link_inferred for entry in record.entries),
            words=words.total(),
            unattributed_words=words.total() - sum(row.words for row in rows),
        )
        whole = _with_whole_game(view, record, to) if path == to.path else view
        yield game.page(to, "reports/standings", whole)._replace(path=path)


def _players(
    game: GameContext, to: GameLinks, ledgers: list[Ledger]
) -> tuple[tuple[str, ...], list[PlayerRow]]:
    """Where scores do not part players, the more active stands first. What nobody did gets no column."""
    record, judged = game.record, cases_judged(game.analysis.case_law.verdicts)

    def count(standing: Standing, activity: str) -> int:
        return judged[standing.name] if activity == "judged" else int(getattr(standing, activity))

    def place(standing: Standing) -> tuple[int, ...]:
        busy = (
            standing.carried,
            standing.proposals + standing.ballots + judged[standing.name],
            standing.words,
        )
        return standing.rank or 0, not standing.won, *(-figure for figure in busy)

    standings = game.analysis.standings if record.scores else sorted(game.analysis.standings, key=place)
    activities = tuple(each for each in _ACTIVITIES if any(count(standing, each) for standing in standings))
    rows = []
    for standing in standings:
        player = record.players[standing.name]
        rows.append(
            PlayerRow(
                player=Link(player.name, to.player(player.name)),
                model=Link(player.model, to.model(player.model)) if player.model else None,
                won=standing.won,
                rank=standing.rank,
                score=standing.score,
                balances=tuple(ledger.balances.get(player.name, 0) for ledger in ledgers),
                words=standing.words,
                activity=tuple(count(standing, each) for each in activities),
                former_names=tuple(player.former_names),
                joined=_turn(record, to, player.joined) if player.joined else None,
                left=None if player.left is None else _turn(record, to, player.left),
                forfeited=player.forfeited,
            )
        )
    return activities, rows


def _with_whole_game(view: StandingsView, record: Record, to: GameLinks) -> StandingsView:
    ledgers = sorted(
        record.ledgers.values(), key=lambda each: (each.currency != POINTS, -len(each.movements))
    )
    charts = (score_chart(ledger, record, to) for ledger in ledgers[:MOST_CHARTS])
    terms, deals = record.terms[-MOST_ROWS:], record.deals[-MOST_ROWS:]
    return view._replace(
        official_balances=tuple(
            (name, ledger.balances[name], ledger.currency)
            for name in sorted(record.officials)
            for ledger in ledgers
            if name in ledger.balances
        ),
        charts=tuple(filter(None, charts)),
        office_chart=office_chart(record, terms) if terms else None,
        terms=tuple(_term(record, to, term) for term in terms),
        earlier_terms=len(record.terms) - len(terms),
        deals=tuple(_deal(record, to, deal) for deal in deals),
        earlier_deals=len(record.deals) - len(deals),
    )


def _term(record: Record, to: GameLinks, term: Term) -> TermRow:
    return TermRow(
        office=term.office,
        holder=Link(term.holder, to.player(term.holder) if term.holder in record.players else None),
        began=LinkedMoment(moment(record, term.began.turn), to.event(term.began)),
        was_elected=term.began.election is not None,
        ended=_turn(record, to, term.ended.turn) if term.ended else None,
        ending=term.ending,
    )


def _deal(record: Record, to: GameLinks, deal: DealHistory) -> DealRow:
    made, *disclosures = (
        LinkedMoment(moment(record, placed.turn), to.event(placed))
        for placed in (deal.placed, *deal.disclosures)
    )
    parties = tuple(map(record.name, deal.event.parties))
    return DealRow(deal.event.id, parties, made, deal_status(deal), tuple(disclosures))


def _turn(record: Record, to: GameLinks, turn: int) -> LinkedMoment:
    return LinkedMoment(moment(record, turn), to.turn(turn))
