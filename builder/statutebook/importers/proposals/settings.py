"""The keys under `import` in game.yml that say where proposals are kept, and how."""

import re
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from statutebook.events.base import Model
from statutebook.events.motions import Choice
from statutebook.events.threshold import ThresholdOrPhrase
from statutebook.events.values import ONE_OR_MORE, Name, Names, Text, Texts, one_of
from statutebook.problems import quoted, suggest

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
    rationale: Name | None = None
    debate: Name | None = None
    judge: Name | None = None
    caller: Name | None = None
    question: Name | None = None
    verdict: Name | None = None
    voters: Names = ()
    ignore: Names = ()


class OwnWords(Model):
    """The game's own words for a proposal, for a judgement, and for each vote and each outcome."""

    proposal: Names = ()
    judgement: Names = ()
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


def _pattern_of_facts(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groupindex
    except re.error as error:
        raise ValueError(f"this is not a regular expression ({error.msg}), correct it") from None
    facts = [*(name for name in Columns.model_fields if name not in ("voters", "ignore")), "vote"]
    if not groups:
        raise ValueError("the pattern has no named group, put one such as (?P<number>…) around each fact")
    for group in groups.keys() - facts:
        raise ValueError(
            f"{quoted(group)} is not a fact, {suggest(group, facts, 'use one such as number or outcome')}"
        )
    return pattern


class TableOptions(Model):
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


class ProseOptions(TableOptions):
    patterns: Annotated[tuple[Annotated[Text, AfterValidator(_pattern_of_facts)], ...], ONE_OR_MORE] = ()
    """Regular expressions whose named groups are facts."""


class PullRequestOptions(Model):
    pull_requests: Text | None = None


class IssueOptions(Model):
    issues: Text | None = None


class AgoraOptions(Model):
    assessor: Text | None = None
    cases: Text | None = None
    origins: dict[Text, Text] = Field(default_factory=dict)
    """Where the clones of `assessor` and `cases` came from, by their paths."""


class ProposalOptions(ProseOptions, PullRequestOptions, IssueOptions, AgoraOptions):
    proposals: Texts = ()
    judgements: Texts = ()
    links: LinkRulings = Field(default_factory=LinkRulings)
