"""From a document's tree to its rulebook: rules, sections, introductions and what is left out."""

from statutebook.events.values import MAX_TEXT
from statutebook.rulebooks.captions import slug
from statutebook.rulebooks.outline import Omission, Outline, Unreadable
from statutebook.rulebooks.rulebook import Rulebook, Rules, WrittenRule, positions
from statutebook.rulebooks.splitting.apparatus import (
    listed_labels,
)
from statutebook.rulebooks.splitting.nesting import Branch, Grouping, Tree
from statutebook.rulebooks.splitting.numbering import numbers_of
from statutebook.rulebooks.splitting.wording import text_from, title_and_text
from statutebook.rulebooks.vocabulary import (
    is_out_of_force,
    mutability,
    mutability_in_path,
    names_rules,
)

_LONGEST_TOMBSTONE = 60


def assembled(
    tree: Tree, outline: Outline, omitted: list[Omission], are_named: bool, known: Rules
) -> Rulebook:
    omissions = [*outline.omissions, *omitted]
    parents = {branch.parent for branch in tree.branches}
    written = {branch: title_and_text(branch, branch in parents) for branch in tree.branches}
    gone: set[Branch | None] = set()
    for branch, (_, text) in written.items():
        is_tombstone = len(text) < _LONGEST_TOMBSTONE and branch not in parents and is_out_of_force(text)
        if is_tombstone or not branch.part.caption.in_force or branch.parent in gone:
            gone.add(branch)
            name = branch.part.caption.whole or branch.part.caption.number
            omissions.append(Omission(name, text_from(branch.lines, branch.part.head), "not in force"))
    branches = [branch for branch in tree.branches if branch not in gone]
    numbers = numbers_of(branches, are_named, known)
    sections = _Sections(tree)
    file_mark = mutability_in_path(outline.name)
    rules: dict[str, WrittenRule] = {}
    for branch in branches:
        (title, text), caption = written[branch], branch.part.caption
        if max(len(text), len(title or "")) > MAX_TEXT:
            raise Unreadable(f"has a rule of over {MAX_TEXT:,} characters")
        parent = rules[numbers[branch.parent]] if branch.parent else None
        section, mark = sections.of(branch.groupings)
        marks = (
            caption.mutable,
            parent and mutability(parent.title or ""),
            parent and parent.mutable,
            mark,
            file_mark,
        )
        mutable = next((each for each in marks if isinstance(each, bool)), None)
        number, above = numbers[branch], parent.number if parent else None
        rules[number] = WrittenRule(
            number, text, title, mutable, None if parent else section, caption.power, None, above
        )
        omissions += branch.part.omissions
    introductions = sections.introductions(omissions)
    labels = _labels(branches, numbers, omissions)
    if labels:
        by_position = positions(rules)
        for number, label in labels.items():
            if label != by_position[number] and len(set(labels.values())) == len(labels):
                rules[number] = rules[number]._replace(label=label)
    return Rulebook(rules, None, introductions, tuple(omissions), is_cited_by_position=bool(labels))


def _labels(branches: list[Branch], numbers: dict[Branch, str], omissions: list[Omission]) -> dict[str, str]:
    """The numbers that headings or the contents give to rules that go by a name, if they give one to most."""
    listed = {key: label for keys, label in listed_labels(omissions) for key in reversed(keys)}
    labels = {}
    for branch in branches:
        caption, number = branch.part.caption, numbers[branch]
        if caption.number and caption.anchor == number:
            labels[number] = caption.number
        elif not caption.number and (label := listed.get(number) or listed.get(slug(caption.title or ""))):
            labels[number] = label
    return labels if len(labels) * 2 > len(branches) else {}


class _Sections:
    """What the headings that are no rules come to."""

    def __init__(self, tree: Tree) -> None:
        self.groupings = tree.groupings
        self.paths = list(dict.fromkeys(branch.groupings for branch in tree.branches))
        common = set(tree.groupings).intersection(*self.paths)
        self.covering = {each for each in common if names_rules(_name(each))}
        self.known: dict[tuple[Grouping, ...], tuple[str | None, bool | None]] = {}

    def of(self, path: tuple[Grouping, ...]) -> tuple[str | None, bool | None]:
        """The section that they name, and the mutability that they state."""
        if path not in self.known:
            marks = {each: mutability(_name(each)) for each in path}
            names = (_name(each) for each in path if each not in self.covering and marks[each] is None)
            stated = [mark for mark in marks.values() if mark is not None]
            self.known[path] = (
                " / ".join(filter(None, names))[:MAX_TEXT] or None,
                stated[-1] if stated else None,
            )
        return self.known[path]

    def introductions(self, omissions: list[Omission]) -> dict[str | None, str]:
        """Text that introduces no rules is added to `omissions`."""
        texts: dict[str | None, list[str]] = {}
        for grouping in self.groupings:
            if grouping.has_rules and grouping.has_text:
                # A heading over other headings shares the introduction of the first.
                path = next(path for path in self.paths if grouping in path)
                section = self.of(path)[0] if self.of(path[: path.index(grouping) + 1])[0] else None
                texts.setdefault(section, []).append(text_from(grouping.lines))
            elif grouping.is_before_rules and not grouping.has_rules:
                head = [f"## {_name(grouping)}", ""] if grouping.heading else []
                texts.setdefault(None, []).append("\n".join([*head, text_from(grouping.lines)]).strip("\n"))
            elif not grouping.has_rules and (grouping.has_text or grouping.heading):
                text = f"{_name(grouping)}\n{text_from(grouping.lines)}"
                if grouping.has_text or grouping.heading not in {
                    each.heading for path in self.paths for each in path
                }:
                    omissions.append(Omission(_name(grouping) or "(no heading)", text, "unexplained"))
        joined = {section: "\n\n".join(filter(None, each)) for section, each in texts.items()}
        return {section: text[:MAX_TEXT] for section, text in joined.items() if text}


def _name(grouping: Grouping) -> str:
    return grouping.heading.caption.whole if grouping.heading else ""
