"""Weaving the rules' histories into one log, with a turn for each month in which something happened."""

import datetime
import heapq
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from statutebook import events as ev
from statutebook.importers.agora.biography import Biography, Step
from statutebook.importers.agora.source import Source
from statutebook.importers.git import open_repository
from statutebook.importers.outcome import Imported, Progress
from statutebook.importers.settings import Settings

_FOUNDED = datetime.date(1993, 6, 30)
_INFO = {
    "title": "Agora",
    "credit": "The players of Agora Nomic, who hold the copyright in its rules, and its Rulekeepors",
    "period": "month",
    "coverage": (
        "Imported from the Rulekeepor’s files. They hold no votes or defeated proposals, and no rule "
        "that was repealed for good before they begin in 2017. Earlier changes are known, but not the "
        "wordings that they replaced. Each rule is shown under its latest category."
    ),
}


def import_agora(path: Path, settings: Settings, progress: Progress) -> Imported:
    with open_repository(path) as repository:
        source = Source(repository, progress)
        lives = [Biography(dossier, source, settings).steps() for dossier in source.dossiers]
    initial = [life.pop(0) for life in lives if life[0].is_initial]
    # Merging keeps each rule's own order, even where proposals took effect out of theirs.
    steps = heapq.merge(*lives, _gaps(source, settings), key=_order)
    start = ev.Start(
        date=min((step.day for step in initial), default=None),
        rules=tuple(_starting_rule(step.event) for step in initial),
    )
    in_force = sum(dossier.in_force for dossier in source.dossiers)
    return Imported([start, *_by_month(steps)], in_force, _INFO | {"sections": source.categories})


def _starting_rule(event: ev.Event) -> ev.StartingRule:
    assert isinstance(event, ev.Enact) and event.rule
    return ev.StartingRule(
        number=event.rule, **event.model_dump(include={"text", *ev.RuleTraits.model_fields})
    )


def _gaps(source: Source, settings: Settings) -> list[Step]:
    gaps = [
        Step(
            commit.date or _FOUNDED,
            ev.Pause(
                type="gap",
                reason=fault,
                date=commit.date,
                source=commit.id,
                recorded_by=settings.name(commit.clerk),
            ),
        )
        for commit, fault in source.faults
    ]
    return sorted(gaps, key=_order)


def _order(step: Step) -> tuple[datetime.date, str]:
    proposal = step.event.proposal if isinstance(step.event, ev.RuleChange) else None
    return step.day, (proposal or "").zfill(9)


def _by_month(steps: Iterator[Step]) -> Iterator[ev.Event]:
    """Months count from the founding, so that an entry added to the past moves no page."""
    for month, group in groupby(steps, key=lambda step: max(step.day, _FOUNDED).replace(day=1)):
        number = (month.year - _FOUNDED.year) * 12 + month.month - _FOUNDED.month + 1
        first, *rest = group
        yield ev.NewTurn(number=number, title=f"{month:%B %Y}", date=first.day)
        yield from (step.event for step in (first, *rest))
