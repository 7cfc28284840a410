"""From what passages tell to a docket's proposals and judgements, with a list of what was not understood."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from statutebook import events as ev
from statutebook.events.values import MAX_NAME, long_date
from statutebook.importers.proposals.ballots import people_in
from statutebook.importers.proposals.chat import is_chat_link
from statutebook.importers.proposals.docket import (
    DISMISSALS,
    SIDES,
    BadCell,
    Dated,
    Docket,
    Moment,
    Proposal,
    day_of,
    time_of,
    web_address,
)
from statutebook.importers.proposals.moments import date_orders, read_moment, split_span
from statutebook.importers.proposals.prose.language import Language
from statutebook.importers.proposals.prose.lines import Statement, text_of
from statutebook.importers.proposals.prose.passages import Passage
from statutebook.importers.proposals.prose.told import Told
from statutebook.importers.proposals.rows import by_count
from statutebook.importers.proposals.source import Context
from statutebook.importers.sources.dates import dates_in
from statutebook.problems import BadInput, Problem, quoted

NOT_UNDERSTOOD = "Not understood, although it looks like a proposal or a vote"
_PARTIAL = "Ballots that seem to be only some of those cast, and are not shown"
_SEVERAL_RESULTS = "Passages with several results, of which the last stands"
_WHOSE_TURN = re.compile(r"([^\W\d][\w.-]*(?: [A-Z][\w.-]*)?)['’]s? [Tt]urn")
_CHANGES_A_RULE = re.compile(r"(?i)\b(?:amend|repeal|transmute|delete)s? rule #?(\d+(?:\.\d+)*)")
_NO_NAME = re.compile(r"[:|?]|(?:\S+ ){4}|^\W*$|^(?i:unknown|n/a|tbd)$")


def place_of(name: str, statement: Statement | None) -> str:
    return f"{name}, line {statement.number}" if statement and statement.number else name


class Entries:
    def __init__(
        self, docket: Docket, context: Context, language: Language, dates: Iterable[str] = ()
    ) -> None:
        """`dates` are all the texts that hold one, since one such as 25/12/2024 settles how the others are meant."""
        self.docket, self.context, self.language = docket, context, language
        self.from_headings: list[str] = []
        """The proposals whose author is the player whose turn it was."""
        order = context.settings.options.dates
        self.orders = (
            [order] if order else date_orders(each for text in dates for each in dates_in(text) or [text])
        )

    def proposal(self, passage: Passage, told: Told, id_: str, name: str) -> Proposal:
        """`name` says where it was read."""
        facts, where = told.facts, place_of(name, next(iter(passage.openings), None))
        made, decided = self._moments(facts, where)
        made, note = (made, None) if made else self._day_above(passage, where)
        author, *others = self._people(facts.get("author") or self._whose_turn(passage, id_), id_) or [""]
        url = facts.get("url", "")
        motion = ev.Move(
            id=id_,
            by=author or None,
            coauthors=(*filter(None, others), *self._people(facts.get("coauthors"), id_)),
            seconders=tuple(self._people(facts.get("seconders"), id_)),
            title=facts.get("title"),
            text=text_of(told.texts.get("text", [])),
            rationale=text_of(told.texts.get("rationale", [])),
            prose=True,
            url=None if is_chat_link(url) else web_address(url or None),
            pull_request=next(iter(re.findall(r"\d+", facts.get("pull_request", ""))[-1:]), None),
            date=day_of(made),
            date_note=note if made else "date unknown",
            source=where,
        )
        commit = re.search(r"\b[0-9a-f]{7,64}\b", facts.get("commit", ""))
        named = facts.get("rules") or " ".join(
            _CHANGES_A_RULE.findall(f"{motion.title}\n{(motion.text or '')[:200]}")
        )
        rules = tuple(re.findall(r"\d+(?:\.\d+)*", named))
        proposal = Proposal(
            motion, made, commit=commit and commit[0], rules=rules, is_numbered=bool(passage.number)
        )
        for title, lines in told.notes:
            if text := text_of(lines):
                proposal.add(ev.Note, None, title=title or None, text=text, kind="debate", source=where)
        self._add_ballots(proposal, told, name)
        is_too_early = made and decided and not note and time_of(decided).date() < time_of(made).date()
        self._decide(proposal, told, None if is_too_early else decided, name)
        self._check_ballots(proposal, told, name)
        return proposal

    def decision(self, id_: str, outcome: str, when: Moment | None, place: str) -> Proposal:
        """Returns a proposal of which nothing is known but what became of it."""
        proposal = Proposal(ev.Move(id=id_, source=place), None, is_numbered=False)
        self._decide(proposal, Told(outcomes=[(outcome, Statement(""))]), when, place)
        return proposal

    def case(self, passage: Passage, told: Told, name: str) -> Dated:
        facts, where = told.facts, place_of(name, next(iter(passage.openings), None))
        called, judged = self._moments(facts, where)
        texts = {fact: text_of(lines) for fact, lines in told.texts.items()}
        about = texts.get("about")
        if not called and not judged:
            called = self._day_above(passage, where)[0] or (
                self._moment(about, where) if about and dates_in(about) else None
            )
        question, text = (texts.get(fact) or facts.get(fact) for fact in ("question", "text"))
        notes = [(title, text_of(lines)) for title, lines in told.notes] + [("", about)] * bool(question)
        noun = (passage.opening and passage.opening.noun) or "Judgement"
        verdict = facts.get("verdict", "")[:MAX_NAME] or None
        event = ev.Judgement(
            id=f"{noun[0].upper()}{noun[1:]} {passage.number}" if passage.number else None,
            by=next(iter(self._people(facts.get("judge"), "")), None),
            caller=next(iter(self._people(facts.get("caller"), "")), None),
            question=question or about,
            verdict=verdict,
            status=None if verdict or text else "unread",
            text=text,
            arguments=tuple(ev.Argument(title=title or None, text=each) for title, each in notes if each),
            called=day_of(called),
            appeals=(self._appeal(told.appeal),) if told.appeal else (),
            date=day_of(judged),
            date_note=None
            if judged
            else f"called on {long_date(time_of(called).date())}"
            if called
            else "date unknown",
            source=where,
        )
        return Dated(event, judged or called)

    def _appeal(self, told: Told) -> ev.CaseAppeal:
        texts = (text_of(lines) for lines in (*told.texts.values(), *(lines for _, lines in told.notes)))
        return ev.CaseAppeal(
            appellants=tuple(self._people(told.facts.get("caller"), "")),
            panel=dict.fromkeys(self._people(told.facts.get("judge"), "")),
            verdict=told.facts.get("verdict", "")[:MAX_NAME] or None,
            arguments=tuple(ev.Argument(text=each) for each in texts if each),
        )

    def not_understood(self, place: str, words: str) -> None:
        self.docket.notice(NOT_UNDERSTOOD, f"{place}: {quoted(words)}")

    def _add_ballots(self, proposal: Proposal, told: Told, name: str) -> None:
        where = place_of(name, next((statement for _, statement in told.ballots.values()), None))
        for vote, _ in told.ballots.values():
            if by := self._name(vote.name, f"who voted on proposal {proposal.id}"):
                proposal.add(ev.Ballot, None, by=by, choice=vote.choice, reason=vote.reason, source=where)

    def _check_ballots(self, proposal: Proposal, told: Told, name: str) -> None:
        """Pages count the ballots where there is no tally, so some of them must not pass for all."""
        result = proposal.decision and proposal.decision.event
        is_tallied = isinstance(result, ev.Result) and result.ayes is not None
        for statement in told.unread_votes:
            self.not_understood(place_of(name, statement), statement.words)
        ayes, nays = (sum(each.choice == choice for each in proposal.ballots) for choice in ("aye", "nay"))
        is_partial = (
            told.unread_votes or told.is_doubted or (proposal.is_carried and (not ayes or ayes < nays))
        )
        if proposal.ballots and is_partial and not is_tallied and isinstance(result, ev.Result):
            read = ", ".join(f"{each.by} {each.choice}" for each in proposal.ballots)
            self.docket.notice(_PARTIAL, f"proposal {proposal.id} ({proposal.motion.source}): {read}")
            proposal.drop(ev.Ballot)

    def _decide(self, proposal: Proposal, told: Told, when: Moment | None, name: str) -> None:
        decided = [each for each in told.outcomes if each[0] != "open"]
        outcome, statement = decided[-1] if decided else ("open", None)
        where = place_of(name, statement) if statement else proposal.motion.source or name
        if len({each for each, _ in decided}) > 1:
            self.docket.notice(
                _SEVERAL_RESULTS,
                f"proposal {proposal.id} ({where}): {', '.join(each for each, _ in decided)}",
            )
        tally, threshold = (
            self._tally(proposal, told, outcome, where),
            self.context.settings.options.threshold,
        )
        if not told.outcomes and threshold:
            outcome = by_count(proposal, tally, threshold)
        if outcome in DISMISSALS:
            proposal.add(ev.Dismiss, when, type=DISMISSALS[outcome], source=where)
        elif outcome != "open":
            stated = {"outcome": "carried" if outcome == "carried" else "defeated", "threshold": threshold}
            proposal.add(ev.Result, when, inquorate=outcome == "inquorate", source=where, **stated, **tally)
        elif told.unread_outcome:
            self.not_understood(where, told.unread_outcome)
        elif tally and not told.outcomes:
            self.not_understood(where, "a tally, with no word of the outcome")

    def _tally(self, proposal: Proposal, told: Told, outcome: str, where: str) -> dict[str, int]:
        named = {
            side: sum(each.choice == choice for each in proposal.ballots) for side, choice in SIDES.items()
        }
        tally = dict(zip(SIDES, told.score, strict=False))
        if tally and outcome != "carried" and tally["ayes"] > tally["nays"]:
            # "Failed 3-1" may put either side first, so only the ballots can tell.
            if (named["nays"], named["ayes"]) == told.score[:2]:
                tally |= {"ayes": named["ayes"], "nays": named["nays"]}
            elif not proposal.ballots and not told.counts:
                self.not_understood(
                    where,
                    f"{outcome} {'-'.join(map(str, told.score))}, which does not say which side had more",
                )
                tally = {}
        elif tally and outcome == "carried" and tally["ayes"] < tally["nays"]:
            tally = {}
        tally |= told.counts
        if tally and not {"ayes", "nays"} <= tally.keys():
            if any(count != named[side] for side, count in tally.items()):
                self.not_understood(where, f"a count of {' and '.join(tally)} alone")
                told.is_doubted = True
            return {}
        return {"abstentions": named["abstentions"]} | tally if tally and named["abstentions"] else tally

    def _moments(self, facts: dict[str, str], where: str) -> tuple[Moment | None, Moment | None]:
        made, decided = facts.get("date"), facts.get("decided")
        if made and (span := split_span(made)):
            made, decided = span[0], decided or span[1]
        return self._moment(made, where), self._moment(decided, where)

    def _moment(self, words: str | None, where: str) -> Moment | None:
        for text in (words, *dates_in(words)[:1]) if words else ():
            try:
                return read_moment(text, self.orders)
            except BadCell as bad:
                if "dates:" in bad.mend:
                    raise BadInput(Problem(where, None, bad.what, bad.mend)) from None
        if words:
            self.docket.notice("Dates that were not understood", f"{where}: {quoted(words)}")
        return None

    def _day_above(self, passage: Passage, where: str) -> tuple[Moment | None, str | None]:
        """A document's title, or a heading that others share, only says that it had been made by then."""
        for heading in (*_own_headings(passage), *passage.above):
            span = split_span(heading.words)
            if (span or dates_in(heading.words)) and (
                day := day_of(self._moment(span[0] if span else heading.words, where))
            ):
                return day, f"by {long_date(day)}" if heading in passage.above or heading.level == 1 else None
        return None, None

    def _whose_turn(self, passage: Passage, id_: str) -> str | None:
        if not passage.opening or passage.opening.form == "result":
            return None
        for heading in (*_own_headings(passage), *passage.above[:1]):
            names = _WHOSE_TURN.findall(heading.words)[:1] or (
                self.language.named_in(heading.words)
                if re.search(r"(?i)\d|\bturn\b", heading.words) and heading not in passage.openings
                else []
            )
            if len(names) == 1 and self.language.could_be_a_name(names[0]):
                self.from_headings.append(id_)
                return names[0]
        return None

    def _people(self, written: str | None, id_: str) -> list[str]:
        """A remark in brackets is no part of a name, and nor is what follows a known one."""
        bare = re.sub(r"\s*\([^@()]*\)", "", written or "").strip(" .")
        people: Sequence[Any] = [bare] if bare.casefold() in self.language.names else people_in(bare)
        known = [
            each if self.language.could_be_a_name(each) else next(iter(self.language.named_in(each)), each)
            for each in people
        ]
        for each in (each for each in known if _NO_NAME.search(each)):
            self.docket.notice("Not taken for a name", f"{quoted(each)}, in proposal {id_}")
        known = [each for each in known if not _NO_NAME.search(each)]
        return [name for each in known if (name := self._name(each[:MAX_NAME], f"in proposal {id_}"))]

    def _name(self, written: str, where: str) -> str | None:
        return self.context.names.name(self.language.names.get(written.casefold(), written), where)


def _own_headings(passage: Passage) -> list[Statement]:
    """Returns those down to its opening, the nearest first."""
    end = passage.statements.index(next(iter(passage.openings))) + 1 if passage.openings else 1
    return [each for each in reversed(passage.statements[:end]) if each.level]
