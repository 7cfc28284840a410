"""What a mailing list, a chat, an issue and a pull request have in common."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field

from statutebook import events as ev
from statutebook.importers.proposals.docket import Proposal


@dataclass(slots=True)
class Post:
    by: str
    """The name that is published."""
    time: datetime.datetime | None
    text: str | None
    """Its author's own words, without a signature or what it quotes. A reaction has none."""
    place: str
    choice: str | None = None
    """A vote that needs no reading, as a review's or a reaction's."""
    may_vote: bool = True
    is_reply: bool = False
    answers_a_reply: bool = False
    """A mere "yes" then agrees with a remark, and is no vote."""
    answers_a_question: bool = False
    with_quotations: str | None = None
    """Its text with what it quotes, where that may be a proposal's own wording or the number that a vote is on."""
    reactions: "tuple[Post, ...]" = ()


@dataclass(eq=False, slots=True)
class Thread:
    title: str
    """It is empty for a message in a chat, with the replies to it."""
    posts: list[Post] = field(default_factory=list)
    labels: tuple[str, ...] = ()
    channel: str | None = None
    url: str | None = None
    issue: str | None = None
    closed: datetime.datetime | None = None
    thumbs: dict[str, int] = field(default_factory=dict)
    """The ayes and nays among the reactions to its first post, where only their counts are known."""
    parent: "Thread | None" = None
    """The thread from which it turned aside under a new title. Its votes are on that, and its words are not."""


def add_posts(proposal: Proposal, posts: Iterable[Post]) -> None:
    """Adds every vote. Which of them count is settled once the close is known."""
    for post in posts:
        if post.text:
            proposal.add(ev.Speech, post.time, by=post.by, text=post.text)
        if post.choice and post.may_vote:
            proposal.add(
                ev.Ballot, post.time, by=post.by, choice=post.choice, from_comment=True, source=post.place
            )
