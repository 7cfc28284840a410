"""How much of a wiki's history we have.

Parent ids show where an export lacks its beginning. Nothing in an export shows whether it lacks its end.
"""

import re

from statutebook.importers.settings import Settings
from statutebook.importers.sources.revision import Source
from statutebook.importers.sources.wiki.moments import Moments
from statutebook.importers.sources.wiki.page import WikiEdit, WikiPage
from statutebook.importers.writing import own_log
from statutebook.problems import quoted

_REVISION_IN_A_LOG = re.compile(r'^- type: turn\n(?:  .*\n)*?  source: "?(\d{1,18})"?$', re.MULTILINE)


def limits(moments: Moments, is_export: bool) -> list[str]:
    sentences = []
    for page in _lacking_their_beginning(moments):
        sentences.append(f"It lacks the revisions of {page.title} before {_day(page.edits[0])}.")
    if is_export:
        last = _day(moments.main.edits[-1])
        sentences.append(
            f"It comes from an export, which has the page's edits up to {last} and may lack later ones."
        )
    return sentences


def ends(moments: Moments) -> list[str]:
    return [f"{page.title}: {_day(page.edits[-1])}" for page in moments.pages.values()]


def check_export(moments: Moments, source: Source, settings: Settings) -> None:
    """Raises BadInput if the export is known to lack revisions that the user has not agreed to do without."""
    whole = "export the whole history, or import from the wiki's api.php"
    if (lacking := _lacking_their_beginning(moments)) and not settings.options.start:
        page = max(lacking, key=lambda each: (each.edits[0].time, each.edits[0].id))
        first = page.edits[0]
        later = (each.id for each in source.revisions if (each.time, int(each.id)) >= (first.time, first.id))
        mend = f"{whole}, or do without the rest by setting 'start: {next(later, first.time.date())}'"
        what = f"this export lacks the revisions of {quoted(page.title)} before {_day(first)}"
        raise source.refuse(what, settings.advice(mend))
    imported = max(map(int, _REVISION_IN_A_LOG.findall(own_log(settings.folder) or "")), default=0)
    if imported > max(edit.id for page in moments.pages.values() for edit in page.edits):
        what = (
            f"this export ends before the log's revision {imported}, so it is capped, old or another game's"
        )
        raise source.refuse(what, f"{whole}, or move the log away to import this as it is")


def _lacking_their_beginning(moments: Moments) -> list[WikiPage]:
    """A transcluded page counts only if it was in use before the first of its revisions that we have."""
    early = {title for each in moments.all for title, content_id in each.parts.items() if not content_id}
    return [
        page
        for title, page in moments.pages.items()
        if (page is moments.main or title in early) and page.edits[0].parent in page.missing_parents()
    ]


def _day(edit: WikiEdit) -> str:
    return f"{edit.time.day} {edit.time:%B %Y}"
