"""What search can find in a game."""

import datetime
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from html import unescape

from statutebook import events as ev
from statutebook.analysis.statuses import motion_purpose, motion_status
from statutebook.analysis.wordings import WordingPeriod
from statutebook.pages.game.context import GameContext
from statutebook.record import Case, Entry, Motion, PlacedEvent, Record
from statutebook.search.segments import Batch, Part, SearchDocument, batches
from statutebook.search.terms import normalise, terms
from statutebook.text.layout import plain_text
from statutebook.text.sameness import wording_key

LONGEST_WHOLE = 8_000
"""In characters. Of a longer wording that gave way to another, only the sentences that it brought are indexed."""

_KINDS: dict[type[ev.Event], str] = {
    **dict.fromkeys((ev.Speech, ev.Ballot, ev.Challenge, ev.AppealBallot), "debate"),
    **dict.fromkeys((ev.Ruling, ev.Dismiss, ev.Refusal), "ruling"),
    **dict.fromkeys((ev.Disclose, ev.Note), "observation"),
}
_SENTENCE_END = re.compile(r"\.\s|\n\s*\n|。")


def search_batches(game: GameContext) -> list[Batch]:
    """These are cheap to make and to compare. Indexing them is the costly step."""
    info, documents = game.record.game.info, _GameDocuments(game)
    parts: list[tuple[Part, Iterator[SearchDocument]]] = [
        ("law", documents.wordings()),
        ("law", map(documents.motion, game.record.motions)),
        ("floor", documents.floor()),
    ]
    return [batch for part, each in parts for batch in batches(part, game.slug, info.language, each)]


class _GameDocuments:
    def __init__(self, game: GameContext) -> None:
        self.game = game
        self.record = game.record
        self.to = game.links("index")
        self.say = game.templates.words.say
        self.find_citations = game.analysis.citations.find
        self.label = cache(self._label)
        self.url = cache(game.addresses.url)
        self.tags_of = cache(self._tags_of)
        self.when = cache(lambda turn: self.say(game.moment(turn)))
        self.days = _days(self.record)
        self.private = set(self.record.private_events)
        self.periods = {
            rule.history[period.entry - 1]: period
            for rule in self.record.rules
            for period in self.game.analysis.wordings(rule)
        }

    def wordings(self) -> Iterator[SearchDocument]:
        for entry in self.record.entries:
            if (period := self.periods.get(entry)) and (period.text.strip() or entry.state.title):
                yield self._wording(entry, period)

    def _wording(self, entry: Entry, period: WordingPeriod) -> SearchDocument:
        rule, text = entry.rule, period.text
        is_last = text == rule.state.text
        head = self.game.last_head(rule) if is_last else self.game.head(entry)
        title = (rule.state if is_last else entry.state).title or ""
        is_partial = len(text) > LONGEST_WHOLE and not is_last and entry.previous is not None
        if is_partial and entry.previous:
            text = _new_sentences(entry.previous.state.text or "", text)
        numbers = dict.fromkeys(filter(None, (period.number, entry.state.number, head.number)))
        tags = (*self.tags_of(period.by, "law"), *_rule_tags(*numbers))
        name = self.label("rule_name", head.number, head.title)
        fate = self.label("wording_fate", period.during, is_partial)
        shown = (name, self._address(self.to.entry(entry)), fate, period.status)
        maker = entry.motion.index if entry.motion and _is_made_by_its_motion(entry) else 0
        document = SearchDocument("law", title, text, (), tags, shown, period.status)
        return self._placed(document, entry.placed)._replace(key=_key(text or title), motion=maker)

    def motion(self, motion: Motion) -> SearchDocument:
        event, status = motion.event, motion_status(motion)
        targets = tuple(motion.targets) if motion.kind != "enact" else ()
        changed = (entry.state.number for entry in motion.changes if event.prose)
        names = dict.fromkeys(filter(None, (motion.id, event.pull_request)))
        tags = (
            *self.tags_of(motion.by, "motion"),
            *(f"motion:{_last_term(name)}" for name in names),
            *(f"§{number.lower()}" for number in (*targets, *changed)),
        )
        proposed = [edit.after for edit in event.edits if edit.after]
        text, *further = [*filter(None, (motion.text, *proposed, event.rationale))] or [""]
        is_pull_request = motion.id is not None and motion.id == event.pull_request
        label = self.label(
            "motion_name", motion.id, motion.by, motion_purpose(motion), targets, is_pull_request
        )
        shown = (
            *self._shown(label, self.to.motion(motion), None, motion.turn),
            self.say(status),
            status.code,
            *self._made(motion),
        )
        document = SearchDocument(
            "motion", event.title or "", text, tuple(further), tags, shown, motion.outcome
        )
        document = self._placed(document, motion.placed)._replace(
            key=_key(text or event.title or label),
            motion=motion.index,
            remarks=int(bool(further and event.rationale)),
        )
        return _labelled(document, motion.placed)

    def _made(self, motion: Motion) -> Iterator[str]:
        """How long its wording was law if it made just one, and then the name and address of each."""
        made = [entry for entry in motion.changes if entry in self.periods and _is_made_by_its_motion(entry)]
        periods = [self.periods[entry] for entry in made]
        yield self.label("motion_fate", periods[0].during, periods[0].status) if len(made) == 1 else ""
        for entry in made:
            head = self.game.head(entry)
            yield self.label("rule_name", head.number, head.title)
            yield self._address(self.to.entry(entry))

    def floor(self) -> Iterator[SearchDocument]:
        for placed in self.record.placed_events:
            if placed.case:
                yield _labelled(self._case(placed.case), placed)
            elif type(placed.event) in _KINDS or (placed.labels and not isinstance(placed.event, ev.Move)):
                yield from self._saying(placed)
        if "observations" in self.game.tabs:
            address = self._address(self.to.in_game("observations"))
            end = self.record.last_turn
            afterwards = SearchDocument("observation", "", "", turn=end, day=self.days.get(end, 0))
            if commentary := self.record.game.commentary:
                yield afterwards._replace(text=plain_text(commentary), shown=(self.label("editor"), address))
            for each in self.game.analysis.observations:
                title = self.game.templates.words.title_of(each)
                yield afterwards._replace(text=self.say(each), shown=(title, address))

    def _case(self, case: Case) -> SearchDocument:
        event, case_law = case.event, self.game.analysis.case_law
        verdict = case_law.verdicts[case]
        on_appeal = (each for appeal in event.appeals for each in appeal.arguments)
        arguments = [each.text for each in (*event.arguments, *on_appeal)]
        further = tuple(filter(None, (event.text, *event.annotations.values(), *arguments)))
        tags = (
            *self.tags_of(case.judge, "ruling"),
            *(f"case:{_last_term(name)}" for name in (case.id, *(each.id for each in event.appeals)) if name),
            *(f"§{each.rule.number.lower()}" for each in case_law.concerns[case]),
        )
        shown = self._shown(self.label("case_name", case), self.to.case(case), None, case.turn)
        badge = "verdict-word" if verdict.word else "no-verdict"
        shown += (self.say(verdict), badge, self.label("case_note", case.judge, verdict))
        return self._placed(
            SearchDocument("case", "", event.question or "", further, tags, shown), case.placed
        )

    def _saying(self, placed: PlacedEvent) -> Iterator[SearchDocument]:
        event, fields = placed.event, vars(placed.event)
        texts: list[str] = list(filter(None, map(fields.get, ("text", "reason", "terms"))))
        if placed.deal and not texts and placed.deal.event.terms:
            texts = [placed.deal.event.terms]
        if not (placed.labels or (texts and fields.get("kind") != ev.NO_AWARDS)):
            return
        texts = texts or [placed.words or ""]
        kind, by = (
            _KINDS.get(type(event), "observation"),
            self.record.name(fields["by"]) if fields.get("by") else None,
        )
        tags = self.tags_of(by, kind)
        name = self.label("saying_name", (isinstance(event, ev.Note) and event.working) or event.type)
        shown = self._shown(name, self.to.event(placed), by, placed.turn)
        status = ""
        if placed in self.private:
            tags += ("audience:private",)
            shown += (self.label("private"), "private", self.label("seen_by", self.record.audience(event)))
        elif isinstance(event, ev.Ruling) and _was_overturned(placed):
            status = "overturned"
            shown += (self.label("overturned"), "overturned")
        title = fields.get("title") or ""
        document = SearchDocument(kind, title, texts[0], tuple(texts[1:]), tags, shown, status)
        yield _labelled(self._placed(document, placed), placed)

    def _placed(self, document: SearchDocument, placed: PlacedEvent) -> SearchDocument:
        """Gives a document its time, and a tag for each rule that it cites."""
        tags = document.tags
        for text in (document.text, *document.further):
            if citations := self.find_citations(text):
                tags = tuple(dict.fromkeys((*tags, *(f"§{each.number.lower()}" for each in citations))))
        day = _day(placed.event.date) or self.days.get(placed.turn, 0)
        return document._replace(tags=tags, turn=placed.turn, day=day)

    def _tags_of(self, by: str | None, kind: str) -> tuple[str, ...]:
        """A ruling that no player made is the judge's, and in a game between models the judge is one too."""
        info, player = self.record.game.info, self.record.players.get(by or "")
        model = self.record.model_of(by)
        has_models = any(each.model for each in self.record.players.values())
        if kind == "ruling" and not (player or model) and info.judge and has_models:
            model = info.models.get(info.judge, info.judge)
        return tuple(f"{name}:{value}" for name, value in (("player", by), ("model", model)) if value)

    def _shown(self, label: str, href: str, by: str | None, turn: int) -> tuple[str, ...]:
        return self.label("by", label, by), self._address(href), self.when(turn)

    def _address(self, href: str) -> str:
        """From the game's folder."""
        file, sign, anchor = href.partition("#")
        return f"{self.url(file.removesuffix('.md'))}{sign}{anchor}"

    def _label(self, macro: str, *arguments: object) -> str:
        return " ".join(
            unescape(getattr(self.game.templates.macros("search/labels"), macro)(*arguments)).split()
        )


def _labelled(document: SearchDocument, placed: PlacedEvent) -> SearchDocument:
    """An event is found by its labels and their comments too."""
    if not placed.labels:
        return document
    words = (
        " ".join(filter(None, (each.label, each.by and f"({each.by})", each.comment)))
        for each in placed.labels
    )
    tags = dict.fromkeys(f"label:{each.label}" for each in placed.labels)
    return document._replace(
        further=(*document.further, *words),
        tags=(*document.tags, *tags),
        remarks=document.remarks + len(placed.labels),
    )


def _days(record: Record) -> dict[int, int]:
    """Each turn's day. One without a date takes the last before it, or at the start the game's first."""
    known: dict[int, int] = {}
    for placed in record.placed_events:
        if placed.event.date and not placed.event.is_private:
            known.setdefault(placed.turn, _day(placed.event.date))
    day, days = next(iter(known.values()), 0), {}
    for number, date in {0: None, **record.turn_dates}.items():
        day = days[number] = _day(date) or known.get(number, day)
    return days


def _day(date: datetime.date | None) -> int:
    return date.year * 10_000 + date.month * 100 + date.day if date else 0


def _is_made_by_its_motion(entry: Entry) -> bool:
    """A reversal is tied to the motion that it undoes, and an inferred link is a guess."""
    return entry.change != "reverted" and not entry.link_inferred


def _key(text: str) -> str:
    return hashlib.sha256(wording_key(text).encode()).hexdigest()[:16]


def _rule_tags(*numbers: str) -> Iterator[str]:
    return (f"{prefix}{number.lower()}" for number in numbers for prefix in ("rule:", "§"))


def _last_term(name: str) -> str:
    """The number in "CFJ 1498"."""
    return "".join(terms(normalise(name))[-1:]).lstrip("-")


def _was_overturned(ruling: PlacedEvent) -> bool:
    appeals = ruling.motion.appeals if ruling.motion else []
    return any(each.overturned and each.placed.order > ruling.order for each in appeals)


def _new_sentences(old: str, new: str) -> str:
    if new.startswith(old):
        return new[len(old) :]
    known, sentences = set(_SENTENCE_END.split(old)), _SENTENCE_END.split(new)
    return ". … ".join([each for each in sentences if each not in known] or sentences[:1])
