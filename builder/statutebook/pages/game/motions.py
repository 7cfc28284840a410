"""A motion: in a line for lists, and in full where it is moved."""

from collections.abc import Sequence
from typing import NamedTuple

from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import (
    MotionStatus,
    NoEffect,
    Purpose,
    VoteCount,
    VoteShare,
    motion_count,
    motion_purpose,
    motion_status,
    why_no_effect,
)
from statutebook.events.motions import ProposedEdit
from statutebook.pages.escaping import excerpt
from statutebook.pages.game.debate import VoteTermsView, vote_terms
from statutebook.pages.game.describing import (
    Dated,
    Describer,
    EventMark,
    EventSource,
    dated,
    mark_of,
    opening_words,
)
from statutebook.pages.lawtext import SetText
from statutebook.pages.naming import MotionLink, RuleHead, RuleLink, rule_head
from statutebook.pages.views import Href, Link
from statutebook.record import Entry, Motion
from statutebook.text.redline import gist

GIST_LENGTH = 90
SHORT_EDIT = 60
"""In characters. An amendment no longer than this is told by its words, even if it has a title."""
_WITHOUT_AIM = ("motion", "proposal")


class Aim(NamedTuple):
    """What a motion is to do, as in "to amend §202"."""

    purpose: Purpose
    law: str | None
    rules: tuple[RuleLink, ...]


class MotionState(NamedTuple):
    status: MotionStatus
    counted: VoteCount | VoteShare | None
    is_verdict_overturned: bool
    """An appeal succeeded against a motion that had not been carried."""


class MotionLine(NamedTuple):
    number: int
    link: MotionLink
    by: str | None
    aim: Aim | None
    edits: tuple[tuple[str, str], ...]
    """The words that it would strike, each with those that it would put in their place."""
    gist: str | None
    state: MotionState
    when: Moment
    date: Dated


class Overturning(NamedTuple):
    href: Href
    challengers: tuple[str, ...]


class QuotedRule(NamedTuple):
    head: RuleHead
    text: SetText


class EditView(NamedTuple):
    head: RuleHead
    new_number: str | None
    enacts: bool
    repeals: bool
    redline: SetText


class MotionView(NamedTuple):
    number: int
    mark: EventMark
    link: MotionLink
    by: str | None
    aim: Aim | None
    title: str | None
    state: MotionState
    coauthors: tuple[Link, ...]
    seconders: tuple[str, ...]
    named_rules: tuple[RuleLink, ...]
    overturnings: tuple[Overturning, ...]
    terms: VoteTermsView | None
    """Only while no division states them."""
    no_effect: NoEffect | None
    decided: tuple[Moment, Href] | None
    """Where it was decided in a later turn."""
    text: SetText | None
    redline: SetText | None
    compared_with: RuleHead | None
    """The first of several rules that it would amend."""
    quoted: tuple[QuotedRule, ...]
    """The rules that a motion without words is aimed at."""
    edits: tuple[EditView, ...]
    """A pull request's redlines."""
    rationale: SetText | None
    precedents: Href | None
    url: str | None
    source: EventSource | None
    kind: str = "motion"


def motion_line(page: Describer, motion: Motion) -> MotionLine:
    event, edits = motion.event, _edits(motion)
    if event.title and sum(len(struck) + len(added) for struck, added in edits) > SHORT_EDIT:
        edits = []
    # An amendment's opening words are the rule's old ones, and tell nothing.
    is_amendment = motion.kind == "amend" and not event.prose and _standing(motion)
    words = None if edits else event.rationale if is_amendment else motion.text or event.rationale
    return MotionLine(
        number=motion.index,
        link=page.motion(motion),
        by=motion.by,
        aim=_aim(page, motion),
        edits=tuple((_shortened(struck, 40), _shortened(added, GIST_LENGTH)) for struck, added in edits[:3]),
        gist=opening_words(event.title or words, GIST_LENGTH),
        state=motion_state(motion),
        when=page.game.moment(motion.turn),
        date=dated(event),
    )


def motion_state(motion: Motion) -> MotionState:
    status = motion_status(motion)
    lost_appeal = any(appeal.overturned for appeal in motion.appeals)
    return MotionState(status, motion_count(motion), lost_appeal and status.code != "overturned")


def motion_view(page: Describer, motion: Motion) -> MotionView:
    event, placed, decision, texts = motion.event, motion.placed, motion.decision, page.texts
    standing = [] if event.prose else _standing(motion)
    redline = text = None
    if motion.text is not None and motion.kind == "amend" and standing:
        redline = texts.redline(standing[0].state.text or "", motion.text, placed.order)
    elif motion.text:
        text = (texts.speech if event.prose else texts.law)(motion.text, placed.order)
    names_rules = motion.kind in ("enact", *_WITHOUT_AIM)
    is_decided_later = decision and decision.turn != placed.turn
    return MotionView(
        number=motion.index,
        mark=mark_of(placed),
        link=page.motion(motion),
        by=event.by,
        aim=_aim(page, motion),
        title=event.title,
        state=motion_state(motion),
        coauthors=tuple(map(page.player, event.coauthors)),
        seconders=tuple(motion.seconders),
        named_rules=tuple(page.cited(number, placed) for number in event.rules) if names_rules else (),
        overturnings=tuple(
            Overturning(page.to.appeal(each), tuple(each.challengers))
            for each in motion.appeals
            if each.overturned
        ),
        terms=None if decision else vote_terms(page, event, placed),
        no_effect=why_no_effect(motion),
        decided=(page.game.moment(decision.turn), page.to.event(decision))
        if decision and is_decided_later
        else None,
        text=text,
        redline=redline,
        compared_with=page.game.head(standing[0]) if redline and len(motion.targets) > 1 else None,
        quoted=()
        if redline or text
        else tuple(
            QuotedRule(page.game.head(each), texts.law(each.state.text or "", placed.order, each))
            for each in standing
        ),
        edits=tuple(_edit_view(page, edit, placed.order) for edit in event.edits),
        rationale=texts.speech(event.rationale, placed.order) if event.rationale else None,
        precedents=page.precedents(_novelty(motion)),
        url=event.url,
        source=page.source_in_turn(placed),
    )


def _edit_view(page: Describer, edit: ProposedEdit, order: int) -> EditView:
    redline = page.texts.redline(edit.before or "", edit.after or "", order, brief=True)
    return EditView(
        rule_head(edit.rule, edit.title), edit.to, edit.before is None, edit.after is None, redline
    )


def _edits(motion: Motion) -> Sequence[tuple[str, str]]:
    standing = _standing(motion)
    if motion.kind != "amend" or motion.event.prose or not (standing and motion.text):
        return []
    return gist(standing[0].state.text or "", motion.text)


def _shortened(words: str, length: int) -> str:
    return excerpt(words.lstrip(",;. ") or words, length)


def _novelty(motion: Motion) -> str | None:
    """What to look for in other games: an amendment's new words, if they are enough to go on."""
    added = " ".join(added for _, added in _edits(motion))
    if len(added) > SHORT_EDIT:
        return added
    return motion.text or " ".join(each.after or "" for each in motion.event.edits) or motion.event.title


def _standing(motion: Motion) -> list[Entry]:
    """Its targets that were in force, with wordings that are known."""
    return [
        each
        for each in motion.targets.values()
        if each and each.state.in_force and each.state.text is not None
    ]


def _aim(page: Describer, motion: Motion) -> Aim | None:
    if motion.kind in _WITHOUT_AIM:
        return None
    if motion.kind == "enact":
        return Aim(motion_purpose(motion), motion.event.law, ())
    return Aim(
        motion_purpose(motion), None, tuple(page.cited(number, motion.placed) for number in motion.targets)
    )
