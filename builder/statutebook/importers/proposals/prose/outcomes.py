"""Outcomes and tallies as sentences tell them."""

import re
from itertools import chain

from statutebook.importers.proposals.linking import number_key
from statutebook.importers.proposals.prose.language import Language, any_of
from statutebook.importers.proposals.vocabulary import outcome_in

NUMERALS = ["nil", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMERAL = "|".join(("none", *NUMERALS))
TALLY = (
    r"(?<![\w/:.-])(?:\d{1,3}(?: ?[-–—] ?|:(?!\d\d)| (?:votes )?to )\d{1,3}(?: ?[-–—] ?\d{1,3}\b(?! [a-z]))?"
    rf"|\d{{1,3}} ?/ ?\d{{1,3}} ?/ ?\d{{1,3}}|(?:{_NUMERAL})(?: votes?)? to (?:{_NUMERAL}))(?![\w/:-])"
)
"""Two figures with a stroke between them are not one, since the second may be of all the votes."""
_SUPPOSING = r"\?|\b(?:if|unless|whether|when(?:ever)?(?![^,.]* (?:was|were)\b))\b"
_MODAL = r"\b(?:would|might|should|could|hope|think|(?-i:will|may|shall|must))\b"
_UNSURE = re.compile(
    rf"(?i)(?<![^.!;\n])[^.!;\n]*(?:{_SUPPOSING})[^.!;\n]*[.!;]?|(?<![^.!;,\n])[^.!;,\n]*{_MODAL}[^.!;,\n]*"
)
_BETWEEN = (
    r"(?:[, ]*(?:is|was|has|been|did|does|declared|therefore|thus|hereby|now|then|by leave|\w+ly)\b)*+[, ]*"
)
_ENDS = (
    r"(?=\s*(?:$|[^\w\s?'’]|\d"
    r"|(?:with|by|on|at|due|after|before|because|as|unanim\w*|nem|for (?:lack|want)|without)\b))"
)
"""So "fails to say" and "passed proposals" tell no outcome."""
_NOT_ANY = r"(?<!\ba )(?<!\bno )(?<!any )(?<!each )(?<!every )"
_QUOTATION = re.compile(r"\"[^\"]*\"|“[^“”]*”")
_SENTENCES = re.compile(r"(?<=[.!?;])\s+")
_CLAUSES = re.compile(
    r"(?<=[.!?;,])\s+(?:(?:and|so|but|then) )?|\s(?:[-|–·]|and|so)\s|\s?(?:[—→⇒]|->|=>|--|[()\[\]])\s?"
)
_ORDINARY = {"closed", "removed", "deleted", "lost", "merged", "expired", "agreed", "pass", "fail", "carry"}
"""These words tell an outcome only where the proposal is their subject."""


def sure_part(text: str) -> str:
    """Returns the text without its quotations, and without whatever asks, supposes or lays down a rule."""
    return _UNSURE.sub(" ", _QUOTATION.sub("“”", text)).strip()


def tally_in(text: str) -> tuple[int, ...]:
    found = re.search(TALLY, text, re.IGNORECASE)
    figures = re.findall(rf"\d+|\b(?:{_NUMERAL})\b", found[0].lower()) if found else []
    return tuple(
        int(each) if each.isdecimal() else NUMERALS.index(each.replace("none", "nil")) for each in figures
    )


class Outcomes:
    def __init__(self, language: Language) -> None:
        self.meanings, nouns = language.outcomes, language.nouns["proposal"]
        told = [
            word
            for word, meaning in self.meanings.items()
            if meaning != "open" and word not in language.votes
        ]
        self.pattern = any_of({*told, "approved"} - _ORDINARY)
        words = rf"(?:not |n['’]t )?(?:{self.pattern})|(?:not |n['’]t )(?:pass|carry)"
        self._word = re.compile(rf"(?i)(?<!\w)(?:{words})(?!\w)")
        # In another language there is no telling whether the word before is a "not".
        own = language.options.words
        self._after_other_words = re.compile(
            rf"(?i)[^\W\d] (?:{any_of((*own.carried, *own.defeated))})(?!\w)"
        )
        subject = rf"(?:(?:the |this |that |\w+['’]s )?(?:{nouns}|vote)(?: ?#?\d+\w?)?|it|this|p?#?\d{{3}})"
        self._announcement = re.compile(
            rf"(?i)\W*(?:ok(?:ay)?\W+)?(?:{TALLY}\W*)?(?:{subject}[\W_]*?)?{_BETWEEN}"
            rf"(?P<word>{words}|(?-i:PASS|FAIL|LOST)){_ENDS}"
        )
        withdrawn = rf"(?: (?:it|(?:the|his|her|their|this) (?:{nouns})|(?:{nouns})? ?#?\d+)\b|\W*$)"
        self._statement = re.compile(
            rf"(?i){_NOT_ANY}\b{subject}(?=[, ]){_BETWEEN}(?P<word>{words}|lost){_ENDS}"
            rf"|\b(?P<undone>withdr[ae]ws?|retract(?:ed|s)){withdrawn}"
        )

    def under_a_label(self, value: str) -> str | None:
        """The first sentence that tells an outcome counts, unless it tells two."""
        first = _SENTENCES.split(value)[0]
        if whole := outcome_in(value, self.meanings):
            return whole
        if {"carried", "vetoed"} <= set(map(self._meaning, self._word.findall(sure_part(first)))):
            return None
        if whole := self.told_in(first):
            return whole
        for sentence in _SENTENCES.split(sure_part(value)):
            if self._after_other_words.search(sentence):
                return None
            if meanings := {self._meaning(word) for word in self._word.findall(sentence)}:
                return meanings.pop() if len(meanings) == 1 else None
        return outcome_in(_CLAUSES.split(value)[0], self.meanings)

    def told_in(self, text: str, number: str | None = None) -> str | None:
        """A clause opens with it, as in "Passed 3-1", or has the proposal for its subject, as in "so it fails".

        What is said of another proposal than the one with that number is passed over.
        """
        sure = sure_part(text)
        opening = (match for clause in _CLAUSES.split(sure) if (match := self._announcement.match(clause)))
        found = chain(opening, self._statement.finditer(sure))
        match = next(
            (each for each in found if not number or self._numbers(each[0]) <= {number_key(number)}), None
        )
        return self._meaning(match[match.lastgroup or 0]) if match else None

    def opens(self, text: str) -> bool:
        return bool(self._announcement.match(text))

    def _numbers(self, clause: str) -> set[str]:
        return set(map(number_key, re.findall(r"\d+\w?", re.sub(TALLY, "", clause))))

    def _meaning(self, word: str) -> str | None:
        return outcome_in(re.sub(r"(?i)^n['’]t", "not", word), self.meanings)
