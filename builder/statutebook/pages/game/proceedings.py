"""Events told in order under headings, for a turn's page and for a proposal's."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from statutebook import events as ev
from statutebook.pages.game.business import Business, business
from statutebook.pages.game.changes import ChangeView, change_view
from statutebook.pages.game.counts import ChoiceView, ElectionView, choice_view, election_view
from statutebook.pages.game.debate import DivisionView, Saying, division_view, saying
from statutebook.pages.game.describing import Describer, EventMark, mark_of
from statutebook.pages.game.motions import MotionLine, MotionView, motion_line, motion_view
from statutebook.pages.naming import MotionLink
from statutebook.record import Division, Entry, Motion, PlacedEvent

MANY_CHANGES = 20
"""Among more changes than this, redlines leave out most of what did not change."""
_AFTERMATH = (ev.Award, ev.Transfer, ev.Roll, ev.Scores, ev.Note, ev.Absence)
_SAYINGS = (ev.Speech, ev.Challenge, ev.Ballot, ev.AppealBallot)

Stage = Literal["debate", "ballots", "appeal", "division", "put-again", "aftermath", "other"]


class StageHeading(NamedTuple):
    stage: Stage
    round: int | None
    is_under_motion: bool
    kind: str = "heading"


class Resumption(NamedTuple):
    """What follows returns to a motion from earlier."""

    link: MotionLink
    title: str | None
    kind: str = "resumption"


class Sayings(NamedTuple):
    sayings: tuple[Saying, ...]
    kind: str = "sayings"


class MotionInBrief(NamedTuple):
    """One that has a page of its own."""

    line: MotionLine
    mark: EventMark
    kind: str = "motion_in_brief"


class ChangeMade(NamedTuple):
    mark: EventMark
    change: ChangeView
    is_as_moved: bool
    """It is in the words of its motion, which are therefore not repeated."""
    needs_cause: bool
    kind: str = "change"


Passage = (
    StageHeading
    | Resumption
    | Sayings
    | MotionView
    | MotionInBrief
    | DivisionView
    | ChangeMade
    | Business
    | ElectionView
    | ChoiceView
)
"""Each has a `kind`, which names the macro that words it."""


class Proceedings:
    def __init__(self, page: Describer, events: Sequence[PlacedEvent], subject: Motion | None = None) -> None:
        """`subject` is the motion whose own page this is."""
        self.page = page
        self.subject = subject
        self.in_brief = page.game.has_brief_turns and subject is None
        self.events = [each for each in events if not (self.in_brief and page.to.is_on_motion_page(each))]
        self.divisions = {each: division for each in self.events if (division := division_closed_by(each))}
        counted = {vote.placed for division in self.divisions.values() for vote in division.votes}
        counted |= {vote.placed for each in self.events if each.choice for vote, _ in each.choice.votes[0]}
        self.listed = {each for each in counted.intersection(self.events) if isinstance(each.event, _SAYINGS)}
        """The ballots that a division or a choice on this page lists."""
        self.is_crowded = sum(each.entry is not None for each in self.events) > MANY_CHANGES

    def passages(self, events: Sequence[PlacedEvent]) -> tuple[Passage, ...]:
        """Of some of the page's events, such as one attempt at a turn."""
        shown = set(self.events) - self.listed
        passages: list[Passage] = []
        for told in self._told([each for each in events if each in shown]):
            if not isinstance(told, Saying):
                passages.append(told)
            elif passages and isinstance(passages[-1], Sayings):
                passages[-1] = Sayings((*passages[-1].sayings, told))
            else:
                passages.append(Sayings((told,)))
        return tuple(passages)

    def _told(self, events: list[PlacedEvent]) -> Iterator[Passage | Saying]:
        current = self.subject
        last: tuple[Stage, int | None] | None = None
        for placed in events:
            if placed.choice:
                current, last = self.subject or placed.motion, ("division", None)
                yield choice_view(self.page, placed.choice, self.listed)
                continue
            if placed.motion and placed.motion is not current:
                current, last = placed.motion, None
                if current.placed is not placed:
                    yield Resumption(self.page.motion(current), current.event.title)
            stage = _stage(placed, current is not None, last)
            is_new = stage != last or (placed in self.divisions and not placed.appeal)
            if stage and is_new and not (self.in_brief and stage[0] in ("division", "aftermath")):
                yield StageHeading(*stage, is_under_motion=placed.motion is not None and self.subject is None)
            last = stage
            if stage and stage[0] == "other":
                current = None
            yield self._passage(placed)

    def _passage(self, placed: PlacedEvent) -> Passage | Saying:
        page, motion = self.page, placed.motion
        if isinstance(placed.event, _SAYINGS):
            return saying(page, placed)
        if placed.entry:
            return self._change(placed.entry)
        if placed in self.divisions:
            has_votes = placed.appeal or not self.in_brief
            return division_view(page, self.divisions[placed], self.listed if has_votes else None)
        if motion and motion.placed is placed:
            return (
                MotionInBrief(motion_line(page, motion), mark_of(placed))
                if self.in_brief
                else motion_view(page, motion)
            )
        return election_view(page, placed.election) if placed.election else business(page, placed)

    def _change(self, entry: Entry) -> ChangeMade:
        placed, motion = entry.placed, entry.motion
        is_as_moved = (
            motion is not None
            and not self.in_brief
            and entry.change in ("enacted", "amended")
            and entry.state.text is not None
            and entry.state.text == motion.text
        )
        change = change_view(self.page, entry, worded=not is_as_moved, brief=self.is_crowded)
        is_plain = motion and entry.cause in ("motion", "appeal") and not entry.link_inferred
        return ChangeMade(
            mark=mark_of(placed),
            change=change._replace(source=self.page.source_in_turn(placed)),
            is_as_moved=is_as_moved,
            needs_cause=not is_plain or bool(change.cause and change.cause.authority),
        )


def division_closed_by(placed: PlacedEvent) -> Division | None:
    if isinstance(placed.event, ev.AppealResult) and placed.appeal:
        return placed.appeal.division
    if isinstance(placed.event, ev.Result) and placed.motion:
        return next(each for each in placed.motion.divisions if each.placed is placed)
    return None


def _stage(
    placed: PlacedEvent, is_under_motion: bool, last: tuple[Stage, int | None] | None
) -> tuple[Stage, int | None] | None:
    event = placed.event
    if isinstance(event, ev.Speech):
        return "debate", event.round or None
    if placed.appeal:
        return "appeal", None
    if isinstance(event, ev.Ballot):
        return "ballots", None
    if isinstance(event, ev.Result):
        is_first = not placed.motion or placed.motion.divisions[0].placed is placed
        return ("division", None) if is_first else ("put-again", None)
    if isinstance(event, ev.Move | ev.Election):
        return None
    if placed.motion or isinstance(event, _AFTERMATH):
        return ("aftermath", None) if last and last[0] in ("division", "put-again", "ballots") else last
    return ("other", None) if is_under_motion or last else None
