"""The votes that people cast in their own posts."""

import re
from collections.abc import Iterator

from statutebook.importers.proposals.prose.language import Language, any_of
from statutebook.importers.proposals.settings import OwnWords
from statutebook.importers.proposals.vocabulary import folded, vote_words

_MARKS = {"aye": r"\+1|:\+1:|:thumbsup:|👍", "nay": r"[-−]1|:-1:|:thumbsdown:|👎"}
_TONE = "[\U0001f3fb-\U0001f3ff\ufe0f]?"
# "+1 point for Ann" is no vote, so a number counts only where it stands alone or before a remark.
_ALONE = r"(?=[*_]*[ \t]*(?:$|[^\w\s.,]|[.,](?!\d)|(?:from|for|on|to|as|because|but|though|since|I|this|that|it)\b))"
_MARKED = {
    choice: re.compile(
        rf"(?im)^[ *_]*(?:{marks}){_TONE}(?:(?<!1)|{_ALONE})|(?<=[.!,:] )(?:{marks}){_TONE}[.!]? *$"
    )
    for choice, marks in _MARKS.items()
}
_I_VOTE = (
    r"(?:I(?:['’]m| am| hereby| also| now|['’]ll| will)? vot(?:e|ing)|(?:I(?:['’]m| am)? )?chang(?:e|ing) my vote to"
    r"|(?:my )?vote(?: is|:)|voting|[!/]vote)"
)
_LINE_OR_SENTENCE = r"(?:^[ *_]*|(?<=[.!] )(?=I\b)|(?<=, so )|(?<=, but )|(?<=Actually, ))"
_ENDS = r"[*_]*[ \t]*(?:$|[.,!:;–—(]|- |because\b)"
_GIVEN_UP = re.compile(
    r"(?im)^\W*(?:I(?:['’]m| am| hereby|['’]ll| will)? )?(?:withdraw|retract)(?:n|ed|ing)?\b"
    r"(?! my (?:\w+ )?(?:vote|obj|comm|rem))"
    r"|^\W*(?:superseded|replaced) by\b|^\W*clos(?:ed|ing)(?: this)? in favou?r of\b"
)
_VOTE_TAKEN_BACK = re.compile(
    r"(?im)^\W*(?:actually, )?I (?:hereby )?(?:withdraw|retract) my (?:\w+ )?vote\W*$"
)
_SAYS_IT_VOTES = re.compile(r"\bI (?:hereby )?vote\b|^(?:FOR|AGAINST)\b", re.MULTILINE)
_NOT_SAID = re.compile(r"(?ms)<!--.*?-->|^```.*?^```|^ *>[^\n]*|~~.+?~~")
_SPOKEN = "yes|no|for|against|in favour|in favor|aye|yea|yay|nay|to abstain|abstain|present"


def own_words(text: str | None) -> str:
    return _NOT_SAID.sub("", text or "")


def gives_up(text: str | None) -> bool:
    return bool(_GIVEN_UP.search(own_words(text)))


def takes_vote_back(text: str | None) -> bool:
    return bool(_VOTE_TAKEN_BACK.search(own_words(text)))


def seems_to_vote(text: str | None) -> bool:
    return bool(_SAYS_IT_VOTES.search(own_words(text)))


class Voting:
    def __init__(self, own: OwnWords) -> None:
        self.words = vote_words(own)
        theirs = any_of((*own.aye, *own.nay, *own.abstain))
        self.spoken = f"{theirs}|{_SPOKEN}"
        self._declared = re.compile(
            rf"(?im){_LINE_OR_SENTENCE}(?:{_I_VOTE} [*_]*({self.spoken})"
            rf"|({theirs}|aye|yea|nay|(?:I )?abstain|(?-i:FOR|AGAINST|PRESENT)))"
            rf"[*_]*(?: (?:on |of )?(?:this|it)(?: proposal| one)?)?{_ENDS}"
        )

    def vote_in(self, text: str | None) -> str | None:
        """A post that holds two different votes holds none."""
        said = own_words(text)
        choices = {choice for choice, pattern in _MARKED.items() if pattern.search(said)}
        choices |= {self.choice(each[each.lastindex or 0]) for each in self._declared.finditer(said)}
        return choices.pop() if len(choices) == 1 else None

    def bare_vote_in(self, text: str | None) -> str | None:
        """Its first line is only a word such as "Yes"."""
        word = own_words(text).strip().partition("\n")[0].strip(" *_.!")
        choice = (
            self.words.get(folded(word))
            if word.casefold() not in ("true", "false", "up", "down") and "?" not in word
            else None
        )
        return None if choice == "absent" else choice

    def choice(self, word: str) -> str:
        marked = (choice for choice, marks in _MARKS.items() if re.match(marks, word))
        return next(marked, None) or self.words[folded(re.sub(r"(?i)^(?:i|to) ", "", word))]


class NumberedVoting(Voting):
    """Votes that name their proposal, as "301: FOR" and "I vote against 302 and 303" do."""

    def __init__(self, language: Language) -> None:
        super().__init__(language.options.words)
        noun = language.nouns["proposal"]
        word = rf"[*_]*(?P<word>{self.spoken}|{'|'.join(_MARKS.values())})(?!\w)[*_]*"
        one = rf"(?:(?:{noun})s? ?|P)?#?\d{{1,6}}(?!\w|[.:/]\d)"
        numbers = rf"[*_]*(?P<numbers>{one}(?:(?:, ?| and |, and | ?[&–-] ?){one})*)[*_]*"
        start = rf"(?:^[ *_•-]*|(?<=[,;.] )|(?<=, and )|(?<=\d and ))(?:{_I_VOTE}:? )?"
        self._forms = [
            re.compile(
                rf"(?im){start}(?:on )?{numbers}(?: ?\([^()\n]*\))?(?: ?[:,=–—-] ?| )"
                rf"{_I_VOTE}? ?{word}(?={_ENDS}| and \d)"
            ),
            re.compile(rf"(?im){start}{word}(?: on| to| for| of|:)? {numbers}(?={_ENDS}| and )"),
        ]

    def votes_by_number(self, text: str | None) -> Iterator[tuple[str, str]]:
        said = own_words(text)
        for line in said.split("\n") if any(map(str.isdecimal, said)) else ():
            # "301 yes, 302 no" also holds "yes, 302", so a line is read in the one way that starts first.
            readings = [found for form in self._forms if (found := list(form.finditer(line)))]
            for match in min(readings, key=lambda found: found[0].start(), default=()):
                yield from ((number, self.choice(match["word"])) for number in _numbers(match["numbers"]))


def _numbers(listed: str) -> Iterator[str]:
    for first, last in re.findall(r"(\d+)(?: ?[–-] ?\D{0,10}(\d+))?", listed):
        is_range = last and 0 < int(last) - int(first) < 50
        yield from map(str, range(int(first), int(last) + 1)) if is_range else [first]
