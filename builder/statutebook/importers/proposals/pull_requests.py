"""Pull requests as proposals: the merged ones that git shows, and those of a listing from GitHub."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from statutebook import events as ev
from statutebook.documents.model import Unreadable
from statutebook.importers.messages import Message, is_a_vote, read_message
from statutebook.importers.proposals.chat import ChatNames
from statutebook.importers.proposals.counting import keep_last_votes
from statutebook.importers.proposals.discussion import is_given_up, posts_of
from statutebook.importers.proposals.docket import Docket, Moment, Proposal, day_of, time_of, web_address
from statutebook.importers.proposals.fates import Fate, Fates
from statutebook.importers.proposals.listed import ListedRequest
from statutebook.importers.proposals.listing import PULL_REQUESTS, name_of_list
from statutebook.importers.proposals.merge_votes import MergeVotes
from statutebook.importers.proposals.merges import MergedRequest
from statutebook.importers.proposals.source import Context
from statutebook.importers.proposals.threads.posts import add_posts
from statutebook.importers.proposals.threads.voting import Voting
from statutebook.importers.sources.git import GitSource
from statutebook.importers.sources.revision import Revision
from statutebook.problems import BadInput
from statutebook.rulebooks.matching import Hints, successors
from statutebook.rulebooks.rulebook import Rules
from statutebook.text.sameness import same_wording

_NO_DIFF = "Shown without a diff, because the clone lacks refs/pull/*/head or the rules there cannot be read"


def read_pull_requests(context: Context) -> Docket:
    source, listed, docket = context.source, context.pull_requests, Docket()
    assert isinstance(source, GitSource)
    reader, fates = _Reader(docket, context.history, source, context.names), Fates(source, listed, docket)
    by_number = {str(each.number): each for each in listed}
    docket.has_defeats |= not all(each.is_open for each in listed)
    found = [
        reader.listed(by_number[number], fates.of(by_number[number]))
        if number in by_number
        else reader.merged(fates.merged[number])
        for number in sorted({*fates.merged, *by_number}, key=int)
    ]
    unlisted = [
        each.motion.pull_request or "" for each in found if each and each.motion.pull_request not in by_number
    ]
    if unlisted and context.settings.options.pull_requests:
        docket.notice(
            "Merged pull requests that the list lacks, so their votes are unknown", ", ".join(unlisted)
        )
    docket.proposals = [each for each in found if each]
    if name := context.settings.options.pull_requests:
        docket.read.append(name_of_list(PULL_REQUESTS, name))
    if listed and reader.left_out:
        docket.notice("Pull requests left out, because they change no rule", ", ".join(reader.left_out))
    return docket


class _Reader:
    def __init__(
        self, docket: Docket, history: Sequence[ev.Event], source: GitSource, names: ChatNames
    ) -> None:
        self.docket, self.source, self.names = docket, source, names
        self.left_out: list[str] = []
        self.changes = {
            event.source: event
            for event in history
            if isinstance(event, ev.RuleChange) and not event.editorial
        }
        """One change of each revision that made law."""
        self.founding = history[0].source
        self.voting, self.in_merges = (
            Voting(names.settings.options.words),
            MergeVotes(source.revisions, names),
        )

    def merged(self, request: MergedRequest) -> Proposal | None:
        """As git alone shows it."""
        revision = request.revision
        change = self.changes.get(revision.id)
        if not change and revision.id != self.founding:
            return None
        when = revision.time or revision.date
        title = "" if is_a_vote(request.title or "") else request.title or ""
        named = Message(title, change.proposal, change.proposal_title) if change else Message(title)
        motion = self._motion(request.number, named, request.proposer, when, request.url)
        proposal = Proposal(motion, when, commit=revision.id, is_numbered=bool(named.proposal))
        proposal.other_id = f"PR {request.number}"
        tally = self.in_merges.add_to(proposal, revision)
        proposal.add(ev.Result, when, outcome="carried", **tally)
        return proposal

    def listed(self, request: ListedRequest, fate: Fate) -> Proposal | None:
        number, merged = str(request.number), fate.merged
        commit = merged.revision.id if merged else ""
        change = self.changes.get(commit) if merged else None
        edits = () if merged else self._edits(request)
        amended = {edit.rule for edit in edits or () if edit.before is not None}
        named = read_message(
            Revision(id="", date=day_of(request.created_at), message=request.title or ""), amended
        )
        if change and change.proposal != named.proposal:
            named = Message(named.summary, change.proposal, change.proposal_title)
        closed = request.ended or (merged.revision.time if merged else None)
        made = request.created_at or closed
        by = request.login or (merged.proposer if merged else "")
        url = request.url or (merged.url if merged else self._address(number))
        motion = self._motion(number, named, by, made, url, text=request.text, edits=edits or ())
        proposal = Proposal(motion, made, commit=commit if change else None, is_numbered=bool(named.proposal))
        proposal.other_id = f"PR {number}"
        add_posts(proposal, posts_of(request, f"pull request {number}", self.names, self.voting, self.docket))
        keep_last_votes(proposal, closed)
        if merged:
            self.in_merges.add_to(proposal, merged.revision)
        thumbs = {} if proposal.has(ev.Ballot) else request.thumbs
        if edits is None:
            self.docket.notice(_NO_DIFF, f"pull request {number}")
        elif not (
            change or edits or named.proposal or proposal.has(ev.Ballot) or thumbs or commit == self.founding
        ):
            self.left_out.append(number)
            return None
        if fate.is_carried or not request.is_open:
            _close(proposal, request, fate, closed, thumbs)
            self.docket.counts_reactions |= bool(thumbs) and proposal.has(ev.Result)
        return proposal

    def _motion(
        self, number: str, named: Message, by: str, made: Moment | None, url: str | None, **fields: Any
    ) -> ev.Move:
        return ev.Move(
            id=named.proposal or number,
            title=(named.proposal and named.title) or named.summary or None,
            by=self.names.spelt(by),
            prose=True,
            pull_request=number,
            url=web_address(url),
            date=day_of(made),
            date_note=None if made else "date unknown",
            **fields,
        )

    def _address(self, number: str) -> str | None:
        address = self.source.address or ""
        return f"{address}/pull/{number}" if address.startswith("https://github.com/") else None

    def _edits(self, listed: ListedRequest) -> tuple[ev.ProposedEdit, ...] | None:
        """Against the rules from which its branch set out. None where the clone lacks the branch."""
        git = self.source.repository.git
        for head in filter(None, (listed.head_ref_oid, f"refs/pull/{listed.number}/head")):
            with suppress(BadInput, Unreadable):
                tip = git("rev-parse", "--verify", "--end-of-options", f"{head}^{{commit}}").strip()
                base = git("merge-base", self.source.repository.head, tip).strip()
                if base == tip == listed.merged_as:
                    return None
                if base == tip and listed.merged_as:
                    # The history has since taken in the branch, so only its own merge shows where it set out.
                    base = git("merge-base", "--end-of-options", f"{listed.merged_as}^", tip).strip()
                return tuple(_differences(self.source.rules_at(base), self.source.rules_at(tip)))
        return None


def _differences(old: Rules, new: Rules) -> Iterator[ev.ProposedEdit]:
    heirs = successors(old, new, Hints())
    for number, was in old.items():
        if number not in heirs:
            yield ev.ProposedEdit(rule=number, title=was.title, before=was.text)
            continue
        now = new[heirs[number]]
        if not same_wording(was.text, now.text) or (was.number, was.title) != (now.number, now.title):
            to = None if now.number == number else now.number
            yield ev.ProposedEdit(rule=number, to=to, title=now.title, before=was.text, after=now.text)
    arrivals = new.keys() - heirs.values()
    yield from (
        ev.ProposedEdit(rule=each.number, title=each.title, after=each.text)
        for each in new.values()
        if each.number in arrivals
    )


def _close(
    proposal: Proposal,
    request: ListedRequest,
    fate: Fate,
    closed: datetime.datetime | None,
    tally: dict[str, int],
) -> None:
    """As merging carries a proposal, so closing defeats it, unless it was given up, a draft or unopposed."""
    choices = {each.event.choice for each in proposal.sequel if isinstance(each.event, ev.Ballot)}
    is_unopposed = ("aye" in choices and "nay" not in choices) or tally.get("nays") == 0
    later = [each for each in proposal.sequel if closed and each.moment and time_of(each.moment) > closed]
    del proposal.sequel[len(proposal.sequel) - len(later) :]
    if fate.is_carried:
        proposal.add(ev.Result, closed, outcome="carried", **tally)
    elif fate.diversion:
        proposal.add(ev.Dismiss, closed, type="close", reason=fate.diversion)
    elif is_given_up(request):
        proposal.add(ev.Dismiss, closed, type="withdraw")
    elif request.is_draft or is_unopposed:
        proposal.add(ev.Dismiss, closed, type="close")
    else:
        proposal.add(ev.Result, closed, outcome="defeated", **tally)
    proposal.sequel += later
