"""Parts whose history suggests that they are no law, whatever they are called."""

from collections import Counter
from collections.abc import Iterator, Mapping
from unicodedata import category

from statutebook.rulebooks.habits import A_HABIT, most
from statutebook.rulebooks.rulebook import Rules, WrittenRule
from statutebook.rulebooks.splitting.endings import name_of_ending
from statutebook.rulebooks.splitting.surroundings import SENTENCE_END
from statutebook.rulebooks.vocabulary import mutability, says_only_rules


class Suspects:
    """It is shown each revision in turn."""

    def __init__(self) -> None:
        self._attics: list[str] = []
        self._endings: set[str] = set()
        self._revisions = 0
        self._changes = Counter[str]()
        """For each outermost heading, how many revisions changed the words under it."""

    def note(self, old: Rules, new: Rules, pairs: Mapping[str, str]) -> str | None:
        """Returns any heading that this revision may have made for repealed rules.

        `pairs` gives each old rule that lives on its new number.
        """
        kept = {now for was, now in pairs.items() if old[was].text == new[now].text}
        changed = {_heading(rule, new) for number, rule in new.items() if number not in kept}
        self._revisions += bool(changed)
        self._changes.update(filter(None, changed))
        self._endings.update(_carried_ending(old, new, pairs))
        if attic := _new_attic(old, new, pairs):
            self._attics.append(attic)
        return attic

    def among(self, rules: Rules) -> Iterator[tuple[str, str]]:
        """Yields each that still stands, with the reason to doubt it."""
        texts: dict[str, str] = {}
        for rule in rules.values():
            if heading := _heading(rule, rules):
                texts[heading] = f"{texts.get(heading, '')}\n{rule.text}"
        has_prose = any(SENTENCE_END.search(rule.text) for rule in rules.values())
        for heading, text in texts.items():
            is_restless = self._changes[heading] >= max(A_HABIT, self._revisions / 2)
            if heading in self._attics:
                yield heading, "was made for rules that were moved out of the others"
            elif is_restless and has_prose and _is_a_tally(text):
                yield heading, "has only names and figures, and keeps changing, as a scoreboard does"
        for last in list(rules.values())[-1:]:
            openings = map(name_of_ending, last.text.split("\n\n")[1:] if self._endings else ())
            if ending := next((each for each in openings if each in self._endings), None):
                yield ending, "stayed at the end when a rule was added, and so may be part of none"


def _carried_ending(old: Rules, new: Rules, pairs: Mapping[str, str]) -> Iterator[str]:
    """A paragraph that the last rule loses to a new last rule, which has new words before it."""
    was, now = (next(reversed(list(each.values())), None) for each in (old, new))
    if not (was and now and was.number in pairs) or now.number in pairs.values():
        return
    first, *later = now.text.split("\n\n")
    before, kept = (
        set(map(_without_figures, each.text.split("\n\n"))) for each in (was, new[pairs[was.number]])
    )
    if _without_figures(first) not in before:
        yield from filter(
            None, (name_of_ending(each) for each in later if _without_figures(each) in before - kept)
        )


def _without_figures(paragraph: str) -> str:
    """A date or a score may change as it moves."""
    return "".join(filter(str.isalpha, paragraph))


def _is_a_tally(text: str) -> bool:
    """A list of fees is not."""
    lines = (line for line in text.split("\n") if any(map(str.isalnum, line)))
    is_law = SENTENCE_END.search(text) or any(category(each) == "Sc" for each in text)
    return not is_law and most(any(map(str.isdigit, line)) for line in lines)


def _new_attic(old: Rules, new: Rules, pairs: Mapping[str, str]) -> str | None:
    """A new last heading, if it has only rules that were fetched from above, and nothing else has moved."""
    if not new or not (attic := _heading([*new.values()][-1], new)) or mutability(attic) is not None:
        return None
    if any(_heading(rule, old) == attic for rule in old.values()):
        return None
    before = {now: _heading_over(old[was], old) for was in old if (now := pairs.get(was))}
    inside = {number for number, rule in new.items() if rule.text and _heading_over(rule, new) == attic}
    moved = [now for now, heading in before.items() if _heading_over(new[now], new) != heading]
    # A heading that is put over the last rules, where they stand, only sorts them.
    were_last = moved == list(before)[-len(moved) :]
    return (
        attic if inside and inside == set(moved) and len(moved) * 2 < len(before) and not were_last else None
    )


def _heading_over(rule: WrittenRule, rules: Rules) -> str | None:
    return _heading(rule, rules) if rule.parent or rule.section else None


def _heading(rule: WrittenRule, rules: Rules) -> str | None:
    """The outermost, if that has no number. It is a section's, the rule's own, or that of a rule over it."""
    while rule.parent:
        rule = rules[rule.parent]
    if rule.section:
        return next((name for name in rule.section.split(" / ") if not says_only_rules(name)), None)
    return None if rule.cited_as else rule.title
