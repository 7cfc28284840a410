"""The votes that whoever merged a pull request wrote into the message."""

import re
from collections.abc import Sequence

from statutebook import events as ev
from statutebook.documents.lines import lines_of
from statutebook.documents.plain_text import plain_document
from statutebook.importers.proposals.chat import ChatNames
from statutebook.importers.proposals.docket import SIDES, Proposal
from statutebook.importers.proposals.prose.language import Language
from statutebook.importers.proposals.prose.lines import statements
from statutebook.importers.proposals.prose.passages import Passage
from statutebook.importers.proposals.prose.proposals import read_proposal
from statutebook.importers.proposals.prose.votes import VoteReader
from statutebook.importers.sources.revision import Revision

_ACCOUNT = re.compile(r"Merge pull request #\d+ from ([^/\s]+)")
_TRAILER = re.compile(r"(?im)^(?:[a-z-]+-(?:by|on|id): |# |Conflicts:)(?s:.*)")


class MergeVotes:
    def __init__(self, revisions: Sequence[Revision], names: ChatNames) -> None:
        people = [
            name for each in revisions for name in (each.author, each.clerk, *_ACCOUNT.findall(each.message))
        ]
        self.names = names
        self.votes = VoteReader(Language(names.settings.options, [*filter(None, people), *names.met]))

    def add_to(self, proposal: Proposal, merge: Revision) -> dict[str, int]:
        """Returns the tally that the message states, if it does."""
        language, body = self.votes.language, _TRAILER.sub("", merge.message.partition("\n")[2])
        if not body.strip() or "<!--" in body:
            return {}
        found = statements(lines_of(plain_document(body).blocks), "", language, "proposal")
        told = read_proposal(Passage("proposal", None, found), self.votes)
        for vote, _ in told.ballots.values():
            by = self.names.spelt(language.names.get(vote.name.casefold(), vote.name))
            proposal.add(ev.Ballot, None, by=by, choice=vote.choice, reason=vote.reason, source=merge.id)
        tally = dict(zip(SIDES, told.score, strict=False)) | told.counts
        return tally if tally.get("ayes", 0) > tally.get("nays", tally.get("ayes", 0)) else {}
