"""From a document's tree to its rulebook: rules, sections, introductions and what is left out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from statutebook.documents.lines import trimmed
from statutebook.documents.model import Unreadable
from statutebook.events.values import MAX_TEXT
from statutebook.rulebooks.addresses import shortened
from statutebook.rulebooks.captions import slug, with_title
from statutebook.rulebooks.outline import Omission, Outline
from statutebook.rulebooks.rulebook import Rulebook, Rules, WrittenRule, positions
from statutebook.rulebooks.splitting.endings import hand_back_ending
from statutebook.rulebooks.splitting.legend import read_legend
from statutebook.rulebooks.splitting.nesting import Branch, Tree
from statutebook.rulebooks.splitting.numbering import numbers_of
from statutebook.rulebooks.splitting.sections import Sections
from statutebook.rulebooks.splitting.standing import standing_of
from statutebook.rulebooks.splitting.surroundings import is_dated, listed_labels, start_of_history
from statutebook.rulebooks.splitting.wording import (
    take_titles_for_marks,
    take_titles_from_below,
    text_from,
    title_and_lines,
)
from statutebook.rulebooks.vocabulary import mutability, mutability_in_path

_LONGEST_NAME = 100
"""An item has no heading, and goes by its first words."""


def assembled(tree: Tree, outline: Outline, omitted: list[Omission], known: Rules) -> Rulebook:
    closing_text = hand_back_ending(tree) or tree.closing_text
    read_legend(tree.groupings, tree.branches)
    omissions = [*outline.omissions, *omitted]
    if tree.are_named:
        omissions += _histories_taken_from(tree.branches)
        take_titles_for_marks(tree.branches)
        take_titles_from_below(tree.branches)
    wordings = _wordings_in_force(
        tree.branches, omissions, {rule.title for rule in known.values() if rule.title}
    )
    branches = list(wordings)
    numbers = numbers_of(branches, tree.are_named, known)
    sections = Sections(tree.groupings, branches, tree.are_named)
    file_mark = mutability_in_path(outline.name)
    rules: dict[str, WrittenRule] = {}
    for branch, (title, text) in wordings.items():
        number, caption = numbers[branch], branch.part.caption
        if branch.parent:
            parent = rules[numbers[branch.parent]]
            section, above, marks = None, parent.number, (mutability(parent.title or ""), parent.mutable)
        else:
            section, above = sections.names[branch.groupings], None
            marks = (sections.mutabilities[branch.groupings], file_mark)
        mutable = next((mark for mark in (caption.mutable, *marks) if mark is not None), None)
        rules[number] = WrittenRule(number, text, title, mutable, section, caption.power, parent=above)
        omissions += branch.part.omissions
    labels = _labels(branches, numbers, omissions)
    # A nested list counts from 1 under each parent, which says only that rules go by their positions.
    if labels and len(set(labels.values())) == len(labels):
        for number, position in positions(rules).items():
            if labels.get(number, position) != position:
                rules[number] = rules[number]._replace(label=labels[number])
    for branch in () if labels else branches:
        if (caption := branch.part.caption).number and caption.anchor == numbers[branch]:
            rules[caption.anchor] = rules[caption.anchor]._replace(label=caption.number)
    by_position = outline.shows_positions and not any(each.part.caption.number for each in branches)
    typeset = _typeset_labels(branches, numbers)
    if by_position and typeset:
        counted = positions(rules)
        by_position = all(typeset.get(each, "") == counted[numbers[each]] for each in branches)
    for branch, label in () if by_position else typeset.items():
        rules[numbers[branch]] = rules[numbers[branch]]._replace(label=label)
    captions = ((branch.part.caption, rules[numbers[branch]].label) for branch in branches)
    numbered = sum(bool(caption.number or caption.anchor or label) for caption, label in captions)
    return Rulebook(
        rules,
        None,
        sections.introductions,
        tuple(omissions),
        closing_text=closing_text,
        is_cited_by_position=bool(labels) or by_position,
        renumberings={was: numbers[each] for each in branches for was in each.part.caption.former_numbers},
        is_numbered=bool(labels) or outline.shows_positions or numbered * 2 > len(branches),
    )


def _histories_taken_from(branches: list[Branch]) -> Iterator[Omission]:
    """A rule's last paragraph that is headed as its history is one if it has dates, or if most rules end so."""
    starts = {
        each: at
        for each in branches
        if (at := start_of_history(each.lines)) is not None
        and trimmed(each.lines[:at], each.part.lead)
        and not any(line.is_filler for line in trimmed(each.lines[at + 1 :]))
    }
    is_usual = len(starts) > max(1, len(branches) / 2)
    for branch, at in starts.items():
        entries = trimmed(branch.lines[at + 1 :])
        has_sentence = any(line.shown.endswith(".") and not is_dated([line]) for line in entries)
        if (is_usual or is_dated(entries)) and not has_sentence:
            yield Omission.of("History", branch.lines[at:], "about the document")
            del branch.lines[at:]


def _wordings_in_force(
    branches: list[Branch], omissions: list[Omission], titles: set[str]
) -> dict[Branch, tuple[str | None, str]]:
    """Each rule's title and text. One that is marked as repealed, or says only that, goes to `omissions`."""
    parents = {branch.parent for branch in branches}
    wordings = {}
    for branch in branches:
        caption, (title, lines) = branch.part.caption, title_and_lines(branch, branch in parents, titles)
        if title and not caption.title:
            caption = with_title(caption, title)
        caption, lines, fields = standing_of(caption, lines, branch in parents)
        title = caption.title
        if caption is not branch.part.caption:
            branch.part.caption = replace(caption, title=branch.part.caption.title)
        text = text_from(lines, branch.part.head)
        if max(len(text), len(title or "")) > MAX_TEXT:
            raise Unreadable(f"has a rule of over {MAX_TEXT:,} characters")
        if not caption.in_force or (branch.parent and branch.parent not in wordings):
            written = [
                *branch.part.head,
                *(branch.part.lead if branch.part.form == "entry" else ()),
                *branch.lines,
            ]
            name = shortened(caption.whole, _LONGEST_NAME) or caption.number
            omissions.append(Omission.of(name, written, "not in force"))
        else:
            omissions += fields
            # A typeset heading with no words of its own shows only its number.
            wordings[branch] = None if title == branch.part.label else title, text
    return wordings


def _typeset_labels(branches: list[Branch], numbers: dict[Branch, str]) -> dict[Branch, str]:
    """A count that begins again under each parent is joined to the parent's."""
    own = {each: each.part.label for each in branches if each.part.label}
    levels = {each: heading.level for each in own if (heading := each.part.head[0].heading)}
    counts, labels = Counter((levels[each], label) for each, label in own.items()), dict[Branch, str]()
    restarting = {level for (level, _), count in counts.items() if count > 1}
    for branch in branches:
        number, parent = branch.part.caption.number, branch.parent
        above = labels.get(parent) if parent else None
        if not number and (label := own.get(branch)):
            labels[branch] = f"{above}.{label}" if above and levels[branch] in restarting else label
        elif above and parent and numbers[branch] == f"{numbers[parent]}.{number}":
            labels[branch] = f"{above}.{number}"
    return labels


def _labels(branches: list[Branch], numbers: dict[Branch, str], omissions: list[Omission]) -> dict[str, str]:
    """The numbers that headings or the contents give to rules that go by a name, if they give one to most.

    Contents may be out of date. But where the headings are numbered, one that is not has no number to be cited by.
    """
    listed = {key: label for keys, label in listed_labels(omissions) for key in reversed(keys)}
    labels = {}
    for branch in branches:
        caption, number = branch.part.caption, numbers[branch]
        if caption.number and caption.anchor == number:
            labels[number] = caption.number
        elif not caption.number and (label := listed.get(number) or listed.get(slug(caption.title or ""))):
            labels[number] = label
    typed = sum(bool(branch.part.caption.number) for branch in branches)
    is_most = len(labels) == len(branches) or len(labels) * 2 > len(branches) >= typed * 2
    return labels if is_most else {}
