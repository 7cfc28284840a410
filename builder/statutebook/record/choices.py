"""Replaying a choice among motions."""

from statutebook import events as ev
from statutebook.events import Number
from statutebook.events.motions import VoteTerms
from statutebook.problems import quoted, suggest
from statutebook.record.floor import Floor
from statutebook.record.mistakes import Impossible
from statutebook.record.model import ChoiceCount, Motion, PlacedEvent, Round, Vote
from statutebook.record.voting import count_election, winner_of

Ballots = list[tuple[Vote, Motion]]


def choose(floor: Floor, placed: PlacedEvent, event: ev.Choice) -> None:
    record, motions = floor.record, _competing(floor, event)
    cast = _cast_before(motions)
    given = event.rounds or (ev.ElectionRound(),)
    if cast and given[0].votes:
        stated = {record.name(by): id_ for by, id_ in given[0].votes.items()}
        # Other votes than those just cast are a run-off's.
        given = given if stated == _last_ayes(cast) else (ev.ElectionRound(), *given)
    if not event.winner:
        _require_no_terms(motions)
    for id_ in (event.winner, *(id_ for each in given for id_ in _ids_in(each))):
        if id_ and id_ not in motions:
            mend = suggest(id_, motions, f"use one of: {', '.join(motions)}")
            raise Impossible(f"{quoted(id_)} is not among the motions to choose from", mend)
    weights = floor.seating.weights(event.weights, event.weighted_by)
    votes = [
        [(Vote(floor.actor(by), "aye", placed), motions[id_]) for by, id_ in (each.votes or {}).items()]
        for each in given
    ]
    votes[0] = cast or votes[0]
    rounds = [_round(each, ballots, weights) for each, ballots in zip(given, votes, strict=True)]
    if not (event.winner or rounds[-1].tally):
        raise Impossible("the outcome cannot be derived", "record the ballots first, or add 'winner'")
    winner, seats = winner_of(rounds, event.winner), floor.seating.seats(weights)
    placed.choice = ChoiceCount(
        placed, event, list(motions), rounds, winner, seats, len(record.choices) + 1, motions, votes
    )
    record.choices.append(placed.choice)
    placed.motion = motions.get(winner or "")
    for vote, motion in (each for ballots in votes for each in ballots if each[0].placed is placed):
        motion.votes.append(vote)
    # The winner is closed last, since a change that follows belongs to the latest motion.
    for motion in sorted(motions.values(), key=lambda each: each is placed.motion):
        floor.close(motion)
        if motion.choice and winner:
            motion.choice.was_run_off = True
        motion.choice, motion.dismissal, motion.counted_votes = placed.choice, None, len(motion.votes)
        if motion is not placed.motion:
            motion.placed_events.append(placed)


def _competing(floor: Floor, event: ev.Choice) -> dict[str, Motion]:
    broken_off = {each for turn in floor.record.turns for attempt in turn.attempts[:-1] for each in attempt}
    motions = list(map(floor.named, event.motions)) or [
        each for each in floor.open if each.placed not in broken_off
    ]
    if not motions:
        raise Impossible("no motion is open", "record each 'motion' first, or name them in 'motions'")
    by_id = {motion.id: motion for motion in motions if motion.id}
    if len(by_id) < len(set(motions)):
        raise Impossible(
            "the motions to choose from cannot be told apart",
            "give each an 'id' of its own, or list them in 'motions'",
        )
    return by_id


def _ids_in(given: ev.ElectionRound) -> list[str]:
    return [*(given.votes or {}).values(), *(given.tally or ()), *given.eliminated]


def _require_no_terms(motions: dict[str, Motion]) -> None:
    for id_, motion in motions.items():
        if term := next((name for name in VoteTerms.model_fields if getattr(motion.event, name)), None):
            what = f"a choice goes to the most votes, and would ignore the {quoted(term)} of {quoted(id_)}"
            raise Impossible(what, "remove that, and give any weights on the choice, or add 'winner'")


def _cast_before(motions: dict[str, Motion]) -> Ballots:
    """Returns the ballots that have events of their own, in order."""
    cast = [(vote, motion) for motion in motions.values() for vote in motion.uncounted_votes]
    for vote, _ in cast:
        if vote.choice == "nay":
            mend = "record only ayes and abstentions, or close each motion with a 'result'"
            raise Impossible(f"a choice cannot count the nay at {vote.placed.place}", mend)
    return sorted(cast, key=lambda each: each[0].placed.order)


def _last_ayes(ballots: Ballots) -> dict[str, str]:
    last = {vote.by: (vote, motion) for vote, motion in ballots}
    return {by: motion.id or "" for by, (vote, motion) in last.items() if vote.choice == "aye"}


def _round(given: ev.ElectionRound, ballots: Ballots, weights: dict[str, Number] | None) -> Round:
    for vote, _ in ballots:
        vote.weight = (weights or {}).get(vote.by, 1) if vote.stated_weight is None else vote.stated_weight
    votes = _last_ayes(ballots)
    counted = count_election(votes, {vote.by: vote.weight for vote, _ in ballots}) if votes else None
    return Round(given, votes, dict(given.tally or counted or {}), counted, given.eliminated)
