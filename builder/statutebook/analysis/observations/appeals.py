"""Verdicts that did not go unchallenged."""

from collections import Counter

from statutebook.analysis.audit.phrases import named, when
from statutebook.analysis.observations.model import Candidates, candidate, rule_page, scaled, turns
from statutebook.analysis.observations.phrases import share, sole_most
from statutebook.analysis.words import plural
from statutebook.record import Record


def notice(record: Record) -> Candidates:
    yield from _reversals(record)
    yield from _stray_reversal(record)


def _reversals(record: Record) -> Candidates:
    appeals = [appeal for appeal in record.appeals if appeal.division]
    won = [appeal for appeal in appeals if appeal.overturned]
    if won:
        undone = sum(len(appeal.reversals) for appeal in won)
        title = "Overturned on appeal"
        sentence = f"The verdict fell in {share(len(won), len(appeals), 'appeal')}"
        sentence += f", undoing {plural(undone, 'rule change')}." if undone else "."
        salience = (
            0.3 + 0.35 * scaled(len(won), 1, 12) + 0.3 * scaled(len(won) / len(record.turns), 0.03, 0.3)
        )
    elif len(appeals) >= 3:
        title = "Appeals in vain"
        sentence = f"The verdict stood in all {plural(len(appeals), 'appeal')}."
        salience = 0.2 + 0.4 * scaled(len(appeals), 3, 25)
    else:
        return
    top = sole_most(Counter(name for appeal in appeals for name in appeal.challengers))
    if top and len(appeals) > 2 and 2 * top[1] > len(appeals):
        sentence += f" {top[0]} was a challenger in {share(top[1], len(appeals), 'case')}."
    yield candidate(salience, title, sentence, *turns(record, (appeal.turn for appeal in won or appeals)))


def _stray_reversal(record: Record) -> Candidates:
    for appeal in record.appeals:
        for entry in appeal.reversals:
            if appeal.motion and (undone := entry.undoes[0]).motion is not appeal.motion:
                yield candidate(
                    0.8,
                    "The wrong change undone",
                    f"Overturning {named(appeal.motion)} {when(record, entry.turn)} undid a change to rule "
                    f"{entry.state.number} that was made {when(record, undone.turn)} and not by that motion.",
                    rule_page(record, entry.rule),
                    *turns(record, [undone.turn, entry.turn]),
                )
                return
