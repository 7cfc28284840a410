"""Which changes of a revision are the clerk's tidying, where that depends on the revision as a whole."""

from collections.abc import Sequence

from statutebook import events as ev
from statutebook.importers.messages import Message
from statutebook.rulebooks.rulebook import Rules
from statutebook.rulebooks.splitting.numbering import TITLE_TAG


def with_editorial_marks(
    events: Sequence[ev.Event], old: Rules, message: Message, slips: set[str]
) -> list[ev.Event]:
    """In a revision that names no proposal and changes no wording, new numbers and titles are editorial.

    So is a change of mutability that comes of sorting rules under new headings, or that undoes such a slip.
    `slips` holds the rules that have had one, and is brought up to date.
    """
    changes = [event for event in events if isinstance(event, ev.RuleChange)]
    transmuted = {
        each.rule for each in changes if isinstance(each, ev.Transmute) and not each.editorial and each.rule
    }
    is_quiet = not message.proposal and all(
        each.editorial or isinstance(each, ev.Transmute | ev.Renumber) or _only_renames(each, old)
        for each in changes
    )
    is_sorting = any(
        isinstance(each, ev.Reclassify) and each.section is not None and each.rule not in transmuted
        for each in changes
    )
    if not (is_quiet and (is_sorting or transmuted <= slips)):
        slips -= transmuted
        return list(events)
    slips ^= transmuted
    return [
        each.model_copy(update={"editorial": True}) if isinstance(each, ev.RuleChange) else each
        for each in events
    ]


def _only_renames(change: ev.RuleChange, old: Rules) -> bool:
    """A tag in a title, such as "[Inactive]", is law."""
    if not isinstance(change, ev.Retitle):
        return False
    was = old.get(change.rule or "")
    return not was or TITLE_TAG.findall(was.title or "") == TITLE_TAG.findall(change.title or "")
