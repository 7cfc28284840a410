"""Letting a proposal and the changes that it made date one another, in a history that is dated by its revisions."""

from collections.abc import Sequence

from statutebook import events as ev
from statutebook.events.values import long_date


def with_dates_of_adoption(events: Sequence[ev.Event]) -> list[ev.Event]:
    """A revision shows when a change was written down, which may be weeks after its proposal was adopted.

    So a change takes the day of a known adoption. And a vote whose day is only bounded came before its first change.
    """
    dated = list(events)
    results: dict[str | None, int] = {}
    for index, event in enumerate(events):
        if isinstance(event, ev.Result) and event.date:
            results[event.motion] = index
        elif isinstance(event, ev.RuleChange) and event.date and event.motion in results:
            result, doubt = dated[results[event.motion]], "probably " * event.link_inferred
            assert result.date
            if not result.date_note and result.date < event.date:
                note = f"{doubt}{long_date(result.date)}" if doubt else None
                dated[index] = event.model_copy(update={"date": result.date, "date_note": note})
            elif result.date_note and event.date < result.date:
                bound = {"date": event.date, "date_note": f"{doubt}by {long_date(event.date)}"}
                dated[results[event.motion]] = result.model_copy(update=bound)
    return dated
