"""What stands around the rules on the first page of a statute."""

import datetime
from typing import NamedTuple

from statutebook.events import Number
from statutebook.pages.game.changes import ChangeView, change_view
from statutebook.pages.game.describing import Describer, opening_words, own_fields
from statutebook.pages.reports.sources import Cautions, cautions_of
from statutebook.pages.views import Href, Link
from statutebook.record import Entry
from statutebook.text.redline import gist

SEATS_SHOWN = 12
LONGEST_GLANCE = 1500
"""In characters struck and added, for the last amendment."""


class SeatView(NamedTuple):
    player: Link
    score: Number | None


class Downloads(NamedTuple):
    log: Href
    statute: Href
    statute_name: str
    game_json: Href
    seed: str | None


class Overview(NamedTuple):
    era: str | None
    byline: str | None
    dates: tuple[datetime.date, ...]
    """The first and the last, or the only one."""
    judge: str | None
    meta: tuple[tuple[str, str], ...]
    verdict: str
    remarks: int
    audit: Href
    seats: tuple[SeatView, ...]
    more_seats: int
    has_scores: bool
    standings: Href
    coverage: str | None
    sources: Href | None
    cautions: Cautions
    is_being_written: bool
    withheld: int
    commentary: str | None
    observations: Href
    story: Href | None
    latest: ChangeView | None
    downloads: Downloads


def overview(page: Describer) -> Overview:
    game, record, to = page.game, page.record, page.to
    info, log = record.game.info, record.game.log
    assert log
    dates = [event.date for event in record.game.events if event.date]
    latest = next((entry for entry in reversed(record.entries) if entry.is_adoption), None)
    seats, report = game.analysis.standings, game.analysis.audit
    if not record.scores and len(seats) > SEATS_SHOWN:
        seats = sorted(seats, key=lambda seat: -seat.words)
    return Overview(
        era=info.era,
        byline=info.byline,
        dates=tuple(sorted({min(dates), max(dates)})) if dates else (),
        judge=info.judge,
        meta=own_fields(info.meta),
        verdict=game.templates.words.say(report),
        remarks=len(report.remarks),
        audit=to.in_game("audit"),
        seats=tuple(SeatView(page.player(seat.name), seat.score) for seat in seats[:SEATS_SHOWN]),
        more_seats=len(seats[SEATS_SHOWN:]),
        has_scores=bool(record.scores),
        standings=to.in_game("standings"),
        coverage=info.coverage,
        sources=to.in_game("sources") if "sources" in game.tabs else None,
        cautions=cautions_of(info.sources),
        is_being_written=record.game.unfinished,
        withheld=record.game.withheld,
        commentary=opening_words(record.game.commentary, 320),
        observations=to.in_game("observations"),
        story=to.in_game("observations", "#story") if game.analysis.story else None,
        latest=change_view(page, latest, worded=_is_glanceable(latest)) if latest else None,
        downloads=Downloads(
            log=to.download(log.name),
            statute=to.download(game.addresses.statute_file),
            statute_name=f"{game.slug}-statute.md",
            game_json=to.download("game.json"),
            seed=record.start.seed if record.start else None,
        ),
    )


def _is_glanceable(entry: Entry) -> bool:
    """A change that fills screens would bury the statute under it, and is only linked to."""
    old = entry.previous.state.text if entry.previous else None
    changed = gist(old or "", entry.state.text or "")
    return (
        entry.state.in_force
        and sum(len(removed) + len(added) for removed, added in changed) <= LONGEST_GLANCE
    )
