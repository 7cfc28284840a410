"""What was said on a pull request, and the votes in it."""

import datetime
import re
from itertools import count

from statutebook import events as ev
from statutebook.importers.proposals.chat import ChatNames
from statutebook.importers.proposals.docket import Docket, Proposal
from statutebook.importers.proposals.listed import BOT, ListedRequest, Reaction, Remark
from statutebook.importers.proposals.settings import OwnWords
from statutebook.importers.proposals.vocabulary import vote_words

_REVIEWS = {"APPROVED": "aye", "CHANGES_REQUESTED": "nay"}
_REACTIONS = {"THUMBS_UP": "aye", "THUMBS_DOWN": "nay", "+1": "aye", "-1": "nay"}
_MARKS = {"aye": r"\+1|:\+1:|:thumbsup:|👍", "nay": r"[-−]1|:-1:|:thumbsdown:|👎"}
_TONE = "[\U0001f3fb-\U0001f3ff\ufe0f]?"
# "+1 point for Ann" is no vote, so a number counts only where it stands alone or before a remark.
_ALONE = r"(?=[*_]*[ \t]*(?:$|[^\w\s.,]|[.,](?!\d)|(?:from|for|on|to|as|because|but|though|since|I|this|that|it)\b))"
_VOTES = {
    choice: re.compile(
        rf"(?im)^[ *_]*(?:{marks}){_TONE}(?:(?<!1)|{_ALONE})|(?<=[.!,:] )(?:{marks}){_TONE}[.!]? *$"
    )
    for choice, marks in _MARKS.items()
}
_DECLARED = re.compile(
    r"(?im)^[ *_]*(?:(?:I(?:['’]m| am)? vot(?:e|ing)|(?:my )?vote(?: is|:)|voting) [*_]*"
    r"(?P<said>yes|no|for|against|in favou?r|aye|yea|yay|nay|to abstain|abstain)|(?P<alone>aye|yea|nay|(?:I )?abstain))"
    r"[*_]*(?: (?:on |of )?(?:this|it)(?: proposal| one)?)?[ \t]*(?:$|[.,!:;–—(]|because\b)"
)
_GIVEN_UP = re.compile(
    r"(?im)^\W*(?:I(?:['’]m| am| hereby|['’]ll| will)? )?(?:withdraw|retract)(?:n|ed|ing)?\b"
    r"|^\W*(?:superseded|replaced) by\b|^\W*clos(?:ed|ing)(?: this)? in favou?r of\b"
)
_NOT_SAID = re.compile(r"(?ms)<!--.*?-->|^```.*?^```|^ *>[^\n]*|~~.+?~~")
_WORDS = vote_words(OwnWords())
_DELETED = "Votes of deleted accounts, each counted as another person's unless you join them under 'players'"
_MAY_BE_BOTS = (
    "Voters who may be bots, which a saved list does not mark (under 'players', write NAME[bot]: NAME)"
)


def add_discussion(
    proposal: Proposal,
    request: ListedRequest,
    closed: datetime.datetime | None,
    names: ChatNames,
    docket: Docket,
) -> None:
    """Each person's last vote before the close counts. What was said after it is left for the caller to place."""
    said, deleted = [], count(1)
    for remark in sorted((each for each in request.remarks if each.is_shown), key=_order):
        is_timely = not (closed and remark.created_at and remark.created_at > closed)
        choice = _choice(remark, request) if is_timely else None
        login = remark.login
        if choice and not login:
            # GitHub does not tell deleted accounts apart, so one must not take the place of another's vote.
            login = f"Deleted account {request.number}.{next(deleted)}"
        by = names.spelt(login) or "A deleted account"
        if by.endswith(BOT):
            choice = None
        elif choice and not remark.login and by == login:
            docket.notice(_DELETED, by)
        elif choice and remark.may_be_by_a_bot:
            docket.notice(_MAY_BE_BOTS, by)
        said.append((remark, by, choice))
    last = {by: remark for remark, by, choice in said if choice}
    for remark, by, choice in said:
        if remark.text:
            proposal.add(ev.Speech, remark.created_at, by=by, text=remark.text)
        if last.get(by) is remark:
            proposal.add(ev.Ballot, remark.created_at, by=by, choice=choice, from_comment=True)


def is_given_up(request: ListedRequest) -> bool:
    """Says whether its author's last comment withdraws it."""
    own = [each for each in request.comments or () if each.is_shown and each.login == request.login]
    return bool(own and request.login and _GIVEN_UP.search(_NOT_SAID.sub("", own[-1].text or "")))


def _order(remark: Remark) -> float:
    return remark.created_at.timestamp() if remark.created_at else 0


def _choice(remark: Remark, request: ListedRequest) -> str | None:
    if remark.is_inline or remark.login.endswith(BOT) or _is_void(remark, request):
        return None
    if isinstance(remark, Reaction):
        return _REACTIONS.get(remark.content)
    said = _NOT_SAID.sub("", remark.text or "")
    choices = {choice for choice, pattern in _VOTES.items() if pattern.search(said)}
    for declared in _DECLARED.finditer(said):
        choices.add(_WORDS[re.sub(r"^(?:i|to) ", "", declared[declared.lastindex or 0].casefold())])
    return _REVIEWS.get(remark.state) or (choices.pop() if len(choices) == 1 else None)


def _is_void(remark: Remark, request: ListedRequest) -> bool:
    """Both thumbs say nothing. A review that is dismissed or hidden does not bring back the one that it replaced."""
    if isinstance(remark, Reaction) and remark.login:
        own = {_REACTIONS.get(each.content) for each in request.reactions or () if each.login == remark.login}
        return {"aye", "nay"} <= own
    if remark.state in _REVIEWS and remark.login:
        return any(
            each.login == remark.login
            and each.state in (*_REVIEWS, "DISMISSED")
            and _order(each) > _order(remark)
            for each in request.reviews or ()
            if each.state == "DISMISSED" or each.is_minimized
        )
    return remark.state == "DISMISSED"
