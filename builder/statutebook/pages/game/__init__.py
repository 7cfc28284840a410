"""The pages of one game."""

from collections import Counter
from collections.abc import Iterator

from statutebook.analysis import outcomes
from statutebook.analysis.standings import agreement
from statutebook.pages import charts
from statutebook.pages.commentary import commentary_html
from statutebook.pages.game.view import GameView
from statutebook.pages.page import Page


def game_pages(g: GameView) -> Iterator[Page]:
    makers = {"observations": _observations_page, "standings": _standings_page, "audit": _audit_page}
    yield from (makers[name](g) for name in g.tabs if name in makers)


def _observations_page(g: GameView) -> Page:
    record = g.record
    commentary = record.game.commentary
    marks = charts.change_marks(record)
    pairs = agreement(record)
    voters = {one for one, _ in pairs}
    return g.page(
        "observations",
        "Observations",
        "Commentary, what stands out in the record, and the game in figures.",
        "observations",
        commentary=commentary_html(commentary) if commentary else None,
        observations=g.analysis.observations,
        adoptions=outcomes.adoptions(record),
        refusals=outcomes.refusals(record),
        events=Counter(event.type for event in record.game.events),
        marks=marks,
        charted=charts.busiest(marks),
        ticks=charts.turn_ticks(record),
        agreement=pairs,
        voters=[name for name in record.players if name in voters],
    )


def _standings_page(g: GameView) -> Page:
    record = g.record
    return g.page(
        "standings",
        "Standings",
        f"{g.outcome}. Scores, and each player's record.",
        "standings",
        seats=g.analysis.seats,
        words=g.analysis.words,
        charts={
            currency: charts.score_chart(ledger, record)
            for currency, ledger in record.ledgers.items()
            if ledger.balances
        },
        offices=charts.office_bars(record),
    )


def _audit_page(g: GameView) -> Page:
    return g.page(
        "audit", "Audit", "What can be checked from the log alone.", "audit", report=g.analysis.audit
    )
