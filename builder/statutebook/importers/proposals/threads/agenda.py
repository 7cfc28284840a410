"""The proposals that posts make, list and decide."""

import re
from dataclasses import replace

from statutebook import events as ev
from statutebook.documents.formats import typed_document
from statutebook.documents.lines import lines_of
from statutebook.documents.model import Unreadable
from statutebook.importers.proposals.combining import merge_into
from statutebook.importers.proposals.docket import Dated, Docket, Proposal, day_of, web_address
from statutebook.importers.proposals.linking import number_key
from statutebook.importers.proposals.prose.documents import matched
from statutebook.importers.proposals.prose.entries import Entries
from statutebook.importers.proposals.prose.lines import Statement, statements
from statutebook.importers.proposals.prose.openings import Opening
from statutebook.importers.proposals.prose.passages import Passage, passages_in
from statutebook.importers.proposals.prose.proposals import read_proposal
from statutebook.importers.proposals.prose.told import Told
from statutebook.importers.proposals.prose.votes import VoteReader
from statutebook.importers.proposals.source import Context
from statutebook.importers.proposals.threads.posts import Post, Thread, add_posts
from statutebook.importers.proposals.threads.subjects import Subjects
from statutebook.importers.proposals.threads.voting import gives_up, own_words
from statutebook.importers.proposals.vocabulary import outcome_in

_A_LONG_TITLE = 120


class Agenda:
    def __init__(self, context: Context, votes: VoteReader, subjects: Subjects) -> None:
        self.docket, self.votes, self.subjects, self.language = Docket(), votes, subjects, votes.language
        self.entries = Entries(self.docket, context, self.language)
        self.numbered: dict[str, Proposal] = {}
        nouns, outcomes = self.language.nouns["proposal"], votes.outcomes.pattern
        self._may_decide = re.compile(rf"(?i)\b(?:{outcomes}|pass|carry|lost)\b")
        self._bare_result = re.compile(
            rf"(?i)(?:{nouns}|vote|#?\d+)\b[^.!]{{0,80}}?\b(?:{outcomes}|not pass)(?: unanimously)?\W*?(?:$|[.!(])"
        )

    def proposal(self, number: str, post: Post) -> Proposal:
        """People may speak of one that was put somewhere else, which another source can then fill in."""
        if (key := number_key(number)) not in self.numbered:
            motion = ev.Move(id=key, prose=True, date_note="date unknown", source=post.place)
            self.numbered[key] = Proposal(motion, None, is_hearsay=True)
            self.docket.proposals.append(self.numbered[key])
        return self.numbered[key]

    def is_made(self, number: str | None) -> bool:
        known = self.numbered.get(number_key(number or ""))
        return bool(known and (known.made or known.decision))

    def may_decide(self, text: str) -> bool:
        return bool(self._may_decide.search(text))

    def make(self, opening: Opening, text: str, post: Post, thread: Thread) -> Proposal:
        """The post is the proposal. Its words stay as they were typed."""
        passage = self.headed(opening, text, post)
        told = read_proposal(passage, self.votes)
        if not passage.statements[0].level:
            told.facts.pop("title", None)
            text = f"{opening.rest.strip(' :—–-')}\n{text}"
        # What a proposal says of passing or of voting is its text, and only a result under a label is one.
        told = replace(told, texts={}, notes=[], unread_votes=[]) if told.is_labelled else Told(told.facts)
        id_ = opening.number or thread.issue or str(len(self.docket.proposals) + 1)
        proposal = self._made(passage, told, id_, post, is_by_the_poster=True)
        proposal.other_id = thread.issue and f"Issue {thread.issue}"
        own = {"text": text.strip("\n") or None, "url": web_address(thread.url)}
        proposal.motion = proposal.motion.model_copy(update=own)
        return proposal

    def headed(self, opening: Opening, text: str, post: Post) -> Passage:
        """Returns the post as one passage. Words that stand alone, or run on, are no title."""
        is_a_title = (
            bool(text.strip()) and len(opening.rest) < _A_LONG_TITLE and not opening.rest.endswith(".")
        )
        heading = Statement(opening.rest, level=int(is_a_title or opening.rest not in (post.text or "")))
        found = [heading, *self.statements(text, post)]
        return Passage(opening.kind, opening.number, found, {heading: opening}, is_whole_file=True)

    def statements(self, text: str, post: Post) -> list[Statement]:
        try:
            lines = lines_of(typed_document(text, is_markdown=False).blocks)
        except Unreadable:
            return []
        found = statements(lines, "", self.language, "proposal")
        return matched(found, self.language.options.patterns, post.place, self.docket)

    def read_announcements(self, post: Post, subject: Proposal | None, title: str) -> bool:
        """Reads the results in a post, and any proposals that it lists. Returns whether it told an outcome."""
        said = own_words(post.text)
        if not (self.subjects.may_open(said) or (subject and self.may_decide(f"{title}\n{said}"))):
            return False
        found, openings = self.statements(said, post), self.subjects.openings
        passages = [
            each
            for each in passages_in(found, openings, "proposal")
            if each.number and each.kind == "proposal"
        ]
        if subject and {number_key(each.number or "") for each in passages} <= {number_key(subject.id)}:
            found = [Statement(title, level=1), *found] if title else found
            own = {
                each: opening
                for each in found
                if (opening := openings.of(each)) and opening.form in ("named", "result")
            }
            return self._decide(subject, Passage("proposal", subject.id, found, own), post)
        decided = [each for each in passages if self._decide(None, each, post)]
        for passage in (each for each in passages if each not in decided and not self.is_made(each.number)):
            self._list(passage, post, is_alone=len(passages) == 1)
        return bool(decided)

    def close(self, proposal: Proposal, thread: Thread) -> None:
        """A label may tell the outcome. To close an issue tells none."""
        meanings = (
            outcome_in(each.rpartition(":")[2], self.language.outcomes)
            for each in thread.labels
            if len(each) > 3
        )
        labels = {each for each in meanings if each not in (None, "open")}
        if outcome := labels.pop() if len(labels) == 1 else thread.closed and "closed":
            closing = self.entries.decision(proposal.id, outcome, thread.closed, thread.posts[0].place)
            merge_into(proposal, closing, self.docket)
        step = proposal.decision
        if (
            step
            and thread.thumbs
            and isinstance(step.event, ev.Result)
            and step.event.ayes is None
            and not proposal.ballots
        ):
            proposal.sequel[proposal.sequel.index(step)] = replace(
                step, event=step.event.model_copy(update=thread.thumbs)
            )
            self.docket.counts_reactions = True

    def _decide(self, subject: Proposal | None, passage: Passage, post: Post) -> bool:
        """ "Proposal 5 has passed" is a result. "This fails because it is silly" and "Rejected!" are opinions."""
        told = read_proposal(passage, self.votes)
        if not (said := [statement for outcome, statement in told.outcomes if outcome != "open"]):
            return False
        if not (told.is_labelled or told.score or told.counts or self._bare_result.search(said[-1].words)):
            if not self.subjects.voting.vote_in(post.text) and not gives_up(post.text):
                self.entries.not_understood(post.place, said[-1].words)
            return False
        proposal = subject or self.proposal(passage.number or "", post)
        result = self.entries.proposal(
            passage, replace(told, facts={}, texts={}, notes=[]), proposal.id, post.place
        )
        if step := result.decision:
            result.sequel[result.sequel.index(step)] = Dated(
                step.event.model_copy(update={"date": day_of(post.time)}), post.time
            )
        merge_into(proposal, replace(result, is_numbered=False), self.docket)
        return True

    def _list(self, passage: Passage, post: Post, is_alone: bool) -> None:
        """Whoever sends out several proposals at once is a clerk, and not their author."""
        told, first = read_proposal(passage, self.votes), next(iter(passage.openings))
        is_a_vote = next(self.subjects.voting.votes_by_number(first.words), None)
        if (
            passage.openings[first].form == "named"
            and not is_a_vote
            and (told.texts or "title" in told.facts)
        ):
            self._made(
                passage, Told(told.facts, told.texts), passage.number or "", post, is_by_the_poster=is_alone
            )

    def _made(self, passage: Passage, told: Told, id_: str, post: Post, is_by_the_poster: bool) -> Proposal:
        made = self.entries.proposal(passage, told, re.sub(r"^0+(?=\d)", "", id_), post.place)
        by = made.motion.by or (post.by if is_by_the_poster and post.may_vote else None)
        when = {"date": day_of(post.time), "date_note": None if post.time else "date unknown"}
        proposal = self.proposal(id_, post) if passage.number else made
        if not passage.number:
            self.docket.proposals.append(made)
        elif made.sequel:
            proposal.sequel += made.sequel
        proposal.motion, proposal.made = made.motion.model_copy(update=when | {"by": by}), post.time
        proposal.rules, proposal.is_hearsay = made.rules, False
        add_posts(proposal, post.reactions if is_by_the_poster else ())
        return proposal
