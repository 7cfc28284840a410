"""Whether a new log is of the same game as the one that it would replace.

Revisions lose their ids when copies are renamed or a history is rewritten, and two wikis or two folders of copies
may use the same ids. So games are compared by what their revisions say.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

from statutebook.importers.sources.revision import Source
from statutebook.readers.yaml_source import yaml_document
from statutebook.text.likeness import share
from statutebook.text.tokens import words

_SOURCE = re.compile(r'^  source: "?(.*?)"?$', re.MULTILINE)
_COMMIT = re.compile(r"[0-9a-f]{40,64}")

_Phrases = set[tuple[str, str, str]]


@dataclass(slots=True)
class _Revision:
    id: str
    date: str
    phrases: _Phrases = field(default_factory=set)
    """The runs of three words that first appear in it. Games that start from one initial set share the rest."""


def revisions_in(log: str) -> set[str]:
    return set(_SOURCE.findall(log))


def is_same_game(earlier: str, later: str, source: Source | None, path: Path) -> bool:
    """`earlier` and `later` are the texts of the logs."""
    first = _SOURCE.search(earlier)
    if not first or later.startswith(earlier):
        return True
    dates = {each.revision.id: str(each.revision.date) for each in source.snapshots} if source else {}
    ids = set(dates) or revisions_in(later)
    if _COMMIT.fullmatch(first[1]) and (first[1] in ids or share(revisions_in(earlier), ids) > 0.5):
        return True
    (old, old_phrases), (new, new_phrases) = _history(earlier, path), _history(later, path)
    if not old:
        return True
    # Other settings may read far more or far less of the very same revisions.
    overlap = max(share(old_phrases, new_phrases), share(new_phrases, old_phrases))
    if dates.get(old[0].id) == old[0].date and overlap > 0.5:
        return True
    days = {*dates.values(), *(each.date for each in new)}
    found = [_is_found(each, new_phrases, days) for each in old]
    # A purge may take away one revision of only two. The day on which play began then decides.
    begins_alike = found[0] and old[0].date in days
    return 2 * sum(found) + begins_alike > len(old)


def _is_found(revision: _Revision, phrases: _Phrases, days: set[str]) -> bool:
    """A revision may have been given another date, or have had a secret cut out of it, but not both."""
    kept = share(revision.phrases, phrases)
    return kept == 1 or (kept > 0.5 and revision.date in days)


def _history(log: str, path: Path) -> tuple[list[_Revision], _Phrases]:
    """Returns the revisions that gave the rules new words, and all the phrases that the rules have had."""
    revisions: dict[str, _Revision] = {}
    seen: _Phrases = set()
    for event in yaml_document(log, path, guarded=False):
        if event["type"] not in ("start", "enact", "amend") or not (name := str(event.get("source") or "")):
            continue
        revision = revisions.setdefault(name, _Revision(name, str(event.get("date"))))
        for rule in event.get("rules", [event]):
            text = ["", *words(str(rule.get("text") or rule.get("title") or "")), ""]
            fresh = set(zip(text, text[1:], text[2:], strict=False)) - seen
            revision.phrases |= fresh
            seen |= fresh
    return [each for each in revisions.values() if each.phrases], seen
