"""The keys under `import` in game.yml that say where proposals are kept, and how."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from statutebook.events.base import Model
from statutebook.events.motions import Choice
from statutebook.events.threshold import ThresholdOrPhrase
from statutebook.events.values import Name, Names, Text, one_of

DateOrder = Literal["day_first", "month_first", "year_first"]
DATE_ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)


class Columns(Model):
    """The heading or key under which each fact stands, where it is not a usual one."""

    number: Name | None = None
    title: Name | None = None
    text: Name | None = None
    author: Name | None = None
    coauthors: Name | None = None
    seconders: Name | None = None
    date: Name | None = None
    decided: Name | None = None
    outcome: Name | None = None
    ayes: Name | None = None
    nays: Name | None = None
    abstentions: Name | None = None
    votes: Name | None = None
    reactions: Name | None = None
    voter: Name | None = None
    rules: Name | None = None
    commit: Name | None = None
    pull_request: Name | None = None
    url: Name | None = None
    voters: Names = ()
    ignore: Names = ()


class OwnWords(Model):
    """The game's own words for each vote and each outcome."""

    aye: Names = ()
    nay: Names = ()
    abstain: Names = ()
    absent: Names = ()
    carried: Names = ()
    defeated: Names = ()
    inquorate: Names = ()
    open: Names = ()
    withdrawn: Names = ()
    vetoed: Names = ()
    closed: Names = ()
    deleted: Names = ()


class LinkRulings(Model):
    """Each proposal's number, with rules' numbers or commits."""

    confirm: dict[Name, Names] = Field(default_factory=dict)
    forbid: dict[Name, Names] = Field(default_factory=dict)


class ProposalOptions(Model):
    proposals: Text | None = None
    pull_requests: Text | None = None
    assessor: Text | None = None
    cases: Text | None = None
    origins: dict[Text, Text] = Field(default_factory=dict)
    """Where the clones of `assessor` and `cases` came from, by their paths."""
    sheet: Name | None = None
    """Which sheet of a workbook holds the proposals."""
    columns: Columns = Field(default_factory=Columns)
    words: OwnWords = Field(default_factory=OwnWords)
    dates: Annotated[DateOrder, one_of(*DATE_ORDERS)] | None = None
    sides: tuple[Choice, ...] = ()
    """What each list stands for, where votes are lists of voters in a fixed order."""
    threshold: ThresholdOrPhrase | None = None
    """What carries a proposal, in a file that holds votes but no outcomes."""
    roster: Text | None = None
    """A JSON or YAML file that gives the names behind ids."""
    links: LinkRulings = Field(default_factory=LinkRulings)
