"""Who made the law, who grew rich, and who kept out of it."""

from collections import Counter

from statutebook import events as ev
from statutebook.analysis.observations.model import FLOOR, STANDINGS, Candidates, candidate, scaled, turns
from statutebook.analysis.observations.phrases import share, sole_most, some
from statutebook.analysis.observations.race import contenders
from statutebook.analysis.words import plural
from statutebook.record import Record


def notice(record: Record) -> Candidates:
    yield from _lawgiver(record)
    yield from _never_proposed(record)
    yield from _never_carried(record)
    yield from _richest(record)
    yield from _absentee(record)


def _lawgiver(record: Record) -> Candidates:
    adoptions = [entry for entry in record.entries if entry.is_adoption]
    authors = Counter(entry.by for entry in adoptions if entry.by)
    table = max(len(record.players), len(authors))
    if table < 2 or not (top := sole_most(authors)) or top[1] < 3:
        return
    name, count = top
    if (excess := count / len(adoptions) - 1 / table) >= 0.12:
        yield candidate(
            0.25 + 0.55 * scaled(excess, 0.12, 0.55) * scaled(count, 0, 8),
            "The chief lawgiver",
            f"{name} was the author of {share(count, len(adoptions), 'rule change')} that stood.",
            *turns(record, (entry.turn for entry in adoptions if entry.by == name)),
        )


def _never_proposed(record: Record) -> Candidates:
    """Says nothing where a motion has no known mover, or where there were too few to go round."""
    if len(record.motions) < max(len(record.players), 2) or not all(motion.by for motion in record.motions):
        return
    movers = {motion.by for motion in record.motions} | {entry.by for entry in record.entries}
    movers.update(record.name(name) for motion in record.motions for name in motion.event.coauthors)
    if not (silent := [name for name in contenders(record) if name not in movers]):
        return
    sentence = f"{some(silent)} moved none of the game’s {plural(len(record.motions), 'motion')}"
    called = {turn.player for turn in record.turns if turn.number}
    if called and None not in called and called.isdisjoint(silent):
        sentence += f": no {record.period} was ever given to {'them' if silent[1:] else silent[0]}"
    salience = 0.3 + 0.35 * scaled(len(record.motions) / len(record.players), 1, 10)
    yield candidate(salience, "Never proposed", f"{sentence}.", FLOOR)


def _never_carried(record: Record) -> Candidates:
    winners = {each.by for each in record.motions if each.outcome in ("carried", "overturned", "vetoed")}
    failures = Counter(
        each.by
        for each in record.motions
        if each.by and each.by not in winners and each.outcome == "defeated"
    )
    if len(failures) != 1 or not winners:
        return
    ((name, count),) = failures.items()
    if count >= 3:
        yield candidate(
            0.3 + 0.4 * scaled(count, 3, 15),
            "Always outvoted",
            f"{name} put {plural(count, 'motion')} to the vote and lost every one.",
            *turns(record, (each.turn for each in record.motions if each.by == name and each.division)),
        )


def _richest(record: Record) -> Candidates:
    for currency, ledger in record.ledgers.items():
        held = {name: ledger.balances.get(name, 0) for name in contenders(record)}
        if currency == ev.POINTS or len(held) < 3 or min(held.values()) < 0:
            continue
        name, total = max(held, key=lambda name: held[name]), sum(held.values())
        if 2 * held[name] > total:
            sentence = f"{name} came to hold more {currency} than all the other players together: "
            sentence += f"{ev.format_number(held[name])} out of {ev.format_number(total)}."
            yield candidate(
                0.3 + 0.25 * scaled(len(ledger.movements), 1, 15), "A fortune", sentence, STANDINGS
            )


def _absentee(record: Record) -> Candidates:
    absences = [
        (record.name(placed.event.player), placed.turn)
        for placed in record.placed_events
        if isinstance(placed.event, ev.Absence)
    ]
    if len(absences) < 3:
        return
    ((name, count),) = Counter(name for name, _ in absences).most_common(1)
    if 2 * count > len(absences):
        title, sentence = "An empty chair", f"{name} accounts for {share(count, len(absences), 'absence')}."
        absences = [absence for absence in absences if absence[0] == name]
    else:
        title, length = "Empty chairs", plural(len(record.turns), record.period)
        sentence = f"Players missed {plural(len(absences), 'call')} to act in {length}."
    salience = 0.15 + 0.7 * scaled(len(absences) / len(record.turns), 0.2, 2) * scaled(len(absences), 0, 20)
    yield candidate(salience, title, sentence, *turns(record, (turn for _, turn in absences)))
