"""A game's short story: its turning points, in order."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from heapq import nlargest

from statutebook import events as ev
from statutebook.analysis.course import Course
from statutebook.analysis.moments import Moment, moment
from statutebook.analysis.statuses import deal_status, game_outcome, vote_count
from statutebook.record import Entry, PlacedEvent, Record

_USUAL, _MOST = 7, 10
_TURNS_FOR_ONE_MORE = 50
_CONTENDERS = 600
_TELLING = 0.4
"""Beyond the usual length, a turning point must weigh this much."""
_AGAIN = 0.55
"""Each further turning point of one kind weighs less, so that the story has variety."""
_OF_SCORES = {"lead", "lead-for-good", "swing"}


@dataclass(frozen=True, slots=True)
class TurningPoint:
    code: str
    facts: Mapping[str, object]
    at: Moment
    placed: PlacedEvent | None = None
    """The event that it tells of, unless it is a whole turn's doing."""


@dataclass(frozen=True, slots=True)
class _Happening:
    weight: float
    code: str
    when: PlacedEvent | int
    facts: Mapping[str, object]

    @property
    def turn(self) -> int:
        return self.when if isinstance(self.when, int) else self.when.turn


def tell(course: Course) -> list[TurningPoint]:
    """The opening, the weightiest happenings spread over the game, and the close. None if nothing happened."""
    record = course.record
    chosen = _choose(
        record, [*_of_law(course), *_of_scores(course), *_of_floor(course), *_of_politics(course)]
    )
    if not chosen:
        return []
    chosen.sort(key=lambda each: (each.turn, each.when.order if isinstance(each.when, PlacedEvent) else 1e18))
    middle = [
        TurningPoint(
            each.code,
            each.facts,
            moment(record, each.turn),
            each.when if isinstance(each.when, PlacedEvent) else None,
        )
        for each in chosen
    ]
    return [*_opening(record), *middle, _close(course, middle[-1])]


def _choose(record: Record, happenings: list[_Happening]) -> list[_Happening]:
    happenings = nlargest(_CONTENDERS, happenings, key=lambda each: each.weight)
    chosen: list[_Happening] = []
    usual = _USUAL + record.last_turn // _TURNS_FOR_ONE_MORE
    reach = max(1, record.last_turn / _MOST)

    def worth(happening: _Happening) -> float:
        distance = min((abs(happening.turn - each.turn) for each in chosen), default=reach)
        repeats = sum(each.code == happening.code for each in chosen)
        return happening.weight * _AGAIN**repeats * (0.5 + 0.5 * min(1, distance / reach))

    while happenings and len(chosen) + 2 < _MOST:
        best = max(happenings, key=worth)
        if len(chosen) + 2 >= usual and worth(best) < _TELLING:
            break
        chosen.append(best)
        happenings = [each for each in happenings if each is not best and not _is_same_event(each, best)]
    return chosen


def _is_same_event(one: _Happening, other: _Happening) -> bool:
    """One motion is told once, whether for its vote or for its change. So are one turn's scores."""
    if isinstance(one.when, int) or isinstance(other.when, int):
        return one.when == other.when and {one.code, other.code} <= _OF_SCORES
    return (one.when.motion or one.when) is (other.when.motion or other.when)


def _opening(record: Record) -> Iterator[TurningPoint]:
    players = len(record.start.players) if record.start else 0
    rules = sum(rule.is_starting for rule in record.rules)
    if players or rules:
        facts: dict[str, object] = {
            "players": players,
            "rules": rules,
            "is_partial": bool(record.game.info.coverage),
        }
        facts["survivors_before"] = record.start.survivors_before if record.start else None
        yield TurningPoint("opening", facts, moment(record, 0))


def _close(course: Course, before: TurningPoint) -> TurningPoint:
    record, leads = course.record, course.race.leads
    is_told = before.code in ("lead", "lead-for-good") and before.at.turn == record.last_turn
    facts = {
        "outcome": game_outcome(record),
        "lead": leads[-1] if leads and leads[-1].score and not is_told else None,
        "rules": sum(rule.state.in_force for rule in record.rules),
    }
    return TurningPoint("close", facts, moment(record, record.last_turn))


def _of_law(course: Course) -> Iterator[_Happening]:
    def change(weight: float, code: str, entry: Entry, **facts: object) -> _Happening:
        return _Happening(weight, code, entry.placed, {"entry": entry, **facts})

    adoptions = course.lawmaking
    # Where the record is incomplete, its first change need not be the game's.
    if adoptions and not course.record.game.info.coverage:
        yield change(0.55, "first-change", adoptions[0])
    for before, after in course.moved_targets:
        if after.entry.is_adoption:
            yield change(0.8, "winning-score", after.entry, before=before.score, after=after.score)
    yield from (change(0.6, "unlocking", entry) for entry in course.unlockings)
    for entry in adoptions:
        if entry.change == "repealed":
            yield change(0.55 if entry.rule.is_starting else 0.3, "repeal", entry)
        elif entry.change == "enacted":
            # A rule that play kept returning to mattered more than one that it left alone.
            later = entry.rule.amendments
            yield change(0.35 + 0.3 * later / (later + 3), "enactment", entry, amendments=later)
        elif entry.change == "amended":
            yield change(0.25 + 0.2 * _share_resized(entry), "amendment", entry)
    for turn, count in Counter(entry.turn for entry in adoptions).most_common(_MOST):
        if count >= 4:
            kinds = Counter(entry.change for entry in adoptions if entry.turn == turn).most_common()
            facts = {"count": count, "kinds": kinds}
            yield _Happening(0.4 + 0.3 * count / (count + 10), "many-changes", turn, facts)


def _share_resized(entry: Entry) -> float:
    old, new = (len(each.state.text or "") for each in (entry.previous or entry, entry))
    return abs(new - old) / max(new, old) if old and new else 0


def _of_scores(course: Course) -> Iterator[_Happening]:
    race = course.race
    for arrival in course.unclaimed_wins:
        yield _Happening(0.9, "unclaimed-win", arrival.placed.turn, {"arrival": arrival})
    for lead in race.lead_changes:
        lasts = all(later.leaders == lead.leaders for later in reversed(race.leads) if later.turn > lead.turn)
        for_good = lasts and course.record.ending is not None
        yield _Happening(
            0.85 if lasts else 0.4, "lead-for-good" if for_good else "lead", lead.turn, {"lead": lead}
        )
    scores: dict[str, ev.Number | None] = {}
    swings = []
    for lead in race.leads:
        for player, score in lead.moved.items():
            if score is not None and (before := scores.get(player)) is not None:
                swings.append((max(score - before, before - score), score - before, player, lead.turn))
        scores |= lead.moved
    largest = nlargest(2, swings)
    if largest[1:] and largest[0][0] > largest[1][0]:
        _, delta, player, turn = largest[0]
        yield _Happening(0.5, "swing", turn, {"player": player, "delta": delta})


def _of_floor(course: Course) -> Iterator[_Happening]:
    record = course.record
    if len(run := course.deadlock) >= 4 and run[0].turn < run[-1].turn:
        facts = {"motions": len(run), "until": moment(record, run[-1].turn)}
        yield _Happening(0.4 + 0.5 * len(run) / len(record.motions), "deadlock", run[0].placed, facts)
    for appeal in record.appeals:
        if appeal.division and appeal.overturned:
            yield _Happening(
                0.6 if appeal.reversals else 0.35, "appeal", appeal.division.placed, {"appeal": appeal}
            )
    for motion in record.motions:
        if motion.outcome == "vetoed":
            veto = next(placed for placed in motion.placed_events if placed.event is motion.dismissal)
            yield _Happening(0.6, "veto", veto, {"motion": motion})
        elif motion.outcome == "defeated" and motion.division and (count := vote_count(motion.division)):
            has_words = bool(motion.event.title or motion.text)
            yield _Happening(
                0.1 + (0.35 if has_words else 0.15) * count.closeness,
                "defeat",
                motion.division.placed,
                {"motion": motion, "count": count},
            )


def _of_politics(course: Course) -> Iterator[_Happening]:
    record = course.record
    for case, verdict in course.case_law.verdicts.items():
        rules = len(course.case_law.concerns[case])
        if case.event.question and rules and verdict.word and not verdict.is_inferred:
            yield _Happening(
                0.45 - 0.15 / rules, "judgement", case.placed, {"case": case, "verdict": verdict}
            )
    for election in record.elections:
        if election.winner:
            yield _Happening(0.55, "election", election.placed, {"election": election})
    for term in record.terms:
        if term.ended and term.ending == "impeached":
            yield _Happening(0.8, "impeachment", term.ended, {"term": term})
    for deal in record.deals:
        for placed in deal.disclosures[:1]:
            parties = [record.name(name) for name in deal.event.parties]
            yield _Happening(0.55, "disclosure", placed, {"parties": parties, "status": deal_status(deal)})
    for player in record.players.values():
        # A scoreboard that drops a name does not show that the player left.
        if player.left and "roster" not in record.unrecorded:
            yield _Happening(
                min(0.5, 2.5 / len(record.players)), "departure", player.left, {"player": player}
            )
