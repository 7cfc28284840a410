"""The analyses' values in words, from the macros in templates/words.

The result is plain text, which pages, search, the audit command and the exports each escape in their own way.
"""

import datetime
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from jinja2 import BaseLoader, BytecodeCache, Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from statutebook.analysis import statuses
from statutebook.analysis.audit import Checked, Finding, Report, Unchecked
from statutebook.analysis.moments import Moment, Span
from statutebook.analysis.observations import Evidence, Observation, RuleName
from statutebook.analysis.story import TurningPoint
from statutebook.analysis.verdicts import Verdict
from statutebook.analysis.words import listed, plural, plural_of, sentence
from statutebook.events import Threshold, format_number
from statutebook.events.values import long_date
from statutebook.pages.escaping import excerpt
from statutebook.pages.naming import RuleHead, rule_head
from statutebook.record import Appeal, ChoiceCount, ElectionCount, Motion, Tally
from statutebook.text.layout import plain_text
from statutebook.text.redline import WordChange, gist

_LABELS: dict[type, tuple[str, str]] = {
    Moment: ("terms", "turn_name"),
    Span: ("terms", "span_name"),
    statuses.GameOutcome: ("statuses", "game_outcome"),
    statuses.ChangeStatus: ("statuses", "change_status"),
    statuses.MotionStatus: ("statuses", "motion_status"),
    statuses.Purpose: ("statuses", "purpose"),
    statuses.Rewordings: ("statuses", "rewordings"),
    statuses.DealStatus: ("statuses", "deal_status"),
    statuses.NoEffect: ("statuses", "no_effect"),
    statuses.VoteCount: ("terms", "vote_count"),
    statuses.VoteShare: ("terms", "vote_share"),
    Verdict: ("statuses", "verdict"),
    Tally: ("terms", "tally"),
    Threshold: ("terms", "threshold"),
    RuleHead: ("terms", "rule_mark"),
    RuleName: ("terms", "rule_name"),
    Evidence: ("terms", "evidence"),
    Checked: ("audit", "checked"),
    Unchecked: ("audit", "unchecked"),
}
"""The template and macro for each kind of small value. These recur, so their words are remembered."""
_NAMES: dict[type, tuple[str, str]] = {
    Motion: ("terms", "motion_name"),
    Appeal: ("terms", "appeal_name"),
    ElectionCount: ("terms", "election_name"),
    ChoiceCount: ("terms", "choice_name"),
    Report: ("audit", "verdict"),
}
_STATEMENTS: dict[type, str] = {Finding: "findings", Observation: "observations", TurningPoint: "story"}
"""Each code of these has a macro of its own, which takes the facts as its arguments."""

_LINE_BREAK = re.compile(r"\n\s*")


def largest_edit(edits: list[WordChange]) -> WordChange:
    return max(edits, key=lambda edit: len(edit.removed) + len(edit.added))


class Words:
    def __init__(self, loader: BaseLoader, bytecode_cache: BytecodeCache | None = None) -> None:
        self._jinja = Environment(
            loader=loader,
            bytecode_cache=bytecode_cache,
            extensions=[_RunOnLines],
            finalize=self.say,
            undefined=StrictUndefined,
            auto_reload=False,
        )
        filters = (
            statuses.change_status,
            excerpt,
            gist,
            largest_edit,
            listed,
            plain_text,
            rule_head,
            plural,
            plural_of,
            self.say,
            sentence,
        )
        self._jinja.filters.update({each.__name__: each for each in filters})
        self._labels: dict[object, str] = {}

    def say(self, value: Any) -> str:
        kind = type(value)
        if kind in _LABELS:
            if (label := self._labels.get(value)) is None:
                label = self._labels[value] = self._call(*_LABELS[kind], value)
            return label
        if kind in _STATEMENTS:
            return self._call(_STATEMENTS[kind], value.code.replace("-", "_"), **value.facts)
        if kind in _NAMES:
            return self._call(*_NAMES[kind], value)
        if kind is Fraction:
            return format_number(value)
        return long_date(value) if isinstance(value, datetime.date) else str(value)

    def title_of(self, observation: Observation) -> str:
        return self._call("observations", "title", observation.code)

    def stored_outcome(self, outcome: statuses.GameOutcome) -> str:
        """As game.json and the tables give it."""
        return self._call("statuses", "stored_outcome", outcome)

    def _call(self, template: str, macro: str, /, *arguments: object, **facts: object) -> str:
        module = self._jinja.get_template(f"words/{template}.jinja").module
        return str(getattr(module, macro)(*arguments, **facts))


class _RunOnLines(Extension):
    """A line break beside a {% tag %} is dropped, and any other is one space. Users' text is left as it is."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        after_tag = True
        while (token := next(stream)).type != "eof":
            if token.type == "data":
                text = re.sub(r"^(\n\s*)+", "", token.value) if after_tag else token.value
                text = re.sub(r"\n\s*$", "", text) if stream.current.type == "block_begin" else text
                token = token._replace(value=_LINE_BREAK.sub(" ", text))
            after_tag = token.type == "block_end"
            yield token


# For what no site can override: the audit command, the exports and the Python API.
_BUILT_IN = Words(PackageLoader("statutebook.pages"))
say, title_of, stored_outcome = _BUILT_IN.say, _BUILT_IN.title_of, _BUILT_IN.stored_outcome
