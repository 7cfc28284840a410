"""The changes of a revision in which the rules were saved in another format."""

from statutebook import events as ev
from statutebook.rulebooks.changes import Amendments
from statutebook.rulebooks.restyling import reads_the_same
from statutebook.text.layout import lay_out
from statutebook.text.tokens import words


def without_restyling(amendments: Amendments) -> list[ev.Event]:
    """When rules are saved in another format, what that format sets differently is no change at all.

    A link that now leads somewhere else is still a change, and so are words that a title or a text gains or loses.
    """
    kept: list[ev.Event] = []
    for event in amendments.events:
        if isinstance(event, ev.Amend | ev.Retitle) and event.rule in amendments.earlier:
            was, now = amendments.earlier[event.rule], amendments.rules[event.rule]
            before, after = _targets(was.text), _targets(now.text)
            is_recut = words(was.title or "") != words(now.title or "") or bool(was.title) != bool(now.title)
            is_only_reset = isinstance(event, ev.Retitle) or (
                reads_the_same(was.text, now.text) and (before <= after or after <= before)
            )
            if event.editorial and is_only_reset and not is_recut:
                continue
        kept.append(event)
    return kept


def _targets(text: str) -> set[str]:
    spans = (span for block in lay_out(text) for cell in block.cells for span in cell)
    return {span.target for span in spans if "://" in span.target}
