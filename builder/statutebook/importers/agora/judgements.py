"""One judgement for each case, from its file and from the rules' annotations."""

import datetime
import re
from collections.abc import Iterable, Iterator
from typing import Any

from statutebook import events as ev
from statutebook.events.values import MAX_NAME, long_date
from statutebook.importers.agora.entries import mapping, phrase, read_when, sequence
from statutebook.importers.agora.source import Dossier
from statutebook.importers.proposals.docket import Dated
from statutebook.text.order import natural_key


def judgements(
    filed: Iterable[Dated], dossiers: Iterable[Dossier], founded: datetime.date
) -> Iterator[Dated]:
    """A case with no date stands with the one before it."""
    cases: dict[str, dict[str, Any]] = {}
    for step in filed:
        event = step.event
        if isinstance(event, ev.Judgement) and event.id:
            cases[event.id.split()[-1]] = {
                name: getattr(event, name) for name in event.model_fields_set - {"id"}
            }
        else:
            yield step
    for dossier in dossiers:
        for annotation in map(mapping, dossier.versions[-1].annotations):
            if text := phrase(annotation.get("text")):
                yield from _annotate(cases, dossier.number, text, sequence(annotation.get("cfjs")))
    reached = founded
    for number in sorted(cases, key=natural_key):
        fields = cases[number]
        called, judged = fields.get("called"), fields.get("date")
        if not judged and not fields.get("date_note"):
            fields["date_note"] = f"called on {long_date(called)}" if called else "date unknown"
        day = max(judged or called or reached, founded)
        reached = called or day
        yield Dated(ev.Judgement(id=f"CFJ {number}"[:MAX_NAME], **{"status": "unread"} | fields), day)


def _annotate(cases: dict[str, dict[str, Any]], rule: str, text: str, cited: list[Any]) -> Iterator[Dated]:
    """Adds the annotation to the cases that it cites. One that cites none is a judgement by itself."""
    numbered = {number: case for case in map(mapping, cited) for number in _numbers(phrase(case.get("id")))}
    if not numbered:
        yield Dated(ev.Judgement(annotations={rule: text}, status="judged", date_note="date unknown"), None)
    for number, case in numbered.items():
        fields = cases.setdefault(number, {})
        if not fields.get("called"):
            when = read_when(case.get("called"))
            fields["called"] = when.date
            if when.date and when.note and not fields.get("date"):
                fields["date_note"] = f"called {when.note}"
        annotations = fields.setdefault("annotations", {})
        annotations[rule] = " ".join(filter(None, [annotations.get(rule), text]))


def _numbers(label: str | None) -> list[str]:
    if linked := re.fullmatch(r"(\d{1,5})-(\d{1,5})", label or ""):
        return [str(number) for number in range(int(linked[1]), int(linked[2]) + 1)] or [linked[0]]
    return [label] if label else []
