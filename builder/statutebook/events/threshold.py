"""The share of a vote that carries it."""

import re
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, GetPydanticSchema, field_validator

from statutebook.events.base import Model
from statutebook.events.values import Name, Number, Text, Weight, format_number, one_of, parse_number
from statutebook.problems import quoted

HALF = Fraction(1, 2)
_SHARES: dict[str, Number] = {
    "majority": HALF,
    "simple": HALF,
    "simple majority": HALF,
    "half": HALF,
    "two thirds": Fraction(2, 3),
    "three quarters": Fraction(3, 4),
    "unanimous": 1,
    "unanimity": 1,
}
_PHRASE = re.compile(r"(at least |more than )?(.+?)(?: majority)??( of (?:all )?seats)?")


class Threshold(Model):
    share: Weight | None = None
    """From 0 to 1. Leave it out for a threshold that only `label` can describe."""
    inclusive: bool | None = None
    """Whether exactly that share carries. By default it does, except for one half."""
    of: Annotated[Literal["votes", "seats"], one_of("votes", "seats")] = "votes"
    """Whether the share is of the ayes and nays, or of everyone seated."""
    abstention_blocks: bool = False
    label: Text | None = None
    rule: Name | None = None
    """The rule that sets the threshold."""

    @field_validator("share")
    @classmethod
    def _at_most_everyone(cls, share: Number | None) -> Number | None:
        if share is not None and share > 1:
            raise ValueError(f"{format_number(share)} is more than everyone, write a share like 2/3")
        return share

    @property
    def is_inclusive(self) -> bool:
        return self.share != HALF if self.inclusive is None else self.inclusive

    def carries(self, ayes: Number, nays: Number, abstentions: Number, seats: Number) -> bool | None:
        """None where the threshold is not one that can be computed."""
        if self.share is None:
            return None
        if not ayes or (self.abstention_blocks and abstentions):
            return False
        needed = self.share * (seats if self.of == "seats" else ayes + nays)
        return ayes >= needed if self.is_inclusive else ayes > needed


def _from_phrase(value: Any) -> Any:
    if isinstance(value, dict | Threshold):
        return value
    match = _PHRASE.fullmatch(" ".join(re.split(r"[\s_]+|(?<=[a-z])-", str(value).strip().lower())))
    bound, words, of_seats = match.groups() if match else (None, "", None)
    try:
        share = _SHARES.get(words) or Fraction(parse_number(words.rstrip("% ")), 100 if "%" in words else 1)
    except ValueError:
        mend = "write majority, two-thirds, unanimous, 'at least 3/5' or 'more than 60%'"
        raise ValueError(f"{quoted(value)} is not a threshold, {mend}") from None
    inclusive = None if bound is None else bound == "at least "
    return {"share": share, "inclusive": inclusive, "of": "seats" if of_seats else "votes"}


# Given a model as `json_schema_input_type`, pydantic 2.11 writes a reference that leads nowhere.
_OR_TEXT = GetPydanticSchema(
    get_pydantic_json_schema=lambda schema, describe: {"anyOf": [describe(schema), {"type": "string"}]}
)
ThresholdOrPhrase = Annotated[Threshold, BeforeValidator(_from_phrase), _OR_TEXT]
