"""The stage that gives an imported history its floor."""

from collections.abc import Sequence
from dataclasses import replace

from statutebook import events as ev
from statutebook.importers.outcome import Imported
from statutebook.importers.proposals.additions import with_additions
from statutebook.importers.proposals.chat import ChatNames
from statutebook.importers.proposals.dating import with_dates_of_adoption
from statutebook.importers.proposals.docket import Docket, Times
from statutebook.importers.proposals.joining import with_docket
from statutebook.importers.proposals.kept_file import docket_from_file, learn_roster
from statutebook.importers.proposals.listed import ListedRequest
from statutebook.importers.proposals.pull_requests import add_pull_requests
from statutebook.importers.settings import Settings
from statutebook.importers.sources.git import GitSource
from statutebook.importers.spellings import LIKELY_PAIRS, with_names_joined


def merge(imported: Imported, settings: Settings, listed: Sequence[ListedRequest] = ()) -> Imported:
    """Adds proposals, pull requests and additions.yml."""
    times = {revision.id: revision.time for revision in imported.revisions if revision.time}
    start = imported.events[0]
    # An importer that has joined its own docket has said what its record lacks.
    if isinstance(start, ev.Start) and not start.unrecorded:
        imported = _with_floor(imported, settings, times, listed)
    events = with_additions(imported.events, settings.folder, times)
    events, pairs = with_names_joined(events, settings.options.players)
    return replace(imported, events=events, notices=imported.notices | {LIKELY_PAIRS: pairs})


def _with_floor(
    imported: Imported, settings: Settings, times: Times, listed: Sequence[ListedRequest]
) -> Imported:
    names, source = ChatNames(settings), imported.source
    for event in imported.events:
        if isinstance(event, ev.Seat):
            names.spelt(event.player)
    if roster := settings.options.roster:
        learn_roster(roster, source, settings, names)
    file = settings.options.proposals
    docket = docket_from_file(file, source, settings, names) if file else Docket()
    if isinstance(source, GitSource):
        add_pull_requests(docket, imported.events, source, names, listed)
    events = with_docket(imported.events, docket, settings, times, infer=bool(file))
    events = names.without_ids(with_dates_of_adoption(events))
    for label, where in names.unnamed.items():
        docket.notice("Known only by an id, which you can name under 'players'", f"{label}, {where}")
    coverage = " ".join([_coverage(docket), *(source.limits if source else ())])
    info = imported.info | ({"coverage": coverage} if docket.proposals else {})
    return replace(imported, events=events, info=info, notices=imported.notices | docket.notices)


def _coverage(docket: Docket) -> str:
    missing = docket.unrecorded
    has_votes = any(proposal.has(ev.Ballot) for proposal in docket.proposals)
    has_counts = any(
        isinstance(each.event, ev.Result) and each.event.ayes is not None
        for proposal in docket.proposals
        for each in proposal.sequel
    )
    lacks = {
        "defeated proposals": "defeats" in missing,
        "outcomes": "outcomes" in missing,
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
    if docket.counts_reactions:
        sentences.append("Counts with no voters' names are of 👍 and 👎 reactions, whenever they were given.")
    return " ".join(sentences)
