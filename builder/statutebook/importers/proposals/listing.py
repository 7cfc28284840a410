"""Pull requests as GitHub lists them, with their discussion and the votes in it."""

import datetime
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    AliasChoices,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
)
from pydantic.alias_generators import to_camel

from statutebook import events as ev
from statutebook.importers.proposals.chat import ChatNames
from statutebook.importers.proposals.docket import Proposal
from statutebook.importers.proposals.github import REPOSITORY, fetch_pull_requests
from statutebook.importers.proposals.settings import OwnWords
from statutebook.importers.proposals.vocabulary import vote_words
from statutebook.importers.settings import Settings
from statutebook.problems import BadInput, Problem, quoted
from statutebook.readers.files import read_text
from statutebook.readers.json_source import json_document

FIELDS = (
    "number,title,body,author,state,isDraft,url,createdAt,closedAt,headRefOid,mergeCommit,"
    "comments,reviews,reactionGroups"
)
_SAVE = f"save it with 'gh pr list --state all --limit 9999 --json {FIELDS}'"
_REVIEWS = {"APPROVED": "aye", "CHANGES_REQUESTED": "nay"}
_REACTIONS = {"+1": "aye", "-1": "nay"}
_REACTION_GROUPS = {"THUMBS_UP": "ayes", "THUMBS_DOWN": "nays"}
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
_HIDDEN = re.compile(r"(?s)<!--.*?-->")

Time = Annotated[AwareDatetime, AfterValidator(lambda time: time if time.year > 1 else None)]
"""Older versions of `gh` write the year 1 for a time that is not set."""


class _Listed(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, defer_build=True)


class _Account(_Listed):
    login: str | None = None
    is_bot: bool = False


class _Written(_Listed):
    author: _Account | None = None
    body: str | None = None
    created_at: Time | None = Field(default=None, validation_alias=AliasChoices("createdAt", "submittedAt"))
    state: str = ""
    is_minimized: bool = False
    is_inline: bool = False
    """It is about one line of the diff, where a "+1" agrees with a remark."""

    @property
    def login(self) -> str:
        return (self.author and self.author.login) or ""

    @property
    def text(self) -> str | None:
        return _HIDDEN.sub("", self.body or "").replace("\r\n", "\n").strip() or None


class _Reaction(_Written):
    content: str


class _Count(_Listed):
    total_count: int = 0


class _ReactionGroup(_Listed):
    content: str
    users: _Count = Field(default_factory=_Count)


class ListedRequest(_Written):
    number: int
    title: str | None = None
    url: str | None = None
    closed_at: Time | None = None
    merged_at: Time | None = None
    head_ref_oid: str | None = None
    merge_commit: dict[str, Any] | None = None
    comments: list[_Written] | None = None
    reviews: list[_Written] | None = None
    is_draft: bool = False
    reactions: list[_Reaction] | None = Field(default_factory=list)
    """Only the API says who reacted. None where it would not."""
    reaction_groups: list[_ReactionGroup] | None = None

    @property
    def thumbs(self) -> dict[str, int]:
        """The ayes and nays among its reactions, where only their counts are known."""
        counts = {each.content: each.users.total_count for each in self.reaction_groups or ()}
        sides = {side: counts.get(content, 0) for content, side in _REACTION_GROUPS.items()}
        return sides if any(sides.values()) else {}

    @property
    def is_given_up(self) -> bool:
        """Its author's last comment says so."""
        own = [each for each in self.comments or () if each.login and each.login == self.login]
        return bool(own and _GIVEN_UP.search(_NOT_SAID.sub("", own[-1].text or "")))

    @property
    def is_merged(self) -> bool:
        return self.state.upper() == "MERGED" or bool(self.merged_at)

    @property
    def is_open(self) -> bool:
        return self.state.upper() == "OPEN" if self.state else not (self.closed_at or self.merged_at)


def listed_requests(name: str, settings: Settings) -> list[ListedRequest]:
    path = settings.locate(name)
    if path.is_file():
        name, listed = str(path), json_document(read_text(path), path)
    elif (repository := REPOSITORY.fullmatch(name)) and not name.lower().endswith(".json"):
        listed = fetch_pull_requests(repository[1])
    else:
        raise BadInput(
            Problem(name, None, "there is no such file", "name one, or a repository as OWNER/NAME")
        )
    if not isinstance(listed, list):
        raise BadInput(Problem(name, None, "this is not a list of pull requests", _SAVE))
    requests = {}
    for count, fields in enumerate(listed, 1):
        try:
            request = ListedRequest.model_validate(fields)
        except ValidationError as error:
            field = quoted(".".join(map(str, error.errors()[0]["loc"])))
            raise BadInput(
                Problem(name, f"entry {count}", f"{field} is missing or unreadable", _SAVE)
            ) from None
        if not request.model_fields_set & {"state", "closed_at"}:
            raise BadInput(Problem(name, f"entry {count}", "'state' is missing", _SAVE))
        requests[request.number] = request
    return [requests[number] for number in sorted(requests)]


def add_discussion(
    proposal: Proposal, request: ListedRequest, closed: datetime.datetime | None, names: ChatNames
) -> None:
    """Each person's last vote before the close counts. What was said after it is left for the caller to place."""
    said = sorted(_remarks(request), key=lambda each: each.created_at.timestamp() if each.created_at else 0)
    timely = [each for each in said if not (closed and each.created_at and each.created_at > closed)]
    last = {names.spelt(each.login): each for each in timely if _choice(each)}
    for remark in said:
        by = names.spelt(remark.login) or "A deleted account"
        if remark.text:
            proposal.add(ev.Speech, remark.created_at, by=by, text=remark.text)
        if last.get(by) is remark:
            proposal.add(ev.Ballot, remark.created_at, by=by, choice=_choice(remark), from_comment=True)


def _remarks(request: ListedRequest) -> Iterator[_Written]:
    """A pending review is a draft that only its author can see, and a minimised comment was hidden."""
    reactions = request.reactions or ()
    undecided = {each.login for each in reactions if each.content == "+1"}.intersection(
        each.login for each in reactions if each.content == "-1"
    )
    return (
        each
        for each in (
            *(request.comments or ()),
            *(request.reviews or ()),
            *(one for one in reactions if one.login not in undecided),
        )
        if each.state != "PENDING" and not each.is_minimized
    )


def _choice(remark: _Written) -> str | None:
    if (
        remark.state == "DISMISSED"
        or remark.is_inline
        or (remark.author and remark.author.is_bot)
        or remark.login.endswith("[bot]")
    ):
        return None
    if isinstance(remark, _Reaction):
        return _REACTIONS.get(remark.content)
    said = _NOT_SAID.sub("", remark.text or "")
    choices = {choice for choice, pattern in _VOTES.items() if pattern.search(said)}
    for declared in _DECLARED.finditer(said):
        choices.add(_WORDS[re.sub(r"^(?:i|to) ", "", declared[declared.lastindex or 0].casefold())])
    return _REVIEWS.get(remark.state) or (choices.pop() if len(choices) == 1 else None)
