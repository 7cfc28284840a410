"""What one passage says of its proposal. A line with no label of its own belongs to the label before it."""

import re

from statutebook.documents.lines import BLANK, Line
from statutebook.importers.proposals.docket import SIDES
from statutebook.importers.proposals.prose.division import Division
from statutebook.importers.proposals.prose.fields import Field, fields_in
from statutebook.importers.proposals.prose.heads import LONGEST_TITLE, Head
from statutebook.importers.proposals.prose.lines import LABELLED, Statement
from statutebook.importers.proposals.prose.openings import Opening
from statutebook.importers.proposals.prose.outcomes import tally_in
from statutebook.importers.proposals.prose.passages import Passage
from statutebook.importers.proposals.prose.told import Told
from statutebook.importers.proposals.prose.votes import VoteReader, signer_of
from statutebook.importers.proposals.vocabulary import NOBODY, folded
from statutebook.importers.sources.dates import has_date

_PLAIN_FACTS = (
    "number",
    "title",
    "author",
    "coauthors",
    "seconders",
    "date",
    "decided",
    "url",
    "commit",
    "pull_request",
)
_PART_OF_A_RULE = re.compile(r"(?i)rule|§|\d")


def read_proposal(passage: Passage, votes: VoteReader) -> Told:
    return _Reader(passage, votes).read()


class _Reader:
    def __init__(self, passage: Passage, votes: VoteReader) -> None:
        self.passage, self.told = passage, Told()
        self.language, self.outcomes = votes.language, votes.outcomes
        self.division = Division(self.told, votes, passage.number)
        self.scope: str | None = "text" if passage.is_whole_file else None
        """The fact that the next line is about, if it has no label."""
        self.awaits_text = passage.is_whole_file

    def read(self) -> Told:
        for statement in self.passage.statements:
            opening = self.passage.openings.get(statement)
            if statement.matches:
                self._matched(statement, opening)
            elif opening and opening.form != "result":
                self._opening(statement, opening)
            elif statement.is_quoted or statement.is_divider:
                self._quoted(statement)
            else:
                fields = list(fields_in(statement, self.language, "proposal"))
                for each in fields:
                    self._field(
                        each, statement, statement.lines if len(fields) == 1 else [statement.part(each.whole)]
                    )
        self.division.finish()
        return self.told

    def _matched(self, statement: Statement, opening: Opening | None) -> None:
        for facts in statement.matches:
            if "voter" in facts:
                self.division.read_votes(
                    f"{facts['voter']}: {facts.get('vote', '')}", statement, is_under_votes=True
                )
            for fact, value in facts.items():
                if fact in SIDES:
                    self.division.read_votes(f"{fact}: {value}", statement, is_under_votes=True)
                elif fact not in ("", "voter", "vote"):
                    self._field(Field(fact, fact, value, value), statement, [])
        self.scope = None if opening else self.scope
        if opening and opening.number:
            self._opening(statement, opening)

    def _opening(self, statement: Statement, opening: Opening) -> None:
        if opening.label:
            self._field(
                Field(opening.label, opening.before, opening.rest.strip(" :—–-"), statement.words),
                statement,
                [],
            )
        else:
            # The mark keeps the start of the line from being taken for a label.
            first, *others = fields_in(statement, self.language, "proposal", f"… {opening.rest}")
            Head(statement, self.division).read(opening, first.whole[2:])
            self.awaits_text = opening.form != "mentioned" and not self.told.notes
            self.scope = "text" if self.awaits_text else None
            for each in others:
                self._field(each, statement, [])

    def _quoted(self, statement: Statement) -> None:
        """A clerk may set a list of votes as code. In a quotation only a label makes it one."""
        is_code = any(line.kind == "code" for line in statement.lines) and not self.passage.is_whole_file
        is_under_votes = self.scope == "votes"
        is_listed = self.language.knows(statement.words.partition(" ")[0]) if is_code else is_under_votes
        if not (
            (is_code or is_under_votes) and self.division.read_votes(statement.words, statement, is_listed)
        ):
            self._keep(statement.lines)
        if self.told.ballots and self.scope == "text" and is_code:
            texts = self.told.texts.get("text", [])
            self.told.texts["text"], self.scope = [line for line in texts if line.kind != "code"], None

    def _field(self, field: Field, statement: Statement, lines: list[Line]) -> None:
        fact, label, value, _ = field
        fact = "text" if fact == "title" and len(value) > LONGEST_TITLE else fact
        is_attendance = fact == "players" or (folded(label or "") == "present" and self.scope != "votes")
        if self._is_within_the_text(field, statement):
            self._keep(lines)
        elif (
            fact == "ignore"
            or is_attendance
            or (label and value and self._is_a_result(label, value, statement))
        ):
            self.scope = None
        elif fact == "votes" and not has_date(value):
            self.scope, self.division.side = "votes", None
            self.division.read_words(value, statement, is_under_votes=True)
        elif fact == "outcome" and value:
            self.scope = None
            self.division.read_result(value, statement)
        elif fact in (*_PLAIN_FACTS, "outcome") and not value:
            self.scope = fact
        elif fact in _PLAIN_FACTS and fact not in self.told.facts:
            self.told.facts[fact] = value
        elif fact in ("rationale", "debate") or (
            fact == "text" and not (self.told.ballots and "text" in self.told.texts)
        ):
            self._begin(fact, field, statement)
        elif fact == "rules" and re.fullmatch(r"[\d., ]+", value):
            self.told.facts["rules"] = value
        elif statement.cells is None or self.scope == "votes":
            self._unlabelled(field, statement, lines)

    def _begin(self, scope: str, field: Field, statement: Statement) -> None:
        self.scope = scope
        if scope == "debate":
            self.told.notes.append((field.label or "", []))
        if field.value:
            self._keep(
                [BLANK, *(statement.lines if statement.is_a_record else [statement.part(field.value)])]
            )

    def _is_within_the_text(self, field: Field, statement: Statement) -> bool:
        """A proposal's own text may have labels too, as in "Title: Admiral" or "Result: the loser pays"."""
        fact, _, value, _ = field
        if not (
            self.passage.is_whole_file and self.scope == "text" and self._has_text and statement.cells is None
        ):
            return False
        if statement.is_set_in:
            return True
        if fact == "outcome" and value:
            return not self.outcomes.under_a_label(value)
        if fact in ("date", "decided") and value:
            return not has_date(value)
        return fact in ("text", "title", "number", "players") or (
            fact == "author" and fact in self.told.facts
        )

    @property
    def _has_text(self) -> bool:
        """Fields that are not known may stand before it."""
        return any(line.shown and not LABELLED.match(line.shown) for line in self.told.texts.get("text", ()))

    def _is_a_result(self, label: str, value: str, statement: Statement) -> bool:
        """The label is itself the outcome in "Withdrawn: 3 May" and "Passed: 3-1", but not in "Passed: no"."""
        is_answered = self.language.votes.get(folded(value)) in ("aye", "nay") and self.language.fact_under(
            label
        )
        is_of_others = re.fullmatch(r"\d{3}\W.*|\d{3}", value) and not has_date(value)
        if is_answered or is_of_others or len(label.split()) > 3 or not self.outcomes.opens(label):
            return False
        if has_date(value):
            self.told.facts.setdefault("decided", value)
        return self.division.read_words(label if has_date(value) else f"{label}: {value}", statement)

    def _unlabelled(self, field: Field, statement: Statement, lines: list[Line]) -> None:
        words, is_of_a_player = field.whole, self.language.knows(field.label or "")
        if self.scope in (*_PLAIN_FACTS, "outcome"):
            fact, self.scope = self.scope, None
            self._field(Field(fact, None, words, words), statement, lines)
            return
        is_a_paragraph = statement.follows_a_gap and statement.cells is None and not statement.is_item
        if self.scope == "votes" and self.told.ballots and is_a_paragraph and not is_of_a_player:
            self.scope = None
        if self._tells_of_the_vote(field, statement, is_of_a_player):
            self.scope = "votes" if self.scope == "votes" else None
            self.awaits_text = False
        elif self.passage.is_whole_file:
            self.scope = (
                self.scope if self.scope in ("debate", "rationale") and not statement.level else "text"
            )
            self._keep(lines)
        elif not (field.label and NOBODY.fullmatch(folded(field.label)) and not self.told.texts):
            self._follow(field, statement, is_of_a_player)
            self._keep(lines)

    def _follow(self, field: Field, statement: Statement, is_of_a_player: bool) -> None:
        """In a log a text ends at the next label or heading. What follows a quoted text is the clerk's."""
        text = self.told.texts.get("text", [])
        is_labelled = field.label and not is_of_a_player and not _PART_OF_A_RULE.match(field.whole)
        if (statement.level or is_labelled) and (text or self.scope != "text"):
            self.scope = "votes" if self.scope == "votes" and statement.is_item else None
        elif self.scope == "text" and text and text[-1].is_quoted:
            self._begin("debate", Field(None, None, "", ""), statement)
        elif self.scope is None and self.awaits_text and not text:
            self.scope = "text"
        if self.scope == "text" and not text and (signer := signer_of(field.whole, self.language)):
            self.told.facts.setdefault("author", signer)

    def _tells_of_the_vote(self, field: Field, statement: Statement, is_of_a_player: bool) -> bool:
        words, division = field.whole, self.division
        if statement in self.passage.openings:
            return division.read_words(words, statement) or division.read_words(field.value, statement)
        is_labelled_debate = self.scope == "debate" and self.told.notes[-1][0]
        if is_labelled_debate or (self.passage.is_whole_file and self.scope in ("text", "rationale")):
            return self._interrupts(field, statement)
        if self.scope == "votes" or not field.label:
            return division.read_words(words, statement, is_under_votes=self.scope == "votes")
        if is_of_a_player and not re.search(r"(?i)withdr[ae]w", words):
            # A player's own word that it fails is an opinion.
            return division.read_votes(words, statement)
        return division.read_words(words, statement) or division.read_words(field.value, statement)

    def _interrupts(self, field: Field, statement: Statement) -> bool:
        """Amid a text or a debate only a plain list of votes, or a line that is just the result, is more than words."""
        words, division = field.whole, self.division
        if self.outcomes.opens(words) and (len(words.split()) < 4 or tally_in(words)):
            return division.read_words(words, statement)
        count = len(division.reader.read(words).ballots)
        is_short = self.scope != "debate" and (field.label or len(words.split()) < 5)
        is_a_list = statement.is_checked is not None or count > 1 or (count and is_short)
        return bool(is_a_list) and division.read_votes(words, statement)

    def _keep(self, lines: list[Line]) -> None:
        if self.scope == "debate":
            self.told.notes[-1][1].extend(lines)
        elif self.scope in ("text", "rationale"):
            self.told.texts.setdefault(self.scope, []).extend(lines)
