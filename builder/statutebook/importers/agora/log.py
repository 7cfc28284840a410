"""Weaving the rules' histories, the proposals and the cases into one log, with a turn for each month."""

import datetime
import heapq
from collections.abc import Iterator
from typing import Any

from statutebook import events as ev
from statutebook.importers.agora.biography import Biography, LifeEvent
from statutebook.importers.agora.judgements import judgements
from statutebook.importers.agora.offices import ARBITOR, ASSESSOR
from statutebook.importers.agora.source import RulesetFiles
from statutebook.importers.memory import Memory
from statutebook.importers.outcome import Imported
from statutebook.importers.proposals.docket import Docket, day_of
from statutebook.importers.proposals.joining import with_docket
from statutebook.importers.proposals.merge import context_of
from statutebook.importers.proposals.registry import read_floor
from statutebook.importers.settings import Settings
from statutebook.importers.sources.git.repository import Repository

_FOUNDED = datetime.date(1993, 6, 30)


def import_agora(repository: Repository, settings: Settings, memory: Memory) -> Imported:
    source = RulesetFiles(repository)
    settings.people.current |= repository.current_names()
    settings.people.committers = {commit.clerk for commit in repository.commits}
    settings.people.replacements = source.replacements()
    biographies = [Biography(dossier, source, settings) for dossier in source.dossiers]
    lives = [biography.steps() for biography in biographies]
    initial = [life.pop(0) for life in lives if life[0].is_initial]
    # Merging keeps each rule's own order, even where proposals took effect out of theirs.
    steps = list(heapq.merge(*lives, _gaps(source, settings), key=_order))
    context = context_of([step.event for step in steps], settings, memory)
    docket = read_floor(context)
    docket.others = list(judgements(docket.others, source.dossiers, _FOUNDED))
    for line in (line for biography in biographies for line in biography.disagreements):
        docket.notice("Entries whose commits name other proposals, as the rules' pages say", line)
    start = ev.Start(
        date=min((step.day for step in initial), default=None),
        rules=tuple(_starting_rule(step.event) for step in initial),
        survivors_before=source.begins,
    )
    events = with_docket([start, *_by_month(steps, docket)], docket, settings, {}, infer=False)
    in_force = sum(dossier.in_force for dossier in source.dossiers)
    if settings.options.proposals or settings.options.judgements:
        events = context.names.without_ids(events)
    account = _account(repository, docket)
    return Imported(
        events, in_force, _info(source, docket, bool(settings.options.cases)), account, docket.notices
    )


def _account(repository: Repository, docket: Docket) -> ev.Sources:
    commits = repository.commits
    rules = ev.SourcePart(
        name="The Rulekeepor’s files",
        note="a rule for each file, with the history that it gives",
        format="YAML",
        first=commits[0].date,
        last=commits[-1].date,
        revisions=len(commits),
    )
    passed_over = (
        ev.SourcePart(name=name, note=f"{what}, which are kept elsewhere", option=f"{option} FOLDER")
        for name, what, option in (
            (ASSESSOR, "proposals and votes", "--assessor"),
            (ARBITOR, "judgements", "--cases"),
        )
        if all(part.name != name for part in docket.read)
    )
    return ev.Sources(read=(rules, *docket.read), passed_over=tuple(passed_over))


def _info(source: RulesetFiles, docket: Docket, has_cases: bool) -> dict[str, Any]:
    officers = ["Rulekeepors", *["Assessors"] * bool(docket.proposals), *["Arbitors"] * has_cases]
    first = min((each.id for each in docket.proposals if each.id.isdecimal()), key=int, default=None)
    coverage = [
        "Imported from the Rulekeepor’s files, which hold no rule that was repealed for good before they begin",
        f"in {source.begins:%Y}. Earlier changes are known, but not the wordings that they replaced.",
        "Each rule is shown under its latest category.",
        f"The Assessor’s reports give proposals and votes from number {first} on, each dated by its resolution."
        if first
        else "There are no votes or defeated proposals.",
        "Cases are from the Arbitor’s files."
        if has_cases
        else "Cases are known only from the rules’ annotations.",
    ]
    return {
        "title": "Agora",
        "credit": f"The players of Agora Nomic, who hold the copyright in its records, and its {', '.join(officers)}",
        "period": "month",
        "coverage": " ".join(coverage),
        "sections": source.categories,
    }


def _starting_rule(event: ev.Event) -> ev.StartingRule:
    assert isinstance(event, ev.Enact) and event.rule
    return ev.StartingRule(
        number=event.rule, **event.model_dump(include={"text", *ev.RuleTraits.model_fields})
    )


def _gaps(source: RulesetFiles, settings: Settings) -> list[LifeEvent]:
    gaps = [
        LifeEvent(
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


def _order(step: LifeEvent) -> tuple[datetime.date, str]:
    proposal = step.event.proposal if isinstance(step.event, ev.RuleChange) else None
    return step.day, (proposal or "").zfill(9)


def _by_month(steps: list[LifeEvent], docket: Docket) -> Iterator[ev.Event]:
    """Months count from the founding, so that an entry added to the past moves no page."""
    floor = [*docket.others, *(each for proposal in docket.proposals for each in proposal.sequel)]
    days = sorted([*(step.day for step in steps), *filter(None, (day_of(each.moment) for each in floor))])
    turns: dict[int, list[ev.Event]] = {}
    for day in days:
        if (month := _month(day)) not in turns:
            turns[month] = [ev.NewTurn(number=month, title=f"{max(day, _FOUNDED):%B %Y}", date=day)]
    for step in steps:
        turns[_month(step.day)].append(step.event)
    for events in turns.values():
        yield from events


def _month(day: datetime.date) -> int:
    day = max(day, _FOUNDED)
    return (day.year - _FOUNDED.year) * 12 + day.month - _FOUNDED.month + 1
