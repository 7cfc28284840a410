"""A case that is argued and judged in a thread."""

from dataclasses import dataclass

from statutebook import events as ev
from statutebook.events.values import long_date
from statutebook.importers.proposals.docket import Dated, day_of, web_address
from statutebook.importers.proposals.prose.cases import spoken_verdict
from statutebook.importers.proposals.prose.told import Told
from statutebook.importers.proposals.threads.posts import Post, Thread
from statutebook.importers.proposals.threads.voting import own_words


@dataclass(eq=False)
class Case:
    event: ev.Judgement
    latest: Post
    """The call, or the post that judged it."""

    @classmethod
    def called(cls, event: ev.Event, post: Post, thread: Thread) -> "Case":
        """Under a title that asks nothing, the post's first words are the question."""
        assert isinstance(event, ev.Judgement)
        case, day = cls(event, post), day_of(post.time)
        if not event.question and event.arguments:
            case._update(question=event.arguments[0].text, arguments=event.arguments[1:])
        note = f"called on {long_date(day)}" if day else "date unknown"
        case._update(called=day, caller=event.caller or post.by, date_note=note, url=web_address(thread.url))
        return case

    @property
    def step(self) -> Dated:
        return Dated(self.event, self.latest.time)

    def hear(self, post: Post, told: Told, judge: str | None) -> None:
        """A post is an argument, unless it gives a verdict under a label or in the words "I judge"."""
        event, spoken = self.event, spoken_verdict(own_words(post.text))
        if not (verdict := told.facts.get("verdict") or spoken):
            self._update(arguments=(*event.arguments, ev.Argument(by=post.by, text=post.text or "")))
            return
        if event.verdict:
            earlier = ev.EarlierJudgement(by=event.by, date=event.date, verdict=event.verdict)
            reasons = [ev.Argument(by=event.by, text=event.text)] if event.text else []
            self._update(earlier=(*event.earlier, earlier), arguments=(*event.arguments, *reasons))
        self._update(verdict=verdict, by=judge or post.by, text=post.text, status=None)
        self._update(date=day_of(post.time), date_note=None if post.time else "date unknown")
        self.latest = post

    def _update(self, **fields: object) -> None:
        self.event = self.event.model_copy(update=fields)
