"""Links that no source states.

A change is put down to a carried proposal that was made before it and holds most of the phrases that it brought
in. A change with few new words needs more: a proposal just decided that names the rule and holds them all.
"""

import datetime
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import pairwise

from statutebook.importers.proposals.docket import Proposal, time_of
from statutebook.importers.proposals.linking import Attribution, Attributions
from statutebook.importers.proposals.placing import Chronology
from statutebook.record import Entry
from statutebook.text.likeness import share
from statutebook.text.tokens import words

_FEWEST_PHRASES = 6
_LEAST_SHARE = 0.6
_LONGEST_DELAY = datetime.timedelta(days=90)
_JUST_DECIDED = datetime.timedelta(days=2)
_ASKS_FOR_REMOVAL = re.compile(r"(?i)\b(?:repeal|remove|delete|strike|abolish|replace)")


@dataclass(frozen=True, slots=True)
class _Candidate:
    proposal: Proposal
    decided: datetime.datetime
    text: str
    words: list[str]
    phrases: set[tuple[str, str]]


def inferred_links(
    entries: Iterable[Entry],
    proposals: Iterable[Proposal],
    chronology: Chronology,
    forbidden: Container[tuple[int, Proposal]],
) -> Attributions:
    """`entries` are the changes that still lack a proposal."""
    candidates = [each for each in map(_candidate, proposals) if each]
    links: Attributions = {}
    unworded = []
    for entry in entries:
        index = entry.placed.order
        time = chronology.times[index]
        timely = [
            each
            for each in candidates
            if time - _LONGEST_DELAY <= each.decided <= time + _JUST_DECIDED
            and (not each.proposal.made or chronology.is_since(index, each.proposal.made))
            and (index, each.proposal) not in forbidden
        ]
        if entry.change not in ("enacted", "amended", "reenacted", "repealed"):
            unworded.append(entry)
        elif proposal := _likeliest(entry, timely, time):
            links[index] = Attribution(proposal, is_inferred=True)
    # A new number or title goes with the rule's new words in the same revision.
    for entry in unworded:
        beside = (links.get(each.placed.order) for each in entry.rule.history if each.turn == entry.turn)
        if (link := next(filter(None, beside), None)) and (
            entry.placed.order,
            link.proposal,
        ) not in forbidden:
            links[entry.placed.order] = link
    return links


def _candidate(proposal: Proposal) -> _Candidate | None:
    decided = (proposal.decision and proposal.decision.moment) or proposal.made
    if not (proposal.is_carried and decided):
        return None
    text = f"{proposal.motion.title or ''}\n{proposal.motion.text or ''}"
    own = words(text)
    return _Candidate(proposal, time_of(decided), text, own, set(pairwise(own)))


def _likeliest(entry: Entry, candidates: list[_Candidate], time: datetime.datetime) -> Proposal | None:
    old = words(entry.previous.state.text or "") if entry.previous and entry.previous.state.in_force else []
    new = words(entry.state.text or "") if entry.state.in_force else []
    brought_in = set(pairwise(new)) - set(pairwise(old))
    if len(brought_in) >= _FEWEST_PHRASES:
        best = max(
            candidates,
            key=lambda each: (share(brought_in, each.phrases), -abs(time - each.decided)),
            default=None,
        )
        if best and share(brought_in, best.phrases) >= _LEAST_SHARE:
            return best.proposal
    new_words = set(new) - set(old)
    fitting = [
        each
        for each in candidates
        if abs(time - each.decided) <= _JUST_DECIDED
        and _names(each, entry)
        and (
            new_words.issubset(each.words) if new_words else _asks_to_remove(each, set(old) - set(new), entry)
        )
    ]
    return fitting[0].proposal if len(fitting) == 1 else None


def _asks_to_remove(candidate: _Candidate, gone: set[str], entry: Entry) -> bool:
    is_quoted = not entry.state.in_force or (bool(gone) and gone.issubset(candidate.words))
    return is_quoted and bool(_ASKS_FOR_REMOVAL.search(candidate.text))


def _names(candidate: _Candidate, entry: Entry) -> bool:
    """A bare number or an ordinary word would be met by chance, so it must be marked as a name."""
    states = [entry.state, *([entry.previous.state] if entry.previous else [])]
    names = "|".join(re.escape(name) for state in states for name in (state.number, state.title) if name)
    return bool(
        re.search(rf"(?i)(?:\b(?:rule|section) |\br|[%§#\"“'‘`])(?:{names})(?![\w-]|\.\d)", candidate.text)
    )
