"""What the words of a decision on appeal, such as "AFFIRM" or "Overruled to FALSE", do to a verdict."""

import re
from collections.abc import Container
from typing import NamedTuple

from statutebook.events.cases import AppealOutcome

UPHOLDS = re.compile(r"(?i)\b(?:affirm|sustain|uph[eo]ld)")
OVERTURNS = re.compile(r"(?i)\b(?:overrule|overturn|revers)\w*(?:(?: ?/ ?| to | and judge )(?P<ruling>.+))?")
_SENDS_BACK = re.compile(r"(?i)\b(?:remand|remit|reassign)")
_PAIRS = (("TRUE", "FALSE"), ("YES", "NO"), ("GUILTY", "NOT GUILTY"))
_OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


class Effect(NamedTuple):
    outcome: AppealOutcome | None = None
    ruling: str | None = None
    """The verdict that takes the place of the judge's."""


def effect_of(words: str, verdict: str | None, verdicts: Container[str]) -> Effect:
    """`verdict` is the one appealed against. `verdicts` are those that judges give, in capitals."""
    said, judged = words.upper(), (verdict or "").upper()
    if _SENDS_BACK.search(words):
        return Effect("remanded")
    if said == judged or UPHOLDS.search(words):
        return Effect("upheld")
    if overturning := OVERTURNS.search(words):
        opposite = _OPPOSITES.get(judged) if "REVERS" in said else None
        return Effect("overturned", overturning["ruling"] or opposite)
    # A word such as "Dismissed" could be said of the appeal or of the case.
    is_verdict = said == _OPPOSITES.get(judged) or (said in verdicts and not said.startswith("DISMISS"))
    return Effect("overturned", words) if is_verdict else Effect()
