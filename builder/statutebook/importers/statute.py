"""The events that lead from one revision of the rules to the next."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from statutebook import events as ev
from statutebook.importers.likeness import same_wording
from statutebook.importers.settings import Renumberings
from statutebook.importers.shapes.rule import Rule, Ruleset
from statutebook.importers.succession import is_same_rule


class Statute:
    def __init__(self, rulings: Renumberings) -> None:
        self.rulings = rulings
        self.rules: dict[str, Rule] = {}
        self.repealed: dict[str, Rule] = {}
        self.numbers: set[str] = set()
        """Every number that a rule has had."""

    def begin(self, rules: Ruleset) -> tuple[ev.StartingRule, ...]:
        self.rules = dict(rules)
        self.numbers.update(rules)
        return tuple(ev.StartingRule(**asdict(rule)) for rule in rules.values())

    def revise(self, new: Ruleset, moves: dict[str, str], origin: dict[str, Any]) -> list[ev.Event]:
        """`moves` are the renumberings, and `origin` the fields that every event gets."""
        events: list[ev.Event] = []
        for number in list(self.rules):
            if number not in moves and (number not in new or number in moves.values()):
                self.repealed[number] = self.rules.pop(number)
                events.append(ev.Repeal(rule=number, **origin))
        for was, now in moves.items():
            self.rules[now] = self.rules.pop(was)
            self.repealed.pop(now, None)
            events.append(
                ev.Renumber(rule=was, to=now, inferred=self.rulings.confirm.get(was) != now, **origin)
            )
        revised = {}
        for number, rule in new.items():
            if old := self.rules.get(number):
                revised[number] = rule = _completed(rule, old)
                events.extend(_differences(old, rule, origin | {"rule": number}))
            else:
                revised[number] = rule
                events.append(self._arrival(rule, origin))
        self.rules = revised
        self.numbers.update(revised)
        return events

    def _arrival(self, rule: Rule, origin: dict[str, Any]) -> ev.Event:
        former = self.repealed.pop(rule.number, None)
        returns = former and (same_wording(former.text, rule.text) or is_same_rule(former, rule))
        fields = asdict(rule)
        return (ev.Reenact if returns else ev.Enact)(rule=fields.pop("number"), **fields, **origin)


def _completed(rule: Rule, old: Rule) -> Rule:
    """A log cannot take these traits away, so a revision that is silent on one leaves it as it was."""
    power = old.power if rule.power is None else rule.power
    return replace(rule, section=rule.section or old.section, power=power).marked(old.mutable)


def _differences(old: Rule, new: Rule, origin: dict[str, Any]) -> Iterator[ev.Event]:
    if not same_wording(old.text, new.text):
        yield ev.Amend(text=new.text, **origin)
    if old.mutable != new.mutable:
        first_stated = {"cause": "correction", "reason": "The ruleset first states its mutability"}
        yield ev.Transmute(mutable=new.mutable, **origin | (first_stated if old.mutable is None else {}))
    if old.title != new.title:
        yield ev.Retitle(title=new.title, **origin)
    if (old.section, old.power) != (new.section, new.power):
        section = None if old.section == new.section else new.section
        yield ev.Reclassify(section=section, power=None if old.power == new.power else new.power, **origin)
