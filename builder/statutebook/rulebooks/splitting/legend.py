"""Signs that a document defines for its rules' mutability, as in "🔒 = immutable"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex

from statutebook.documents.lines import Line
from statutebook.documents.markdown.typed import rest_of
from statutebook.rulebooks.outline import Part
from statutebook.rulebooks.outlining.headings import without_bullet
from statutebook.rulebooks.outlining.openings import without_dash
from statutebook.rulebooks.splitting.nesting import Branch, Grouping
from statutebook.rulebooks.vocabulary import mutabilities_in, mutability
from statutebook.text.tokens import words

_SIGN = regex.compile(r"\p{So}|[*†‡]+|[(\[][A-Z][)\]]")
_ASTERISK = re.compile(r"(?i)\b(?:(?:an? )?asterisk|a star|starred)\b(?! ?\(?[^\w\s,.])")
_CLAUSE = re.compile(r"[.,;·|]| and ")
_MARKED = re.compile(r"(?i)\bmarked(?: with| by)?(?: an?)? \W*$")
_EXCEPTION = re.compile(r"(?i)\b(?:unless|except|not)\b")
_LONGEST_DEFINITION = 5
"""In words, as in "marks a rule as immutable"."""
_SPACING = " \ufe0f:"
"""An emoji may leave behind the mark that chooses its colours."""


def read_legend(groupings: Iterable[Grouping], branches: Iterable[Branch]) -> None:
    """Gives each rule that bears a sign its mutability, and takes the sign out of its title or its text."""
    legend = {
        sign: mutable for each in groupings for line in each.lines for sign, mutable in _definitions(line)
    }
    for branch in branches if False in legend.values() else ():
        headings = (mutability(each.name) for each in branch.groupings)
        if all(mark is None for mark in (branch.part.caption.mutable, *headings)):
            marked = (_marked(branch.part, sign, mutable) for sign, mutable in legend.items())
            branch.part = next(filter(None, marked), branch.part)


def without_sign(text: str) -> str:
    """Takes off whatever opens a rule's Markdown and could be a legend's sign."""
    bare = text.removeprefix("\\")
    return _after(sign[0], bare) if (sign := _SIGN.match(bare)) else text


def _after(sign: str, text: str) -> str:
    return without_dash(text.removeprefix(sign).lstrip(_SPACING))


def _definitions(line: Line) -> Iterator[tuple[str, bool]]:
    """Each is a clause with one sign and one word for mutability. It opens with the sign, or says what is marked so."""
    if not mutabilities_in(line.shown):
        return
    for clause in _CLAUSE.split(_ASTERISK.sub("*", without_bullet(line.shown))):
        signs, meanings = list(_SIGN.finditer(clause)), mutabilities_in(clause)
        if len(signs) == len(meanings) == 1 and not _EXCEPTION.search(clause):
            before, after = clause[: signs[0].start()], clause[signs[0].end() :]
            opens = not words(before.rpartition(":")[2]) and len(words(after)) <= _LONGEST_DEFINITION
            if opens or _MARKED.search(before):
                yield signs[0][0], meanings[0]


def _marked(part: Part, sign: str, mutable: bool) -> Part | None:
    """The sign stands beside the number, at either end of the title, or before the text on the number's line."""
    caption = replace(part.caption, mutable=mutable)
    title, lead = (caption.title or "").strip(_SPACING), part.lead[0].shown if part.lead else ""
    if title.startswith(sign) or title.endswith(sign):
        title = _after(sign, title).removesuffix(sign).rstrip(f"{_SPACING}–—-")
        return replace(part, caption=replace(caption, title=title or None))
    if lead.startswith(sign):
        first, *rest = part.lead
        text = rest_of(first.text, len(lead) - len(_after(sign, lead)))
        return replace(
            part, caption=caption, lead=(first._replace(text=text), *rest) if text.spans else tuple(rest)
        )
    opening = without_bullet(part.head[-1].shown).removesuffix(lead).replace(title, "") if part.head else ""
    return replace(part, caption=caption) if sign in opening else None
