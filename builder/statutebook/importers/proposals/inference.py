"""Links that no source states.

A change is put down to a carried proposal of its time by the first of these signs that fits:

- the rule takes the proposal's number, as under Suber's rules;
- the proposal holds most of the phrases that the change brought in;
- it alone is listed as being about the rule since the rule last changed;
- it alone was just decided, names the rule, and holds all its new words.
"""

import datetime
import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from statutebook.importers.proposals.docket import Proposal, time_of
from statutebook.importers.proposals.linking import Attribution, Attributions, number_key
from statutebook.importers.proposals.placing import Chronology
from statutebook.record import Entry, Rule
from statutebook.text.likeness import share
from statutebook.text.tokens import words

_FEWEST_PHRASES = 6
_LEAST_SHARE = 0.6
_LONGEST_DELAY = datetime.timedelta(days=90)
_JUST_DECIDED = datetime.timedelta(days=2)
_SAME_DAY = datetime.timedelta(days=1)
_ASKS_FOR_REMOVAL = re.compile(r"(?i)\b(?:repeal|remove|delete|strike|abolish|replace)")


@dataclass(frozen=True, slots=True)
class _Candidate:
    proposal: Proposal
    decided: datetime.datetime | None
    earliest: datetime.datetime | None
    """It was decided at some time from then until `decided`."""
    text: str
    words: frozenset[str]
    phrases: frozenset[tuple[str, str]]

    def delay(self, time: datetime.datetime) -> datetime.timedelta:
        """One with no date is never ruled out by time, and never just decided."""
        if not self.decided:
            return _LONGEST_DELAY
        return time - min(max(time, self.earliest or self.decided), self.decided)


def inferred_links(
    entries: Sequence[Entry],
    proposals: Iterable[Proposal],
    chronology: Chronology,
    forbidden: Container[tuple[int, Proposal]],
) -> Attributions:
    """`entries` are the changes that still lack a proposal."""
    candidates = [_candidate(proposal) for proposal in proposals if proposal.is_carried]
    # A new number, title or wording of one rule in one revision is one change.
    causes: dict[tuple[Rule, int], Proposal] = {}
    for entry in entries:
        index = entry.placed.order
        time = chronology.times[index]
        timely = [
            each
            for each in candidates
            if each.delay(time) >= -_JUST_DECIDED
            and (not each.proposal.made or chronology.is_since(index, each.proposal.made))
            and (index, each.proposal) not in forbidden
        ]
        recent = [each for each in timely if each.delay(time) <= _LONGEST_DELAY]
        proposal = (
            _by_number(entry, timely)
            or _by_phrases(entry, recent, time)
            or _by_listing(entry, timely, chronology)
            or _by_name(entry, [each for each in recent if each.delay(time) <= _JUST_DECIDED])
        )
        if proposal:
            causes.setdefault((entry.rule, entry.turn), proposal)
    return {
        entry.placed.order: Attribution(proposal, is_inferred=True)
        for entry in entries
        if (proposal := causes.get((entry.rule, entry.turn)))
        and (entry.placed.order, proposal) not in forbidden
    }


def _candidate(proposal: Proposal) -> _Candidate:
    decided = (proposal.decision and proposal.decision.moment) or proposal.made
    text = f"{proposal.motion.title or ''}\n{proposal.motion.text or ''}"
    own = words(text)
    earliest = proposal.decision.earliest if proposal.decision else None
    return _Candidate(
        proposal,
        time_of(decided) if decided else None,
        time_of(earliest) if earliest else None,
        text,
        frozenset(own),
        frozenset(pairwise(own)),
    )


def _by_number(entry: Entry, candidates: list[_Candidate]) -> Proposal | None:
    """Short numbers would meet by chance."""
    number = entry.state.number
    if entry.change not in ("enacted", "renumbered") or not (number.isdecimal() and len(number) > 2):
        return None
    return _only(
        each for each in candidates if each.proposal.is_numbered and number_key(each.proposal.id) == number
    )


def _by_phrases(entry: Entry, candidates: list[_Candidate], time: datetime.datetime) -> Proposal | None:
    old, new = _wordings(entry)
    brought_in = set(pairwise(new)) - set(pairwise(old))
    if len(brought_in) < _FEWEST_PHRASES or not candidates:
        return None
    best = max(candidates, key=lambda each: (share(brought_in, each.phrases), -abs(each.delay(time))))
    return best.proposal if share(brought_in, best.phrases) >= _LEAST_SHARE else None


def _by_listing(entry: Entry, candidates: list[_Candidate], chronology: Chronology) -> Proposal | None:
    earlier = [
        each
        for each in entry.rule.history[: entry.index - 1]
        if each.turn < entry.turn and not each.is_editorial
    ]
    since = chronology.times[earlier[-1].placed.order] if earlier and earlier[-1].cause else None
    numbers = {entry.state.number, (entry.previous or entry).state.number}
    return _only(
        each
        for each in candidates
        if numbers.intersection(each.proposal.rules)
        and (not since or (each.decided and each.decided > since + _SAME_DAY))
    )


def _by_name(entry: Entry, candidates: list[_Candidate]) -> Proposal | None:
    old, new = map(set, _wordings(entry))
    return _only(
        each
        for each in candidates
        if _names(each, entry)
        and (new - old <= each.words if new - old else _asks_to_remove(each, old - new, entry))
    )


def _only(candidates: Iterable[_Candidate]) -> Proposal | None:
    found = list(candidates)
    return found[0].proposal if len(found) == 1 else None


def _wordings(entry: Entry) -> tuple[list[str], list[str]]:
    """The rule's words before and after."""
    old, new = (
        words(each.state.text or "") if each and each.state.in_force else []
        for each in (entry.previous, entry)
    )
    return old, new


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
