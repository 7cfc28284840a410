"""What a passage was found to say, as it was written."""

from dataclasses import dataclass, field

from statutebook.documents.lines import Line
from statutebook.importers.proposals.prose.lines import Statement
from statutebook.importers.proposals.prose.votes import Vote


@dataclass
class Told:
    facts: dict[str, str] = field(default_factory=dict)
    texts: dict[str, list[Line]] = field(default_factory=dict)
    notes: list[tuple[str, list[Line]]] = field(default_factory=list)
    """Debate, and the parts of a case's file, each with its label."""
    ballots: dict[str, tuple[Vote, Statement]] = field(default_factory=dict)
    """By the voter's name in lower case."""
    counts: dict[str, int] = field(default_factory=dict)
    score: tuple[int, ...] = ()
    """A tally such as 3-1, which does not say which side is which."""
    outcomes: list[tuple[str, Statement]] = field(default_factory=list)
    is_labelled: bool = False
    """Its outcome stands under a label, and not in a sentence."""
    unread_votes: list[Statement] = field(default_factory=list)
    is_doubted: bool = False
    """A count of one side does not agree with its ballots."""
    unread_outcome: str | None = None
    possible_authors: list[str] = field(default_factory=list)
    """Words that stand where a name might, and are not known to be one."""
    appeal: "Told | None" = None
    """What a case's section on its appeal says."""
