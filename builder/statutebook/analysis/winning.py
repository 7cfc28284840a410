"""The score that wins, as the rules in force word it, and who reached it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from statutebook.events import POINTS, Number
from statutebook.record import Entry, PlacedEvent, Record, Rule

_FIRST_TO_REACH = re.compile(
    r"\bfirst (?:\w+ )?(?:to|who) (?:reach|achiev|attain|accumulat|scor|earn)\w* "
    r"(?:an? (?:\w+ )?(?:score|total) of |at least )?"
    r"(?:[a-z -]{1,40}\((?=\d))?(\d{1,3}(?:,\d{3}){1,3}|\d{1,12}|zero)\)? "
    r"(?:\(?positive\)? |or more )?points?\b"
)
_WORTH_READING = re.compile(r"irst\s+(?:\w+\s+)?(?:[Tt]o|[Ww]ho)\s")
"""Begins with a literal, so that a text which sets no winning score is passed over quickly."""
_WINS = re.compile(r"\b(wins?|winner)\b")
_PROVISO = re.compile(r"\b(provided|providing|unless|only|except|(as|so) long as|if|while|without)\b")


@dataclass(frozen=True, slots=True)
class Target:
    score: int
    entry: Entry
    """The wording that sets it."""


@dataclass(frozen=True, slots=True)
class Arrival:
    """The first turn that a player ended on the winning score or above it."""

    player: str
    score: Number
    target: Target
    placed: PlacedEvent


def winning_score(text: str) -> int | None:
    """None too where the sentence sets a further condition, which the audit cannot judge."""
    if not _WORTH_READING.search(text) and "FIRST" not in text:
        return None
    for sentence in " ".join(text.lower().split()).split(". "):
        match = "first" in sentence and _FIRST_TO_REACH.search(sentence)
        if match and _WINS.search(sentence) and not _PROVISO.search(sentence):
            return 0 if match[1] == "zero" else int(match[1].replace(",", ""))
    return None


def targets_by_turn(record: Record) -> dict[int, Target | None]:
    """The target after each turn that touched it. None while no rule sets one, or the rules disagree."""
    setting: dict[Rule, Target] = {}
    targets: dict[int, Target | None] = {}
    for entry in record.entries:
        score = winning_score(entry.state.text or "") if entry.state.in_force else None
        if score is not None:
            setting[entry.rule] = Target(score, entry)
        elif setting.pop(entry.rule, None) is None:
            continue
        agreed = len({target.score for target in setting.values()}) == 1
        targets[entry.turn] = next(iter(setting.values())) if agreed else None
    return targets


def unclaimed_wins(record: Record, targets: Mapping[int, Target | None]) -> list[Arrival]:
    """Whoever arrives no sooner than a winner, or as the game is won, has lost no claim."""
    arrivals = list(_arrivals(record, targets))
    if not record.winners:
        return arrivals
    settled = min(
        (each.placed.turn for each in arrivals if each.player in record.winners), default=record.last_turn
    )
    return [arrival for arrival in arrivals if arrival.placed.turn < settled]


def _arrivals(record: Record, targets: Mapping[int, Target | None]) -> Iterator[Arrival]:
    """Scores are read at the end of each turn, so that an award undone on appeal wins nothing."""
    if POINTS not in record.ledgers:
        return
    target = targets.get(0)
    scores = dict(record.ledgers[POINTS].opening)
    contenders = set(record.players)
    for turn in record.turns:
        causes: dict[str, PlacedEvent] = {}
        if turn.number in targets and (target := targets[turn.number]) and target.entry.cause:
            causes = dict.fromkeys(scores, target.entry.placed)
        for movement in (
            each for placed in turn.placed_events for each in placed.movements if each.currency == POINTS
        ):
            scores[movement.player], causes[movement.player] = movement.balance, movement.placed
        for player, placed in causes.items():
            if target and scores[player] >= target.score and player in contenders:
                contenders.remove(player)
                yield Arrival(player, scores[player], target, placed)
