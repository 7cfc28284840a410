"""What a thread is about, by its title, its first line or its labels."""

import re

from statutebook.importers.proposals.linking import number_key
from statutebook.importers.proposals.prose.documents import match_patterns
from statutebook.importers.proposals.prose.language import Kind
from statutebook.importers.proposals.prose.lines import Statement
from statutebook.importers.proposals.prose.openings import Opening, Openings
from statutebook.importers.proposals.threads.posts import Thread
from statutebook.importers.proposals.threads.voting import NumberedVoting, own_words

_MARKUP = re.compile(r"\*\*|__|^#+ |^[*-] ")


class Subjects:
    def __init__(self, openings: Openings, voting: NumberedVoting) -> None:
        self.openings, self.voting, self.language = openings, voting, openings.language
        self.patterns = [re.compile(each, re.MULTILINE) for each in self.language.options.patterns]
        nouns = "|".join(self.language.nouns.values())
        self._may_open = re.compile(
            rf"(?im)^.{{0,60}}?(?:(?:{nouns})\W{{0,4}}\d|#\d|\bP-?\d)|^\W*(?:new )?(?:{nouns})\W*:"
        )

    def may_open(self, text: str) -> bool:
        """A quick test, which saves reading most posts as prose."""
        return bool(self._may_open.search(text)) or any(each.search(text) for each in self.patterns)

    def of_title(self, title: str) -> Opening | None:
        if own := self._by_pattern(title):
            return own
        if len(self.mentioned(title)) > 1:
            return None
        opening = self.openings.of(Statement(title, level=1))
        if opening and opening.rest.startswith("]"):
            opening = opening._replace(rest=opening.rest[1:])
        is_any_number = opening and opening.form == "bare" and not re.match(r"[(\[#]|\d{3,}\s*[:—–-]", title)
        return None if is_any_number else opening

    def of_first_line(self, first: str, rest: str) -> Opening | None:
        """A post that goes on to open others is a list of them."""
        opening = self._by_pattern(_plain(first)) or self.of_line(first)
        if (
            not opening
            or opening.form in ("bare", "mentioned")
            or next(self.voting.votes_by_number(first), None)
        ):
            return None
        others = (self.of_line(line) for line in rest.split("\n") if self.may_open(line))
        is_a_list = any(each and each.form == "named" and each.number != opening.number for each in others)
        return None if is_a_list else opening

    def of_line(self, line: str) -> Opening | None:
        return self.openings.of(Statement(_plain(line)))

    def of_labels(self, thread: Thread) -> Opening | None:
        """An issue on which several people vote is a proposal too, but on a bug "+1" only means "me too"."""
        for kind, nouns in self.language.nouns.items():
            if any(re.fullmatch(rf"(?i)(?:\w+[:/] ?)?(?:{nouns})s?", label) for label in thread.labels):
                return Opening(kind, None, "", thread.title, "unnumbered")
        if "bug" in map(str.casefold, thread.labels):
            return None
        voters = {each.by for each in thread.posts[1:] if thread.issue and self.voting.vote_in(each.text)}
        return Opening("proposal", None, "", thread.title, "unnumbered") if len(voters) > 1 else None

    def is_its_own(self, opening: Opening) -> bool:
        """Says whether it heads the proposal itself, as "Vote on proposal 5" and "Proposal 5: results" do not."""
        rest = opening.rest.strip(" :—–-()[]")
        is_about = re.sub(r"(?i)\W|\bnew\b", "", opening.before) and not opening.mover
        is_a_stage = self.language.fact_under(rest.removesuffix("s")) in ("votes", "outcome", "debate")
        return not (is_about or is_a_stage or opening.form == "result" or self.openings.outcomes.opens(rest))

    def mentioned(self, text: str | None) -> set[tuple[Kind, str]]:
        found = self.openings.named.finditer(own_words(text))
        return {("case" if each["case"] else "proposal", number_key(each["number"])) for each in found}

    def _by_pattern(self, words: str) -> Opening | None:
        line = Statement(words)
        numbers = [
            facts["number"]
            for _, facts in match_patterns([line], self.language.options.patterns)
            if "number" in facts
        ]
        return Opening("proposal", numbers[0], "", line.matches[0][""]) if numbers else None


def _plain(line: str) -> str:
    return " ".join(_MARKUP.sub("", line).split())
