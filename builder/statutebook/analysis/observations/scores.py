"""Who led, who fell, and what decided the game."""

from itertools import takewhile

from statutebook.analysis.audit.phrases import when
from statutebook.analysis.observations.model import STANDINGS, Candidates, candidate, scaled, turns
from statutebook.analysis.observations.phrases import after, some, times
from statutebook.analysis.observations.race import Standing, lead_changes, standings
from statutebook.analysis.words import plural
from statutebook.events import Number, format_number
from statutebook.record import Record


def notice(record: Record) -> Candidates:
    table = standings(record)
    if len(table) < 2 or (len(record.turns) < 3 and not record.winners):
        return
    yield from _lead(record, table) if len(table[-1].leaders) == 1 else _dead_heat(record, table[-1])
    yield from _won_from_behind(record, table[-1])
    yield from _collapse(record, table)
    yield from _all_below_zero(table[-1])


def _lead(record: Record, table: list[Standing]) -> Candidates:
    (leader,) = table[-1].leaders
    decisive = list(takewhile(lambda each: each.leaders == [leader], reversed(table)))[-1].turn
    moment = f"for good {when(record, decisive)}" if record.ending else when(record, decisive)
    finish = _finish(record, table[-1], leader)
    changes = len(lead_changes(table))
    lateness = scaled(decisive / max(record.last_turn, 1), 0.6, 1) if len(table) > 4 else 0
    trailed = max(table, key=lambda each: _deficit(each, leader))
    deficit, evidence = _deficit(trailed, leader), [decisive]
    if not deficit and not changes:
        salience, title = 0.4 + 0.2 * scaled(record.last_turn - decisive, 20, 100), "An unbroken lead"
        sentence = f"{leader} was never behind at the end of any {record.period}, "
        sentence += f"pulled ahead {moment} and {finish}."
    elif changes >= 5:
        salience, title = 0.5 + 0.4 * scaled(changes, 5, 16) + 0.1 * lateness, "A seesaw lead"
        sentence = f"The lead changed hands {times(changes)}. {leader} took it {moment} and {finish}."
    elif deficit >= max(10, 0.3 * table[-1].scores[leader]):
        salience, title = 0.55 + 0.25 * lateness, "A comeback"
        evidence.append(trailed.turn)
        sentence = f"{leader} was {plural(deficit, 'point')} behind {after(record, trailed.turn)}, "
        sentence += f"took the lead {moment} and {finish}."
    else:
        salience, title = 0.45 + 0.3 * lateness, "The deciding moment" if record.ending else "Out in front"
        sentence = f"{leader} took the lead {moment} and {finish}."
        if changes > 1:
            sentence += f" In all, the lead changed hands {times(changes)}."
    salience += 0.3 * (leader in record.winners)
    yield candidate(salience, title, sentence, *turns(record, evidence), STANDINGS)


def _finish(record: Record, last: Standing, leader: str) -> str:
    best, second = sorted(last.scores.values(), reverse=True)[:2]
    margin = f"{plural(best - second, 'point')} clear, on {format_number(best)}"
    if record.ending is None:
        return f"is still {margin}, where the record ends"
    return f"{'won the game' if leader in record.winners else 'finished'} {margin}"


def _deficit(standing: Standing, player: str) -> Number:
    best = max(standing.scores.values())
    return best - standing.scores.get(player, best)


def _dead_heat(record: Record, last: Standing) -> Candidates:
    if best := max(last.scores.values()):
        level = f"{'finished' if record.ending else 'last stood'} level at the top"
        sentence = f"{some(last.leaders)} {level}, on {plural(best, 'point')}."
        yield candidate(0.6, "A dead heat", sentence, *turns(record, [last.turn]), STANDINGS)


def _won_from_behind(record: Record, last: Standing) -> Candidates:
    if len(record.winners) == 1 and (deficit := _deficit(last, record.winners[0])):
        sentence = (
            f"{record.winners[0]} won the game while {plural(deficit, 'point')} behind {some(last.leaders)}."
        )
        yield candidate(0.9, "Not won on points", sentence, *turns(record, [record.last_turn]), STANDINGS)


def _collapse(record: Record, table: list[Standing]) -> Candidates:
    """The fall of whoever came last, where it rivals what anyone gained."""
    final = table[-1].scores
    loser = min(final, key=lambda name: final[name])
    course = [(each.turn, each.scores[loser]) for each in table if loser in each.scores]
    peak_turn, peak = max(course, key=lambda each: each[1])
    fall = float(peak - final[loser])
    if fall < 20 or (ratio := fall / max(*final.values(), 20)) < 0.75:
        return
    landing = next(turn for turn, score in course if turn >= peak_turn and score == final[loser])
    sentence = f"{loser} slid from {plural(peak, 'point')} {after(record, peak_turn)} "
    yield candidate(
        0.3 + 0.25 * scaled(ratio, 0.75, 4) + 0.45 * scaled(fall, 40, 300),
        "A long fall",
        f"{sentence}to {format_number(final[loser])} by {record.turn_name(landing)}.",
        *turns(record, [peak_turn, landing]),
        STANDINGS,
    )


def _all_below_zero(last: Standing) -> Candidates:
    if (best := max(last.scores.values())) < 0:
        sentence = f"The whole table sank below zero, with {some(last.leaders)} least badly off at "
        yield candidate(0.65, "A losing table", f"{sentence}{plural(best, 'point')}.", STANDINGS)
