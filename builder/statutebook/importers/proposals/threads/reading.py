"""A docket from threads. Only what is about a proposal or a case is kept."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from statutebook import events as ev
from statutebook.importers.proposals.docket import Docket, Proposal
from statutebook.importers.proposals.linking import number_key
from statutebook.importers.proposals.prose.cases import read_case
from statutebook.importers.proposals.prose.language import Language
from statutebook.importers.proposals.prose.openings import Opening, Openings
from statutebook.importers.proposals.prose.passages import Passage
from statutebook.importers.proposals.prose.votes import VoteReader
from statutebook.importers.proposals.source import Context, Wanted
from statutebook.importers.proposals.threads.agenda import Agenda
from statutebook.importers.proposals.threads.cases import Case
from statutebook.importers.proposals.threads.posts import Post, Thread, add_posts
from statutebook.importers.proposals.threads.subjects import Subjects
from statutebook.importers.proposals.threads.voting import (
    NumberedVoting,
    gives_up,
    own_words,
    seems_to_vote,
    takes_vote_back,
)
from statutebook.text.tokens import words

_NO_PROPOSAL = "Threads that open like a proposal and had no vote, and are not published"
_NUMBER_TAKEN = "Threads that give a proposal's number another title, and are not published"


class ThreadReader:
    def __init__(self, wanted: Wanted, context: Context) -> None:
        self.context, self.wanted = context, wanted
        self.language = Language(context.settings.options, context.names.met)
        votes, self.voting = VoteReader(self.language), NumberedVoting(self.language)
        self.subjects = Subjects(Openings(votes), self.voting)
        self.agenda = Agenda(context, votes, self.subjects)
        self.docket = self.agenda.docket
        self.about: dict[Thread, Proposal | Case] = {}
        self.cases: dict[object, Case] = {}
        """By their numbers, where they have any."""
        self.openings: dict[Thread, Opening] = {}
        """Of the threads that are themselves a proposal or a call."""
        self.channels: dict[Proposal | Case, str | None] = {}
        self.latest: dict[Thread, Post] = {}

    def may_matter(self, title: str, text: str) -> bool:
        """A quick test, so that a long archive's other posts need not be kept."""
        is_a_vote = next(self.voting.votes_by_number(text), None)
        return bool(is_a_vote or self.subjects.of_title(title) or self.subjects.may_open(f"{title}\n{text}"))

    def read(self, threads: list[Thread]) -> Docket:
        posts = [(post, thread) for thread in threads for post in thread.posts]
        self.language.meet(post.by for post, _ in posts if post.may_vote)
        for post, thread in sorted(posts, key=lambda each: each[0].time.timestamp() if each[0].time else 0):
            if not (post is thread.posts[0] and self._begin(thread, post)):
                self._follow(thread, post)
                self.latest[thread] = post
        for thread, subject in self.about.items():
            if isinstance(subject, Proposal) and subject.motion.source == thread.posts[0].place:
                self.agenda.close(subject, thread)
        self._drop_chance_openings()
        docket = self.docket if self.wanted == "proposals" else Docket()
        docket.others = [each.step for each in self.cases.values()]
        docket.has_outcomes = all(each.decision for each in docket.proposals)
        docket.has_defeats = docket.tells_of_proposals = bool(docket.proposals)
        return docket

    def unpublished(self, threads: Iterable[Thread]) -> list[Thread]:
        return [each for each in threads if each not in self.about]

    def _drop_chance_openings(self) -> None:
        """Among threads that are called "Proposal 301", a "Proposal: dinner?" on which nobody votes is not one."""
        own = {thread: each for thread, each in self.openings.items() if each.kind == "proposal"}
        if not any(each.form == "named" for each in own.values()):
            return
        for thread, opening in own.items():
            proposal = self.about[thread]
            assert isinstance(proposal, Proposal)
            if opening.form != "named" and not (proposal.ballots or proposal.decision or thread.issue):
                self.docket.notice(_NO_PROPOSAL, thread.posts[0].place)
                self.docket.proposals.remove(proposal)
                del self.about[thread]

    def _begin(self, thread: Thread, post: Post) -> bool:
        """Settles what the thread is about. Returns whether the post is itself the proposal or the call."""
        opening, text = self.subjects.of_title(thread.title), post.with_quotations or post.text or ""
        first, _, rest = text.partition("\n")
        if (
            not (opening and opening.number)
            and not post.is_reply
            and (own := self.subjects.of_first_line(first, rest))
        ):
            opening, text = (own, rest.strip("\n")) if own.number or not opening else (opening, text)
        if not (opening := opening or self.subjects.of_labels(thread)):
            self._by_mention(thread, post)
            return False
        known = (
            self.cases.get(number_key(opening.number or ""))
            if opening.kind == "case"
            else self.agenda.is_made(opening.number)
        )
        if not post.is_reply and not known and self.subjects.is_its_own(opening):
            self.about[thread] = subject = self._open(opening, text, post, thread)
            self.openings[thread], self.channels[subject] = opening, thread.channel
            return True
        if known is True and self._is_a_rival(opening, post, thread):
            self.docket.notice(_NUMBER_TAKEN, f"{post.place}, by {post.by}: proposal {opening.number}")
            return True
        if isinstance(known, Case):
            self.about[thread] = known
        elif opening.kind == "proposal" and opening.number:
            self.about[thread] = proposal = self.agenda.proposal(opening.number, post)
            proposal.is_hearsay = False
        return False

    def _is_a_rival(self, opening: Opening, post: Post, thread: Thread) -> bool:
        """Somebody else opens a thread with the same number and another title."""
        if post.is_reply or not thread.title or not opening.rest.startswith(":"):
            return False
        motion, own = self.agenda.proposal(opening.number or "", post).motion, set(words(opening.rest))
        is_other = motion.by and motion.by != post.by and motion.title and own.isdisjoint(words(motion.title))
        is_a_vote = self.voting.vote_in(post.text) or self.agenda.may_decide(post.text or "")
        return bool(is_other and own and not is_a_vote) and self.subjects.is_its_own(opening)

    def _by_mention(self, thread: Thread, post: Post) -> None:
        """A chat has no titles, so there a message is about the one proposal or case that it names.

        In another channel than the proposal's own, the talk around a mention may be about anything.
        """
        if not thread.title and len(named := self.subjects.mentioned(post.text)) == 1:
            kind, key = named.pop()
            subject = self.cases.get(key) if kind == "case" else self.agenda.numbered.get(key)
            if subject and self.channels.get(subject, thread.channel) == thread.channel:
                self.about[thread] = subject

    def _open(self, opening: Opening, text: str, post: Post, thread: Thread) -> Proposal | Case:
        if opening.kind == "case":
            passage = self.agenda.headed(opening, text, post)
            step = self.agenda.entries.case(passage, read_case(passage, self.language), post.place)
            case = self.cases[number_key(opening.number) if opening.number else thread] = Case.called(
                step.event, post, thread
            )
            return case
        proposal = self.agenda.make(opening, text, post, thread)
        # In a proposal's own text, only what its author says in the first person is a vote.
        choice = self.voting.vote_in("\n".join(re.findall(r"(?m)^I .*", text)))
        add_posts(proposal, [replace(post, text=None, choice=choice)])
        return proposal

    def _follow(self, thread: Thread, post: Post) -> None:
        subject = self.about.get(thread)
        if isinstance(subject, Case):
            told = read_case(
                Passage("case", None, self.agenda.statements(own_words(post.text), post)), self.language
            )
            if post.text:
                subject.hear(post, told, self.context.names.name(told.facts.get("judge")))
            return
        title = thread.title if post is thread.posts[0] and not post.is_reply else ""
        is_announced = self.agenda.read_announcements(post, subject, title)
        is_read = is_announced or self._vote_by_number(post)
        choice = None if is_read else self._vote(post, thread)
        if not (is_read or choice) and seems_to_vote(post.text):
            self.agenda.entries.not_understood(post.place, post.text or "")
        voted_on = subject or (thread.parent and self.about.get(thread.parent))
        if not isinstance(voted_on, Proposal):
            if choice and post.may_vote and self.voting.vote_in(post.text):
                self.docket.notice(
                    "Votes that do not say which proposal they are on", f"{post.place}, by {post.by}"
                )
            return
        if takes_vote_back(post.text) and not voted_on.decision:
            voted_on.sequel = [
                each
                for each in voted_on.sequel
                if not (isinstance(each.event, ev.Ballot) and each.event.by == post.by)
            ]
        add_posts(voted_on, [replace(post, text=post.text if subject else None, choice=choice)])
        if subject and post.by == subject.motion.by and not subject.decision and gives_up(post.text):
            subject.add(ev.Dismiss, post.time, type="withdraw", source=post.place)

    def _vote(self, post: Post, thread: Thread) -> str | None:
        before = self.latest.get(thread)
        is_asked = post.answers_a_question or (
            before and before.by != post.by and (before.text or "").endswith("?")
        )
        is_an_answer = (post.answers_a_reply or is_asked) and not (post.text or "").isupper()
        if vote := self.voting.vote_in(post.text):
            return vote
        if not is_an_answer:
            return self.voting.bare_vote_in(post.text)
        if is_asked and self.voting.bare_vote_in(post.text):
            self.agenda.entries.not_understood(post.place, post.text or "")
        return None

    def _vote_by_number(self, post: Post) -> bool:
        """ "No 2" is no vote, so a short number must be known for a proposal's."""
        votes = [*self.voting.votes_by_number(post.text), *self._votes_under_quotations(post)]
        named = {key for _, key in self.subjects.mentioned(post.text)} if votes else set()
        votes = [
            each
            for each in votes
            if len(each[0]) > 2 or number_key(each[0]) in named or number_key(each[0]) in self.agenda.numbered
        ]
        for number, choice in votes:
            proposal = self.agenda.proposal(number, post)
            proposal.is_hearsay &= number_key(number) not in named
            add_posts(proposal, [replace(post, text=None, choice=choice)])
        return bool(votes)

    def _votes_under_quotations(self, post: Post) -> Iterator[tuple[str, str]]:
        """A voter may quote each proposal, and answer beneath it."""
        quoted: set[str] = set()
        for line in (post.with_quotations or "").split("\n") if post.is_reply else ():
            if line.startswith(">"):
                opening = self.subjects.of_line(line.strip("> ")) if self.subjects.may_open(line) else None
                quoted |= (
                    {opening.number}
                    if opening and opening.number and opening.form == "named" and opening.kind == "proposal"
                    else set()
                )
            elif line.strip():
                if len(quoted) == 1 and (
                    choice := self.voting.vote_in(line) or self.voting.bare_vote_in(line)
                ):
                    yield quoted.pop(), choice
                quoted = set()
