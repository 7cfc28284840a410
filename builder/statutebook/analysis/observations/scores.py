"""Who led, who fell, and what decided the game."""

from itertools import takewhile

from statutebook.analysis.course import Course
from statutebook.analysis.moments import moment
from statutebook.analysis.observations.model import STANDINGS, Candidates, candidate, scaled, turns
from statutebook.analysis.race import Lead, Race
from statutebook.record import Record


def notice(course: Course) -> Candidates:
    record, race = course.record, course.race
    # One snapshot of a scoreboard shows who is ahead, but nothing of how they got there.
    if len(race.leads) < 2 + course.is_partial or (len(record.turns) < 3 and not record.winners):
        return
    last = race.leads[-1]
    yield from _lead(record, race) if len(last.leaders) == 1 else _dead_heat(record, last)
    yield from _won_from_behind(record, race)
    yield from _collapse(record, race)
    if last.score < 0:
        yield candidate(0.65, "losing-table", STANDINGS, lead=last)


def _lead(record: Record, race: Race) -> Candidates:
    last = race.leads[-1]
    (leader,) = last.leaders
    decisive = list(takewhile(lambda each: each.leaders == last.leaders, reversed(race.leads)))[-1].turn
    changes = len(race.lead_changes)
    lateness = scaled(decisive / max(record.last_turn, 1), 0.6, 1) if len(race.leads) > 4 else 0
    deficits = ((lead.score - score, lead.turn) for lead, score in race.scores_of(leader))
    deficit, trailed = max(deficits, key=lambda each: each[0])
    if not deficit and not changes:
        salience, code = 0.4 + 0.2 * scaled(record.last_turn - decisive, 20, 100), "unbroken-lead"
    elif changes >= 5:
        salience, code = 0.5 + 0.4 * scaled(changes, 5, 16) + 0.1 * lateness, "seesaw"
    elif deficit >= max(10, 0.3 * last.score):
        salience, code = 0.55 + 0.25 * lateness, "comeback"
    else:
        salience, code = 0.45 + 0.3 * lateness, "deciding-moment" if record.ending else "out-in-front"
    yield candidate(
        salience + 0.3 * (leader in record.winners),
        code,
        *turns(record, [decisive, trailed] if code == "comeback" else [decisive]),
        STANDINGS,
        leader=leader,
        at=moment(record, decisive),
        changes=changes,
        deficit=deficit,
        trailed=moment(record, trailed),
        score=last.score,
        margin=last.score - sorted(race.final.values())[-2],
        is_final=record.ending is not None,
        won=leader in record.winners,
    )


def _dead_heat(record: Record, last: Lead) -> Candidates:
    if last.score:
        evidence = turns(record, [last.turn])
        yield candidate(0.6, "dead-heat", *evidence, STANDINGS, lead=last, is_final=record.ending is not None)


def _won_from_behind(record: Record, race: Race) -> Candidates:
    last = race.leads[-1]
    if len(record.winners) == 1 and (deficit := last.score - race.final.get(record.winners[0], last.score)):
        evidence = turns(record, [record.last_turn])
        facts = {"winner": record.winners[0], "deficit": deficit, "leaders": last.leaders}
        yield candidate(0.9, "won-from-behind", *evidence, STANDINGS, **facts)


def _collapse(record: Record, race: Race) -> Candidates:
    """The fall of whoever came last, where it rivals what anyone gained."""
    final = race.final
    loser = min(final, key=lambda name: final[name])
    scores = [(lead.turn, score) for lead, score in race.scores_of(loser)]
    peak_turn, peak = max(scores, key=lambda each: each[1])
    fall = float(peak - final[loser])
    if fall < 20 or (ratio := fall / max(*final.values(), 20)) < 0.75:
        return
    landing = next(turn for turn, score in scores if turn >= peak_turn and score == final[loser])
    yield candidate(
        0.3 + 0.25 * scaled(ratio, 0.75, 4) + 0.45 * scaled(fall, 40, 300),
        "long-fall",
        *turns(record, [peak_turn, landing]),
        STANDINGS,
        player=loser,
        peak=peak,
        peaked=moment(record, peak_turn),
        score=final[loser],
        landed=moment(record, landing),
    )
