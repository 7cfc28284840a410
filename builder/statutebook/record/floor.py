"""Replaying motions, appeals and cases, and deciding which motion an event belongs to."""

from collections.abc import Collection
from itertools import islice

from statutebook import events as ev
from statutebook.problems import BadInput, Problem, quoted, suggest
from statutebook.record.law import Law
from statutebook.record.mistakes import Impossible
from statutebook.record.model import LAWMAKING, Appeal, Case, Motion, PlacedEvent, Record, Rule, Vote
from statutebook.record.seating import Seating
from statutebook.record.voting import Terms, close_vote, threshold_of
from statutebook.record.wording import reworded

_OR_CLOSE = ", and record a 'close' for any that was dropped without a vote"


class Floor:
    def __init__(self, record: Record, law: Law, seating: Seating) -> None:
        self.record = record
        self.law = law
        self.seating = seating
        self.by_id: dict[str, Motion] = {}
        self.open: dict[Motion, None] = {}
        self.current: dict[Motion, None] = {}
        """The motions moved or decided in this turn, the latest last."""
        self.appeal: Appeal | None = None
        """The appeal that is open, or was decided since the turn or the last motion began."""
        self.has_roster = "roster" not in record.unrecorded and any(
            event.type == "join" or (isinstance(event, ev.Start) and event.players)
            for event in record.game.events
        )

    def begin_turn(self) -> None:
        self.current = {}
        self._forget_decided_appeal()

    def motion_of(self, event: ev.MotionEvent) -> Motion | None:
        latest = next(reversed(self.current), None)
        if event.motion == ev.LAST_MOTION:
            return latest
        if event.motion:
            return self.named(event.motion)
        if isinstance(event, ev.Ballot | ev.Result | ev.Second | ev.Dismiss):
            if len(self.open) > 1:
                raise _ambiguous(self.open, "open", _OR_CLOSE)
            return next(iter(self.open), latest)
        if isinstance(event, ev.Speech):
            return next(iter(self.open)) if len(self.open) == 1 else None
        if isinstance(event, ev.Revert):
            return self.appeal.motion if self.appeal else None
        if isinstance(event, ev.RuleChange):
            return self._cause_of(event)
        if isinstance(event, ev.Challenge) and self.appeal and not self.appeal.division:
            return self.appeal.motion
        return latest if isinstance(event, ev.Ruling | ev.Refusal | ev.Challenge | ev.SetAside) else None

    def move(self, placed: PlacedEvent, event: ev.Move) -> None:
        rules = {number: self.law.by_number.get(number) for number in event.rules}
        targets = {number: rule.history[-1] if rule else None for number, rule in rules.items()}
        by = self.seating.player(event.by).name if event.by else None
        seconders = [self.record.name(name) for name in event.seconders]
        coauthors = [self.actor(name) for name in event.coauthors]
        index = len(self.record.motions) + 1
        motion = Motion(index, placed, event, by, _kind(event), event.text, targets, seconders, coauthors)
        placed.motion = motion
        self.record.motions.append(motion)
        self.open[motion] = self.current[motion] = None
        self._forget_decided_appeal()
        if event.id:
            self.by_id[event.id] = motion
        if event.replace is not None:
            if len(event.rules) != 1:
                raise Impossible("'replace' needs exactly one rule", "name it in 'rules'")
            motion.text = reworded(event, self.law.find(event.rules[0]).state.text)

    def act(self, placed: PlacedEvent, event: ev.Second | ev.Dismiss | ev.Ballot | ev.Result) -> None:
        motion = placed.motion
        if motion is None:
            raise Impossible("no motion is before the players", "record the 'motion' first, or name it")
        if isinstance(event, ev.Second):
            motion.seconders.append(self.record.name(event.by))
        elif isinstance(event, ev.Ballot):
            motion.votes.append(self._vote(placed, event))
        else:
            self.close(motion)
            if isinstance(event, ev.Dismiss):
                if event.type == "delete" and (motion.text or motion.event.edits):
                    raise Impossible(
                        "a deleted motion is listed without its text", "remove it, or 'withdraw'"
                    )
                motion.dismissal = event
            else:
                self._divide(placed, event, motion)

    def close_by_effect(self, motion: Motion | None) -> None:
        """A motion that changes the law with no vote on record counts as carried."""
        if motion and motion in self.open:
            if motion.votes:
                raise Impossible(
                    "the motion has ballots but no 'result'", "record the result before the change"
                )
            self.close(motion)

    def close(self, motion: Motion) -> None:
        self.open.pop(motion, None)
        self.current.pop(motion, None)
        self.current[motion] = None

    def judge(self, placed: PlacedEvent, event: ev.Judgement) -> None:
        judge, caller = (self.actor(name) if name else None for name in (event.by, event.caller))
        rules: dict[Rule, str | None] = dict.fromkeys(map(self.law.find, event.rules), event.text)
        placed.case = Case(len(self.record.cases) + 1, placed, event, judge, caller, rules)
        self.record.cases.append(placed.case)
        for appeal in event.appeals:
            for name in appeal.panel:
                self.actor(name)

    def finish(self) -> None:
        for entry in self.record.entries:
            if entry.by and entry.proposal:
                self.actor(entry.by)
        for case in self.record.cases:
            try:
                case.rules |= {self.law.find(number): text for number, text in case.event.annotations.items()}
            except Impossible as fault:
                path = self.record.game.path
                raise BadInput(Problem(path, case.placed.place, fault.what, fault.mend)) from None

    def actor(self, written: str) -> str:
        """Unless the log says who plays, whoever proposes, votes or judges is a player."""
        return self.record.name(written) if self.has_roster else self.seating.player(written).name

    def _seats(self, weights: dict[str, ev.Number] | None) -> dict[str, ev.Number]:
        return self.seating.seats(weights) if self.has_roster else {}

    def hear(self, placed: PlacedEvent, event: ev.Challenge | ev.AppealBallot | ev.AppealResult) -> None:
        appeal = self._open_appeal(placed, event)
        placed.appeal, placed.motion = appeal, appeal.motion
        if isinstance(event, ev.AppealBallot):
            appeal.votes.append(self._vote(placed, event))
            return
        names = [event.by] if isinstance(event, ev.Challenge) else event.challengers
        appeal.challengers = list(dict.fromkeys([*appeal.challengers, *map(self.record.name, names)]))
        if isinstance(event, ev.Challenge):
            appeal.challenges.append(event)
            return
        appeal.votes.extend(
            Vote(self.actor(by), choice, placed) for by, choice in (event.votes or {}).items()
        )
        terms = Terms(event.threshold, self._seats(None))
        carried = None if event.outcome is None else event.outcome == "overturned"
        appeal.division = close_vote(
            placed, appeal.votes, terms, (event.overturn, event.uphold, None), carried
        )

    def _open_appeal(
        self, placed: PlacedEvent, event: ev.Challenge | ev.AppealBallot | ev.AppealResult
    ) -> Appeal:
        appeal = self.appeal
        if (
            appeal
            and not appeal.division
            and (not isinstance(event, ev.Challenge) or placed.motion is appeal.motion)
        ):
            return appeal
        if not isinstance(event, ev.Challenge):
            raise Impossible("no appeal is open", "record the 'appeal' first")
        self.appeal = Appeal(len(self.record.appeals) + 1, placed, placed.motion)
        self.record.appeals.append(self.appeal)
        if placed.motion:
            placed.motion.appeals.append(self.appeal)
        return self.appeal

    def _forget_decided_appeal(self) -> None:
        if self.appeal and self.appeal.division:
            self.appeal = None

    def _vote(self, placed: PlacedEvent, event: ev.Ballot | ev.AppealBallot) -> Vote:
        return Vote(self.actor(event.by), event.choice, placed, event.reason, event.weight)

    def _divide(self, placed: PlacedEvent, event: ev.Result, motion: Motion) -> None:
        motion.votes.extend(
            Vote(self.actor(by), choice, placed) for by, choice in (event.votes or {}).items()
        )
        moved, motion.dismissal = motion.event, None  # A vote after a veto overrides it.
        weighted = (moved.weighted if event.weighted is None else event.weighted) is not False
        stated_weights, currency = event.weights or moved.weights, event.weighted_by or moved.weighted_by
        weights = self.seating.weights(stated_weights, currency) if weighted else None
        threshold, quorum = event.threshold or moved.threshold, event.quorum or moved.quorum
        index = event.adoption_index or moved.adoption_index
        if index and not event.threshold:
            threshold = threshold_of(index)
        terms = Terms(threshold, self._seats(weights), quorum, weights, weighted, index)
        carried = None if event.outcome is None else event.outcome == "carried"
        motion.divisions.append(
            close_vote(
                placed, motion.uncounted_votes, terms, (event.ayes, event.nays, event.abstentions), carried
            )
        )
        motion.choice, motion.counted_votes = None, len(motion.votes)

    def named(self, name: str) -> Motion:
        if name not in self.by_id:
            mend = suggest(name, self.by_id, "give an earlier 'motion' that 'id'")
            raise Impossible(f"there is no motion {quoted(name)}", mend)
        return self.by_id[name]

    def _cause_of(self, event: ev.RuleChange) -> Motion | None:
        if event.proposal or event.cause not in (None, "motion") or isinstance(event, ev.Expire):
            return None
        if "links" in self.record.unrecorded:
            return None
        waiting = [
            motion
            for motion in self.current
            if motion.outcome == "carried"
            and motion.kind in LAWMAKING
            and not motion.changes
            and not any(isinstance(placed.event, ev.Refusal) for placed in motion.placed_events)
        ]
        latest = [motion for motion in islice(reversed(self.current), 1) if _could_cause(motion, event)]
        candidates = waiting + [motion for motion in latest if motion.changes and motion not in waiting]
        named = [motion for motion in candidates if event.rule and event.rule in (*motion.targets, motion.id)]
        candidates = named[-1:] if len(named) == 1 else [each for each in named if each in waiting] or waiting
        if len(candidates) > 1:
            raise _ambiguous(candidates, "carried and not yet applied")
        return next(iter(candidates + latest), None)


def _kind(event: ev.Move) -> str:
    if event.kind or event.prose:
        return event.kind or "proposal"
    return "motion" if not event.has_wording else "amend" if event.rules else "enact"


def _could_cause(motion: Motion, event: ev.RuleChange) -> bool:
    """A motion that is still open is behind a change only if it asks for that change."""
    if motion.outcome != "undecided":
        return True
    is_its_rule = event.rule is None or event.rule in motion.targets or isinstance(event, ev.Enact)
    return is_its_rule and event.by in (None, motion.event.by) and motion.kind in (event.type, "motion")


def _ambiguous(motions: Collection[Motion], state: str, otherwise: str = "") -> Impossible:
    labels = ", ".join(
        quoted(motion.id) if motion.id else f"the one at {motion.placed.place}"
        for motion in islice(motions, 6)
    )
    return Impossible(
        f"several motions are {state} ({labels})", f"add 'motion' with the id of the one meant{otherwise}"
    )
