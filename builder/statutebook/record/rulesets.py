"""Replaying a `ruleset`: working out the changes that lead to it from the law in force."""

from collections.abc import Iterator, Sequence

from statutebook import events as ev
from statutebook.documents.formats import typed_document
from statutebook.documents.model import Unreadable
from statutebook.events.rulesets import ListedRule, Ruleset
from statutebook.problems import quoted
from statutebook.record.law import Law
from statutebook.record.mistakes import Impossible
from statutebook.record.model import Motion, PlacedEvent, Record, Rule
from statutebook.rulebooks.changes import Amendments, introductions, starting_rules
from statutebook.rulebooks.cut import Choices
from statutebook.rulebooks.doubts import swallowing
from statutebook.rulebooks.matching import Hints, match
from statutebook.rulebooks.outlining.parts import outline_of
from statutebook.rulebooks.rulebook import Rulebook, Rules, WrittenRule, with_mutability_completed
from statutebook.rulebooks.splitting.guessing import split_by_guess
from statutebook.text.order import natural_key
from statutebook.text.sameness import same_wording

_LIST_THEM = "give the rules as a list in 'rules'"


class Rulesets:
    def __init__(self, record: Record, law: Law) -> None:
        self.record, self.law = record, law
        self.settled = -1
        """The index of the last ruleset that changed the law."""
        self.last: PlacedEvent | None = None

    def opens_play(self) -> bool:
        """Whether a ruleset now would give the starting rules: there are none, and nothing has been carried."""
        return not self.record.entries and not any(
            motion.outcome == "carried" for motion in self.record.motions
        )

    def begin(self, order: int, place: str, event: Ruleset) -> None:
        book, arrangement = _rulebook(event, {}), self.record.arrangement
        start = ev.Start(
            rules=starting_rules(book.rules),
            ordered=arrangement.is_ordered or _has_own_order(book.rules),
            cited_by_position=arrangement.is_cited_by_position or book.is_cited_by_position,
            **event.model_dump(include=set(ev.Event.model_fields) - {"type", "seq"}),
        )
        self.law.begin(PlacedEvent(order, 0, place, start, implied=True), start)
        arrangement.introductions |= book.introductions

    def changes(self, placed: PlacedEvent, event: Ruleset) -> Iterator[PlacedEvent]:
        arrangement = self.record.arrangement
        old = {rule.number: self._written(rule) for rule in self.law.arranger.in_force()}
        book = _rulebook(event, old)
        arrangement.is_ordered |= _has_own_order(book.rules) or book.is_cited_by_position
        arrangement.is_cited_by_position |= book.is_cited_by_position
        motions = [placed.motion] if placed.motion else self._just_carried(placed)
        summary = "; ".join(f"{motion.kind} {number}" for motion in motions for number in motion.targets)
        hints = Hints(summary, confirmed=book.renumberings)
        repealed = {
            number: self._written(rule)
            for number in book.rules.keys() - old.keys()
            if (rule := self.law.by_number.get(number)) and not rule.state.in_force
        }
        matching = match(old, book.rules, hints)
        pairs = matching.pairs
        new = _with_titles_kept(book.rules, {now: old[was] for was, now in pairs.items()})
        amendments = Amendments(old, new, matching, repealed, hints, arrangement.is_ordered)
        events: list[ev.Event] = [*amendments.events]
        if event.text is not None:
            events += introductions(arrangement.introductions, book.introductions)
        origin = event.model_dump(include=set(ev.Event.model_fields) - {"type", "seq"})
        formerly = {now: was for was, now in pairs.items()}
        causes = iter(
            _causes([each for each in events if isinstance(each, ev.RuleChange)], formerly, motions)
        )
        for count, change in enumerate(events):
            motion, stated = None, origin
            if isinstance(change, ev.RuleChange):
                motion, is_inferred = (placed.motion, False) if placed.motion else next(causes)
                stated = origin | {"link_inferred": is_inferred, "reason": event.reason or change.reason}
            yield PlacedEvent(
                placed.order,
                placed.turn,
                placed.place,
                change.model_copy(update=stated),
                anchor=None if count else placed.anchor,
                implied=True,
                motion=motion,
            )
        self.last = placed
        if amendments.events:
            self.settled = placed.order

    def _just_carried(self, placed: PlacedEvent) -> list[Motion]:
        """Those that no change has followed. A clerk may be late, but not by both a ruleset and a turn."""
        found: dict[Motion, None] = {}
        for earlier in reversed(self.record.placed_events):
            is_stale = self.last and earlier.order <= self.last.order and earlier.turn != placed.turn
            if is_stale or earlier.order <= self.settled:
                break
            motion = earlier.motion
            if (
                isinstance(earlier.event, ev.Result | ev.Choice)
                and motion
                and motion.outcome == "carried"
                and not motion.changes
            ):
                found[motion] = None
        return list(found)[::-1]

    def _written(self, rule: Rule) -> WrittenRule:
        state, arrangement = rule.state, self.record.arrangement
        parent, labels = arrangement.parent(rule), arrangement.stated_labels.get(rule)
        # A parent that is out of force may share its number with a rule that is.
        above = parent.number + ("" if parent.state.in_force else " (repealed)") if parent else None
        traits = (state.title, state.mutable, state.section, state.power, state.law)
        return WrittenRule(state.number, state.text or "", *traits, above, labels[-1][1] if labels else None)


def _rulebook(event: Ruleset, known: Rules) -> Rulebook:
    if event.text is None:
        return Rulebook(_listed(event.rules or ()))
    try:
        text = event.text.removeprefix("\ufeff").replace("\r\n", "\n")
        outline = outline_of(typed_document(text, is_markdown=True), "")
        book = split_by_guess(outline, Choices(keeps_dateline=True), known)
    except Unreadable as fault:
        raise Impossible(f"the text {fault}", f"mend it, or {_LIST_THEM}") from None
    if not book.rules:
        raise Impossible(
            "the text has no recognisable rules", f"open each with its number or a heading, or {_LIST_THEM}"
        )
    if doubt := swallowing(book):
        raise Impossible(doubt, f"open every rule in the same way, or {_LIST_THEM}")
    return with_mutability_completed(book, known)


def _listed(listed: Sequence[ListedRule]) -> dict[str, WrittenRule]:
    """Each rule is followed by those under it, however they were listed."""
    paths: dict[str, tuple[int, ...]] = {}
    for index, rule in enumerate(listed):
        if rule.number in paths:
            raise Impossible(f"two rules have the number {quoted(rule.number)}", "change one")
        if rule.parent and rule.parent not in paths:
            raise Impossible(
                f"rule {quoted(rule.parent)} is not listed before those under it", "list it first"
            )
        paths[rule.number] = (*paths.get(rule.parent or "", ()), index)
    return {
        rule.number: WrittenRule(**dict(rule)) for rule in sorted(listed, key=lambda rule: paths[rule.number])
    }


def _with_titles_kept(rules: Rules, earlier: Rules) -> Rules:
    """A title may have come from a motion, and a mapping cannot state one. An empty title removes it."""
    titles = {number: rule.title for number, rule in earlier.items()}
    return {
        number: rule
        if rule.title
        else rule._replace(title=titles.get(number) if rule.title is None else None)
        for number, rule in rules.items()
    }


def _has_own_order(rules: Rules) -> bool:
    return list(rules) != sorted(rules, key=natural_key) or any(rule.parent for rule in rules.values())


def _causes(
    changes: Sequence[ev.RuleChange], formerly: dict[str, str], motions: list[Motion]
) -> list[tuple[Motion | None, bool]]:
    """Returns the motion behind each change, and whether that is only inferred.

    A motion is the cause of a change if it names the rule or gives its words. The only motion just carried is the
    likely cause of the others, unless it says which rules it is about.
    """
    rules = [formerly.get(change.rule or "", change.rule) for change in changes]
    shown: dict[str | None, Motion] = {}
    for change, rule in zip(changes, rules, strict=True):
        text = change.text if isinstance(change, ev.Rewording) else None
        named = [
            each for each in motions if not {change.rule, rule}.isdisjoint((*each.targets, each.id or ""))
        ]
        worded = [each for each in motions if text and same_wording(each.text, text)]
        if worded or (named and rule not in shown):
            shown[rule] = (worded or named)[-1]
    likely = motions[0] if len(motions) == 1 else None
    if likely and not likely.event.prose and (shown or (likely.targets and likely.kind != "enact")):
        likely = None
    return [(shown[rule], False) if rule in shown else (likely, likely is not None) for rule in rules]
