"""Joining a docket to the history of the rules."""

from collections.abc import Mapping, Sequence

from statutebook import events as ev
from statutebook.importers.proposals.docket import Docket, Proposal, Times
from statutebook.importers.proposals.inference import inferred_links
from statutebook.importers.proposals.linking import (
    Attributions,
    Rulings,
    credited,
    rule_changes,
    stated_links,
)
from statutebook.importers.proposals.placing import Chronology, woven
from statutebook.importers.settings import Settings
from statutebook.problems import first_few
from statutebook.record import replay

_MOST_NAMED = 12


def with_docket(
    history: Sequence[ev.Event],
    docket: Docket,
    settings: Settings,
    times: Times,
    *,
    infer: bool,
) -> list[ev.Event]:
    """What did not match is added to the docket's notices."""
    chronology, changes = Chronology(history, times), rule_changes(history)
    rulings = Rulings(settings, docket, changes)
    stated, doubts = stated_links(changes, docket, chronology)
    links = {index: link for index, link in stated.items() if (index, link.proposal) not in rulings.forbidden}
    if infer:
        game = ev.Game("", ev.GameInfo(), events=tuple(history), places=("",) * len(history))
        unexplained = [
            entry
            for entry in replay(game).entries
            if entry.is_adoption and not entry.proposal and entry.placed.order not in links
        ]
        # A proposal whose commit is known has had its effect.
        applied = {link.proposal for link in links.values()}
        free = [proposal for proposal in docket.proposals if proposal not in applied]
        links |= inferred_links(unexplained, free, chronology, rulings.forbidden)
    rulings.confirm(links, chronology)
    effects: dict[Proposal, int] = {}
    events = list(history)
    for index, link in sorted(links.items()):
        effects.setdefault(link.proposal, index)
        events[index] = credited(changes[index], link)
    for index, change in changes.items():
        if index in doubts and index not in links:
            reason = ". ".join(
                filter(None, [f"Not linked to proposal {change.proposal}, {doubts[index]}", change.reason])
            )
            events[index] = change.model_copy(update={"reason": reason})
            docket.notice("Not linked", f"rule {change.rule} and proposal {change.proposal}, {doubts[index]}")
    for proposal in effects:
        if not proposal.decision:
            proposal.add(ev.Result, None, outcome="carried")
    _list_unmatched(docket, changes, links)
    events[0] = events[0].model_copy(update={"unrecorded": docket.unrecorded})
    return woven(events, docket, chronology, effects)


def _list_unmatched(docket: Docket, changes: Mapping[int, ev.RuleChange], links: Attributions) -> None:
    """Changes from before the first that has a proposal are older than the record of proposals."""
    applied = {link.proposal for link in links.values()}
    idle = [proposal.id for proposal in docket.proposals if proposal.is_carried and proposal not in applied]
    if idle:
        docket.notice("Carried proposals that match no rule change", ", ".join(idle))
    if not docket.proposals:
        return
    first = min(links, default=0)
    groups: dict[tuple[str, str, str], dict[str, None]] = {}
    for index, change in changes.items():
        if (link := links.get(index)) and link.is_inferred:
            title, remark = "Inferred links", f", by proposal {link.proposal.id}"
        elif not (link or change.editorial) and index > first:
            title = "Rule changes that match no proposal"
            remark = f", said to be by proposal {change.proposal}" if change.proposal else ""
        else:
            continue
        where = (
            change.source[:7] if change.source and change.source.isalnum() else str(change.date or "undated")
        )
        groups.setdefault((title, where, remark), {})[change.rule or ""] = None
    for (title, where, remark), rules in groups.items():
        named = first_few(list(rules), _MOST_NAMED)
        docket.notice(title, f"{where}  rule{'s' * (len(rules) > 1)} {named}{remark}")
