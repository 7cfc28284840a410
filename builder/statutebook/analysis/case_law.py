"""The law that each case judged, and the cases that cite one another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from statutebook.analysis.citations import Citations
from statutebook.analysis.verdicts import verdicts
from statutebook.record import Case, Entry, Record, Rule
from statutebook.text.sameness import same_wording

_ID = re.compile(r"(?P<word>[^\W\d_]*)[ #-]*(?P<number>\d+)")
_NUMBERS = re.compile(r"(\d+)[a-z]?(?: ?[-–] ?(\d+))?")
_ANY_CASE = ("case", "judgement", "judgment")
_LONGEST_RANGE = 20


@dataclass(frozen=True, slots=True)
class Concern:
    """A rule that a case was about."""

    case: Case
    rule: Rule
    held: str | None
    """What the case means for this rule, where the record says."""
    wording: Entry | None
    """The entry that gave the rule the words that it had then. None if it had not been made."""
    was_in_force: bool
    when_called: Entry | None
    """That of the day of the call, if the rule was reworded between the call and the judgement."""

    @property
    def has_changed(self) -> bool:
        """Whether the rule has other words now. Words that are lost may have been any."""
        latest = _wording_of(self.rule.history[-1])
        return self.wording not in (None, latest) and not (
            self.wording
            and self.wording.state.text
            and same_wording(self.wording.state.text, latest.state.text)
        )


class CaseLaw:
    def __init__(self, record: Record, citations: Citations) -> None:
        self.record, self.citations = record, citations
        self.verdicts = verdicts(record)
        self.by_id = {case.id: case for case in record.cases if case.id}

    @cached_property
    def concerns(self) -> dict[Case, list[Concern]]:
        """The rules that the log lists for each case, then those in force that its question names."""
        return {
            case: [_concern(case, rule, held) for rule, held in (case.rules | self._named_in(case)).items()]
            for case in self.record.cases
        }

    @cached_property
    def of_rule(self) -> dict[Rule, list[Concern]]:
        found: dict[Rule, list[Concern]] = {}
        for concerns in self.concerns.values():
            for concern in concerns:
                found.setdefault(concern.rule, []).append(concern)
        return found

    @cached_property
    def cites(self) -> dict[Case, list[Case]]:
        """The other cases that each names anywhere in its file, in the order of the record."""
        return {
            case: sorted(set(self._cited_by(case)) - {case}, key=lambda each: each.index)
            for case in self.record.cases
        }

    @cached_property
    def cited_by(self) -> dict[Case, list[Case]]:
        found: dict[Case, list[Case]] = {}
        for case, cited in self.cites.items():
            for other in cited:
                found.setdefault(other, []).append(case)
        return found

    def _named_in(self, case: Case) -> dict[Rule, str | None]:
        order = case.placed.order
        cited = (
            self.citations.cited(each.number, (), order, None)
            for each in self.citations.find(case.event.question or "")
        )
        entries = (each.entry for each in cited if each)
        return {
            entry.rule: None
            for entry in entries
            if entry.rule not in case.rules and (entry.state.in_force or _when_called(case, entry.rule))
        }

    def _cited_by(self, case: Case) -> Iterator[Case]:
        event = case.event
        files = (*event.arguments, *(each for appeal in event.appeals for each in appeal.arguments))
        for text in filter(None, (event.question, event.text, *(each.text for each in files))):
            for mention in self._mentions.finditer(text):
                word = mention["word"].casefold()
                for number in _listed_numbers(mention["numbers"]):
                    if cited := self._by_number.get((word, number)):
                        yield cited

    @cached_property
    def _by_number(self) -> dict[tuple[str, str], Case]:
        """A case goes by the word in its id, as "CFJ 12" does, or else by any word for a case."""
        return {
            (word, match["number"]): case
            for name, case in self.by_id.items()
            if (match := _ID.fullmatch(name))
            for word in ([match["word"].casefold()] if match["word"] else _ANY_CASE)
        }

    @cached_property
    def _mentions(self) -> re.Pattern[str]:
        """Matches "CFJ 12", "CFJ#12" and "CFJs 12, 14 and 20-22". Only a plural opens a list."""
        words = "|".join(sorted({re.escape(word) for word, _ in self._by_number})) or "(?!)"
        one, between = r"#?\d+[a-z]?(?: ?[-–] ?\d+)?", r"(?:,?[\s>]+(?:and|or|&)[\s>]+|[,/][\s>]*)"
        return re.compile(
            rf"(?i)\b(?P<word>{words})(?P<plural>'?s)?[\s>-]*(?P<numbers>{one}(?(plural)(?:{between}{one})*))\b"
        )


def _listed_numbers(listed: str) -> Iterator[str]:
    for first, last in _NUMBERS.findall(listed):
        # In "1622-23" the second number is short for 1623.
        end = int(first[: -len(last)] + last) if last and len(first) < 10 > len(last) else 0
        is_range = end and 0 < end - int(first) <= _LONGEST_RANGE
        yield from map(str, range(int(first), end + 1)) if is_range else [first]


def _concern(case: Case, rule: Rule, held: str | None) -> Concern:
    then, called = rule.after_event(case.placed.order), _when_called(case, rule)
    wording = _wording_of(then) if then else None
    earlier = _wording_of(called) if called else None
    return Concern(
        case, rule, held, wording, bool(then and then.state.in_force), None if earlier is wording else earlier
    )


def _when_called(case: Case, rule: Rule) -> Entry | None:
    """Returns the rule as it stood when the case was called, if the record has that day and it was in force."""
    entry = rule.after_event(case.placed.order) if case.event.called else None
    while entry and case.event.called and (entry.placed.event.date or case.event.called) > case.event.called:
        entry = entry.previous
    return entry if entry and entry.state.in_force else None


def _wording_of(entry: Entry) -> Entry:
    """A lost wording is None before and after its amendment, so the kind of change tells as well as the text."""
    while (before := entry.previous) and before.state.text == entry.state.text and entry.change != "amended":
        entry = before
    return entry
