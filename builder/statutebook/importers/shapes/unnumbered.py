"""Finding rules that have titles but no numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean

from statutebook.importers.shapes import labels
from statutebook.importers.shapes.labels import Label
from statutebook.importers.shapes.openings import Opening, may_hold_law
from statutebook.importers.shapes.outline import NO_HEADING, Line, Parents
from statutebook.importers.shapes.rule import Ruleset

_NO_RULE = re.compile(r"(?i)licen[cs]e|copyright|change ?log|credits")
_LIST_OR_TABLE = re.compile(r"\s*(?:[*+-] |\d+[.)] |.*\|)")


def titled_openings(lines: Sequence[Line], parents: Parents, path: str, known: Ruleset) -> Iterator[Opening]:
    """Rules without numbers, where the file's name, a heading or anchors show that these are rules."""
    headings = [index for index, line in enumerate(lines) if line.is_heading]
    has_anchors = any(labels.anchor(lines[index].heading) for index in headings)
    candidates = {}
    for index, end in zip(headings, [*headings[1:], len(lines)], strict=False):
        heading, body = lines[index].heading, [line for line in lines[index + 1 : end] if not line.is_filler]
        label = labels.titled(Label(), labels.plain(heading))
        context = [path.rpartition("/")[2], *(lines[parent].heading for parent in parents[index])]
        is_in_scope = has_anchors or any(map(labels.names_rules, context))
        if (
            body
            and is_in_scope
            and _could_be_rule(label.title or "", body)
            and may_hold_law(lines, parents[index])
        ):
            candidates[index] = replace(
                label, number=labels.anchor(heading) or labels.slug(label.title or "")
            )
    return _outermost(candidates, lines, parents, known)


def _outermost(
    candidates: dict[int, Label], lines: Sequence[Line], parents: Parents, known: Ruleset
) -> Iterator[Opening]:
    """The candidates that are neither sections nor parts of a rule."""
    votes: Counter[int] = Counter()
    for index, label in candidates.items():
        votes[lines[index].level] += 10 if label.number in known or labels.anchor(lines[index].heading) else 1
    level = max(votes, key=lambda each: (votes[each], each), default=NO_HEADING)
    branches = {
        parent for line, above in zip(lines, parents, strict=True) if line.is_heading for parent in above
    }
    rules: set[int] = set()
    for index, label in candidates.items():
        is_rule = labels.anchor(lines[index].heading) or label.number in known
        # Sections nest unevenly, so a rule may stand higher than most, though not as high as an introduction.
        is_leaf = index not in branches and any(lines[parent].level > 1 for parent in parents[index])
        fits = (lines[index].level >= level or is_leaf) and rules.isdisjoint(parents[index])
        if label.number and (is_rule or fits):
            rules.add(index)
            yield Opening(index, "heading", label)


def _could_be_rule(title: str, body: list[Line]) -> bool:
    is_roster = (
        labels.ROSTER.fullmatch(title) and mean(bool(_LIST_OR_TABLE.match(line.text)) for line in body) >= 0.5
    )
    return not (
        is_roster or labels.CONTENTS.fullmatch(title) or _NO_RULE.fullmatch(title) or labels.is_generic(title)
    )
