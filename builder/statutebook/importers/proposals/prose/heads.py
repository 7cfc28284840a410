"""What the line that opens a proposal says besides its number: an author, a date, a title, a result."""

import re

from statutebook.documents.lines import BLANK
from statutebook.importers.proposals.prose.division import Division
from statutebook.importers.proposals.prose.lines import Statement
from statutebook.importers.proposals.prose.openings import Opening
from statutebook.importers.proposals.prose.outcomes import TALLY
from statutebook.importers.proposals.vocabulary import outcome_in
from statutebook.importers.sources.dates import has_date

LONGEST_TITLE = 80
_BY = re.compile(
    r"(?i),?\s*(?:(?:(?:proposed|submitted|moved|authored) )?(?:by|from):?|in the name of|(?:proposer|author):) "
)
_SECONDED = re.compile(
    r"(?i),? ?\b(?:seconded(?: by)?|second:|2nd:?) ([^,.;:()]+?)(?=\s*(?:$|[,.;:()]|that\b|to\b))"
)
_LEADING = re.compile(
    r"[\s:.,—–|·-]*(?:[(\[]([^()\[\]]*)[)\]]|([^:—–|·()]+?)(?=\s*(?:[:—–|·(]|\s--?\s|[.,]\s|\.?$)))"
)
_BREAK = r"(?<=[.!?\"”;])\s+|\s*(?:[—→⇒|·]|\s[-–]\s|->|=>|\s--|\s~)\s*"
_TRAILING = re.compile(rf"\s*[(\[][^()\[\]]*[)\]]\.?$|(?:{_BREAK})(?:(?!{_BREAK}).)+$")
_QUOTED_TITLE = re.compile(r"[\"“]([^\"“”]{1,60}?)(?<![.!?])[\"”](?:$|\s*[:.,—–(-]?\s*(?=\S))")
_FIRST_SENTENCE = re.compile(
    r"(?:\"[^\"]*\"|“[^“”]*”|.)*?(?:(?<!\bMr)(?<!\bDr)(?<!\bMs)(?<!\bMrs)[.!?](?=\s|$)|$)"
)


class Head:
    def __init__(self, statement: Statement, division: Division) -> None:
        self.statement, self.division = statement, division
        self.told, self.language, self.outcomes = division.told, division.language, division.reader.outcomes

    def read(self, opening: Opening, rest: str) -> None:
        if opening.mover:
            self._author(opening.mover, is_stated=True)
        elif len(names := self.language.named_in(opening.before)) == 1:
            self._author(names[0], is_stated=True)
        if has_date(opening.before):
            self.told.facts.setdefault("date", opening.before)
        words = self._without_facts(rest)
        first = _FIRST_SENTENCE.match(words)
        assert first
        # A paragraph that tells the whole story gives the proposal in its first sentence.
        if self.division.read_words(words[first.end() :], self.statement) or opening.form == "mentioned":
            self.told.notes.append(("", [self.statement.part(self.statement.words)]))
            words = first[0]
        if opening.form == "mentioned" and not rest.startswith(":"):
            self._author_after(rest)
            self.division.read_words(first[0], self.statement)
        else:
            self._gist(words)

    def _author_after(self, rest: str) -> None:
        """As in "With proposal 5, Ann sought to…"."""
        names = self.language.named_in(rest)[:1]
        if names and rest.lstrip(" ,").startswith(names[0]):
            self._author(names[0], is_stated=True)

    def _without_facts(self, rest: str) -> str:
        """Facts may stand at either end of the line, set off by brackets or marks."""
        if seconded := _SECONDED.search(rest[:LONGEST_TITLE]):
            self.told.facts.setdefault("seconders", seconded[1])
            rest = rest.replace(seconded[0], "", 1)
        rest = rest.removeprefix(")")
        while (lead := _LEADING.match(rest)) and self._is_a_fact(
            lead[1] or lead[2] or "", lead[1] is not None
        ):
            rest = rest[lead.end() :]
        if lead and (lead[1] or re.match(r"\s*[—–-]\s.*\s[—–-]\s", rest)):
            self.told.possible_authors += filter(self.language.could_be_a_name, [lead[1] or lead[2]])
        while (tail := _TRAILING.search(rest)) and tail.start():
            words = tail[0].strip(" .—–→⇒|·->=~")
            is_aside = words[:1] in "([" and words[-1:] in ")]"
            whole = _TRAILING.search(rest[: tail.start()])
            if is_aside and whole and self.outcomes.opens(whole[0]):
                tail, words, is_aside = whole, rest[whole.start() :], False
            if not self._is_a_fact(words[1:-1] if is_aside else words, is_aside, is_last=True):
                break
            rest = rest[: tail.start()]
        return rest.strip(" :,—–|·-").removeprefix(".").lstrip()

    def _is_a_fact(self, words: str, is_aside: bool, is_last: bool = False) -> bool:
        if self.outcomes.opens(words) or re.fullmatch(TALLY, words):
            return self.division.read_words(words, self.statement)
        if (
            len(words) > 3
            and (is_aside or words.isupper())
            and (outcome := outcome_in(words, self.outcomes.meanings))
        ):
            self.division.announced.append((outcome, self.statement))
            return True
        if is_last and len(self.division.reader.read(words).ballots) > 1:
            return self.division.read_words(words, self.statement, is_under_votes=True)
        if len(words) < 30 and has_date(words) and not self.language.named_in(words):
            self.told.facts.setdefault("date", words)
            return True
        if is_aside and "," in words and not is_last:
            return bool([each for each in words.split(",") if self._is_a_fact(each.strip(), is_aside=True)])
        by = _BY.match(words)
        name, _, seconder = words[by.end() if by else 0 :].partition("/")
        is_named = self._author(name.strip(), is_stated=bool(by), is_likely=is_aside and not is_last)
        if is_named and seconder:
            self.told.facts["seconders"] = seconder
        return is_named

    def _author(self, name: str, is_stated: bool, is_likely: bool = False) -> bool:
        known = self.told.facts.get("author", name)
        if known.casefold() != name.casefold() or not self.language.could_be_a_name(name):
            return False
        if (
            (is_stated and self.language.fits(name))
            or self.language.knows(name)
            or (is_likely and not self.language.names)
        ):
            self.told.facts["author"] = name
            return True
        return False

    def _gist(self, words: str) -> None:
        """A few words that make no sentence are a title, and anything else is the start of the text."""
        if title := _QUOTED_TITLE.match(words):
            self.told.facts.setdefault("title", title[1])
            words = self._without_facts(words[title.end() :])
        is_short = (
            len(words) <= LONGEST_TITLE
            and not words.endswith((".", '"', "”", ":"))
            and not words[:1].islower()
        )
        if words and (self.statement.level or is_short) and "title" not in self.told.facts:
            self.told.facts["title"] = words
        elif words:
            self.told.texts.setdefault("text", []).extend([BLANK, self.statement.part(words)])
