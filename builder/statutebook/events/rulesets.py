"""The event that gives the whole law at once, for engines that keep only a rules file."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from statutebook.events.base import MotionEvent
from statutebook.events.changes import RuleTraits
from statutebook.events.values import Name, Text


class ListedRule(RuleTraits):
    number: Name
    text: Text
    parent: Name | None = None
    """The number of a rule that is listed before it."""
    label: Name | None = None


def _as_entries(rules: Any) -> Any:
    if isinstance(rules, dict):
        return [{"number": number, "text": text} for number, text in rules.items()]
    if isinstance(rules, list | tuple) and any(isinstance(rule, str) for rule in rules):
        raise ValueError(
            "a rule has no number, write each as {number: 101, text: …}, or give them all as 'text'"
        )
    return rules


class Ruleset(MotionEvent):
    """The whole law as it now reads. What changed is worked out, and credited to a motion just carried that fits it."""

    type: Literal["ruleset"] = "ruleset"
    text: Text | None = None
    """A document in Markdown or plain text."""
    rules: (
        Annotated[
            tuple[ListedRule, ...],
            BeforeValidator(_as_entries, json_schema_input_type=list[ListedRule] | dict[str, str]),
        ]
        | None
    ) = None
    """A list, or each number with its text."""
    reason: Text | None = None

    @model_validator(mode="after")
    def _one_way_of_giving(self) -> Self:
        if (self.text is None) == (self.rules is None):
            raise ValueError("a ruleset needs either 'text' or 'rules', give one of them")
        return self
