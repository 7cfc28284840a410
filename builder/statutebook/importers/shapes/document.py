"""Splitting one document into rules."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

from statutebook.importers.shapes import labels
from statutebook.importers.shapes.dominance import find_openings
from statutebook.importers.shapes.openings import Opening
from statutebook.importers.shapes.outline import NO_HEADING, Line, enclosing, left_out, outline, wording
from statutebook.importers.shapes.rule import Contents, Rule, Ruleset
from statutebook.importers.shapes.tables import tables


def split_document(source: str, path: str, known: Ruleset, pattern: str | None = None) -> Contents:
    lines = outline(source, path)
    openings = find_openings(lines, path, known, pattern)
    homes = _homes(lines, openings)
    covering = _covering(lines, homes)
    rules = []
    # A table's header and divider are no text of their own.
    taken = {lines[at] for table in tables(lines) for at in table.span if at not in table.rows}
    for opening, following, home in zip(openings, [*openings[1:], None], homes, strict=False):
        body = lines[opening.index + 1 : following.index if following else None]
        level = lines[home[-1]].level if home else 0
        length = _length(opening, lines[opening.index], body, level, following is not None)
        label, text = opening.label, wording(body[:length], opening.text)
        is_tombstone = len(text.split()) < 6 and labels.is_out_of_force(text)
        if label.in_force and not is_tombstone:
            names = {index: labels.plain(lines[index].heading) for index in home}
            sections = (name for index, name in names.items() if index not in covering)
            section = " / ".join(name for name in sections if name and labels.mutability(name) is None)
            rule = Rule(label.number, text, label.title, label.mutable, section or None, label.power)
            rules.append(rule.marked(*map(labels.mutability, reversed(names.values()))))
            taken.update([lines[opening.index], *body[:length]])
    columns = dict.fromkeys(name for opening in openings for name in opening.unread)
    return Contents(rules, [*left_out(lines, taken), *columns])


def _homes(lines: Sequence[Line], openings: list[Opening]) -> list[list[int]]:
    """The section headings over each rule, outermost first."""
    heads = {opening.index: lines[opening.index] for opening in openings}
    # A rule's heading with one # too few must not close the section that it is in.
    usual = mode([head.level for head in heads.values()] or [0])
    levelled = list(lines)
    for opening in openings:
        if opening.label.is_telling and (head := heads[opening.index]).is_heading:
            levelled[opening.index] = replace(head, level=max(head.level, min(usual, NO_HEADING - 1)))
    parents = enclosing(levelled)
    return [[index for index in parents[start] if index not in heads] for start in heads]


def document_title(source: str, path: str) -> str | None:
    """The first line, if it is a top heading that names the game and not a part of the document."""
    lines = [line for line in outline(source, path) if not line.is_filler]
    if not lines or lines[0].level != 1:
        return None
    title = labels.plain(lines[0].heading)
    is_only = sum(line.level == 1 for line in lines) == 1
    names_game = "nomic" in title.casefold() or (is_only and not labels.is_generic(title))
    return title if names_game and not labels.heading_label(title).is_telling else None


def _covering(lines: Sequence[Line], homes: list[list[int]]) -> set[int]:
    """The headings that stand over the whole ruleset, and so are no sections of it."""
    common = set.intersection(*map(set, homes)) if homes else set()
    return {index for index in common if lines[index].level == 1 or labels.names_rules(lines[index].heading)}


def _length(opening: Opening, head: Line, body: Sequence[Line], section_level: int, is_followed: bool) -> int:
    """How many of the lines before the next rule belong to this one."""
    if opening.form == "row":
        return 0
    for index, line in enumerate(body):
        if line.is_heading:
            leads_on = is_followed and all(later.is_heading or later.is_filler for later in body[index:])
            if leads_on or line.level <= (head.level if head.is_heading else max(section_level, 2)):
                return index
        elif opening.form == "bullet" and line.text.strip() and line.indent <= head.indent:
            is_next_item = line.text.lstrip()[:2] in ("- ", "* ", "+ ")
            if not line.is_literal and (is_next_item or (index and body[index - 1].is_filler)):
                return index
    return len(body)
