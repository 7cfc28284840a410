"""The headings and words that people use for proposals."""

import re
import unicodedata

from statutebook.importers.proposals.settings import Columns, OwnWords

_HEADINGS = {
    "number": "number|#|no|nr|№|n|num|id|identifier|ref|reference",
    "title": "title|name|subject|summary|short title|summary of change|topic",
    "text": "text|content|body|full text|wording|description|details|change|rule text",
    "author": "author|proposer|proposed by|by|submitted by|submitter|proponent|sponsor|mover|moved by|"
    "moved|author name|author tag|proposer name|your name|author id|proposer id|creator|created by|player|user|"
    "user name|username|user id|who",
    "coauthors": "coauthors|co authors|coauthor|co author|cosponsors|co sponsors",
    "seconders": "seconder|seconders|seconded by|seconded|second",
    "date": "date|proposed|date proposed|proposed on|proposed at|proposed date|submitted|"
    "date submitted|submitted on|submitted at|submission date|created|created at|created on|opened|"
    "date opened|opened at|posted|proposed timestamp|timestamp|ts|time|when|meeting date|"
    "date of meeting|entered",
    "decided": "decided|date decided|decided on|decided at|decision date|closed|date closed|closed on|closed at|"
    "close date|resolved|date resolved|resolved on|resolved at|vote date|date of vote|date voted|"
    "voted on|end date|ended|voting ended",
    "outcome": "outcome|result|status|state|decision|verdict|passed|pass fail|passed failed|adopted|carried|"
    "accepted|approved|disposition",
    "ayes": "ayes|for|aye|yes|yea|yeas|yay|in favour|in favor|votes for|voted for|for votes|yes votes|"
    "votes in favour|votes in favor|votes yes|ayes count|upvotes|support|supporters|+1|👍",
    "nays": "nays|against|nay|no|noes|opposed|oppose|votes against|voted against|against votes|no votes|"
    "votes no|downvotes|-1|👎",
    "abstentions": "abstentions|abstain|abstained|abstains|abstaining|abstention|present|abstain votes|"
    "votes abstain|votes abstained",
    "votes": "votes|ballots|vote|tally|vote count",
    "reactions": "reactions",
    "voter": "voter",
    "rules": "rules|rule|rule number|rule no|rule #|rules affected|rule affected|affects|amends|target",
    "commit": "commit|sha|commit hash|commit id|hash",
    "pull_request": "pull request|pr|pr #|pr number|pr no",
    "url": "url|link|thread",
}
HEADINGS = {fact: tuple(spellings.split("|")) for fact, spellings in _HEADINGS.items()}
"""Each fact with its headings, the likeliest first."""
_PROPOSAL = ("proposal", "proposition", "motion", "resolution", "prop", "bill")
_AROUND_A_HEADING = re.compile(
    rf"^(?:{'|'.join(_PROPOSAL)})(?: |(?=#))| of (?:the )?(?:{'|'.join(_PROPOSAL)})$| ?\(.*\)$"
)
NOBODY = re.compile(
    r"(?:.* )?(?:points?|scores?|totals?|sum|count|net|margin|quorum|turn|round|week|season|rules?|type|kind|notes?|"
    r"comments?|applied|implemented|merged|done|active|force|unanimous|majority|mutable|immutable|valid|vetoed|"
    r"amendment|enacted|repealed|power|version|seconded|checked|updated|recorded)"
)
"""Headings over a column of yes and no that are not a voter's name."""

_VOTES = {
    "aye": "aye|yes|y|yea|yay|for|in favour|in favor|approve|approved|support|agree|up|upvote|true|+|👍|✅|✓|✔|☑",
    "nay": "nay|no|n|against|oppose|opposed|reject|disagree|down|downvote|false|👎|❌|✗|✘|✖",
    "abstain": "abstain|abstained|abstains|abstention|abs|present|neutral|🤷",
    "absent": "|-|–|—|?|n a|na|none|nobody|no one|absent|did not vote|didn't vote|no vote|not voted|dnv|"
    "unanimous|unanimously|nem con|consensus|voice vote|show of hands|acclamation",
}
_OUTCOMES = {
    "carried": "carried|carries|carry|passed|pass|passes|adopted|accepted|agreed|approved|enacted|"
    "merged|ratified|succeeded|succeeds|success|successful|yes|y|true|✅|✓|✔",
    "defeated": "defeated|failed|fail|fails|failure|unsuccessful|rejected|denied|declined|"
    "lost|fell|falls|voted down|no|n|false|❌|✗",
    "inquorate": "inquorate|failed quorum|no quorum|quorum not met",
    "open": "|-|–|—|?|open|pending|voting|in progress|undecided|proposed|tbd|under discussion|"
    "tabled|deferred|postponed",
    "withdrawn": "withdrawn|withdrew|withdraws|retracted|retracts|self killed|cancelled|canceled",
    "vetoed": "vetoed|veto",
    "closed": "closed|expired|lapsed|superseded",
    "deleted": "deleted|removed",
}
_BESIDE_AN_OUTCOME = re.compile(
    r"\(.*\)|\d+ ?[-–] ?\d+.*|[^\w\s]|^(?:motion|proposal|vote|voting closed|closed)\b"
    r"|\bunanimous(?:ly)?\b|\bnem con\b"
    r"|\bas (?:amended|written|proposed)\b|\bwith (?:\w+ )?(?:amendments?|changes)\b|\bby(?: \w+){1,3}$"
)
_DENIAL = re.compile(r"(?:did |does )?not (.+)")
_DECORATION = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]")


def folded(label: str) -> str:
    """The same for "Proposed By:", "proposed_by" and "proposedBy"."""
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])|[_/.:!]|(?<=\w)-(?=\w)|(?<=\S)\?",
        " ",
        _DECORATION.sub("", unicodedata.normalize("NFKC", label)),
    )
    return " ".join(spaced.replace("−", "-").casefold().split())


def facts_under(headings: list[str], columns: Columns) -> dict[str, int]:
    """Which of the headings stands over each fact."""
    ignored = set(map(folded, columns.ignore)) | set(map(folded, columns.voters))
    free = {
        index: folded(heading) for index, heading in enumerate(headings) if folded(heading) not in ignored
    }
    found: dict[str, int] = {}

    def claim(fact: str, *spellings: str) -> None:
        bare = {index: _AROUND_A_HEADING.sub("", heading) for index, heading in free.items()}
        matches = (index for each in spellings for index in free if each in (free[index], bare[index]))
        if fact not in found and (index := next(matches, None)) is not None:
            found[fact] = index
            del free[index]

    for fact in HEADINGS:
        if own := getattr(columns, fact):
            claim(fact, folded(own))
    # "No" is the other side where it follows "Yes", and otherwise the number.
    claim("ayes", *HEADINGS["ayes"])
    if later := [index for index in free if free[index] == "no" and index > found.get("ayes", len(headings))]:
        found.setdefault("nays", later[0])
        del free[later[0]]
    for fact, spellings in HEADINGS.items():
        claim(fact, *spellings)
    # What a column headed "Proposal" holds shows only in its cells.
    claim("proposal", *_PROPOSAL)
    return found


def vote_words(own: OwnWords) -> dict[str, str]:
    return _meanings(_VOTES, own)


def outcome_words(own: OwnWords) -> dict[str, str]:
    return _meanings(_OUTCOMES, own)


def outcome_in(cell: str, meanings: dict[str, str]) -> str | None:
    """ "✅ Passed as amended (3-1)" is "passed", but "Passed to the committee" is not known."""
    if whole := meanings.get(folded(cell)):
        return whole
    bare = " ".join(_BESIDE_AN_OUTCOME.sub(" ", " ".join(map(_folded_unless_count, cell.split()))).split())
    if denial := _DENIAL.fullmatch(bare):
        return "defeated" if meanings.get(denial[1]) == "carried" else None
    return meanings.get(bare) if bare else None


def _folded_unless_count(word: str) -> str:
    return word if any(map(str.isdigit, word)) else folded(word)


def _meanings(usual: dict[str, str], own: OwnWords) -> dict[str, str]:
    meanings = {word: meaning for meaning, spellings in usual.items() for word in spellings.split("|")}
    return meanings | {folded(word): meaning for meaning in usual for word in getattr(own, meaning)}
