"""How rules, motions and cases are named wherever a page mentions them."""

import re
from functools import lru_cache
from typing import NamedTuple

from statutebook.pages.views import Href

_LOOKS_LIKE_A_NUMBER = re.compile(r"[A-Za-z]{0,3}-?\d(?!.*[^\W\d]{4})\S*|([IVXLCDM]+|[A-Za-z])([.-]\w{1,4})*")
_WORD = re.compile(r"[^\W_]+")


class RuleHead(NamedTuple):
    """At least one of the two is there."""

    number: str | None
    """What players cite it by. None for a rule that goes by its name alone."""
    title: str | None


class RuleLink(NamedTuple):
    head: RuleHead
    href: Href | None
    """None where the game had no such rule at the time."""


class MotionLink(NamedTuple):
    id: str | None
    is_pull_request: bool
    """It has no number but the pull request's."""
    href: Href


class CaseLink(NamedTuple):
    id: str | None
    href: Href


@lru_cache(maxsize=4096)
def rule_head(number: str, title: str | None, label: str | None = None) -> RuleHead:
    """Nothing is said twice: neither a number that is only the title's slug, nor a title that is the number."""
    cited = label or number
    is_number = bool(label or _LOOKS_LIKE_A_NUMBER.fullmatch(number))
    if not title:
        return RuleHead(cited, None) if is_number or not _is_name(number) else RuleHead(None, number)
    if is_number:
        return RuleHead(cited, None if _words(title) in (_words(cited), f"rule{_words(cited)}") else title)
    is_slug = _is_name(number) or _words(title) in _words(number)
    return RuleHead(None if is_slug else number, title)


def _is_name(number: str) -> bool:
    return not any(map(str.isdigit, number))


def _words(text: str) -> str:
    return "".join(_WORD.findall(text.casefold()))
