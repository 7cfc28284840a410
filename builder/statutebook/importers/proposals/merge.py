"""The stage that gives an imported history its floor."""

from collections.abc import Sequence
from dataclasses import replace

from statutebook import events as ev
from statutebook.importers.memory import Memory
from statutebook.importers.outcome import Imported
from statutebook.importers.proposals.additions import with_additions
from statutebook.importers.proposals.chat import ChatNames
from statutebook.importers.proposals.dating import with_dates_of_adoption
from statutebook.importers.proposals.docket import Docket, Times
from statutebook.importers.proposals.joining import with_docket
from statutebook.importers.proposals.listed import ListedRequest
from statutebook.importers.proposals.registry import read_floor
from statutebook.importers.proposals.source import Context
from statutebook.importers.proposals.table_files import learn_roster
from statutebook.importers.settings import Settings
from statutebook.importers.sources.revision import Source
from statutebook.importers.spellings import LIKELY_PAIRS, with_names_joined


def with_floor(
    imported: Imported, settings: Settings, memory: Memory, listed: Sequence[ListedRequest]
) -> Imported:
    """Joins the proposals, votes and judgements of every source to a history."""
    source = imported.source
    context = context_of(imported.events, settings, memory, source, listed)
    docket = read_floor(context)
    events = with_docket(imported.events, docket, settings, _times(imported), infer=docket.tells_of_proposals)
    events = context.names.without_ids(with_dates_of_adoption(events))
    for label, where in context.names.unnamed.items():
        docket.notice("Known only by an id, which you can name under 'players'", f"{label}, {where}")
    coverage = " ".join([_coverage(docket), *(source.limits if source else ())])
    return replace(
        imported,
        events=events,
        info=imported.info | ({"coverage": coverage} if docket.proposals else {}),
        account=imported.account.model_copy(update={"read": (*imported.account.read, *docket.read)}),
        notices=imported.notices | docket.notices,
    )


def context_of(
    history: Sequence[ev.Event],
    settings: Settings,
    memory: Memory,
    source: Source | None = None,
    listed: Sequence[ListedRequest] = (),
) -> Context:
    context = Context(settings, ChatNames(settings), history, memory, source, listed)
    for event in history:
        if isinstance(event, ev.Seat):
            context.names.spelt(event.player)
    if roster := settings.options.roster:
        learn_roster(roster, context)
    return context


def finished(imported: Imported, settings: Settings) -> Imported:
    """Adds additions.yml, and gives each person one name."""
    events = with_additions(imported.events, settings.folder, _times(imported))
    events, pairs = with_names_joined(events, settings.options.players)
    notices = {title: list(dict.fromkeys(lines)) for title, lines in imported.notices.items()}
    return replace(imported, events=events, notices=notices | {LIKELY_PAIRS: pairs})


def _times(imported: Imported) -> Times:
    return {revision.id: revision.time for revision in imported.revisions if revision.time}


def _coverage(docket: Docket) -> str:
    missing = docket.unrecorded
    has_votes = any(proposal.has(ev.Ballot) for proposal in docket.proposals)
    has_counts = any(
        isinstance(each.event, ev.Result) and each.event.ayes is not None
        for proposal in docket.proposals
        for each in proposal.sequel
    )
    has_decisions = any(proposal.decision for proposal in docket.proposals)
    lacks = {
        "defeated proposals": "defeats" in missing,
        "outcomes": "outcomes" in missing and not has_decisions,
        "voters' names" if has_counts else "votes": not has_votes,
        "debate": "debate" in missing,
    }
    origin = "the record of its proposals" if docket.has_defeats else "the pull requests that were merged"
    sentences = [f"Imported from the history of the rules and {origin}."]
    if absent := [name for name, is_absent in lacks.items() if is_absent]:
        *others, last = absent
        sentences.append(f"They show no {', '.join(others)}{' or ' if others else ''}{last}.")
    if has_votes and "ballots" in missing:
        sentences.append("Some proposals have no votes on record.")
    if has_decisions and "outcomes" in missing:
        sentences.append("Some have no outcome on record.")
    if docket.counts_reactions:
        sentences.append("Counts with no voters' names are of 👍 and 👎 reactions, whenever they were given.")
    return " ".join(sentences)
