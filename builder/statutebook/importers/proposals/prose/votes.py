"""The ballots and counts in one line. A ballot is a name beside a word for a vote, in either order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from statutebook.importers.proposals.docket import SIDE_OF
from statutebook.importers.proposals.prose.language import Language, any_of
from statutebook.importers.proposals.prose.outcomes import NUMERALS, TALLY, Outcomes
from statutebook.importers.proposals.vocabulary import HEADINGS, folded

_OTHER_FORMS = {
    "aye": "approves|supports",
    "abstain": "abstains",
    "nay": "dissenting|dissented|dissents|dissent|opposing|opposes",
}
_VERBS = r"vot(?:e[sd]?|ing)|casts?|reveal(?:s|ed)?"
_FILLERS = (
    r"(?:the|this) (?:motion|proposal)|each|all|both|also|with|was|were|is|by|from|it|only|then|final(?:ly)?|"
    r"but|while|ok|valid|changed?|switched|his|her|their|a|an|unanimous(?:ly)?|majority|verified"
)
_UNMISTAKABLE = re.compile(r"(?i)aye|yes|yea|yay|nay|abst\w+|\W+")
"""Other words for a vote, such as "for" and "no", are only one where no further words follow."""
_HAS_VOTED = re.compile(
    r"(?i)\b(?:voted|abstained|vot(?:es|ing) (?:yes|no|for|against|in favou?r|aye|nay))\b"
)
_SIGNATURE = re.compile(
    r"--\s?(?:\[\[User:[^|\]]*\|)?([^\W\d][\w.' -]{0,30}?)\]*(?: \(talk\))?(?: \d\d:\d\d,.*)?$"
)
_ALL_BUT = r"(?:every\w+|all)(?: \w+)? (?:but|except(?: for)?) \w+"
_TICKS = "✓✔✅☑"
_Kind = Literal[
    "name", "stranger", "vote", "count", "verb", "and", "colon", "change", "stop", "aside", "other"
]


class Vote(NamedTuple):
    name: str
    choice: str
    reason: str | None = None


@dataclass
class Votes:
    ballots: list[Vote] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    """By side, as in "2 for, 1 against"."""
    absent: list[str] = field(default_factory=list)
    side: str | None = None
    """The line names a side, and leaves its voters to the lines below."""


class _Token(NamedTuple):
    kind: _Kind
    text: str
    start: int
    end: int


def signer_of(text: str, language: Language) -> str | None:
    signature = _SIGNATURE.search(text)
    return signature[1] if signature and language.could_be_a_name(signature[1]) else None


class VoteReader:
    def __init__(self, language: Language) -> None:
        self.language, self.outcomes = language, Outcomes(language)
        self.words = {
            word: choice for choice, side in SIDE_OF.items() for word in HEADINGS[side] if " " not in word
        }
        self.words |= {word: choice for choice, words in _OTHER_FORMS.items() for word in words.split("|")}
        self.words |= {
            word: choice for word, choice in language.votes.items() if len(word) > 1 or word not in "-–—?+"
        }
        self.words = {
            word: each for word, each in self.words.items() if not word.startswith(("unanim", "consens"))
        }
        self._names = ""

    def read(self, text: str, is_under_votes: bool = False, side: str | None = None) -> Votes:
        """Under a label for votes, +1 is a vote, and other words may stand between a name and its vote."""
        if (
            (signer := signer_of(text, self.language))
            and (first := next(self.tokens(text, True), None))
            and first.kind == "vote"
        ):
            # On a wiki a vote comes first, and its voter's signature last.
            reason = text[first.end : text.rindex("--")].strip(" ,.:;—–-")
            return Votes([Vote(signer, self.words[folded(first.text)], reason or None)])
        line = _Line(self, text, is_under_votes, side)
        line.take(list(self.tokens(text, is_under_votes)))
        return line.finished()

    def speaks_of_voting(self, text: str) -> bool:
        return bool(_HAS_VOTED.search(text))

    def tokens(self, text: str, is_under_votes: bool) -> Iterator[_Token]:
        for match in self._pattern().finditer(text):
            kind, word = match.lastgroup, match[0]
            if kind == "vote" and not self._is_a_vote(match, is_under_votes):
                kind = "filler" if word[0] in _TICKS or word == "a" else "other"
            elif kind == "outcome":
                kind = "stop"
            elif kind == "exception" or (kind == "stranger" and not self.language.could_be_a_name(word)):
                kind = "other"
            if kind != "filler":
                yield _Token(kind, word, *match.span())  # type: ignore[arg-type]

    def _pattern(self) -> re.Pattern[str]:
        """The earlier kind of token wins. It is made anew whenever more players are known."""
        if self._names == self.language.name_pattern:
            return self._tokens
        self._names = self.language.name_pattern
        letters = any_of(word for word in self.words if word[:1].isalnum()).replace(r"n\ a", "n/a")
        letters = letters.replace(r"no\ vote", r"(?<!\d )(?<!one )no vote")
        signs = any_of(word for word in self.words if not word[:1].isalnum())
        known = rf"(?:{self._names}|{letters}|{self.outcomes.pattern}|{_VERBS}|{_FILLERS}|and)(?![\w-])"
        surnames = rf"(?: (?!{known})(?-i:[^\W\d_a-z])[\w'’-]*){{0,2}}"
        seat = rf"(?: \d(?=\s?[:=→]| (?:{letters}|{_VERBS})\b(?! ?\d)))?"
        kinds = {
            "aside": r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]",
            "exception": _ALL_BUT,
            "stop": rf"{TALLY}|[.!;—–]|(?<!\S)--?(?!\S)",
            "name": rf"@?(?:{self._names})(?![\w'’-])",
            "vote": rf"(?:{letters})(?![\w-])|(?:{signs})(?!\d)[\ufe0f\U0001f3fb-\U0001f3ff]*",
            "outcome": rf"(?:{self.outcomes.pattern})(?!\w)",
            "verb": rf"(?:{_VERBS})(?!\w)",
            "change": r"→|->|=>|to(?!\w)",
            "and": r"[,&/|·•]|and(?!\w)",
            "colon": r"[:=]",
            "filler": rf"(?:{_FILLERS})(?![\w-])",
            "count": rf"(?<![+−-])(?:\d{{1,2}}|{'|'.join(NUMERALS)})(?![\w-])",
            "stranger": rf"<@!?\d+>|@?\w(?:[\w'’-]|\.(?=\w))*{surnames}{seat}",
            "other": r"[\"“+?]",
        }
        self._lettered = re.compile(rf"(?i)(?<!\w)(?:{letters})(?![\w-])")
        self._tokens: re.Pattern[str] = re.compile(
            "(?i)" + "|".join(f"(?P<{kind}>{each})" for kind, each in kinds.items())
        )
        return self._tokens

    def _is_a_vote(self, match: re.Match[str], is_under_votes: bool) -> bool:
        word, before, after = match[0], match.string[: match.start()], match.string[match.end() :]
        if word in ("+1", "-1"):
            return is_under_votes
        if word[0] in _TICKS:
            # Beside a vote in words, a tick only says that it was checked.
            return not self._lettered.search(
                f"{re.split('[,;|·]', before)[-1]} {re.split('[,;|·]', after)[0]}"
            )
        if word == "a" or re.match(
            rf"(?i) (?:on )?(?:(?:{self.language.nouns['proposal']}) ?#?\d|[#p]?\d{{3}})", after
        ):
            return False
        following = re.match(r" ([^\W\d_]+)", after)
        if not following or _UNMISTAKABLE.fullmatch(word) or (word.isupper() and len(word) > 1):
            return True
        next_token = self._tokens.match(after, 1)
        is_cast = bool(re.search(rf"(?i)\b(?:{_VERBS}) $", before))
        return (
            is_cast
            or (next_token is not None and next_token.lastgroup != "stranger")
            or following[1][0].isupper()
        )


class _Line:
    """Names wait for a word, or else a word waits for names."""

    def __init__(self, reader: VoteReader, text: str, is_under_votes: bool, side: str | None) -> None:
        self.reader, self.text, self.is_under_votes = reader, text, is_under_votes
        self.votes, self.waiting, self.side = Votes(), list[str](), side
        self.has_names = False
        """The side has had some."""
        self.count: int | None = None
        self.last: _Token | None = None
        self.cast_at: int | None = None
        """Where the latest ballot's word ends, while nothing but marks and asides have followed it."""
        self.is_astray = False
        """Other words have come between, so that a stranger's name is no longer believed."""

    def take(self, tokens: list[_Token]) -> None:
        for token in tokens:
            kind = token.kind
            if kind == "stranger" and not self._may_be_a_voter(token):
                kind = "other"
            if kind == "other" and self._ends_in_a_reason():
                return
            getattr(self, f"_{'name' if kind == 'stranger' else kind}", lambda _: None)(token)
            self.last = token._replace(kind=kind)

    def finished(self) -> Votes:
        is_open = self.side and not (self.has_names or self.votes.counts or self.is_astray)
        self.votes.side = self.side if is_open else None
        # Among other words one count may be of anything, as in "earns 5 for dissent".
        self.votes.counts = self.votes.counts if len(self.votes.counts) > 1 or not self.is_astray else {}
        return self.votes

    def _may_be_a_voter(self, token: _Token) -> bool:
        last = self.last.kind if self.last else None
        is_in_a_list = not self.waiting or last == "and"
        is_odd = not self.reader.language.fits(token.text) and not (last is None and self.is_under_votes)
        is_remark = self.cast_at is not None and last != "and" and not self._is_voting(token)
        return (
            is_in_a_list and not (self.is_astray or is_odd or is_remark) and last not in ("name", "stranger")
        )

    def _is_voting(self, token: _Token) -> bool:
        following = (each.kind for each in self.reader.tokens(self.text[token.end :], self.is_under_votes))
        return next((kind for kind in following if kind not in ("colon", "verb", "aside")), None) == "vote"

    def _ends_in_a_reason(self) -> bool:
        """What follows a line's only ballot explains it."""
        if self.cast_at is None or len(self.votes.ballots) != 1 or self.is_astray:
            return False
        rest = self.text[self.cast_at :]
        kinds = [each.kind for each in self.reader.tokens(rest, False) if each.kind not in ("verb", "colon")]
        if ("name", "vote") in pairwise(kinds) and not re.match(r"\s*(?:[—–\"“]|- )", rest):
            return False
        reason = rest.strip(" ,.:;—–-")
        self.votes.ballots[0] = self.votes.ballots[0]._replace(reason=reason)
        return True

    def _name(self, token: _Token) -> None:
        if self.side and not self._is_voting_after_a_list(token):
            self._cast([token.text], self.side)
            self.has_names = True
        else:
            is_new = self.last is not None and self.last.kind in ("colon", "other")
            self.waiting, self.side = [*(() if is_new else self.waiting), token.text], None

    def _is_voting_after_a_list(self, token: _Token) -> bool:
        return self.has_names and bool(re.match(rf"(?i) (?:{_VERBS}|abstained)\b", self.text[token.end :]))

    def _vote(self, token: _Token) -> None:
        choice = self.reader.words[folded(token.text)]
        last = self.last.kind if self.last else None
        if self.waiting:
            self._cast(self.waiting, choice)
            self.waiting, self.cast_at = [], token.end
        elif last == "change" and self.cast_at is not None and self.votes.ballots and choice != "absent":
            self.votes.ballots[-1], self.cast_at = Vote(self.votes.ballots[-1].name, choice), token.end
        elif choice == "absent" and self.side and not self.has_names:
            self._add(self.side, 0)
            self.side = None
        elif last not in ("vote", "other") and not (self.is_astray and last == "verb" and self.count is None):
            self.side, self.has_names, self.cast_at = choice, False, None
            if self.count is not None and last in ("count", "verb"):
                self._add(choice, self.count)
        self.count = None

    def _count(self, token: _Token) -> None:
        count = int(token.text) if token.text.isdecimal() else NUMERALS.index(token.text.lower())
        is_of_the_side = self.side and not self.has_names and SIDE_OF.get(self.side) not in self.votes.counts
        if self.side and is_of_the_side:
            self._add(self.side, count)
        else:
            self.count, self.waiting, self.side = count, [], None

    def _aside(self, token: _Token) -> None:
        inner = token.text[1:-1]
        tokens = list(self.reader.tokens(inner, self.is_under_votes))
        kinds = [each.kind for each in tokens if each.kind != "verb"]
        if (
            self.cast_at is not None
            and not (kinds[:1] == ["name"] and "vote" in kinds)
            and self.votes.ballots
        ):
            self.votes.ballots[-1] = self.votes.ballots[-1]._replace(reason=inner.strip() or None)
        elif (
            (self.side and not self.has_names)
            or ("vote" in kinds and not self.side)
            or kinds[:2] == ["name", "vote"]
        ):
            outer, self.text, self.last = self.text, inner, None
            self.take(tokens)
            self.text, self.cast_at = outer, None

    def _and(self, token: _Token) -> None:
        """In "no, Ann said" the name is not of a voter."""
        if token.text == "," and self.last and self.last.kind == "vote" and not self.has_names:
            self.side = None

    def _stop(self, token: _Token) -> None:
        """A dash also stands between a name and its vote."""
        if token.text not in ("—", "–", "-", "--") or self.has_names:
            self.waiting, self.side, self.count = [], None, None

    def _other(self, _: _Token) -> None:
        # As in "Ann: committed 3f9a, revealed YES".
        is_own_line = len(self.waiting) == 1 and re.match(
            rf"{re.escape(self.waiting[0])}(?:\s*[:—–-]|.*=)", self.text
        )
        if not (is_own_line and self.is_under_votes):
            self.waiting = []
        self.side, self.count, self.cast_at, self.is_astray = None, None, None, True

    def _cast(self, names: list[str], choice: str) -> None:
        if choice == "absent":
            self.votes.absent += names
        else:
            self.votes.ballots += [Vote(name.removeprefix("@"), choice) for name in names]

    def _add(self, choice: str, count: int) -> None:
        if side := SIDE_OF.get(choice):
            self.votes.counts[side] = self.votes.counts.get(side, 0) + count
