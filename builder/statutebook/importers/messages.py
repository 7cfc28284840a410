"""What a revision's message says about the proposal behind it."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass
from itertools import takewhile

from statutebook.importers.proposals.settings import OwnWords
from statutebook.importers.proposals.vocabulary import outcome_in, outcome_words
from statutebook.importers.sources.revision import Revision
from statutebook.rulebooks.addresses import shortened

_MERGE = re.compile(r"Merge (?:pull request|branch|remote-tracking branch|PR)\b|Merged in \S+ \(pull request")
_TITLED_MERGE = re.compile(r"Merge pull request '(.*)' \(#\d+\) from .*|Merged PR \d+: (.*)")
_PULLED_FROM = re.compile(r"(?<=') of \S.*?(?= into \S+$|$)")
"""Git writes the other clone's path or host into the message of a pull."""
_TRAILER = re.compile(r"(?i)[a-z-]+-(?:by|on|id): |# |Conflicts:|See merge request ")
_PULL_REQUEST = re.compile(r"\s*\(#\d+\)$")
_NUMBER = r"(?P<number>(?:19|20)\d\d[-/]\d{1,3}(?![-/]\d)|\d{1,9}[a-z]?)\b(?!['’]s)"
_TITLE = r"(?: \(\S+\))?(?:\s*[:.–—-]?\s+[\"“](?P<quoted>.+)[\"”](?= by | \(|,|$| pass)|\s*[:.–—-]\s+(?P<title>.+))?"
_PASSED = r"(?:passe[sd]|adopted|accepted|carried|enacted)"
_NAMING = [
    re.compile(pattern)
    for pattern in (
        rf"(?i)\b(?:proposal|prop\.?|motion|rcp|(?<!non.)rule[ -]change)(?: no\.?| number)?[ #(-]*{_NUMBER}\)?"
        rf"(?: {_PASSED})?{_TITLE}",
        rf"^\[?P-?{_NUMBER}\]?(?<!P\d)(?<!P\d\])(?=[\s:]|$)(?: {_PASSED})?{_TITLE}",
        rf"(?i)^propose\({_NUMBER}\){_TITLE}",
        rf"^(?!CFJ|PR)[A-Z]{{1,4}}[ -]?{_NUMBER} {_PASSED}{_TITLE}",
        rf"(?i)^(?P<bare>(?:rule ?)?)[\[(]?{_NUMBER}(?:\]:?|\)(?<!^\d\)):?|:| [–—-])\s+(?P<title>.+)",
    )
]
_PROPOSAL = r"(?:proposal|proposition|prop\.?|motion)"
_SEVERAL = re.compile(
    rf"(?i)\b(?:{_PROPOSAL}s? \(?#?(?!20\d\d-\d\d?\d?\b)\d+ ?(?:[,&/+–-]|and) ?(?:{_PROPOSAL} )?#?\d+\b"
    rf"|{_PROPOSAL} #?(\d+)\b.*{_PROPOSAL} #?(?!\1\b)\d)"
)
_UNDOING = re.compile(r"(?i)^(?:revert|undo)\b|\d\)? (?:failed|rejected|defeated|withdrawn)\b")
_CLAUSE = re.compile(
    rf"(?i)(?:(?P<before>\w+) )?\b{_PROPOSAL} #?(?P<number>\d+)\)?[ :(–—-]*(?:(?:has|was|is)(?: been)? )?"
    r"(?P<after>[^;.,()\n]*)"
)
_OUTCOMES = outcome_words(OwnWords())
_NAMES_ONLY_THE_RULE = re.compile(r"(?i)(?:amend|repeal|transmute|enact)\([\w.-]+\):\s*\S")
_VOTE = re.compile(
    r"(?i)[-*] \[[ x]\] .*|(?:votes?|ayes?|nays?|for|against)\s*:.*"
    r"|(?:[-*] )?@?\S+:? (?:yes|no|aye|nay|abstain|[+-]1)(?:[,;].*)?"
)
_LONGEST = 300


@dataclass(frozen=True, slots=True)
class Message:
    summary: str
    proposal: str | None = None
    title: str | None = None


def stated_outcomes(message: str) -> dict[str, str]:
    """Returns what a message such as "Ann passed proposal #4; proposal 5 fails" says of each proposal, by number."""
    said = {}
    for clause in _CLAUSE.finditer(message):
        words = filter(None, (clause["after"].strip(), clause["before"]))
        if outcome := next(filter(None, (outcome_in(each, _OUTCOMES) for each in words)), None):
            said[clause["number"]] = outcome
    return said


def is_a_vote(line: str) -> bool:
    """A merge's message may list the votes where its title would be."""
    return bool(_VOTE.fullmatch(line))


def read_message(revision: Revision, rules: Container[str]) -> Message:
    """`rules` are the numbers that rules had before this revision. A fallen proposal made no law."""
    message = _read(revision, rules)
    has_fallen = stated_outcomes(revision.message).get(message.proposal or "") not in (
        None,
        "carried",
        "open",
    )
    return Message(message.summary) if has_fallen else message


def _read(revision: Revision, rules: Container[str]) -> Message:
    years = range(2000, revision.date.year + 2) if revision.date else range(0)

    def has_other_sense(number: str) -> bool:
        return number in rules or (number.isdecimal() and int(number) in years)

    subject, *body = [shortened(line, _LONGEST) for line in revision.message.split("\n") if line.strip()] or [
        ""
    ]
    if titled := _TITLED_MERGE.fullmatch(subject):
        subject = titled[1] or titled[2] or ""
    if _MERGE.match(subject):
        subject, body = (
            _PULLED_FROM.sub("", subject),
            [line for line in takewhile(lambda line: not _TRAILER.match(line), body) if not is_a_vote(line)],
        )
    is_boilerplate = bool(_MERGE.match(subject) and body)
    summary = _PULL_REQUEST.sub("", body[0] if is_boilerplate else subject)
    if _SEVERAL.search(summary) or _UNDOING.search(summary):
        return Message(summary)
    if _NAMES_ONLY_THE_RULE.match(summary):
        return Message(summary, title=summary)
    if named := _named(summary, summary, has_other_sense, anywhere=True):
        return named
    # Further down, a proposal may be mentioned in passing, so the line must open with it.
    for line in body[: 4 if revision.is_merge else 1]:
        if not _SEVERAL.search(line) and (named := _named(line, summary, has_other_sense, anywhere=False)):
            return named
    if is_boilerplate and (branch := _NAMING[0].search(subject)):
        return Message(summary, branch["number"], summary)
    return Message(summary)


def _is_quoted_name(line: str, start: int) -> bool:
    """As in "added rule `%proposal-4`"."""
    return line.count("`", 0, start) % 2 == 1 or line[:start].endswith("%")


def _named(line: str, summary: str, has_other_sense: Callable[[str], bool], anywhere: bool) -> Message | None:
    for pattern in _NAMING:
        match = pattern.search(line) if anywhere else pattern.match(line)
        if match and not _is_quoted_name(line, match.start()):
            groups = match.groupdict()
            # "320: Title" is a proposal only where the number is not that of a rule or a year.
            if not ("bare" in groups and has_other_sense(match["number"])):
                return Message(summary, match["number"], groups["title"] or groups.get("quoted"))
    return None
