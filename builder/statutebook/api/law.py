"""Rules, their wordings and the differences between them, as plain values."""

import datetime
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import groupby

from statutebook.api.display import diff_html, rule_html
from statutebook.events import Cause, Number
from statutebook.problems import BadInput, Problem
from statutebook.record import Change, Entry, Rule
from statutebook.text.redline import redline

_LATEX_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


@dataclass(frozen=True, slots=True)
class RuleStep:
    """One entry in a rule's history: what happened, and how the rule stood afterwards."""

    number: str
    turn: int
    change: Change
    by: str | None
    proposal: str | None
    cause: Cause | None
    overturned: bool
    editorial: bool
    link_inferred: bool
    succession_inferred: bool
    in_force: bool
    mutable: bool | None
    title: str | None
    section: str | None
    power: Number | None
    law: str | None
    text: str | None
    date: datetime.date | None
    date_note: str | None
    """It stands in place of a date that is not certain, as "by 3 June 2020" does."""

    def _repr_html_(self) -> str:
        return rule_html(self.number, self.title, self.text, self.in_force)


@dataclass(frozen=True, slots=True)
class LoadedRule:
    """A rule as it last stood, with its history."""

    number: str
    former_numbers: tuple[str, ...]
    parent: str | None
    in_force: bool
    mutable: bool | None
    title: str | None
    text: str | None
    history: tuple[RuleStep, ...] = field(repr=False)

    def at(self, turn: int) -> RuleStep | None:
        """As it stood after a turn. None if it had not yet been made."""
        count = bisect_right(self.history, turn, key=lambda step: step.turn)
        return self.history[count - 1] if count else None

    def _repr_html_(self) -> str:
        return self.history[-1]._repr_html_()


@dataclass(frozen=True, slots=True, repr=False)
class WordDiff:
    old: str
    new: str

    @property
    def removed(self) -> list[str]:
        return self._marked("del")

    @property
    def added(self) -> list[str]:
        return self._marked("ins")

    @property
    def latex(self) -> str:
        """Removed words are struck out and added ones underlined, by commands of the package ulem."""
        return "\n\n".join("".join(_in_latex(mark, text) for mark, text in line) for line in self._lines())

    def __repr__(self) -> str:
        """As `git diff --word-diff` prints it."""
        lines = ("".join(_signed(mark, text) for mark, text in line) for line in self._lines())
        return "\n".join(lines).replace("-] {+", "-]{+")

    def _repr_html_(self) -> str:
        return diff_html(self.old, self.new)

    def _marked(self, wanted: str) -> list[str]:
        return [
            text.strip() for line in self._lines() for mark, text in line if mark == wanted and text.strip()
        ]

    def _lines(self) -> list[list[tuple[str, str]]]:
        """Each paragraph or cell, as stretches of text with their marks."""
        return [
            [(mark, "".join(run.text for run in runs)) for mark, runs in groupby(cell, lambda run: run.mark)]
            for block in redline(self.old, self.new)
            if block.status != "moved away"
            for cell in block.cells
        ]


def _signed(mark: str, text: str) -> str:
    if not (mark and (words := text.strip())):
        return text
    return text.replace(words, f"[-{words}-]" if mark == "del" else f"{{+{words}+}}")


def _in_latex(mark: str, text: str) -> str:
    escaped = re.sub(r"\s+", " ", text).translate(_LATEX_ESCAPES)
    if not (mark and (words := escaped.strip())):
        return escaped
    return escaped.replace(words, f"\\{'sout' if mark == 'del' else 'uline'}{{{words}}}")


def diff(old: str | RuleStep | LoadedRule | None, new: str | RuleStep | LoadedRule | None) -> WordDiff:
    """The word-level difference between two wordings. None stands for a rule that does not exist."""
    return WordDiff(_words(old), _words(new))


def _words(wording: str | RuleStep | LoadedRule | None) -> str:
    if wording is None or isinstance(wording, str):
        return wording or ""
    if wording.text is None:
        what = "its wording is lost"
        raise BadInput(Problem(f"rule {wording.number}", None, what, "compare steps whose text is not None"))
    return wording.text


def loaded_rule(rule: Rule, parent: Rule | None) -> LoadedRule:
    state = rule.state
    return LoadedRule(
        number=state.number,
        former_numbers=tuple(rule.former_numbers),
        parent=parent.number if parent else None,
        in_force=state.in_force,
        mutable=state.mutable,
        title=state.title,
        text=state.text,
        history=tuple(map(_step, rule.history)),
    )


def _step(entry: Entry) -> RuleStep:
    state = entry.state
    return RuleStep(
        number=state.number,
        turn=entry.turn,
        change=entry.change,
        by=entry.by,
        proposal=entry.proposal,
        cause=entry.cause,
        overturned=entry.overturned,
        editorial=entry.is_editorial,
        link_inferred=entry.link_inferred,
        succession_inferred=entry.succession_inferred,
        in_force=state.in_force,
        mutable=state.mutable,
        title=state.title,
        section=state.section,
        power=state.power,
        law=state.law,
        text=state.text,
        date=entry.placed.event.date,
        date_note=entry.placed.event.date_note,
    )
