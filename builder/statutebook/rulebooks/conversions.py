"""The changes of a revision in which the rules were saved in another format."""

from statutebook import events as ev
from statutebook.rulebooks.changes import Amendments
from statutebook.rulebooks.restyling import reads_the_same
from statutebook.rulebooks.rulebook import WrittenRule
from statutebook.text.layout import lay_out


def without_restyling(amendments: Amendments) -> list[ev.Event]:
    """When rules are saved in another format, what that format sets differently is no change at all.

    A link that now leads somewhere else is still a change. A title that only now stands apart is editorial.
    """
    kept: list[ev.Event] = []
    for event in amendments.events:
        if isinstance(event, ev.Amend | ev.Retitle) and event.rule in amendments.earlier:
            was, now = amendments.earlier[event.rule], amendments.rules[event.rule]
            before, after = _targets(was.text), _targets(now.text)
            if event.editorial and (isinstance(event, ev.Retitle) or before <= after or after <= before):
                continue
            if was.title != now.title and reads_the_same(_with_title(was), _with_title(now)):
                event = event.model_copy(update={"editorial": True})
        kept.append(event)
    return kept


def _with_title(rule: WrittenRule) -> str:
    return f"{rule.title}. {rule.text}" if rule.title else rule.text


def _targets(text: str) -> set[str]:
    spans = (span for block in lay_out(text) for cell in block.cells for span in cell)
    return {span.target for span in spans if "://" in span.target}
