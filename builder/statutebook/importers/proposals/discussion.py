"""What was said on a pull request or an issue, and the votes in it."""

from collections.abc import Iterator
from itertools import count

from statutebook.importers.proposals.chat import ChatNames
from statutebook.importers.proposals.docket import Docket
from statutebook.importers.proposals.listed import BOT, ListedRequest, Reaction, Remark
from statutebook.importers.proposals.threads.mail_text import without_quotations, without_signature
from statutebook.importers.proposals.threads.posts import Post
from statutebook.importers.proposals.threads.voting import Voting, gives_up

_REVIEWS = {"APPROVED": "aye", "CHANGES_REQUESTED": "nay"}
_REACTIONS = {"THUMBS_UP": "aye", "THUMBS_DOWN": "nay", "+1": "aye", "-1": "nay"}
_DELETED = "Votes of deleted accounts, each counted as another person's unless you join them under 'players'"
_MAY_BE_BOTS = (
    "Voters who may be bots, which a saved list does not mark (under 'players', write NAME[bot]: NAME)"
)
_SIGNS_OF_MAIL = ("/notifications/unsubscribe", "notifications@github.com", "***@***")


def posts_of(
    request: ListedRequest, place: str, names: ChatNames, voting: Voting, docket: Docket
) -> Iterator[Post]:
    """Gives its comments, reviews and reactions in order."""
    deleted, closed = count(1), request.ended
    for remark in sorted((each for each in request.remarks if each.is_shown), key=_order):
        is_timely = not (closed and remark.created_at and remark.created_at > closed)
        choice = _choice(remark, request, voting) if is_timely else None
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
        yield Post(
            by, remark.created_at, _own_text(remark.text), place, choice, may_vote=not by.endswith(BOT)
        )


def _own_text(text: str | None) -> str | None:
    """A comment that was sent by e-mail quotes GitHub's message, which has a personal link."""
    if text and any(sign in text for sign in _SIGNS_OF_MAIL):
        return without_quotations(without_signature(text.replace("\r\n", "\n"), ""), "") or None
    return text


def is_given_up(request: ListedRequest) -> bool:
    """Says whether its author's last comment withdraws it."""
    own = [each for each in request.comments or () if each.is_shown and each.login == request.login]
    return bool(own and request.login and gives_up(own[-1].text))


def _order(remark: Remark) -> float:
    return remark.created_at.timestamp() if remark.created_at else 0


def _choice(remark: Remark, request: ListedRequest, voting: Voting) -> str | None:
    if remark.is_inline or remark.login.endswith(BOT) or _is_void(remark, request):
        return None
    if isinstance(remark, Reaction):
        return _REACTIONS.get(remark.content)
    return _REVIEWS.get(remark.state) or voting.vote_in(remark.text)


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
