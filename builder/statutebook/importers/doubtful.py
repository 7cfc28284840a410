"""The repeals and amendments of a revision that a person should check, since its words do not settle them."""

from collections.abc import Iterator, Sequence

from statutebook import events as ev
from statutebook.importers.sources.revision import Revision, Source
from statutebook.problems import first_few
from statutebook.rulebooks.matching import Hints
from statutebook.rulebooks.rulebook import Rules

_MOST_NAMED = 8


def doubtful_changes(
    events: Sequence[ev.Event], old: Rules, hints: Hints, source: Source, revision: Revision
) -> Iterator[str]:
    """A rule that was wholly reworded looks like one that was replaced, and one that moved away like one repealed."""
    changes = [each for each in events if isinstance(each, ev.RuleChange) and not each.editorial]
    for each in changes:
        if isinstance(each, ev.Amend) and each.inferred:
            yield f"{each.rule} was taken to be amended, although all but its place is new"
    repealed = (each.rule or "" for each in changes if isinstance(each, ev.Repeal) and not each.into)
    gone = [number for number in repealed if number not in hints.stated]
    enacted = [each for each in changes if isinstance(each, ev.Enact)]
    new = [each.rule or "" for each in enacted]
    lost, found = f"{first_few(gone, _MOST_NAMED)} repealed", f"{first_few(new, _MOST_NAMED)} taken to be new"
    if new[1:] and (
        files := source.other_holders([each.text or "" for each in enacted], revision, are_new=False)
    ):
        yield f"{found}, although their words stood in {first_few(files, _MOST_NAMED)}"
    if gone[1:] and (
        files := source.other_holders([old[each].text for each in gone], revision, are_new=True)
    ):
        yield f"{lost}, although their words went to {first_few(files, _MOST_NAMED)}, which may be law too"
    elif gone and new:
        yield f"{lost}, and {found}"
