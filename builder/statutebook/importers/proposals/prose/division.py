"""Gathering the ballots, the tally and the outcome of one passage."""

import re

from statutebook.importers.proposals.prose.lines import Statement
from statutebook.importers.proposals.prose.outcomes import sure_part, tally_in
from statutebook.importers.proposals.prose.told import Told
from statutebook.importers.proposals.prose.votes import Vote, VoteReader, Votes

_CHANGED = re.compile(r"(?i)\b(?:chang|switch)")


class Division:
    def __init__(self, told: Told, reader: VoteReader, number: str | None) -> None:
        self.number = number
        self.told, self.reader, self.language = told, reader, reader.language
        self.side: str | None = None
        """The side whose voters the next lines may list."""
        self.listed: set[str] = set()
        """Those whose votes stood under a label for votes."""
        self.absent: set[str] = set()
        self.unchecked: list[tuple[Vote, Statement]] = []
        self.strangers: list[tuple[Vote, Statement]] = []
        self.doubtful: list[tuple[Statement, list[str]]] = []
        """Lines that seem to tell of votes, with the players whom they name."""
        self.announced: list[tuple[str, Statement]] = []

    def finish(self) -> None:
        told = self.told
        # One "Tested: yes" is no ballot, but several people beside their votes are.
        if len({vote.name for vote, _ in self.strangers} | told.ballots.keys()) > 1 and not self.listed:
            told.ballots = {vote.name.casefold(): (vote, at) for vote, at in self.strangers} | told.ballots
        # Only a tally can say whether an empty box is a nay or no vote.
        nays = sum(vote.choice == "nay" for vote, _ in [*told.ballots.values(), *self.unchecked])
        if told.ballots and nays == told.counts.get("nays", told.score[1] if told.score else None):
            told.ballots |= {vote.name.casefold(): (vote, at) for vote, at in self.unchecked}
        counted = told.ballots.keys() | self.absent
        for statement, names in self.doubtful:
            if not counted.issuperset(map(str.casefold, names)) or not (counted or told.counts or told.score):
                told.unread_votes.append(statement)
        told.is_labelled, told.outcomes = bool(told.outcomes), told.outcomes or self.announced

    def read_result(self, words: str, statement: Statement) -> None:
        """The words stand under a label for the outcome."""
        outcome = self.reader.outcomes.under_a_label(words)
        self.told.outcomes += [(outcome, statement)] if outcome else []
        self.told.score = tally_in(words) or self.told.score
        has_votes = self.read_votes(words, statement, is_counted=True)
        if not (outcome or tally_in(words) or has_votes):
            self.told.unread_outcome = self.told.unread_outcome or words

    def read_words(self, words: str, statement: Statement, is_under_votes: bool = False) -> bool:
        """Returns whether they told a vote, a tally or an outcome."""
        outcome = self.reader.outcomes.told_in(words, self.number)
        self.announced += [(outcome, statement)] if outcome else []
        score = (
            tally_in(sure_part(words))
            if outcome or is_under_votes or re.fullmatch(r"[\d\s–-]+", words)
            else ()
        )
        self.told.score = score or self.told.score
        return self.read_votes(words, statement, is_under_votes, is_counted=bool(outcome)) or bool(
            outcome or score
        )

    def read_votes(
        self, words: str, statement: Statement, is_under_votes: bool = False, is_counted: bool = False
    ) -> bool:
        """Elsewhere than under a label for votes or beside a result, a count needs both its sides."""
        is_a_list = statement.is_item or not statement.follows_a_gap
        is_own_line = self.language.could_be_a_name(re.split(r"\s*(?:[:—–(]| - )", words)[0])
        words = words if is_under_votes or is_own_line else sure_part(words)
        votes = self.reader.read(words, is_under_votes, self.side if is_a_list else None)
        if statement.is_checked is not None:
            votes = self._checked(words, bool(statement.is_checked))
            self.unchecked += [(Vote(name.removeprefix("@"), "nay"), statement) for name in votes.absent]
        self.side = votes.side or (self.side if votes.ballots and not re.search(r"[:—]", words) else None)
        self.absent.update(name.casefold() for name in votes.absent)
        counts = votes.counts if is_under_votes or is_counted or len(votes.counts) > 1 else {}
        # A line for each of a proposal's versions adds to one side, and a line for both sides sums up.
        for side, count in counts.items():
            self.told.counts[side] = count + self.told.counts.get(side, 0) * (
                len(counts) == 1 and not is_counted
            )
        cast = [
            vote for vote in votes.ballots if self._cast(vote, statement, is_under_votes or bool(self.side))
        ]
        names = self.language.named_in(words if not cast else words.replace(cast[-1].reason or "\0", ""))
        is_unread = words and not (votes.ballots or votes.counts or votes.absent or votes.side)
        if (is_under_votes and is_unread) or (names and self.reader.speaks_of_voting(words)):
            self.doubtful.append((statement, names))
        return bool(cast or counts or votes.absent or votes.side)

    def _checked(self, words: str, is_checked: bool) -> Votes:
        """A ticked box is an aye and an empty one no vote, unless a word beside the name says otherwise."""
        votes, name = self.reader.read(words, is_under_votes=True), words.partition(" (")[0]
        if votes.ballots or not self.language.could_be_a_name(name):
            return votes
        return Votes([Vote(name.removeprefix("@"), "aye")]) if is_checked else Votes(absent=[name])

    def _cast(self, vote: Vote, statement: Statement, is_listed: bool) -> bool:
        """A person's last vote counts, but a passing remark does not outweigh the list of votes."""
        key = vote.name.casefold()
        if not (is_listed or self.language.knows(key)):
            # A checklist is of tasks, unless somebody in it is known or says how they vote.
            is_a_task = statement.is_checked and vote.choice == "aye" and not self.told.ballots
            self.strangers += [] if is_a_task else [(vote, statement)]
            return False
        is_changed = _CHANGED.search(statement.words)
        if (
            is_listed
            and key in self.listed
            and self.told.ballots[key][0].choice != vote.choice
            and not is_changed
        ):
            self.told.unread_votes.append(statement)
        if is_listed or key not in self.listed or is_changed:
            self.told.ballots[key] = vote, statement
        self.listed |= {key} if is_listed else set()
        return True
