"""The lines that open a proposal or a case."""

import re
from typing import Literal, NamedTuple

from statutebook.importers.proposals.prose.language import Kind
from statutebook.importers.proposals.prose.lines import Statement
from statutebook.importers.proposals.prose.votes import VoteReader

_NUMBER = r"(?P<number>\d{4}[-/]\d{1,3}(?![-/]\d)|\d{1,6}(?:\.\d{1,2}(?!\d))?[a-z]?)(?![\w'’]|[-–]\d)"
_SIGN = r"\s*(?:(?:no|nr|number|id)\b\.?)?\s*:?\s*[#№(-]?:?\s*P?-?"
_MOVES = r"(?:has |then )?(?:propose[sd]|move[sd]|submit(?:s|ted)|introduce[sd]|puts? forward|offer(?:s|ed)|tabled)"
_MOVER = re.compile(rf"(?:^|[.:,;—–)\]|-] )\W*([^\W\d][\w.' -]{{0,40}}?)(?:['’]s? (?:\w+ )?| {_MOVES} \(?)$")
_APART = re.compile(
    r"(?i)\)?\s*(?:$|[:.—–(\[\"“|·-]|,? ?(?:by|from|proposed|submitted|moved)\b)|\s+(?-i:[A-Z])"
)
_BARE = re.compile(
    rf"(?:[^\w#(\[]*(?P<sign>#|No\. ?)|[(\[])?{_NUMBER}(?:[)\]]|(?=\s*(?:$|[:.—–(\[\"“·-]|by\b)|\s+[A-Z]))"
)


class Opening(NamedTuple):
    kind: Kind
    number: str | None
    before: str
    rest: str
    form: Literal["named", "bare", "unnumbered", "mentioned", "result"] = "named"
    """A bare one has a number and no word for what it is. One that is mentioned stands within a sentence, and a
    result is a sentence such as "Proposal 5 fails"."""
    noun: str = ""
    mover: str | None = None
    label: str | None = None
    """The fact that the line gives, as in "Vote on proposal 5"."""


class Openings:
    def __init__(self, votes: VoteReader) -> None:
        self.votes, self.language, self.outcomes = votes, votes.language, votes.outcomes
        proposal, case = self.language.nouns["proposal"], self.language.nouns["case"]
        moved = rf"(?P<moves>{_MOVES} )(?:rule |[^.:\d]{{0,50}}?\b(?:numbered|as) )?#?(?=\d+\s*(?:$|[:.,(—–-])|\d{{3}})"
        self.named = re.compile(
            rf"(?i)(?<![\w-])(?:(?P<case>{case}){_SIGN}J?-?|(?:{proposal}){_SIGN}|(?-i:P)(?:-|(?=\d\d))|{moved}){_NUMBER}"
        )
        self._unnumbered = re.compile(
            rf"(?i)\W*(?:new )?(?:(?P<case>{case})|{proposal})(?=\s*(?:$|[:—–(\]-]|by\b|that\b))"
            rf"|(?P<mover>[\w.'-]+(?: [\w.'-]+)?) {_MOVES}(?=,? (?:that|to|seconded)\b|:| \()"
        )

    def of(self, statement: Statement, wanted: Kind = "proposal") -> Opening | None:
        words = statement.words
        if statement.is_quoted:
            return None
        named = next((self._named(match, statement) for match in self.named.finditer(words)), None)
        if named and not named.before.strip():
            return named
        if (bare := _BARE.match(words)) and (bare["sign"] or statement.level or len(bare["number"]) > 2):
            is_plain = bare["sign"] and _APART.match(words, bare.end())
            return Opening(wanted, bare["number"], "", words[bare.end() :], "named" if is_plain else "bare")
        if (not named or named.form == "mentioned") and (match := self._unnumbered.match(words)):
            kind: Kind = "case" if match["case"] else "proposal"
            return Opening(
                kind, None, "", words[match.end() :], "unnumbered", match["case"] or "", match["mover"]
            )
        return named

    def _named(self, match: re.Match[str], statement: Statement) -> Opening:
        before, rest = match.string[: match.start()] + (match["moves"] or ""), match.string[match.end() :]
        before = before if re.search(r"\w", before) else ""
        label = self.language.fact_under(re.sub(r"(?i)\s+(?:on|of|for)\W*$", "", before)) if before else None
        mover = _MOVER.search(before)
        opening = Opening(
            "case" if match["case"] else "proposal",
            match["number"],
            before,
            rest,
            noun=match["case"] or "",
            mover=mover[1] if mover and self.language.could_be_a_name(mover[1]) else None,
            label=label if label in ("votes", "outcome", "debate") else None,
        )
        if statement.level and not re.search(r"(?i)\b(?:after|before|about)\W*$", before):
            return opening
        is_first = (
            not before
            or label
            or self._is_a_marker(before)
            or (opening.mover and "'" not in before and "’" not in before)
        )
        if is_first and self.outcomes.opens(rest) and re.match(r"\s+\w", rest):
            return opening._replace(form="result")
        is_plain = (is_first and (opening.mover or _APART.match(rest))) or (
            opening.mover and rest.startswith(":")
        )
        return opening if is_plain else opening._replace(form="mentioned")

    def _is_a_marker(self, before: str) -> bool:
        """A turn, a date or a player's name may stand before the number, set off by a mark."""
        if len(before) > 60 or not re.search(r"[.:,;—–)\]|·-]\s*$", before):
            return False
        is_counted = re.search(r"\d", before) and not re.search(r"(?i:\brules?\b)|\b[a-z]{4,} [a-z]", before)
        return bool(is_counted) or self.language.knows(before.strip(" :—–-"))
