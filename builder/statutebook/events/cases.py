"""A case put to a judge, with its file and its course."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from statutebook.events.base import Event, Model
from statutebook.events.values import Count, Date, Name, Names, Text, WebAddress, one_of

AppealOutcome = Literal["upheld", "overturned", "remanded"]
CaseStatus = Literal["judged", "unjudged", "unread"]


class Argument(Model):
    """A part of a case's file: arguments, evidence or a judge's reasons."""

    title: Text | None = None
    by: Name | None = None
    text: Text


class CaseStep(Model):
    """One line of a case's history, such as "Assigned to Ann"."""

    date: Date | None = None
    text: Text


class EarlierJudgement(Model):
    """One that was given before the case was judged again."""

    by: Name | None = None
    date: Date | None = None
    verdict: Name | None = None


class CaseAppeal(Model):
    """An appeal against a judgement."""

    id: Name | None = None
    against: Annotated[Count, Field(ge=1)] | None = None
    """Which of the `earlier` judgements it was against, from 1. By default it was against the last judgement."""
    appellants: Names = ()
    date: Date | None = None
    verdict: Name | None = None
    """The decision in the game's own words, such as AFFIRM."""
    outcome: Annotated[AppealOutcome, one_of("upheld", "overturned", "remanded")] | None = None
    """What became of the judgement. One that is remanded is sent back to a judge."""
    ruling: Name | None = None
    """The verdict that took the place of one that was overturned."""
    panel: dict[Name, Name | None] = Field(default_factory=dict)
    """Each who heard it, with their opinion."""
    history: tuple[CaseStep, ...] = ()
    arguments: tuple[Argument, ...] = ()

    @model_validator(mode="after")
    def _only_a_reversal_rules(self) -> Self:
        if self.ruling and self.outcome != "overturned":
            raise ValueError(
                "a 'ruling' replaces the judge's verdict, add 'outcome: overturned' or remove it"
            )
        return self


class Judgement(Event):
    """An interpretation of the law, listed on the pages of the rules that it concerns."""

    type: Literal["judgement"] = "judgement"
    id: Name | None = None
    by: Name | None = None
    """The judge."""
    question: Text | None = None
    caller: Name | None = None
    called: Date | None = None
    verdict: Name | None = None
    """The judge's, in a word or two, such as TRUE."""
    verdict_inferred: bool = False
    """The source has no field for it, and it was read from the judge's own words."""
    status: Annotated[CaseStatus, one_of("judged", "unjudged", "unread")] | None = None
    """Why there is no verdict: it is not put in a word, none was given, or the source's could not be read."""
    text: Text | None = None
    """What was held."""
    rules: Names = ()
    annotations: dict[Name, Text] = Field(default_factory=dict)
    """What it means for single rules, by their last numbers. A rule may be younger than the case."""
    history: tuple[CaseStep, ...] = ()
    arguments: tuple[Argument, ...] = ()
    earlier: tuple[EarlierJudgement, ...] = ()
    appeals: tuple[CaseAppeal, ...] = ()
    url: WebAddress | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        said = (self.question, self.verdict, self.status, self.arguments, self.annotations)
        if self.text is None and not any(said):
            raise ValueError("the judgement says nothing, add its 'text', or a 'question' and a 'verdict'")
        if self.verdict and self.status not in (None, "judged"):
            raise ValueError(f"a case with a verdict is not {self.status}, remove 'status' or 'verdict'")
        if any((appeal.against or 0) > len(self.earlier) for appeal in self.appeals):
            raise ValueError("an appeal is 'against' a judgement that is not listed, add it under 'earlier'")
        return self
