"""The words by which prose is read: a sheet's headings and words, the game's own, and the names of its players."""

import re
from collections.abc import Iterable
from typing import Literal

from statutebook.importers.people import PERSONAL_LABEL
from statutebook.importers.proposals.settings import ProseOptions
from statutebook.importers.proposals.vocabulary import HEADINGS, NOBODY, folded, outcome_words, vote_words

Kind = Literal["proposal", "case"]
_NOUNS: dict[Kind, str] = {
    "proposal": r"proposal|proposition|prop\b\.?|motion|proposed rule(?:[ -]change)?|rule[ -]change|resolution|bill",
    "case": r"(?:(?:call|request) for )?judge?ment|cfj|rfj|case|inquiry|trial",
}
_LABELS: dict[Kind, dict[str, str]] = {
    "proposal": {fact: "|".join(headings) for fact, headings in reversed(HEADINGS.items())}
    | {
        "text": "|".join((*HEADINGS["text"], "proposal|motion|proposed rule|proposed change|proposed text")),
        "author": "|".join((*HEADINGS["author"], "authors|proposers|active player|current player")),
        "coauthors": "|".join((*HEADINGS["coauthors"], "co sponsor")),
        "votes": "|".join((*HEADINGS["votes"], "voting|ballot|reveal|reveals|revealed|roll call|division")),
        "rationale": "rationale|justification|motivation",
        "debate": "debate|discussion|comment|comments|commentary|remarks",
        "players": "players|player list|playing|seats|members|participants|attendees|in attendance|roster|turn order",
    },
    "case": {
        "number": "number|#|no|id|case|cfj",
        "judge": "judge|judged by|assigned to|arbiter|referee|justice",
        "caller": "caller|called by|invoked by|invoker|raised by|requested by|asked by|brought by|author|plaintiff",
        "question": "question|statement|call|accusation|charge|issue|dispute|claim|inquiry|query",
        "verdict": "verdict|finding|ruling|decision|judgement|judgment|result|outcome|answer|holding|status",
        "text": "reasoning|reasons|reason|opinion|rationale|text",
        "date": "|".join((*HEADINGS["date"], "called|invoked")),
        "decided": "|".join((*HEADINGS["decided"], "judged|judged on")),
    },
}
_IN_A_LONGER_LABEL = ("outcome", "decided", "votes", "debate", "verdict", "question", "text")
"""One word is enough to tell these, as in "Final vote" and "Speaker's comments"."""
_FOR_A_SIDE = re.compile(r"(?:vot(?:ing|ed|es?) )?(.+?)(?: votes?| voters)?")
_KINDS_OF_CHANGE = re.compile(
    r"(?i)(?:amend|repeal|enact|transmut|revis|renumber|re-?submit|re-?vot)\w*|(?:new|draft|final)$"
)
_NAME = re.compile(r"@?[^\W\d_][\w.'’-]*(?: [^\W\d_a-z][\w.'’-]*){0,2}(?: \d)?|<@!?\d+>")
_PRONOUN = re.compile(r"(?:i|we|he|she|they|it|you|who|this|that|every\w*|others?|note|\w+['’]\w\w?)$")


def any_of(words: Iterable[str]) -> str:
    """Returns a pattern in which the longest is tried first."""
    return "|".join(map(re.escape, sorted(set(filter(None, words)), key=len, reverse=True))) or "(?!)"


class Language:
    def __init__(self, options: ProseOptions, names: Iterable[str] = ()) -> None:
        self.options, own = options, options.words
        self.votes, self.outcomes = vote_words(own), outcome_words(own)
        self.nouns: dict[Kind, str] = {
            "proposal": f"{any_of(own.proposal)}|{_NOUNS['proposal']}",
            "case": f"{any_of(own.judgement)}|{_NOUNS['case']}",
        }
        self._labels = {
            kind: {label: fact for fact, labels in usual.items() for label in labels.split("|")}
            | {folded(label): fact for fact in usual if (label := getattr(options.columns, fact, None))}
            | dict.fromkeys(map(folded, options.columns.ignore), "ignore")
            for kind, usual in _LABELS.items()
        }
        self._labels["proposal"] |= {"no": "nays"} | dict.fromkeys(map(folded, own.proposal), "text")
        self._around_a_label = re.compile(
            rf"(?i)\(.*\)|^[^\w#№👍👎+-]+|\b(?:(?:on|of|for) (?:the )?)?(?:{self.nouns['proposal']}) #?\d+"
        )
        self.names: dict[str, str] = {}
        """The players who are known, by their names in lower case."""
        self.meet(names)

    def meet(self, names: Iterable[str]) -> None:
        for name in names:
            self.names.setdefault(name.casefold(), name)
        self.name_pattern = any_of(self.names.values())
        self._mention = re.compile(rf"(?<!\w)(?:{self.name_pattern})(?!\w)")

    def knows(self, name: str) -> bool:
        return name.casefold().removeprefix("@") in self.names

    def fits(self, name: str) -> bool:
        """Among players whose names all have capitals, a word in lower case is no name."""
        return not (name.islower() and self.names) or any(each.islower() for each in self.names.values())

    def named_in(self, text: str) -> list[str]:
        """In running text a name counts only as it is spelt, since Will and May are also words."""
        return list(dict.fromkeys(self._mention.findall(text)))

    def could_be_a_name(self, words: str) -> bool:
        key = folded(words)
        is_a_term = key in self.votes or key in self.outcomes or key in self._labels["proposal"]
        is_no_name = is_a_term or NOBODY.fullmatch(key.rstrip("0123456789 ")) or _KINDS_OF_CHANGE.match(key)
        return self.knows(words) or bool(_NAME.fullmatch(words) and not (is_no_name or _PRONOUN.match(key)))

    def fact_under(self, label: str, kind: Kind = "proposal", is_exact: bool = False) -> str | None:
        labels, bare = self._labels[kind], folded(self._around_a_label.sub("", label))
        if fact := labels.get(bare) or labels.get(
            re.sub(rf"(?i)^(?:the )?(?:{self.nouns[kind]}) ?", "", bare)
        ):
            return fact
        if PERSONAL_LABEL.fullmatch(bare):
            return "ignore"
        if (side := _FOR_A_SIDE.fullmatch(bare)) and self.votes.get(side[1], "absent") != "absent":
            return {"aye": "ayes", "nay": "nays"}.get(self.votes[side[1]], "abstentions")
        words = [] if is_exact else bare.split()
        ends = (
            (labels.get(words[-1]), labels.get(words[0]) if len(words) == 2 else None)
            if 1 < len(words) <= 4
            else ()
        )
        return next((fact for fact in ends if fact in _IN_A_LONGER_LABEL), None)
