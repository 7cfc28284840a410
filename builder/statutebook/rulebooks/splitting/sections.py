"""What the headings that are no rules come to: sections and introductions."""

from collections.abc import Sequence

from statutebook.documents.lines import trimmed
from statutebook.documents.model import Unreadable
from statutebook.events.values import MAX_TEXT
from statutebook.rulebooks.splitting.nesting import Branch, Grouping
from statutebook.rulebooks.splitting.wording import text_from
from statutebook.rulebooks.vocabulary import heads_no_law, mutability, names_rules

Path = tuple[Grouping, ...]
"""The headings over a rule, outermost first."""


class Sections:
    def __init__(self, groupings: Sequence[Grouping], branches: Sequence[Branch], are_named: bool) -> None:
        paths = list(dict.fromkeys(branch.groupings for branch in branches))
        # "Rules" over all the rules is no section of them.
        over_all = set(groupings).intersection(*paths)
        self._covering = {each for each in over_all if names_rules(each.name) and not heads_no_law(each.name)}
        # Nor is a subtitle. But named rules come one by one, and their first section may be the only one so far.
        self._subtitles = {each for each in over_all - self._covering if not are_named and _is_any_name(each)}
        self._covering |= self._subtitles
        self.names = {path: self._name(path) for path in paths}
        self.mutabilities = {path: _mutability(path) for path in paths}
        self._texts: dict[str | None, list[str]] = {}
        first_paths = {grouping: path for path in reversed(paths) for grouping in path}
        for grouping in groupings:
            self._account_for(grouping, first_paths.get(grouping))

    @property
    def introductions(self) -> dict[str | None, str]:
        joined = {section: "\n\n".join(filter(None, texts)) for section, texts in self._texts.items()}
        if any(len(text) > MAX_TEXT for text in joined.values()):
            raise Unreadable(f"has over {MAX_TEXT:,} characters that are in no rule")
        return {section: text for section, text in joined.items() if text}

    def _account_for(self, grouping: Grouping, path: Path | None) -> None:
        """`path` is that of the first rule under it."""
        text = text_from(trimmed(grouping.lines), grouping.heading.head if grouping.heading else ())
        if path and grouping not in self._subtitles:
            # A heading over other headings shares the introduction of the first.
            is_section = self._name(path[: path.index(grouping) + 1])
            self._texts.setdefault(self.names[path] if is_section else None, []).append(text)
        else:
            heading = f"## {grouping.name}\n\n" if grouping.heading else ""
            self._texts.setdefault(None, []).append(f"{heading}{text}".strip("\n"))

    def _name(self, path: Path) -> str | None:
        names = (each.name for each in path if each not in self._covering and mutability(each.name) is None)
        return " / ".join(filter(None, names))[:MAX_TEXT] or None


def _is_any_name(grouping: Grouping) -> bool:
    return not heads_no_law(grouping.name) and mutability(grouping.name) is None


def _mutability(path: Path) -> bool | None:
    return next((mark for each in reversed(path) if (mark := mutability(each.name)) is not None), None)
