"""A pull request as GitHub tells of it, in the shape that `gh pr list --json` gives."""

import datetime
import re
from typing import Annotated

from pydantic import AfterValidator, AliasChoices, AwareDatetime, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

BOT = "[bot]"
"""How GitHub's pages end the name of a bot."""
_GHOST = "ghost"
"""The account that GitHub shows in the place of every deleted one."""
_REACTION_GROUPS = {"THUMBS_UP": "ayes", "THUMBS_DOWN": "nays"}
_HIDDEN = re.compile(r"(?s)<!--.*?-->")

Time = Annotated[AwareDatetime, AfterValidator(lambda time: time if time.year > 1 else None)]
"""Older versions of `gh` write the year 1 for a time that is not set."""


def shown_text(body: str) -> str:
    return _HIDDEN.sub("", body).replace("\r\n", "\n").strip()


class GitHubModel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, defer_build=True)


class Account(GitHubModel):
    login: str | None = None
    is_bot: bool | None = None
    """None where the list does not say."""

    @property
    def name(self) -> str:
        """It is empty for a deleted account. `gh` writes "app/" before a bot, and alone for a deleted account."""
        login = (self.login or "").removeprefix("app/")
        if login in ("", _GHOST):
            return ""
        return login.removesuffix(BOT) + BOT if self.is_bot or login != self.login else login


class Remark(GitHubModel):
    author: Account | None = None
    author_association: str | None = None
    body: str | None = None
    created_at: Time | None = Field(default=None, validation_alias=AliasChoices("submittedAt", "createdAt"))
    state: str = ""
    is_minimized: bool = False
    is_inline: bool = False
    """It is about one line of the diff, where a "+1" agrees with a remark."""

    @property
    def login(self) -> str:
        return self.author.name if self.author else ""

    @property
    def text(self) -> str | None:
        return shown_text(self.body or "") or None

    @property
    def is_shown(self) -> bool:
        """A pending review is a draft that only its author can see, and a minimised comment was hidden."""
        return self.state != "PENDING" and not self.is_minimized

    @property
    def may_be_by_a_bot(self) -> bool:
        """A bot is never the owner, a member or a collaborator."""
        is_unmarked = self.author is not None and self.author.is_bot is None
        return is_unmarked and self.author_association in ("NONE", "CONTRIBUTOR")


class Reaction(Remark):
    content: str


class Count(GitHubModel):
    total_count: int = 0


class _ReactionGroup(GitHubModel):
    content: str
    users: Count = Field(default_factory=Count)


class CommitId(GitHubModel):
    oid: str | None = None


class Draft(GitHubModel):
    authored_date: AwareDatetime


class Label(GitHubModel):
    name: str


class ListedRequest(Remark):
    """An issue has the same fields, less those of branches and reviews."""

    number: int
    title: str | None = None
    url: str | None = None
    closed_at: Time | None = None
    merged_at: Time | None = None
    base_ref_name: str | None = None
    head_ref_oid: str | None = None
    merge_commit: CommitId | None = None
    commits: list[Draft] | None = None
    comments: list[Remark] | None = None
    reviews: list[Remark] | None = None
    labels: list[Label] | None = None
    is_draft: bool = False
    reactions: list[Reaction] | None = None
    """Only the API says who reacted."""
    reaction_groups: list[_ReactionGroup] | None = None

    @property
    def remarks(self) -> list[Remark]:
        return [*(self.comments or ()), *(self.reviews or ()), *(self.reactions or ())]

    @property
    def thumbs(self) -> dict[str, int]:
        """The ayes and nays among its reactions, where only their counts are known."""
        counts = {each.content: each.users.total_count for each in self.reaction_groups or ()}
        sides = {side: counts.get(content, 0) for content, side in _REACTION_GROUPS.items()}
        return sides if any(sides.values()) else {}

    @property
    def is_merged(self) -> bool:
        return self.state.upper() == "MERGED" or bool(self.merged_at)

    @property
    def is_open(self) -> bool:
        return self.state.upper() == "OPEN" if self.state else not self.ended

    @property
    def ended(self) -> datetime.datetime | None:
        return self.merged_at or self.closed_at

    @property
    def merged_as(self) -> str | None:
        """The commit to which its merge brought the branch that it was merged into."""
        return self.merge_commit.oid if self.is_merged and self.merge_commit else None

    @property
    def drafts(self) -> tuple[datetime.datetime, ...]:
        return tuple(each.authored_date for each in self.commits or ())
